"""The classes and arcs that matching sub-SSTCs of the examples propose for the input.

A proposal's strength is in the units of the model's margins. It grows with the trust in the example's tree, and with
the square of the evidence, which is about the number of words that match.
"""

from typing import NamedTuple

import numpy as np

from sstc.engine.analysis.candidates import CANDIDATE, DOUBTFUL, PER_WORD, Treebank, find_candidates
from sstc.engine.analysis.correspondence import (
    ANCHOR,
    PAIRING,
    Comparison,
    are_alike,
    best_chain,
    find_anchors,
    is_close,
    pair_words,
)
from sstc.forest.arrays import CORRECTION
from sstc.forest.parsing.nodes import NONE, Sentences
from sstc.forest.parsing.perceptron import SURE
from sstc.kernel import Array, Record, kernel, record, subkernel
from sstc.store.rows import PARTS_OF_SPEECH
from sstc.text.corpus import UNKNOWN

_GUESSED_TRUST, _CORRECTED_TRUST = SURE / 100, 4 * SURE
_DECISIVE = 4 * SURE  # Corrections that are this strong are all equal, so that the newest wins.
_HINT = SURE / 3  # The most that an example can say of a word that it lacks.
_WEAKEST = SURE / 20
_MAX_ANCHORS, _MAX_PHRASES = 512, 4  # For one example.
_NOTHING = -2  # The `head` of a pairing where the example has none to offer.
_PUNCT = PARTS_OF_SPEECH.index("PUNCT")

# How much a shared word of each class tells, if it is rare. A common one tells half as much.
_LESSER = {"PUNCT": 0.3, **dict.fromkeys(("ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ"), 0.7)}
_WORTH = np.array([_LESSER.get(name, 1.0) for name in PARTS_OF_SPEECH])

# The strongest class or head that has been proposed for a word, and by which example.
PROPOSAL = record(value="i4", example="i4", strength="f4")
POS, HEAD = range(2)


class _Workspace(NamedTuple):
    candidates: Array
    pairings: Array
    anchors: Array


def propose(bank: Treebank, sentences: Sentences, matches: Array) -> Array:
    """A `PROPOSAL` by word, and by POS and HEAD. Heads count within their sentences, in the model's parse too."""
    longest = int(np.diff(sentences.starts).max(initial=0))
    candidates, pairings = np.zeros(longest * PER_WORD, CANDIDATE), np.zeros(longest, PAIRING)
    proposals = np.zeros((len(sentences.nodes) - 1, 2), PROPOSAL)
    _propose_all(bank, sentences, matches, _Workspace(candidates, pairings, np.zeros(_MAX_ANCHORS, ANCHOR)), proposals)
    return proposals


@kernel
def _propose_all(bank: Treebank, sentences: Sentences, matches: Array, workspace: _Workspace, proposals: Array) -> None:
    for sentence in range(len(sentences.starts) - 1):
        start, end = sentences.starts[sentence], sentences.starts[sentence + 1]
        nodes, pairings = sentences.nodes[start:end], workspace.pairings[: end - start]
        count = find_candidates(bank, nodes, matches[start:end], workspace.candidates)
        for word in range(len(nodes) if count else 0):
            key = nodes[word].key if nodes[word].key < len(bank.lexicon) else UNKNOWN
            rarity = bank.lexicon[key].weight / bank.lexicon[UNKNOWN].weight
            pairings[word].worth = _WORTH[nodes[word].pos] * (1 + rarity) / 2
        for candidate in workspace.candidates[:count]:
            example = bank.examples[candidate.example]
            comparison = Comparison(nodes, bank.words[example.source : example.target - 1], pairings, workspace.anchors)
            _consult(comparison, candidate, example, bank.trust, proposals[start:end])


@subkernel
def _consult(comparison: Comparison, candidate: Record, example: Record, trust: float, proposals: Array) -> None:
    """Take proposals from an example: as a whole if it is close to the input, and then from each shared phrase."""
    anchors = comparison.anchors[: find_anchors(comparison, candidate.diagonal)]
    for attempt in range(0 if is_close(comparison, len(anchors)) else 1, _MAX_PHRASES + 1 if len(anchors) else 0):
        close = attempt == 0
        last = best_chain(anchors, comparison.pairings, close)
        strength = _strength(example, anchors[last].evidence, trust)
        if close and not is_close(comparison, anchors[last].length):
            continue
        if strength < _WEAKEST:
            return
        first = pair_words(comparison, last, close)
        _carry_arcs(comparison, anchors[first], anchors[last])
        for word in range(max(anchors[first].word, 0), min(anchors[last].word + 1, len(proposals))):
            _propose(comparison, word, strength, candidate.example, proposals[word])


@subkernel
def _strength(example: Record, evidence: float, trust: float) -> float:
    weight = max(evidence - 1, 0) ** 2
    if not example.given:
        return min(_GUESSED_TRUST * weight, DOUBTFUL)
    if example.kind != CORRECTION:
        return trust * weight
    return np.inf if _CORRECTED_TRUST * weight >= _DECISIVE else _CORRECTED_TRUST * weight


@subkernel
def _carry_arcs(comparison: Comparison, first: Record, last: Record) -> None:
    """Hang each paired word on the one that stands for its nearest paired ancestor, within the chain."""
    nodes, words, pairings, _ = comparison
    has_own_root = False  # Whether the model's root is a word that the example lacks.
    is_phrase = False  # Whether the example is only a phrase below that root, which then has the marks.
    for word in range(len(nodes)):
        has_own_root |= nodes[word].head == NONE and pairings[word].other == NONE
        is_phrase |= _is_root_beyond(nodes, pairings, word)
    whole = first.word < 0 and last.word == len(nodes) and not is_phrase
    for word in range(len(nodes)):
        pairing = pairings[word]
        pairing.head = _NOTHING
        above = words[pairing.other].head if pairing.other != NONE else _NOTHING
        if is_phrase and nodes[word].pos == _PUNCT and above >= 0 and words[above].head == NONE:
            continue
        while above >= 0 and first.other <= above <= last.other:
            pairing.head = _standing_for(pairings, above)
            if pairing.head != _NOTHING or _hangs_on_sibling(comparison, word):
                break
            above = words[above].head
        if above == NONE and whole and not (has_own_root and words[pairing.other].head != NONE):
            pairing.head = NONE


@subkernel
def _is_root_beyond(nodes: Array, pairings: Array, word: int) -> bool:
    """Whether the model's root lies before or after all the example's words, as `try` in `try to open the file`."""
    if nodes[word].head != NONE or pairings[word].other != NONE:
        return False
    has_before = has_after = False
    for paired in range(len(nodes)):
        if pairings[paired].other != NONE and nodes[paired].pos != _PUNCT:
            has_before, has_after = has_before or paired < word, has_after or paired > word
    return not (has_before and has_after)


@subkernel
def _standing_for(pairings: Array, other: int) -> int:
    for word in range(len(pairings)):
        if pairings[word].other == other:
            return word
    return _NOTHING


@subkernel
def _hangs_on_sibling(comparison: Comparison, word: int) -> bool:
    """Whether the model has hung a word on another that has the same head in the example."""
    nodes, words, pairings, _ = comparison
    other = pairings[nodes[word].head].other if nodes[word].head != NONE else NONE
    return bool(other != NONE and words[other].head == words[pairings[word].other].head)


@subkernel
def _propose(comparison: Comparison, word: int, strength: float, example: int, proposals: Array) -> None:
    nodes, words, pairings, _ = comparison
    node, other, head = nodes[word], pairings[word].other, pairings[word].head
    hint = min(strength, _HINT)
    if other == NONE:
        head, crossed = _head_of_insertion(nodes, pairings, word)
        strength = strength if crossed else hint
    else:
        if words[other].pos and node.key in (words[other].key, np.int32(UNKNOWN)):
            _offer(proposals[POS], words[other].pos, hint if node.key == UNKNOWN else strength, example)
        among_substitutes = _is_substitute(comparison, word) and _is_substitute(comparison, node.head)
        if among_substitutes and _is_substitute(comparison, head) and not are_alike(node, words[other]):
            strength = hint  # The phrase that was put in may be built in another way.
    if head != _NOTHING:
        _offer(proposals[HEAD], head, strength, example)


@subkernel
def _is_substitute(comparison: Comparison, word: int) -> bool:
    other = comparison.pairings[word].other if word >= 0 else NONE
    return bool(other != NONE and comparison.words[other].key != comparison.nodes[word].key)


@subkernel
def _head_of_insertion(nodes: Array, pairings: Array, word: int) -> tuple[int, bool]:
    """The head of the shortest arc over a word that the example lacks, and whether the model's arc crosses that."""
    if _is_root_beyond(nodes, pairings, word):
        return _NOTHING, False
    head, low, high = _NOTHING, -1, len(nodes)
    for dependent in range(len(nodes)):
        left, right = min(dependent, pairings[dependent].head), max(dependent, pairings[dependent].head)
        if 0 <= left < word < right and right - left < high - low:
            head, low, high = pairings[dependent].head, left, right
    own = nodes[word].head
    if low < own < high and pairings[own].other == NONE:  # It is within a phrase that is inserted.
        return _NOTHING, False
    return head, not low <= own <= high


@subkernel
def _offer(proposal: Record, value: int, strength: float, example: int) -> None:
    """Of two that are as strong, the newer example's is kept."""
    if strength > proposal.strength or (strength == proposal.strength and example > proposal.example):
        proposal.value, proposal.strength, proposal.example = value, strength, example
