"""The engine as a policy for MO-Reinforce. Its parameters are those of a profile, which add to the rules' scores."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from sstc.engine.engine import BEAM, Engine
from sstc.engine.features import NAMES
from sstc.engine.merge.cube_pruning import merge
from sstc.engine.merge.derivation import texts_of
from sstc.engine.merge.distribution import Distribution
from sstc.engine.merge.hypergraph import Hypergraph
from sstc.engine.segments import Segment, best_translations, with_translations
from sstc.engine.transfer.transfer import transfer
from sstc.kernel import Array
from sstc.learning.adapted import Adapted
from sstc.learning.classifier import Floats
from sstc.learning.profile_model import ProfileModel, RuleElements
from sstc.learning.profiles import Profile
from sstc.learning.reinforce import Samples, State

TEMPERATURE = 3.5  # Scores are divided by it. Their scale was fitted to rank translations, and not to sample them.

_DROPOUT = 0.15  # The chance of each feature to be dropped.
_SAMPLING_BEAM = 60  # Wider than for translating: samples come from the hyperedges that the search made.


class Draw(NamedTuple):
    """One derivation of each sentence of a hypergraph, and the distribution that they were drawn from."""

    distribution: Distribution
    choices: Array


class EnginePolicy:
    """It translates only the `texts` that it is given at the start, and samples only those of its `model`."""

    def __init__(
        self, engine: Engine, weights: Array, texts: Mapping[str, list[Segment]], model: ProfileModel, dropout: bool
    ) -> None:
        self._engine, self._weights, self._texts, self._model, self._dropout = engine, weights, texts, model, dropout

    def translate(self, texts: Sequence[str]) -> list[str]:
        adapted = Adapted(self.parameters(), self._engine, self._weights)
        return adapted.translate([(text, self._texts[text]) for text in texts])

    def sample(self, texts: Sequence[str], count: int, random: np.random.Generator) -> Samples:
        unmatched = [(n, each.tokens) for n, text in enumerate(texts) for each in self._texts[text] if not each.matches]
        if not unmatched:
            return Samples([self._woven(text, []) for text in texts for _ in range(count)], lambda weights: None)
        owners, sentences = np.array([owner for owner, _ in unmatched]), [tokens for _, tokens in unmatched]
        forest, analysis = self._engine.forest, self._engine.analyse(sentences)
        grammar = transfer(analysis, forest)
        elements = self._model.elements_in(grammar, texts, owners)
        weights, bias = self._weights / np.float32(TEMPERATURE), self._model.bias(elements) / TEMPERATURE
        graph = merge(analysis, grammar, forest, weights, _SAMPLING_BEAM, bias)
        draws = [Draw(each, each.draw(random)) for each in self._distributions(graph, weights, count, random)]
        selections = (distribution.selection(choices) for distribution, choices in draws)
        drawn = np.array([texts_of(forest, graph, selection, sentences)[0] for selection in selections], object)
        samples = [self._woven(text, own) for n, text in enumerate(texts) for own in drawn[:, owners == n].tolist()]
        return Samples(samples, partial(self._reinforce, graph, elements, draws, owners))

    def state(self) -> State:
        return self._model.state()

    def restore(self, state: State) -> None:
        self._model.restore(state)

    def parameters(self) -> Profile:
        return self._model.profile()

    def _woven(self, text: str, drawn: list[str]) -> str:
        """From the translations of its unmatched segments."""
        segments, rest = self._texts[text], iter(drawn)
        parts = [
            best_translations([[segment]], self._engine, self._weights, BEAM)[0].text if segment.matches else next(rest)
            for segment in segments
        ]
        return with_translations(text, segments, parts)

    def _distributions(
        self, graph: Hypergraph, weights: Array, count: int, random: np.random.Generator
    ) -> list[Distribution]:
        """One for each draw. Only dropout makes them differ."""
        if not self._dropout:
            return [Distribution.of(graph, graph.edges["score"])] * count
        scales = (random.random((count, len(NAMES))) >= _DROPOUT) / (1 - _DROPOUT)
        changes = (weights * (scales - 1)).astype(np.float32) @ graph.features().T
        return [Distribution.of(graph, graph.edges["score"] + change) for change in changes]

    def _reinforce(
        self, graph: Hypergraph, elements: RuleElements, draws: list[Draw], owners: Array, weights: Floats
    ) -> None:
        """`owners` has the place of each sentence's text, and so its row of `weights`."""
        edge_weights = np.repeat(weights[owners].T, np.diff(graph.edge_starts), axis=1)
        by_edge = sum(each.gradient(choices) * own for (each, choices), own in zip(draws, edge_weights, strict=True))
        self._model.ascend(elements, np.bincount(graph.edges["rule"], by_edge, graph.grammar.size) / TEMPERATURE)
