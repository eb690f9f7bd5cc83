"""Which examples' trees to compare with a sentence: a few for each word, and given trees wherever there are any."""

from typing import NamedTuple

import numpy as np

from sstc.engine.analysis.correspondence import BAND
from sstc.forest.arrays import FOLDED, RECENT, Forest
from sstc.forest.parsing.perceptron import SURE
from sstc.forest.parsing.training import given_places
from sstc.kernel import Array, Record, record, subkernel

DOUBTFUL = SURE / 2  # A guessed tree has a say only in an arc whose margin is smaller.

_GUESSED_LENGTH = 4  # And only if so many words match.
_OCCURRENCES = (3, 8)  # How many of a stretch's are taken from given trees, in the folded index and in the recent one.
_FULL_TRUST, _LEAST_TRUST = 4 * SURE, SURE / 2
_SEARCHED = 500  # Occurrences, for the newest among them.
_FEW = 300  # Words.

PER_WORD = sum(_OCCURRENCES) + 1

# `diagonal` is the position of a matching word in the example, less that in the input.
CANDIDATE = record(example="i4", diagonal="i4")


class Treebank(NamedTuple):
    """The source trees of a forest."""

    words: Array
    examples: Array
    lexicon: Array
    indexes: tuple[Array, Array]
    given: tuple[Array, Array]  # For each index, the places of the words of given trees.
    trust: float  # In those trees. It is low once they are many and make up the bank, for then the model knows them.

    @classmethod
    def of(cls, forest: Forest, given: Array) -> "Treebank":
        """`given` is that of the folded index."""
        folded, recent = forest.indexes[FOLDED], forest.indexes[RECENT]
        places = np.asarray(given).view(), given_places(forest.examples, recent)
        for array in places:
            array.flags.writeable = False
        unlearned = max(1 - len(given) / max(len(folded), 1), 1 / (1 + (len(given) / _FEW) ** 2))
        trust = max(_LEAST_TRUST, _FULL_TRUST * unlearned)
        return cls(forest.words, forest.examples, forest.lexicon, (folded, recent), places, trust)


@subkernel
def find_candidates(bank: Treebank, nodes: Array, matches: Array, candidates: Array) -> int:
    """Returns how many there are."""
    count = 0
    for word in range(len(nodes)):
        for index in range(len(bank.indexes)):
            shortest = 1 if index == RECENT or bank.trust >= SURE else 2
            low, high = _given_matches(bank.given[index], matches[word, :, index], shortest, _OCCURRENCES[index])
            places, below = bank.given[index][max(low, high - _SEARCHED) : high], len(bank.examples)
            for _ in range(min(len(places), _OCCURRENCES[index])):
                newest = bank.indexes[index][_newest(bank.indexes[index], places, below)]
                count, below = _add(bank.examples, newest, word, candidates, count), newest.example
        start = max(word - 1, 0)
        match = matches[start, _GUESSED_LENGTH, FOLDED]
        if nodes[word].head_margin < DOUBTFUL and match.low < match.high:
            count = _add(bank.examples, bank.indexes[FOLDED][match.high - 1], start, candidates, count)
    return count


@subkernel
def _given_matches(given: Array, matches: Array, shortest: int, most: int) -> tuple[int, int]:
    """An interval of `given`: the occurrences of the shortest stretch that has few, or else of the longest."""
    low, high, found = 0, len(given), (0, 0)
    for length in range(shortest, len(matches) if len(given) else 0):
        low = _first_from(given, low, high, matches[length].low)
        high = _first_from(given, low, high, matches[length].high)
        if low < high:
            found = low, high
        if high - low <= most:
            break
    return found


@subkernel
def _newest(index: Array, places: Array, below: int) -> int:
    """Of some places in an index, that of the newest example before this one; or else the first."""
    best, newest = places[0], -1
    for place in places:
        if newest < index[place].example < below:
            best, newest = place, index[place].example
    return int(best)


@subkernel
def _first_from(places: Array, low: int, high: int, place: int) -> int:
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if places[middle] < place else (low, middle)
    return low


@subkernel
def _add(examples: Array, occurrence: Record, word: int, candidates: Array, count: int) -> int:
    """Add an example, unless it is removed or is there already. Returns the new count."""
    example = examples[occurrence.example]
    diagonal = occurrence.position - example.source - word
    for candidate in candidates[:count]:
        if candidate.example == occurrence.example and abs(candidate.diagonal - diagonal) <= BAND // 2:
            return count
    candidates[count].example, candidates[count].diagonal = occurrence.example, diagonal
    return int(count + example.live)
