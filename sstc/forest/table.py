"""Hash tables that kernels can read: arrays of `BUCKET` or the like, searched by linear probing."""

import zlib
from collections.abc import Iterable

import numpy as np

from sstc.forest.arrays import BUCKET
from sstc.kernel import Array, kernel, subkernel

_SPREAD, _SCRAMBLE = np.uint64(0x2545F4914F6CDD1D), np.uint64(0x5851F42D4C957F2D)


def hashes_of(strings: Iterable[str]) -> list[int]:
    """Keys for strings that are in no vocabulary."""
    return [zlib.crc32(string.encode()) >> 1 for string in strings]


def new_table(entries: int, dtype: np.dtype[np.void] = BUCKET) -> Array:
    """A table that is at most half full with so many entries."""
    return np.zeros(2 * entries + 1, dtype)


def enlarged(table: Array, entries: int) -> Array:
    """A copy with the capacity for so many more."""
    kept = table[table["code"] != 0]
    larger = new_table(len(kept) + entries, table.dtype)
    copy_into(larger, kept)
    return larger


@subkernel
def first_place(table: Array, code: int) -> int:
    """Where the search for a code starts."""
    return (code & 0x7FFFFFFF) * len(table) >> 31


@subkernel
def place_of(table: Array, code: int) -> int:
    """The bucket that holds a code, or else the free one that would."""
    place = first_place(table, code)
    while table[place].code != code and table[place].code != 0:
        place = place + 1 if place + 1 < len(table) else 0
    return place


@subkernel
def extend(code: int, key: int) -> int:
    """The code of a sequence of keys, from that of all but the last. The empty sequence has 0."""
    mixed = np.uint64(code ^ (code >> 29)) ^ (np.uint64(key) * _SPREAD)  # Unsigned, since signed overflow is undefined.
    mixed = mixed * _SCRAMBLE + _SPREAD
    return int(np.int64((mixed ^ (mixed >> np.uint64(32))) >> np.uint64(1)))


@kernel
def add_to(table: Array, sequences: Array, values: Array) -> None:
    """Add a value to the bucket of each row of keys."""
    for row in range(len(sequences)):
        code = 0
        for column in range(sequences.shape[1]):
            code = extend(code, sequences[row, column])
        bucket = table[place_of(table, code)]
        bucket.code = code
        bucket.value += values[row]


@kernel
def copy_into(table: Array, buckets: Array) -> None:
    for number in range(len(buckets)):
        table[place_of(table, buckets[number].code)] = buckets[number]
