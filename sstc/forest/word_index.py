"""The word index and the matcher: a suffix array over the sources.

Phrases are looked up as in Callison-Burch, Bannard and Schroeder, "Scaling Phrase-Based Statistical Machine
Translation to Larger Corpora and Longer Phrases". For the sources `oil level` and `the oil`, an index reads:

    level       oil       oil level       the oil
"""

from collections.abc import Iterator

import numpy as np

from sstc.forest.arrays import MAX_SPAN, OCCURRENCE
from sstc.kernel import Array, Record, record, subkernel
from sstc.text.corpus import BOUNDARY

MATCH = record(low="i4", high="i4")  # An interval of an index.


def occurrences_in(examples: Array, chosen: Array, whole: bool = False) -> Array:
    """The occurrence of each source word of the chosen examples, or of only the first if they must match `whole`."""
    lengths = np.ones_like(chosen) if whole else examples["target"][chosen] - 1 - examples["source"][chosen]
    offsets = examples["source"][chosen] - lengths.cumsum() + lengths
    found = np.zeros(lengths.sum(), OCCURRENCE)
    found["example"], found["position"] = chosen.repeat(lengths), np.arange(len(found)) + offsets.repeat(lengths)
    found["weight"] = examples["weight"][found["example"]]
    return found


def columns(keys: Array, occurrences: Array) -> Iterator[Array]:
    """The first key of each occurrence, then the second, and so on. Past the end of its source it has boundaries."""
    positions = occurrences["position"].copy()
    for _ in range(MAX_SPAN):
        yield (column := keys[positions])
        positions += column != BOUNDARY


def suffixes(keys: Array, occurrences: Array) -> Array:
    """What each occurrence is sorted by: the keys from there to the end of its source, as a string of bytes."""
    rows = np.zeros((len(occurrences), MAX_SPAN), ">i4")
    for depth, column in enumerate(columns(keys, occurrences)):
        rows[:, depth] = column
    return rows.view(f"S{4 * MAX_SPAN}").ravel()


def sort(keys: Array, occurrences: Array) -> Array:
    """An index of some occurrences. Equal ones keep their order."""
    return occurrences.take(suffixes(keys, occurrences).argsort(kind="stable"))


def insert(keys: Array, index: Array, its_suffixes: Array, occurrences: Array) -> tuple[Array, Array]:
    """An index and its suffixes, with new occurrences in their places, each after those that equal it."""
    new_suffixes = suffixes(keys, new := sort(keys, occurrences))
    places = its_suffixes.searchsorted(new_suffixes, "right")
    return np.insert(index, places, new), np.insert(its_suffixes, places, new_suffixes)


@subkernel
def narrow(keys: Array, index: Array, low: int, high: int, depth: int, key: int) -> tuple[int, int]:
    """Of an interval of occurrences that share `depth` words, the part that goes on with `key`."""
    low = _first_from(keys, index, low, high, depth, key)
    step = 1  # That part is mostly short, so its end is looked for near its start.
    while low + step < high and keys[index[low + step].position + depth] <= key:
        step *= 4
    return low, _first_from(keys, index, low, min(low + step, high), depth, key + 1)


@subkernel
def size_of(match: Record) -> int:
    return int(match.high - match.low)


@subkernel
def sampled(index: Array, match: Record, draw: int, taken: int) -> Record:
    """One of so many occurrences, evenly spread over a match."""
    return index[match.low + (2 * draw + 1) * size_of(match) // (2 * taken)]


@subkernel
def _first_from(keys: Array, index: Array, low: int, high: int, depth: int, key: int) -> int:
    while low < high:
        middle = (low + high) >> 1
        if keys[index[middle].position + depth] < key:
            low = middle + 1
        else:
            high = middle
    return low
