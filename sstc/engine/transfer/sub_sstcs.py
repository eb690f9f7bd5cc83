"""Rules from sub-SSTCs: a head that an example shares with the input's tree, with slots at its STREE pairs.

The two trees are compared from the head outwards. Where both have a dependent of one class but of other words, a slot
opens, and takes the input's phrase however long that is.

    input     move  [the three oldest log files]  to  [a disk]
    example   move  [it]                          to  [the bin]       pindahkan [ia] ke [tong]
"""

from sstc.engine.analysis.constraints import is_balanced
from sstc.engine.analysis.neighbours import similarity
from sstc.engine.analysis.sentence import NO_TERM, Sentence
from sstc.engine.transfer.grammar import Grammar
from sstc.engine.transfer.slots import Slotting, add_slotted
from sstc.forest.arrays import NONE, OF_SENTENCES, Forest
from sstc.forest.trees import highest_from, highest_up_to, is_contiguous
from sstc.forest.word_index import sampled, size_of
from sstc.kernel import Array, Record, subkernel

_SAMPLE = 4  # Occurrences of a head, from each part of the word index.
_LEFT, _RIGHT = -1, 1


@subkernel
def add_sub_sstcs(forest: Forest, sentence: Sentence, phrases: Array, grammar: Grammar, work: Slotting) -> None:
    for head in range(sentence.length):
        if sentence.tree[head].size <= 2:
            continue
        for index in range(OF_SENTENCES):
            match = sentence.matches[head, 1, index]
            taken = min(size_of(match), _SAMPLE)
            for draw in range(taken):
                occurrence = sampled(forest.indexes[index], match, draw, taken)
                example = forest.examples[occurrence.example]
                source = forest.words[example.source : example.target]
                gaps = work.gaps[: _find_slots(sentence, head, source, occurrence.position - example.source, work.gaps)]
                if len(gaps) and example.live:
                    closeness = similarity(forest.keys, example, sentence)
                    add_slotted(forest, sentence, phrases, grammar, work.codes, gaps, occurrence.example, closeness)


@subkernel
def _find_slots(sentence: Sentence, head: int, source: Array, other_head: int, gaps: Array) -> int:
    """Put in `gaps` at most one on each side of the head. Returns how many."""
    count, inner = 0, 1  # So many shared words lie between the slots.
    for step in (_LEFT, _RIGHT):
        word, other, shared, gap = head + step, other_head + step, 0, gaps[count]
        while not _open_slot(sentence, word, source, other, step, gap) and _is_shared(sentence, word, source, other):
            word, other, shared = word + step, other + step, shared + 1
        inner += shared
        if gap.low != NONE:
            word, other = (gap.start - 1, gap.source - 1) if step == _LEFT else (gap.end, gap.source_end)
            outer = 0
            while _is_shared(sentence, word + step * outer, source, other + step * outer):
                outer += 1
            gap.before = gap.after = outer
            count += 1
    for gap in gaps[:count]:
        gap.before, gap.after = (gap.before, inner) if gap.start < head else (inner, gap.after)
    return count


@subkernel
def _is_shared(sentence: Sentence, word: int, source: Array, other: int) -> bool:
    inside = 0 <= word < sentence.length and sentence.places[word].term == NO_TERM
    return bool(inside and sentence.tokens[word].key == source[other].key)


@subkernel
def _open_slot(sentence: Sentence, word: int, source: Array, other: int, step: int, gap: Record) -> bool:
    """Whether both have, from these words outwards, a phrase of one class that hangs inwards, and the two differ."""
    gap.low, tree = NONE, sentence.tree
    if not (0 <= word < sentence.length and 0 <= other < len(source) - 1):
        return False
    node = tree[highest_up_to(tree, word) if step == _LEFT else highest_from(tree, word)]
    stree = source[highest_up_to(source, other) if step == _LEFT else highest_from(source, other)]
    edges = (node.end - 1, stree.end - 1) if step == _LEFT else (node.start + 0, stree.start + 0)
    inwards = (word - node.head) * step > 0 and (other - stree.head) * step > 0 and min(node.head, stree.head) >= 0
    if not (edges == (word, other) and inwards and node.pos == stree.pos and stree.pair_low < stree.pair_high):
        return False
    same = node.size == stree.end - stree.start
    for offset in range(node.size if same else 0):
        same &= sentence.tokens[node.start + offset].key == source[stree.start + offset].key
    if same or not (is_contiguous(node) and is_balanced(sentence.places, node.start, node.end)):
        return False
    gap.start, gap.end, gap.source, gap.source_end = node.start, node.end, stree.start, stree.end
    gap.low, gap.high = stree.pair_low, stree.pair_high
    return True
