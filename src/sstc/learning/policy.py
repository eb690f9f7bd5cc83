"""The engine as a policy for MO-Reinforce. Its parameters are the weights and the scores of translation elements."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sstc.engine.distribution import Distribution
from sstc.engine.engine import BEAM, Engine, Search
from sstc.engine.features import NAMES
from sstc.engine.leaning import table_of
from sstc.engine.segments import Segment, best_translation, woven
from sstc.kernel import Array
from sstc.learning.profiles import Profile

TEMPERATURE = 1.5  # Scores are divided by it, so that samples differ.

_DROPOUT = 0.15  # The chance of each feature to be dropped.
_BEAM = 30
_WEIGHT_RATE, _SCORE_RATE = 0.01, 0.5
_NEGLIGIBLE = 0.01  # An element's gradient that is smaller is not followed.

_Keys = tuple[int, int]  # Of a source word, or NOTHING, and a target word.


class Draw(NamedTuple):
    """One derivation of a sentence, and the distribution that it was drawn from."""

    search: Search
    scale: Array  # Of each feature, by dropout.
    distribution: Distribution
    choices: Array

    def gradient(self) -> tuple[Array, dict[_Keys, float]]:
        """Of its log-probability, by the weights and by the elements' scores."""
        by_step = self.distribution.gradient(self.choices) / TEMPERATURE
        elements = self.search.elements
        by_element = np.bincount(self.search.steps["edge"], by_step, len(self.search.leanings))[elements["edge"]]
        scores: dict[_Keys, float] = {}
        for (_, source, target), slope in zip(
            elements[by_element != 0].tolist(), by_element[by_element != 0].tolist(), strict=True
        ):
            scores[source, target] = scores.get((source, target), 0) + slope
        return by_step @ self.search.features * self.scale, scores


class Sample(NamedTuple):
    text: str
    draws: list[Draw]  # An exact match has none.


class EnginePolicy:
    """It translates only the texts whose segments it is given. Steps are scaled as in AdaGrad."""

    def __init__(
        self, engine: Engine, weights: Array, texts: dict[str, list[Segment]], dropout: bool, seed: int
    ) -> None:
        self._engine, self._texts, self._dropout = engine, texts, _DROPOUT * dropout
        self._random = np.random.default_rng(seed)
        self._start, self._weights, self._energy = weights, weights, np.ones(len(NAMES))
        self._scores: dict[_Keys, float] = {}
        self._energies: dict[_Keys, float] = {}
        self._leaning: Engine | None = None

    def translate(self, texts: Sequence[str]) -> list[str]:
        return [woven(text, self._texts[text], list(map(self._best, self._texts[text]))) for text in texts]

    def sample(self, text: str, count: int) -> list[Sample]:
        segments = self._texts[text]
        columns = [[Sample(self._best(s), [])] * count if s.matches else self._sample(s, count) for s in segments]
        return [
            Sample(woven(text, segments, [part.text for part in parts]), [d for part in parts for d in part.draws])
            for parts in zip(*columns, strict=True)
        ]

    def reinforce(self, sample: Sample, reward: float) -> None:
        for draw in sample.draws:
            by_weight, by_element = draw.gradient()
            self._energy += by_weight**2
            self._weights = (self._weights + _WEIGHT_RATE * reward * by_weight / np.sqrt(self._energy)).astype(
                np.float32
            )
            for element, slope in by_element.items():
                if abs(slope) > _NEGLIGIBLE:
                    energy = self._energies[element] = self._energies.get(element, 0.1) + slope**2
                    self._scores[element] = self._scores.get(element, 0) + _SCORE_RATE * reward * slope / math.sqrt(
                        energy
                    )
        self._leaning = None

    def checkpoint(self) -> Profile:
        strings = self._engine.forest.vocabulary.strings
        scores = {(strings[source], strings[target]): score for (source, target), score in self._scores.items()}
        return Profile(dict(zip(NAMES, (self._weights - self._start).tolist(), strict=True)), scores)

    def _current(self) -> Engine:
        self._leaning = self._leaning or self._engine.leaning(table_of(self._scores))
        return self._leaning

    def _best(self, segment: Segment) -> str:
        return best_translation(segment, self._current(), self._weights, BEAM).text

    def _sample(self, segment: Segment, count: int) -> list[Sample]:
        search, samples = self._current().search(segment.tokens, self._weights, _BEAM), []
        for _ in range(count):
            scale = (self._random.random(len(NAMES)) >= self._dropout) / (1 - self._dropout)
            distribution = Distribution.of(
                search.steps, search.goal, search.scores(self._weights * scale) / TEMPERATURE
            )
            choices = distribution.draw(self._random)
            samples.append(Sample(search.spell(choices), [Draw(search, scale, distribution, choices)]))
        return samples
