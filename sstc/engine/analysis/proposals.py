"""The classes and arcs that matching sub-SSTCs of the examples propose for the input.

A proposal's strength is in the units of the model's margins. It grows with the square of the evidence, which is
about the number of words that match, and with the trust in the example's tree.
"""

from typing import NamedTuple

import numpy as np

from sstc.engine.analysis.correspondence import (
    ANCHOR,
    BAND,
    PAIRING,
    Comparison,
    are_alike,
    best_chain,
    find_anchors,
    pair_words,
)
from sstc.forest.arrays import CORRECTION, FOLDED, RECENT, Forest
from sstc.forest.parsing.nodes import NONE, Sentences
from sstc.forest.parsing.perceptron import SURE
from sstc.forest.parsing.training import given_places
from sstc.kernel import Array, Record, kernel, record, subkernel
from sstc.text.corpus import UNKNOWN

_FULL_TRUST = 4 * SURE  # In a correction, or in one of a few given trees.
_TREEBANK_TRUST = SURE / 10  # In one of so many given trees that the model has learned what they have in common.
_FEW = 300  # Words. The trust in given trees is halved once there are so many.
_GUESSED_TRUST, _GUESSED_MOST = SURE / 100, SURE / 2
_GUESSED_LENGTH = 4  # A guessed tree is consulted only for a match of so many words.
_DECISIVE = 4 * SURE  # Corrections that are this strong are all equal, so that the newest wins.
_HINT = SURE / 3  # The most that an example can say of a word that it lacks.
_CONSULTED = (3, 8)  # How many occurrences of a stretch, in the folded index and in the recent one.
_MAX_ANCHORS = 512
_NOTHING = -2  # The `head` of a pairing where the example has none to offer.

# The best that has been proposed for a word, and by which example. Heads count from the start of the sentence.
PROPOSAL = record(value="i4", example="i4", strength="f4")
POS, HEAD = range(2)

_CANDIDATE = record(example="i4", diagonal="i4")


class _Bank(NamedTuple):
    words: Array
    examples: Array
    lexicon: Array
    indexes: tuple[Array, Array]
    given: tuple[Array, Array]  # For each index, the places of the words of given trees.
    trust: float  # In those trees.


class _Workspace(NamedTuple):
    candidates: Array
    pairings: Array
    anchors: Array


def propose(forest: Forest, given: Array, sentences: Sentences, matches: Array) -> Array:
    """A `PROPOSAL` by word, and by POS and HEAD. The sentences have the model's parse, with heads counted from 0."""
    indexes = forest.indexes[FOLDED], forest.indexes[RECENT]
    places = _read_only(given), _read_only(given_places(forest.examples, indexes[RECENT]))
    trust = max(_TREEBANK_TRUST, _FULL_TRUST / (1 + (len(given) / _FEW) ** 2))
    bank = _Bank(forest.words, forest.examples, forest.lexicon, indexes, places, trust)
    longest = int(np.diff(sentences.starts).max(initial=0))
    candidates = np.zeros(longest * (sum(_CONSULTED) + 1), _CANDIDATE)
    workspace = _Workspace(candidates, np.zeros(longest, PAIRING), np.zeros(_MAX_ANCHORS, ANCHOR))
    proposals = np.zeros((len(sentences.nodes) - 1, 2), PROPOSAL)
    _propose_all(bank, sentences, matches, workspace, proposals)
    return proposals


def _read_only(array: Array) -> Array:
    view = np.asarray(array).view()
    view.flags.writeable = False
    return view


@kernel
def _propose_all(bank: _Bank, sentences: Sentences, matches: Array, workspace: _Workspace, proposals: Array) -> None:
    for sentence in range(len(sentences.starts) - 1):
        start, end = sentences.starts[sentence], sentences.starts[sentence + 1]
        nodes, pairings = sentences.nodes[start:end], workspace.pairings[: end - start]
        count = _find_candidates(bank, nodes, matches[start:end], workspace.candidates)
        for word in range(len(nodes) if count else 0):
            key = nodes[word].key if nodes[word].key < len(bank.lexicon) else UNKNOWN
            pairings[word].worth = 0.5 + 0.5 * bank.lexicon[key].weight / bank.lexicon[UNKNOWN].weight
        for candidate in workspace.candidates[:count]:
            example = bank.examples[candidate.example]
            comparison = Comparison(nodes, bank.words[example.source : example.target - 1], pairings, workspace.anchors)
            _consult(comparison, candidate, example, bank.trust, proposals[start:end])


@subkernel
def _find_candidates(bank: _Bank, nodes: Array, matches: Array, candidates: Array) -> int:
    """List the examples to consult, and return how many. Guessed trees matter only where the model has doubts."""
    count = 0
    for word in range(len(nodes)):
        for index in (FOLDED, RECENT):
            shortest = 1 if index == RECENT or bank.trust >= SURE else 2
            low, high = _given_matches(bank.given[index], matches[word, :, index], shortest, _CONSULTED[index])
            for place in bank.given[index][low:high]:
                count = _add_candidate(bank.examples, bank.indexes[index][place], word, candidates, count)
        match = matches[max(word - 1, 0), _GUESSED_LENGTH, FOLDED]
        if nodes[word].head_margin < _GUESSED_MOST and match.low < match.high:
            count = _add_candidate(
                bank.examples, bank.indexes[FOLDED][match.high - 1], max(word - 1, 0), candidates, count
            )
    return count


@subkernel
def _given_matches(given: Array, matches: Array, shortest: int, most: int) -> tuple[int, int]:
    """An interval of `given`: the occurrences of the shortest stretch that has few, or else some of the longest."""
    low, high, found = 0, len(given), (0, 0)
    for length in range(shortest, len(matches) if len(given) else 0):
        low = _first_from(given, low, high, matches[length].low)
        high = _first_from(given, low, high, matches[length].high)
        if low < high:
            found = max(low, high - most), high
        if high - low <= most:
            break
    return found


@subkernel
def _first_from(places: Array, low: int, high: int, place: int) -> int:
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if places[middle] < place else (low, middle)
    return low


@subkernel
def _add_candidate(examples: Array, occurrence: Record, word: int, candidates: Array, count: int) -> int:
    example = examples[occurrence.example]
    diagonal = occurrence.position - example.source - word
    for candidate in candidates[:count]:
        if candidate.example == occurrence.example and abs(candidate.diagonal - diagonal) <= BAND // 2:
            return count
    candidates[count].example, candidates[count].diagonal = occurrence.example, diagonal
    return int(count + example.live)


@subkernel
def _consult(comparison: Comparison, candidate: Record, example: Record, trust: float, proposals: Array) -> None:
    """Take proposals from each stretch that the input shares with an example."""
    anchors = comparison.anchors[: find_anchors(comparison, candidate.diagonal)]
    while len(anchors):
        last = best_chain(anchors, comparison.pairings)
        strength = _strength(example, anchors[last].evidence, trust) if last != NONE else 0.0
        if strength < SURE / 20:
            return
        first = pair_words(comparison, last)
        start, end = anchors[first].word, anchors[last].word + 1
        _carry_arcs(comparison, anchors[first], anchors[last])
        for word in range(max(start, 0), min(end, len(proposals))):
            _propose(comparison, word, strength, candidate.example, proposals[word])
        anchors[first].worth = anchors[last].worth = -np.inf


@subkernel
def _strength(example: Record, evidence: float, trust: float) -> float:
    weight = max(evidence - 1, 0) ** 2
    if not example.given:
        return min(_GUESSED_TRUST * weight, _GUESSED_MOST)
    if example.kind != CORRECTION:
        return trust * weight
    return np.inf if _FULL_TRUST * weight >= _DECISIVE else _FULL_TRUST * weight


@subkernel
def _carry_arcs(comparison: Comparison, first: Record, last: Record) -> None:
    """Hang each paired word on the one that stands for its nearest paired ancestor, within the chain."""
    nodes, words, pairings, _ = comparison
    whole = first.word < 0 and last.word == len(nodes)
    for word in range(len(nodes)):
        pairing = pairings[word]
        pairing.head = _NOTHING
        above = words[pairing.other].head if pairing.other != NONE else _NOTHING
        while above >= 0 and first.other <= above <= last.other:
            pairing.head = _standing_for(pairings, above)
            if pairing.head != _NOTHING or _hangs_on_sibling(comparison, word):
                break
            above = words[above].head
        if above == NONE and whole:
            pairing.head = NONE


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
    if other == NONE:
        head, crossed = _head_of_insertion(nodes, pairings, word)
        strength = strength if crossed else min(strength, _HINT)
    elif words[other].key == node.key:
        if words[other].pos:
            _offer(proposals[POS], words[other].pos, strength, example)
    else:
        if words[other].pos and node.key == UNKNOWN:
            _offer(proposals[POS], words[other].pos, min(strength, _HINT), example)
        if (
            not are_alike(node, words[other])
            and _is_substitute(comparison, node.head)
            and _is_substitute(comparison, head)
        ):
            strength = min(strength, _HINT)
    if head != _NOTHING:
        _offer(proposals[HEAD], head, strength, example)


@subkernel
def _is_substitute(comparison: Comparison, word: int) -> bool:
    other = comparison.pairings[word].other if word >= 0 else NONE
    return bool(other != NONE and comparison.words[other].key != comparison.nodes[word].key)


@subkernel
def _head_of_insertion(nodes: Array, pairings: Array, word: int) -> tuple[int, bool]:
    """The head of the shortest arc over a word that the example lacks, and whether the model's arc crosses that."""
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
