"""Which words of the input stand for which words of an example's source.

Equal words are anchors, and so are the ends of the two sentences. The best chain of anchors is found by dynamic
programming, and the words in its gaps are paired by their places and classes:

    input    |  she   picks  the  very  old    lamp  up  |
    example  |  John  picks  the        heavy  box   up  |
"""

from typing import NamedTuple

import numpy as np

from sstc.forest.parsing.nodes import NONE
from sstc.forest.parsing.perceptron import SURE
from sstc.kernel import Array, Record, record, subkernel
from sstc.store.rows import PARTS_OF_SPEECH
from sstc.text.corpus import BOUNDARY

BAND = 12  # An anchor lies at most so far from the diagonal on which the example was found.

_MAX_GAP = 6
_MAX_DEPTH = 32


class _Costs(NamedTuple):
    """What a chain pays for each word in a gap, and earns for reaching an end. A word earns its worth, up to 1."""

    substitution: float
    insertion: float
    end: float


_OF_CLOSE_SENTENCES, _OF_PHRASES = _Costs(0.12, 0.2, 0.6), _Costs(0.5, 0.7, 0.01)

_NOMINAL = ("NOUN", "PROPN", "PRON", "NUM", "SYM", "X")
_NOUN = PARTS_OF_SPEECH.index("NOUN")
_BROAD_CLASS = np.array([_NOUN if name in _NOMINAL else pos for pos, name in enumerate(PARTS_OF_SPEECH)])

# `word` is in the input and `other` in the example: -1 before the first word, and the length after the last.
# `evidence` is that of the best chain that ends here, which has `length` words and the anchor `previous` before this.
ANCHOR = record(word="i4", other="i4", previous="i4", length="i4", evidence="f4")

# A word of the input. `other` is the word of the example that it stands for, and `head` is where that would hang it.
# It is `taken` once a chain has gone through it.
PAIRING = record(worth="f4", other="i4", head="i4", taken="?")


class Comparison(NamedTuple):
    """One sentence of the input, as parsed by the model, and one source. Both count their words from 0."""

    nodes: Array
    words: Array
    pairings: Array
    anchors: Array


@subkernel
def find_anchors(comparison: Comparison, diagonal: int) -> int:
    """Returns how many there are. They are in the order of the input."""
    nodes, words, pairings, anchors = comparison
    count = 0
    for word in range(-1, len(nodes) + 1):
        inside = 0 <= word < len(nodes)
        key = nodes[word].key if inside else BOUNDARY
        for other in range(max(-1, word + diagonal - BAND), min(len(words), word + diagonal + BAND) + 1):
            equal = words[other].key == key if 0 <= other < len(words) else not inside and (word < 0) == (other < 0)
            if equal and count < len(anchors):
                anchors[count].word, anchors[count].other, count = word, other, count + 1
        if inside:
            pairings[word].taken = False
    return count


@subkernel
def best_chain(anchors: Array, pairings: Array, close: bool) -> int:
    """The last anchor of the best chain through words that are not yet taken. Gaps cost little if it is `close`."""
    best, costs = 0, _OF_CLOSE_SENTENCES if close else _OF_PHRASES
    for number in range(len(anchors)):
        anchor = anchors[number]
        is_word = 0 <= anchor.word < len(pairings)
        worth = costs.end if not is_word else -np.inf if pairings[anchor.word].taken else pairings[anchor.word].worth
        anchor.previous, anchor.evidence, anchor.length = NONE, worth, is_word
        for earlier in range(number - 1, -1, -1):
            before = anchors[earlier]
            gap, other_gap = anchor.word - before.word - 1, anchor.other - before.other - 1
            if gap > _MAX_GAP or before.evidence == -np.inf:
                break
            cost = costs.substitution * min(gap, other_gap) + costs.insertion * abs(gap - other_gap)
            if gap >= 0 and 0 <= other_gap <= _MAX_GAP and before.evidence + worth - cost > anchor.evidence:
                anchor.previous, anchor.evidence = earlier, before.evidence + worth - cost
                anchor.length = before.length + is_word
        best = number if anchor.evidence > anchors[best].evidence else best
    return best


@subkernel
def is_close(comparison: Comparison, length: int) -> bool:
    """Whether two sentences with so many words in common are one, with up to half or up to two of its words changed."""
    changed = max(len(comparison.nodes), len(comparison.words)) - length
    return length > 0 and changed <= max(length, 2)


@subkernel
def pair_words(comparison: Comparison, last: int, close: bool) -> int:
    """Fill in the pairings along the chain that ends at an anchor. Returns its first anchor."""
    nodes, _, pairings, anchors = comparison
    for pairing in pairings:
        pairing.other = NONE
    number = last
    while True:
        anchor = anchors[number]
        if 0 <= anchor.word < len(nodes):
            pairings[anchor.word].other = anchor.other
        if anchor.previous == NONE:
            break
        number = anchor.previous
        if anchor.word > anchors[number].word + 1 and anchor.other > anchors[number].other + 1:
            _pair_gap(comparison, anchors[number], anchor, close and anchors[last].length > 1)
    for word in range(max(anchors[number].word, 0), min(anchors[last].word + 1, len(nodes))):
        pairings[word].taken = True
        _yield_to_head(nodes, pairings, word)
    return number


@subkernel
def are_alike(node: Record, word: Record) -> bool:
    """Whether nothing speaks against their being of one class."""
    return bool(_BROAD_CLASS[node.pos] == _BROAD_CLASS[word.pos] or not word.pos or node.pos_margin < SURE / 4)


@subkernel
def _pair_gap(comparison: Comparison, before: Record, after: Record, close: bool) -> None:
    """The top word of the example's gap is paired with the likeliest of the input's, and the rest from there.

    In close sentences, gaps of one length may be paired word for word whatever their classes.
    """
    nodes, words, pairings, _ = comparison
    top = _top_of(words, before.other + 1, after.other)
    from_left, from_right = before.word + top - before.other, after.word + top - after.other
    expected = from_left if top - before.other < after.other - top else from_right
    in_step = close and from_left == from_right
    best, highest = expected if in_step else NONE, -np.inf
    for word in range(before.word + 1, after.word):
        node = nodes[word]
        sure_to_be_top = (-0.5 if before.word < node.head < after.word else 0.5) * min(node.head_margin / SURE, 1.0)
        fit = (1 + 2 * in_step) / (1 + abs(word - expected)) + sure_to_be_top
        if are_alike(node, words[top]) and fit > highest:
            best, highest = word, fit
    for word in range(before.word + 1, after.word if best != NONE else 0):
        other = word + top - best
        in_gap = before.other < other < after.other
        if in_gap and ((in_step and best == expected) or are_alike(nodes[word], words[other])):
            pairings[word].other = other


@subkernel
def _top_of(words: Array, start: int, end: int) -> int:
    """The word of a stretch that is nearest the root."""
    top, least = start, _MAX_DEPTH
    for word in range(start, end):
        depth, above = 0, words[word].head
        while above != NONE and depth < least:
            depth, above = depth + 1, words[above].head
        if depth < least:
            top, least = word, depth
    return top


@subkernel
def _yield_to_head(nodes: Array, pairings: Array, word: int) -> None:
    """In `open the file manager`, it is `manager` that stands for the last word of `open the file`."""
    head = nodes[word].head
    if head == NONE or abs(head - word) > 2 or nodes[word].head_margin < SURE / 2:
        return
    for between in range(min(word + 1, head), max(word, head + 1)):
        if pairings[between].other != NONE:
            return
    if _BROAD_CLASS[nodes[word].pos] == _BROAD_CLASS[nodes[head].pos] == _NOUN:
        pairings[head].other, pairings[word].other = pairings[word].other, NONE
