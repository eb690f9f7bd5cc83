"""The index of the source SNODEs that have several words, by their first and last word, with or without a gap."""

import numpy as np

from sstc.forest.arrays import FAR, STRAY, TERM
from sstc.forest.encoding import EncodedRows
from sstc.kernel import Array, record, subkernel
from sstc.text.tokens import Sort

SNODE = record(code="i8", position="i4", example="i4")  # Its first word's occurrence. They are sorted by `code`.


def snodes_in(encoded: EncodedRows, first_position: int = 0, first_example: int = 0) -> Array:
    """The index of some examples, which lie in the forest from this position and this example on."""
    words, numbers = encoded.words, encoded.corpus.sentence_numbers() // 2
    linked = encoded.in_source() & (words["low"] != FAR) & (words["low"] != STRAY) & (words["sort"] == Sort.WORD)
    positions = np.flatnonzero(linked & (encoded.examples["kind"] != TERM)[numbers])
    sources, targets = (encoded.examples[side][numbers[positions]] for side in ("source", "target"))
    partners = words[["low", "high"]][targets + words["low"][positions]]
    lasts = sources + partners["high"] - 1
    wanted = (sources + partners["low"] == positions) & (lasts > positions)
    found = np.zeros(wanted.sum(), SNODE)
    found["code"] = words["key"][positions[wanted]].astype(np.int64) << 32 | words["key"][lasts[wanted]]
    found["position"], found["example"] = first_position + positions[wanted], first_example + numbers[positions[wanted]]
    return found[found["code"].argsort(kind="stable")]


def joined(index: Array, new: Array) -> Array:
    return np.insert(index, index["code"].searchsorted(new["code"], "right"), new) if len(new) else index


@subkernel
def snodes_between(index: Array, first: int, last: int) -> tuple[int, int]:
    """The interval of the SNODEs that start and end with these keys. They lie oldest first."""
    code = int(np.int64(first) << 32 | last)
    start = _first_from(index, code)
    if start == len(index) or index[start].code != code:
        return 0, 0
    return start, _first_from(index, code + 1)


@subkernel
def _first_from(index: Array, code: int) -> int:
    low, high = 0, len(index)
    while low < high:
        middle = (low + high) >> 1
        if index[middle].code < code:
            low = middle + 1
        else:
            high = middle
    return low
