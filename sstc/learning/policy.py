"""The engine as a policy for MO-Reinforce. Its parameters are the weights and the scores of translation elements."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sstc.engine.engine import BEAM, Engine
from sstc.engine.features import NAMES
from sstc.engine.merge.distribution import Distribution, Search
from sstc.engine.segments import Segment, best_translation, translated, with_translations
from sstc.engine.transfer.leaning import Leaning, table_of
from sstc.kernel import Array
from sstc.learning.profiles import Profile, by_key
from sstc.learning.topics import Topics

TEMPERATURE = 1.5  # Scores are divided by it, so that samples differ.

_DROPOUT = 0.15  # The chance of each feature to be dropped.
_SAMPLING_BEAM = 30  # Wider than for translating: samples come from the steps that the search took.
_WEIGHT_RATE, _STEERING_RATE, _SCORE_RATE = 0.002, 1.2, 0.04
_NEGLIGIBLE = 0.01  # An element's gradient that is smaller is not followed.

_Keys = tuple[int, int]  # Of a source word, or NOTHING, and a target word.


class Text(NamedTuple):
    """All that stays the same about a text while the policy learns."""

    segments: list[Segment]
    shift: Array | None
    held_out_shift: Array | None  # By topics that have not seen its label, so that it is like a new text.


class Draw(NamedTuple):
    """One derivation of a sentence, and the distribution that it was drawn from."""

    search: Search
    steering: Array  # That feature, by edge.
    scale: Array  # Of each feature, by dropout.
    distribution: Distribution
    choices: Array

    def gradient(self) -> tuple[Array, dict[_Keys, float]]:
        """Of its log-probability: by the weights, of which steering is the last, and by the elements' scores."""
        by_step = self.distribution.gradient(self.choices) / TEMPERATURE
        by_edge = np.bincount(self.search.steps["edge"], by_step, len(self.search.leanings))
        elements = self.search.elements[by_edge[self.search.elements["edge"]] != 0]
        scores: dict[_Keys, float] = {}
        for (_, source, target), slope in zip(elements.tolist(), by_edge[elements["edge"]].tolist(), strict=True):
            scores[source, target] = scores.get((source, target), 0) + slope
        return np.append(by_step @ self.search.features * self.scale, by_edge @ self.steering), scores


class Sample(NamedTuple):
    text: str
    draws: list[Draw]  # An exact match has none.


class EnginePolicy:
    """It translates only the texts that it is given at the start. Steps are scaled as in AdaGrad."""

    def __init__(
        self, engine: Engine, weights: Array, topics: Topics, texts: dict[str, Text], dropout: bool, seed: int
    ) -> None:
        self._engine, self._start, self._topics, self._texts = engine, weights, topics, texts
        self._telling = by_key(topics.telling, engine.forest)
        self._dropout, self._random = _DROPOUT * dropout, np.random.default_rng(seed)
        self._changes, self._energy = np.zeros(len(NAMES) + 1), np.ones(len(NAMES) + 1)
        self._scores: dict[_Keys, float] = {}
        self._energies: dict[_Keys, float] = {}
        self._take_effect()

    def translate(self, texts: Sequence[str]) -> list[str]:
        return [self._best(text, self._texts[text]) for text in texts]

    def sample(self, texts: Sequence[str], count: int) -> list[list[Sample]]:
        return [self._samples(text, self._texts[text], count) for text in texts]

    def reinforce(self, rewarded: Sequence[tuple[Sample, float]]) -> None:
        for sample, reward in rewarded:
            for draw in sample.draws:
                self._step(*draw.gradient(), reward)
        self._take_effect()

    def checkpoint(self) -> Profile:
        strings = self._engine.forest.vocabulary.strings
        scores = {(strings[source], strings[target]): score for (source, target), score in self._scores.items()}
        *weights, steering = self._changes.tolist()
        return Profile(dict(zip(NAMES, weights, strict=True)), scores, self._topics, steering)

    def _step(self, by_weight: Array, by_element: dict[_Keys, float], reward: float) -> None:
        self._energy += by_weight**2
        rates = np.append(np.full(len(NAMES), _WEIGHT_RATE), _STEERING_RATE)
        self._changes += reward * rates * by_weight / np.sqrt(self._energy)
        for element, slope in by_element.items():
            if abs(slope) > _NEGLIGIBLE:
                energy = self._energies[element] = self._energies.get(element, 0.1) + slope**2
                self._scores[element] = self._scores.get(element, 0) + reward * _SCORE_RATE * slope / math.sqrt(energy)

    def _take_effect(self) -> None:
        self._weights = self._start + self._changes[:-1].astype(np.float32)
        self._leaning = Leaning(table_of(self._scores), self._changes[-1] * self._telling, None)

    def _best(self, text: str, known: Text) -> str:
        engine = self._engine.leaning(self._leaning._replace(shift=known.shift))
        return translated(text, known.segments, engine, self._weights, BEAM)[0]

    def _samples(self, text: str, known: Text, count: int) -> list[Sample]:
        columns = [self._draws(segment, known.held_out_shift, count) for segment in known.segments]
        rows = [[column[number] for column in columns] for number in range(count)]
        return [
            Sample(
                with_translations(text, known.segments, [part.text for part in parts]),
                [draw for part in parts for draw in part.draws],
            )
            for parts in rows
        ]

    def _draws(self, segment: Segment, shift: Array | None, count: int) -> list[Sample]:
        engine, samples = self._engine.leaning(self._leaning._replace(shift=shift)), []
        if segment.matches:
            return [Sample(best_translation(segment, engine, self._weights, BEAM).text, [])] * count
        search = engine.search(segment.tokens, self._weights, _SAMPLING_BEAM)
        steering = Leaning(table_of({}), self._telling, shift).scores(search.elements, len(search.leanings))
        for _ in range(count):
            scale = (self._random.random(len(NAMES)) >= self._dropout) / (1 - self._dropout)
            scores = search.scores(self._weights * scale) / TEMPERATURE
            distribution = Distribution.of(search.steps, search.goal, scores)
            choices = distribution.draw(self._random)
            samples.append(Sample(search.spell(choices), [Draw(search, steering, scale, distribution, choices)]))
        return samples
