"""The engine as a policy for MO-Reinforce. Its parameters are the weights and the scores of translation elements."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sstc.engine.engine import BEAM, Engine
from sstc.engine.features import NAMES
from sstc.engine.merge.derivation import texts_of
from sstc.engine.merge.distribution import Distribution
from sstc.engine.merge.hypergraph import Hypergraph
from sstc.engine.segments import Segment, best_translations, translated, with_translations
from sstc.engine.transfer.profile_bias import ProfileBias, elements_of, table_of
from sstc.kernel import Array
from sstc.learning.profiles import Profile, by_key
from sstc.learning.topics import Topics

TEMPERATURE = 1.5  # Scores are divided by it, so that samples differ.

_DROPOUT = 0.15  # The chance of each feature to be dropped.
_SAMPLING_BEAM = 30  # Wider than for translating: samples come from the hyperedges that the search made.
_WEIGHT_RATE, _STEERING_RATE, _SCORE_RATE = 0.002, 1.2, 0.04
_NEGLIGIBLE = 0.01  # An element's gradient that is smaller is not followed.

_Keys = tuple[int, int]  # Of a source word, or NOTHING, and a target word.


class Text(NamedTuple):
    """All that stays the same about a text while the policy learns."""

    segments: list[Segment]
    shift: Array | None
    held_out_shift: Array | None  # By topics that have not seen its label, so that it is like a new text.


class Search(NamedTuple):
    """The hypergraph of one sentence, with what its scores are made of."""

    graph: Hypergraph
    features: Array  # By hyperedge.
    elements: Array  # Of the rules.
    steering: Array  # That feature, by rule.


class Draw(NamedTuple):
    """One derivation of a sentence, and the distribution that it was drawn from."""

    search: Search
    scale: Array  # Of each feature, by dropout.
    distribution: Distribution
    choices: Array

    def gradient(self) -> tuple[Array, dict[_Keys, float]]:
        """Of its log-probability: by the weights, of which steering is the last, and by the elements' scores."""
        graph, features, elements, steering = self.search
        by_edge = self.distribution.gradient(self.choices) / TEMPERATURE
        by_rule = np.bincount(graph.edges["rule"], by_edge, graph.grammar.size)
        elements = elements[by_rule[elements["rule"]] != 0]
        scores: dict[_Keys, float] = {}
        for (_, source, target), slope in zip(elements.tolist(), by_rule[elements["rule"]].tolist(), strict=True):
            scores[source, target] = scores.get((source, target), 0) + slope
        return np.append(by_edge @ features * self.scale, by_rule @ steering), scores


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
        self._bias = ProfileBias(table_of(self._scores), self._changes[-1] * self._telling, None)

    def _best(self, text: str, known: Text) -> str:
        engine = self._engine.biased(self._bias._replace(shift=known.shift))
        return translated([(text, known.segments)], engine, self._weights, BEAM)[0][0]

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
        bias, forest = self._bias._replace(shift=shift), self._engine.forest
        engine, samples = self._engine.biased(bias), []
        if segment.matches:
            return [Sample(best_translations([[segment]], engine, self._weights, BEAM)[0].text, [])] * count
        graph = engine.search(engine.analyse([segment.tokens]), self._weights, _SAMPLING_BEAM)
        elements, rules = elements_of(forest.arrays, graph.grammar), graph.grammar.size
        steering = ProfileBias(table_of({}), self._telling, shift).scores(elements, rules)
        search = Search(graph, graph.features(), elements, steering)
        biases = bias.scores(elements, rules)[graph.edges["rule"]]
        for _ in range(count):
            scale = (self._random.random(len(NAMES)) >= self._dropout) / (1 - self._dropout)
            distribution = Distribution.of(graph, (search.features @ (self._weights * scale) + biases) / TEMPERATURE)
            choices = distribution.draw(self._random)
            (text,), _ = texts_of(forest, graph, distribution.selection(choices), [segment.tokens])
            samples.append(Sample(text, [Draw(search, scale, distribution, choices)]))
        return samples
