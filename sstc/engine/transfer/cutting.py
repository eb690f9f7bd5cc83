"""Cutting a stretch of an example's source out of it, with the target words that its SNODE pairs give it."""

from sstc.forest.arrays import FAR, STRAY
from sstc.forest.table import extend
from sstc.kernel import Array, Record, subkernel
from sstc.text.tokens import Sort

NO_CUT = (STRAY, STRAY)


@subkernel
def sides_of(words: Array, example: Record) -> tuple[Array, Array]:
    return words[example.source : example.target - 1], words[example.target : example.end]


@subkernel
def cut(source: Array, target: Array, start: int, end: int) -> tuple[int, int]:
    """The shortest stretch of the target that holds all their links: empty if none, NO_CUT if it splits a link.

    the  oil  level  is  low        cut(1, 3) = (0, 2)      cut(3, 4) = (0, 0)
    paras  minyak  itu  rendah      cut(0, 2) = (1, 3)      cut(0, 1) = (2, 3)
    """
    low, high = FAR, 0
    for word in range(start, end):
        low, high = min(low, source[word].low), max(high, source[word].high)
    if low == STRAY:
        return NO_CUT
    for word in range(low, high):
        if target[word].low < start or target[word].high > end:
            return NO_CUT
    return min(low, high), high


@subkernel
def is_spare(target: Array, word: int) -> bool:
    """Whether a target word is linked to nothing, and so may go with either neighbour."""
    return bool(0 <= word < len(target) and target[word].low == FAR and target[word].nesting == 0)


@subkernel
def code_of(target: Array, low: int, high: int, start: int, code: int) -> int:
    """A hash of target words, and of which source word after `start` each literal among them copies."""
    for word in range(low, high):
        code = extend(code, target[word].key)
        if target[word].sort == Sort.LITERAL:
            code = extend(code, target[word].twin - start)
    return code
