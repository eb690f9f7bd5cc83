"""Whether tuned weights win, by more than chance, on sentences that they were not fitted to.

The test is paired approximate randomisation: how often as large a gain comes of swapping the two translations of each
sentence at random.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sstc.engine.engine import BEAM
from sstc.kernel import Array
from sstc.learning import metric
from sstc.learning.tuning import Exercise, k_best

_HELD_OUT = 3  # One source in so many.
_TRIALS = 2000
_CHANCE = 0.05  # The most that a win may have of being luck.


class Comparison(NamedTuple):
    before: float  # chrF
    after: float
    p_value: float

    @property
    def is_won(self) -> bool:
        return self.p_value <= _CHANCE and self.after > self.before


def split(exercises: Sequence[Exercise]) -> tuple[list[Exercise], list[Exercise]]:
    """Those to fit to, and those held out. Of sources that the engine cannot tell apart, only one is used there."""
    groups: dict[tuple[str, ...], list[Exercise]] = {}
    for exercise in exercises:
        groups.setdefault(tuple(token.key for token in exercise.tokens), []).append(exercise)
    alike = list(groups.values())
    fitted = [exercise for number, group in enumerate(alike) if number % _HELD_OUT for exercise in group]
    return fitted, [group[0] for group in alike[::_HELD_OUT]]


def compare(exercises: Sequence[Exercise], old: Array, new: Array, seed: int) -> Comparison:
    before, after = (_statistics(exercises, weights) for weights in (old, new))
    old_total, new_total = before.sum(0), after.sum(0)
    gain = metric.chrf(new_total) - metric.chrf(old_total)
    swaps = np.random.default_rng(abs(seed)).integers(2, size=(_TRIALS, len(exercises))) @ (after - before)
    as_large = sum(metric.chrf(new_total - swap) - metric.chrf(old_total + swap) >= gain for swap in swaps)
    return Comparison(metric.chrf(old_total), metric.chrf(new_total), (as_large + 1) / (_TRIALS + 1))


def _statistics(exercises: Sequence[Exercise], weights: Array) -> Array:
    best = zip(k_best(exercises, weights, BEAM, 1), exercises, strict=True)
    return np.array([metric.statistics(texts[0], exercise.reference) for (texts, _), exercise in best])
