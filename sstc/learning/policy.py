"""The engine as a policy for MO-Reinforce. Its parameters are the weights and the scores of translation elements."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from sstc.engine.engine import BEAM, Engine
from sstc.engine.features import NAMES
from sstc.engine.merge.cube_pruning import merge
from sstc.engine.merge.derivation import texts_of
from sstc.engine.merge.distribution import Distribution
from sstc.engine.merge.hypergraph import Hypergraph
from sstc.engine.segments import Segment, best_translations, with_translations
from sstc.engine.transfer.grammar import Grammar
from sstc.engine.transfer.profile_bias import elements_of
from sstc.engine.transfer.transfer import transfer
from sstc.kernel import Array
from sstc.learning.adapted import Adapted
from sstc.learning.classifier import Floats
from sstc.learning.profiles import Profile, by_key
from sstc.learning.reinforce import BATCH, Samples, State
from sstc.learning.topics import NO_STEERING, Steering

TEMPERATURE = 3.0  # Scores are divided by it. Their scale was fitted to rank translations, and not to sample them.

_DROPOUT = 0.15  # The chance of each feature to be dropped.
_SAMPLING_BEAM = 60  # Wider than for translating: samples come from the hyperedges that the search made.
_WEIGHT_RATE, _STEERING_RATE, _SCORE_RATE = 0.01, 1.2, 0.4
_FIRST_ENERGY = 0.01  # So a faint gradient makes a small step, though it is a parameter's first.
_NEGLIGIBLE = 0.01  # A smaller score is not stored.

# All the parameters are one vector: the changes to the weights, the weight of steering, and the elements' scores.
_WEIGHTS, _STEERING, _SCORES = slice(len(NAMES)), len(NAMES), slice(len(NAMES) + 1, None)


class Search(NamedTuple):
    """The hypergraph of a batch of sentences, with what its scores are made of."""

    graph: Hypergraph
    features: Array  # By hyperedge.
    steering: Array  # That feature, by rule.
    rules: Array  # For each time that a rule has an element: the rule,
    elements: Array  # and the element's place among the scores.

    def gradient(self, by_edge: Array, scale: Array, scores: int) -> Array:
        """By the parameters, from that by the hyperedges' scores. The features count by their `scale`."""
        by_rule = np.bincount(self.graph.edges["rule"], by_edge, self.graph.grammar.size)
        by_score = np.bincount(self.elements, by_rule[self.rules], scores)
        return np.concatenate([by_edge.astype(np.float32) @ self.features * scale, [by_rule @ self.steering], by_score])


class Draw(NamedTuple):
    """One derivation of each sentence of a search, and the distribution that they were drawn from."""

    scale: Array  # Of each feature, by dropout.
    distribution: Distribution
    choices: Array


class EnginePolicy:
    """It translates only the `texts` that it is given at the start. Steps are scaled as in AdaGrad."""

    def __init__(
        self, engine: Engine, weights: Array, texts: Mapping[str, list[Segment]], steering: Steering, dropout: bool
    ) -> None:
        self._engine, self._start, self._texts, self._steering = engine, weights, texts, steering
        self._telling, self._dropout = by_key(steering.topics.telling, engine.forest), _DROPOUT * dropout
        self._elements = self._all_elements()
        self._rates = np.repeat([_WEIGHT_RATE, _STEERING_RATE, _SCORE_RATE], [len(NAMES), 1, len(self._elements)])
        self._changes, self._energies = np.zeros(len(self._rates)), np.full(len(self._rates), _FIRST_ENERGY)

    def translate(self, texts: Sequence[str]) -> list[str]:
        adapted = Adapted(self.parameters(), self._engine, self._start)
        return adapted.translate([(text, self._texts[text]) for text in texts])

    def sample(self, texts: Sequence[str], count: int, random: np.random.Generator) -> Samples:
        if not (unmatched := self._unmatched(texts)):
            return Samples([self._woven(text, []) for text in texts for _ in range(count)], lambda weights: None)
        owners, sentences = np.array([owner for owner, _ in unmatched]), [segment.tokens for _, segment in unmatched]
        search = self._search([segment for _, segment in unmatched], [texts[owner] for owner in owners])
        draws = self._draws(search, count, random)
        selections = (draw.distribution.selection(draw.choices) for draw in draws)
        drawn = np.array(
            [texts_of(self._engine.forest, search.graph, each, sentences)[0] for each in selections], object
        )
        samples = [self._woven(text, own) for n, text in enumerate(texts) for own in drawn[:, owners == n].tolist()]
        return Samples(samples, partial(self._reinforce, search, draws, owners))

    def state(self) -> State:
        return {"elements": self._elements, "changes": self._changes.copy(), "energies": self._energies.copy()}

    def restore(self, state: State) -> None:
        self._changes, self._energies = state["changes"].copy(), state["energies"].copy()

    def parameters(self) -> Profile:
        strings, own = self._engine.forest.vocabulary.strings, self._changes[_SCORES]
        kept = np.abs(own) >= _NEGLIGIBLE
        sources, targets = (
            keys.tolist() for keys in np.divmod(self._elements[kept], len(self._engine.forest.vocabulary))
        )
        scores = {(strings[s], strings[t]): x for s, t, x in zip(sources, targets, own[kept].tolist(), strict=True)}
        weights = dict(zip(NAMES, self._changes[_WEIGHTS].tolist(), strict=True))
        steering = float(self._changes[_STEERING])
        return Profile(weights, scores, (self._steering if steering else NO_STEERING).topics, steering)

    @property
    def _weights(self) -> Array:
        return self._start + self._changes[_WEIGHTS].astype(np.float32)

    def _unmatched(self, texts: Sequence[str]) -> list[tuple[int, Segment]]:
        """The segments that have no exact match, each with the place of its text."""
        return [(n, segment) for n, text in enumerate(texts) for segment in self._texts[text] if not segment.matches]

    def _woven(self, text: str, drawn: list[str]) -> str:
        """From the translations of its unmatched segments."""
        segments, rest = self._texts[text], iter(drawn)
        parts = [
            best_translations([[segment]], self._engine, self._weights, BEAM)[0].text if segment.matches else next(rest)
            for segment in segments
        ]
        return with_translations(text, segments, parts)

    def _all_elements(self) -> Array:
        """The codes, in order, of those that any rule for the texts has."""
        engine, sentences = self._engine, [segment.tokens for _, segment in self._unmatched(list(self._texts))]
        batches = (sentences[start : start + BATCH] for start in range(0, len(sentences), BATCH))
        codes = (self._elements_in(transfer(engine.analyse(batch), engine.forest))[1].tolist() for batch in batches)
        return np.array(sorted(set(chain.from_iterable(codes))), np.int64)

    def _elements_in(self, grammar: Grammar) -> tuple[Array, Array]:
        """The `ELEMENT`s of its rules, and the code of each."""
        elements = elements_of(self._engine.forest.arrays, grammar)
        return elements, elements["source"].astype(np.int64) * len(self._engine.forest.vocabulary) + elements["target"]

    def _search(self, segments: list[Segment], texts: list[str]) -> Search:
        """`texts` has the text of each segment."""
        analysis = self._engine.analyse([segment.tokens for segment in segments])
        grammar = transfer(analysis, self._engine.forest)
        elements, codes = self._elements_in(grammar)
        rules, places = elements["rule"], np.searchsorted(self._elements, codes)
        steering = self._steering.feature(self._telling, texts, grammar, elements)
        bias = np.bincount(rules, self._changes[_SCORES][places], grammar.size) + self._changes[_STEERING] * steering
        graph = merge(analysis, grammar, self._engine.forest, self._weights, _SAMPLING_BEAM, bias)
        return Search(graph, graph.features(), steering, rules, places)

    def _draws(self, search: Search, count: int, random: np.random.Generator) -> list[Draw]:
        draws: list[Draw] = []
        for _ in range(count):
            if self._dropout or not draws:
                scale = ((random.random(len(NAMES)) >= self._dropout) / (1 - self._dropout)).astype(np.float32)
                scores = search.graph.edges["score"] + search.features @ (self._weights * (scale - 1))
                distribution = Distribution.of(search.graph, scores / TEMPERATURE)
            draws.append(Draw(scale, distribution, distribution.draw(random)))
        return draws

    def _reinforce(self, search: Search, draws: list[Draw], owners: Array, weights: Floats) -> None:
        """`owners` has the place of each sentence's text, and so its row of `weights`."""
        edge_owners = np.repeat(owners, np.diff(search.graph.edge_starts))
        gradient = np.zeros(len(self._changes))
        for (scale, distribution, choices), own in zip(draws, weights.T, strict=True):
            by_edge = distribution.gradient(choices) * own[edge_owners] / TEMPERATURE
            gradient += search.gradient(by_edge, scale, len(self._elements))
        self._energies += gradient**2
        self._changes += self._rates * gradient / np.sqrt(self._energies)
