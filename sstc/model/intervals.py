"""Interval sets: the possibly discontinuous substrings that SNODE and STREE name."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from operator import index

from sstc.errors import IllFormedError

MAX_POSITION = 1_000_000

_INTERVAL = re.compile(r"\s*([0-9]{1,20})_([0-9]{1,20})\s*")


@dataclass(frozen=True, slots=True, init=False, repr=False)
class IntervalSet:
    """A set of words, written as a minimal left-to-right list of intervals such as ``1_5+6_10``.

    Positions lie between words, so the interval ``1_3`` holds words 1 and 2, counting from 0.
    """

    mask: int  # Bit i stands for word i: 1_3+4_5 is 0b10110.

    def __init__(self, intervals: str | Iterable[tuple[int, int]] = ()) -> None:
        mask = 0
        for start, end in _parse(intervals) if isinstance(intervals, str) else intervals:
            mask |= _mask_between(start, end)
        object.__setattr__(self, "mask", mask)

    @staticmethod
    def span(start: int, end: int) -> IntervalSet:
        """The single interval from `start` to `end`, empty if they are equal."""
        return IntervalSet.of_mask(_mask_between(start, end))

    @staticmethod
    def of(positions: Iterable[int]) -> IntervalSet:
        """The set of these words, given in any order."""
        return IntervalSet((position, position + 1) for position in positions)

    @staticmethod
    def of_mask(mask: int) -> IntervalSet:
        """The set that holds word i wherever bit i of `mask` is set."""
        if mask < 0:
            raise IllFormedError(f"the bit mask {mask} is negative, so it names no set of words.")
        result = object.__new__(IntervalSet)
        object.__setattr__(result, "mask", mask)
        return result

    @property
    def intervals(self) -> tuple[tuple[int, int], ...]:
        """The minimal list of (start, end) pairs, left to right."""
        found = []
        rest = self.mask
        while rest:
            end = rest.bit_length()
            start = (rest ^ ((1 << end) - 1)).bit_length()  # Just after the last word that is missing.
            found.append((start, end))
            rest &= (1 << start) - 1
        return tuple(reversed(found))

    @property
    def end(self) -> int:
        """The position after the last word; 0 for the empty set."""
        return self.mask.bit_length()

    def isdisjoint(self, other: IntervalSet) -> bool:
        return not self.mask & other.mask

    def __or__(self, other: IntervalSet) -> IntervalSet:
        return IntervalSet.of_mask(self.mask | other.mask)

    def __and__(self, other: IntervalSet) -> IntervalSet:
        return IntervalSet.of_mask(self.mask & other.mask)

    def __sub__(self, other: IntervalSet) -> IntervalSet:
        return IntervalSet.of_mask(self.mask & ~other.mask)

    def __le__(self, other: IntervalSet) -> bool:
        return self.mask & other.mask == self.mask

    def __lt__(self, other: IntervalSet) -> bool:
        return self <= other and self != other

    def __contains__(self, position: int) -> bool:
        return position >= 0 and bool(self.mask >> index(position) & 1)

    def __iter__(self) -> Iterator[int]:
        for start, end in self.intervals:
            yield from range(start, end)

    def __len__(self) -> int:
        return self.mask.bit_count()

    def __bool__(self) -> bool:
        return self.mask != 0

    def __str__(self) -> str:
        return "+".join([f"{start}_{end}" for start, end in self.intervals])

    def __repr__(self) -> str:
        return f"IntervalSet({str(self)!r})"


def as_interval_set(value: IntervalSet | str) -> IntervalSet:
    """Let a constructor take ``"1_5+6_10"`` for ``IntervalSet("1_5+6_10")``."""
    return value if isinstance(value, IntervalSet) else IntervalSet(value)


def shown(words: IntervalSet) -> str:
    """The set as drawings and messages write it, where an empty string would go unseen."""
    return str(words) or "∅"


def _parse(text: str) -> Iterator[tuple[int, int]]:
    if not text.strip():
        return
    for part in text.split("+"):
        match = _INTERVAL.fullmatch(part)
        if not match:
            raise IllFormedError(f'"{text}" is not an interval set. Write START_END, joined by "+", as in 1_5+6_10.')
        start, end = int(match[1]), int(match[2])
        if start == end:
            raise IllFormedError(f"the interval {start}_{end} holds no word. Write {start}_{end + 1}, or leave it out.")
        yield start, end


def _mask_between(start: int, end: int) -> int:
    if start > end:
        raise IllFormedError(f"the interval {start}_{end} ends before it starts. Put the smaller position first.")
    if start < 0 or end > MAX_POSITION:
        raise IllFormedError(f"the interval {start}_{end} is out of range. Use positions from 0 to {MAX_POSITION:,}.")
    return (1 << index(end)) - (1 << index(start))  # A numpy integer would overflow in the shift.
