"""The word index and the matcher: a suffix array over the sources.

Phrases are looked up as in Callison-Burch, Bannard and Schroeder, "Scaling Phrase-Based Statistical Machine
Translation to Larger Corpora and Longer Phrases". For the sources `oil level` and `the oil`, a shelf reads:

    level       oil       oil level       the oil
"""

import numpy as np

from sstc.forest.arrays import MAX_SPAN, OCCURRENCE
from sstc.kernel import Array, Record, record, subkernel
from sstc.text.corpus import BOUNDARY

MATCH = record(low="i4", high="i4")  # An interval of a shelf.


def occurrences_in(examples: Array, chosen: Array, whole: bool = False) -> Array:
    """The occurrence of each source word of the chosen examples, or of only the first if they must match `whole`."""
    lengths = np.ones_like(chosen) if whole else examples["target"][chosen] - 1 - examples["source"][chosen]
    found = np.zeros(lengths.sum(), OCCURRENCE)
    found["example"] = chosen.repeat(lengths)
    found["position"] = np.arange(len(found)) + (examples["source"][chosen] - lengths.cumsum() + lengths).repeat(
        lengths
    )
    return found


def headings(words: Array, occurrences: Array) -> Array:
    """What each occurrence is filed under: the keys from there to the end of its source, as a string of bytes."""
    keys, positions = words["key"], occurrences["position"].copy()
    columns = np.zeros((len(positions), MAX_SPAN), ">i4")
    for depth in range(MAX_SPAN):
        columns[:, depth] = column = keys[positions]
        positions += column != BOUNDARY
    return columns.view(f"S{4 * MAX_SPAN}").ravel()


def shelve(words: Array, shelf: Array, filed: Array, new: Array) -> tuple[Array, Array]:
    """A shelf and its headings, with new occurrences in their places. Equal ones stay in the order of their coming."""
    titles = headings(words, new)
    order = titles.argsort(kind="stable")
    places = filed.searchsorted(titles[order], "right")
    return np.insert(shelf, places, new[order]), np.insert(filed, places, titles[order])


@subkernel
def narrow(words: Array, shelf: Array, low: int, high: int, depth: int, key: int) -> tuple[int, int]:
    """Of an interval of occurrences that share `depth` words, the part that goes on with `key`."""
    low = _first_from(words, shelf, low, high, depth, key)
    return low, _first_from(words, shelf, low, high, depth, key + 1)


@subkernel
def size_of(match: Record) -> int:
    return int(match.high - match.low)


@subkernel
def _first_from(words: Array, shelf: Array, low: int, high: int, depth: int, key: int) -> int:
    while low < high:
        middle = (low + high) >> 1
        if words[shelf[middle].position + depth].key < key:
            low = middle + 1
        else:
            high = middle
    return low
