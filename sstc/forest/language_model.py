"""The target language model: n-grams with modified Kneser-Ney smoothing.

The smoothing is that of Chen and Goodman, "An Empirical Study of Smoothing Techniques for Language Modeling". Back-off
weights are folded into the probabilities, after Heafield, Koehn and Lavie, "Language Model Rest Costs and
Space-Efficient Storage": a word scores the value of the longest known n-gram that ends with it, and the values of a
sentence add up to its log-probability, plus a constant.
"""

from typing import NamedTuple

import numpy as np

from sstc.forest.table import add_to, extend, first_place, new_table
from sstc.kernel import Array, subkernel
from sstc.text.corpus import BOUNDARY, UNKNOWN

ORDER = 4

# A state is one end of a phrase: up to ORDER - 1 keys in one integer, with the outermost in the lowest bits.
_BITS = 21
_KEY = (1 << _BITS) - 1
_STATE = (1 << _BITS * (ORDER - 1)) - 1

# An entry of the table is an n-gram's code, with the lowest bits giving way to its value; or 0 if it is free.
_VALUE_BITS, _NAT = 24, 1 << 16
_VALUE = (1 << _VALUE_BITS) - 1

_AT_ONCE = 1 << 16  # So many n-grams are put in the table at a time.
_FIXED_DISCOUNTS = np.array([0, 0.6, 1.1, 1.5])


class _Level(NamedTuple):
    """The distinct n-grams of one length."""

    end: Array  # One position at which each ends.
    seen: Array
    context: Array  # Its number on the level below, without its last word.
    shorter: Array  # And without its first.


def estimate(text: Array) -> Array:
    """The table of a text that has a boundary before and after each sentence. N-grams are keyed last word first."""
    return _packed(_values(np.append(np.where(text > _KEY, UNKNOWN, text), UNKNOWN).astype(np.int32)))


def _smoothed(levels: list[_Level]) -> tuple[list[Array], list[Array]]:
    """The probabilities and the logs of the back-off weights, each by length from 0."""
    probabilities, back_offs = [np.array([1 / len(levels[0].end)])], []
    for length, level in enumerate(levels, 1):
        counts = level.seen
        if length < ORDER:
            continued = np.bincount(levels[length].shorter, minlength=len(counts))
            counts = np.where(continued > 0, continued, counts)
        discounts = _discounts(counts)[counts.clip(max=3)]
        contexts = len(probabilities[-1])
        totals = np.bincount(level.context, counts, contexts)
        back_off = np.divide(
            np.bincount(level.context, discounts, contexts), totals, np.ones(contexts), where=totals > 0
        )
        own = (counts - discounts) / totals[level.context]
        probabilities.append(own + back_off[level.context] * probabilities[-1][level.shorter])
        back_offs.append(np.log(back_off))
    return probabilities, back_offs


def _values(text: Array) -> Array:
    """A table of buckets."""
    probabilities, back_offs = _smoothed(levels := _count(text))
    table = new_table(sum(len(level.end) for level in levels))
    owed = np.zeros(1)  # For each n-gram, the back-off weights of itself and of all that it ends with.
    for length, level in enumerate(levels, 1):
        repaid, owed = owed, owed[level.shorter] + (back_offs[length] if length < ORDER else 0)
        for start in range(0, len(owed), _AT_ONCE):
            some = slice(start, start + _AT_ONCE)
            values = np.log(probabilities[length][some]) - repaid[level.context[some]] + owed[some]
            add_to(table, text[level.end[some, None] - np.arange(length)], values)
    return table


def _packed(table: Array) -> Array:
    entries = table["code"] & ~_VALUE
    entries |= (table["value"] * _NAT).round().astype(np.int32) & _VALUE
    return np.asarray(entries)


def _count(text: Array) -> list[_Level]:
    levels = []
    ends = np.arange(len(text), dtype=np.int32)
    below = np.zeros(len(text), np.int32)  # The number of the shorter n-gram that ends at each position.
    for length in range(1, ORDER + 1):
        if length > 1:
            inner = text[ends - length + 2] != BOUNDARY if length > 2 else text[ends] != UNKNOWN
            ends = ends[(ends >= length - 1) & inner]
        in_order, is_first = _grouped(below[ends - 1].astype(np.int64) << _BITS | text[ends], ends)
        firsts, seen = in_order[is_first], np.diff(np.flatnonzero(is_first), append=len(ends)).astype(np.int32)
        levels.append(_Level(firsts, seen, below[firsts - 1], below[firsts]))
        below[in_order] = is_first.cumsum(dtype=np.int32) - 1
    return levels


def _grouped(codes: Array, ends: Array) -> tuple[Array, Array]:
    """The ends in the order of their codes, and whether each is the first with its code."""
    in_order = ends[codes.argsort()]
    codes.sort()
    return in_order, np.diff(codes, prepend=-1) != 0


def _discounts(counts: Array) -> Array:
    """What is taken from an n-gram seen 0, 1, 2, and 3 or more times."""
    seen = np.bincount(counts.clip(max=5), minlength=5)
    if seen[1:5].min() < 10:
        return _FIXED_DISCOUNTS
    times = np.arange(1, 4)
    discounts = times - (times + 1) * seen[1] / (seen[1] + 2 * seen[2]) * seen[2:5] / seen[1:4]
    return np.append(0, discounts.clip(0.1, times - 0.05))


@subkernel
def state_of(key: int) -> int:
    return key if key <= _KEY else UNKNOWN


@subkernel
def outermost(state: int) -> int:
    return state & _KEY


@subkernel
def widen(state: int, inner: int) -> int:
    """The state of a phrase that has another phrase on its inner side."""
    length = (state > 0) + (state >> _BITS > 0) + (state >> 2 * _BITS > 0)
    return (state | inner << _BITS * length) & _STATE


@subkernel
def score_alone(ngrams: Array, key: int) -> float:
    return _value_of(_entry(ngrams, extend(0, key)) or _entry(ngrams, extend(0, UNKNOWN)))


@subkernel
def _entry(ngrams: Array, code: int) -> int:
    place = first_place(ngrams, code)
    while ngrams[place] and (ngrams[place] ^ code) & ~_VALUE:
        place = place + 1 if place + 1 < len(ngrams) else 0
    return int(ngrams[place])


@subkernel
def _value_of(entry: int) -> float:
    return (entry << 64 - _VALUE_BITS >> 64 - _VALUE_BITS) / _NAT


@subkernel
def score_meeting(ngrams: Array, last: int, first: int) -> float:
    """What the score changes by when a phrase that starts with `first` is put after one that ends with `last`."""
    change = 0.0
    for word in range(ORDER - 1):
        if (first >> _BITS * word) & _KEY == 0:
            break
        inner = 0
        for earlier in range(word, -1, -1):
            inner = extend(inner, (first >> _BITS * earlier) & _KEY)
        code, longest = inner, 0
        for outer in range(ORDER - 1 - word):
            code = extend(code, (last >> _BITS * outer) & _KEY)
            entry = _entry(ngrams, code)
            if not entry:
                break
            longest = entry
        if not longest:
            break
        change += _value_of(longest) - _value_of(_entry(ngrams, inner))
    return change
