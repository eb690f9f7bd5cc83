"""Fitting the weights to a development set by minimum risk.

After Smith and Eisner, "Minimum Risk Annealing for Training Log-Linear Models": each round gathers translations under
the weights so far, then raises the score that the whole set can expect if each sentence draws from those gathered.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from sstc.engine.engine import BEAM, Engine
from sstc.engine.features import NAMES
from sstc.kernel import Array
from sstc.learning import metric
from sstc.progress import Progress, silent
from sstc.text.tokens import Token

ROUNDS = 5

_DERIVATIONS = 30  # So many are read for a sentence in a round.
_STEPS = 150
_RATE = 0.02
_SHARPNESS = (1.0, 2.5)  # The distribution goes from the first of these powers to the second.
_LEAST_VARIANCE = 0.02  # So a feature counts for the spread though it hardly varies among the best translations.
_CAUTION = 3.0  # The cost of straying from the starting weights, in points of score times sentences.


@dataclass
class Exercise:
    """A sentence, its reference translation, and the features and statistics of the translations gathered for it."""

    engine: Engine
    tokens: Sequence[Token]
    reference: str
    statistics: dict[str, Array] = field(default_factory=dict)  # By text.
    gathered: dict[tuple[str, bytes], Array] = field(default_factory=dict)

    def note(self, texts: list[str], features: Array) -> Array:
        """Gather these translations, of which the first is the best. Returns its statistics."""
        for text, row in dict(zip(texts[::-1], features[::-1], strict=True)).items():
            self.gathered[text, row.tobytes()] = row
            if text not in self.statistics:
                self.statistics[text] = metric.statistics(text, self.reference)
        return self.statistics[texts[0]]


def k_best(exercises: Sequence[Exercise], weights: Array, beam: int, k: int) -> Iterator[tuple[list[str], Array]]:
    """The texts and features of each one's best translations."""
    for engine, own in groupby(exercises, attrgetter("engine")):
        yield from engine.k_best([exercise.tokens for exercise in own], weights, beam, k)


class Tuned(NamedTuple):
    weights: Array
    before: float  # The mean chrF of the sets.
    after: float


def tune(
    sets: Sequence[Sequence[Exercise]],
    weights: Array,
    rounds: int = ROUNDS,
    held: Collection[str] = (),
    progress: Progress = silent,
) -> Tuned:
    """The best weights that any round tried, the first included. Each set counts equally. Nothing is random.

    The weights of the features that are `held` stay as they are.
    """
    start, tried, total = weights, [], sum(map(len, sets))
    free = np.array([name not in held for name in NAMES])
    for round_ in range(rounds + 1):
        sums, done = [np.zeros(metric.SIZE) for _ in sets], 0
        for found, exercises in zip(sums, sets, strict=True):
            for exercise, listed in zip(exercises, k_best(exercises, weights, 2 * BEAM, _DERIVATIONS), strict=True):
                found += exercise.note(*listed)
                progress("Tuning", round_ * total + (done := done + 1), (rounds + 1) * total)
        tried.append((np.mean([metric.objective(s) for s in sums]), np.mean([metric.chrf(s) for s in sums]), weights))
        if round_ < rounds:
            weights = _descend([_Pool.of(exercises) for exercises in sets], weights, start, _CAUTION / total, free)
    _, after, best = max(tried, key=lambda attempt: attempt[0])
    return Tuned(best, float(tried[0][1]), float(after))


class _Pool(NamedTuple):
    """The translations gathered for a set, a row each, with those of one sentence together."""

    features: Array
    statistics: Array
    starts: Array
    sizes: Array

    @classmethod
    def of(cls, exercises: Sequence[Exercise]) -> "_Pool":
        features = np.array([row for exercise in exercises for row in exercise.gathered.values()], np.float32)
        statistics = np.array([e.statistics[text] for e in exercises for text, _ in e.gathered], np.float32)
        sizes = np.array([len(exercise.gathered) for exercise in exercises])
        return cls(features, statistics, sizes.cumsum() - sizes, sizes)

    def gradient(self, weights: Array, sharpness: float) -> Array:
        """Of the objective of the expected statistics."""
        scores = sharpness * (self.features @ weights.astype(np.float32))
        chances = np.exp(scores - np.maximum.reduceat(scores, self.starts).repeat(self.sizes))
        chances /= self._totals(chances)
        worth = self.statistics @ metric.slope(chances @ self.statistics).astype(np.float32)
        gradient: Array = sharpness * (chances * (worth - self._totals(chances * worth))) @ self.features
        return gradient

    def covariance(self) -> Array:
        """Of the features, among the translations of one sentence."""
        means = np.add.reduceat(self.features, self.starts) / self.sizes[:, None]
        deviations = self.features - means.repeat(self.sizes, axis=0)
        return np.asarray(deviations.T @ deviations / len(deviations))

    def _totals(self, values: Array) -> Array:
        return np.add.reduceat(values, self.starts).repeat(self.sizes)


def _descend(pools: list[_Pool], weights: Array, start: Array, caution: float, free: Array) -> Array:
    """Adam. The scores keep their spread, since the search's margins assume it."""
    covariance = np.mean([pool.covariance() for pool in pools], 0)
    covariance = (covariance + _LEAST_VARIANCE * np.eye(len(NAMES))) * np.outer(free, free)
    spread = start @ covariance @ start
    weights, momentum, energy = weights.astype(np.float64), np.zeros(len(NAMES)), np.zeros(len(NAMES))
    for step, sharpness in enumerate(np.geomspace(*_SHARPNESS, _STEPS).tolist(), 1):
        gradient = np.mean([pool.gradient(weights, sharpness) for pool in pools], 0) - caution * (weights - start)
        outwards = covariance @ weights
        gradient -= outwards * (gradient @ weights) / (outwards @ weights + 1e-9)
        momentum, energy = 0.9 * momentum + 0.1 * gradient, 0.99 * energy + 0.01 * gradient**2
        rate = _RATE * (1 - step / (_STEPS + 1))
        weights += rate * momentum / (1 - 0.9**step) / (np.sqrt(energy / (1 - 0.99**step)) + 1e-9)
        weights *= np.sqrt((spread + 1e-9) / (weights @ covariance @ weights + 1e-9))
        weights[~free] = start[~free]
    return weights.astype(np.float32)
