"""The steps of a translation, in order."""

from __future__ import annotations

import threading
from collections.abc import Iterator, Sequence
from copy import copy

import numpy as np

from sstc.engine.analysis.analysis import Analysis, analyse
from sstc.engine.analysis.glossary import Glossary
from sstc.engine.analysis.lookup import Lookup
from sstc.engine.analysis.neighbours import NEIGHBOURS
from sstc.engine.chart import Chart
from sstc.engine.features import LANGUAGE_MODEL, NEIGHBOUR_BIGRAMS
from sstc.engine.merge.cube_pruning import Hypergraph, merge
from sstc.engine.merge.derivation import Derivation, Reading, read
from sstc.engine.merge.distribution import Search
from sstc.engine.merge.finish import finish, spell_out
from sstc.engine.merge.joins import join
from sstc.engine.merge.runners_up import runners_up
from sstc.engine.transfer.fragments import transfer, transfer_verbatim
from sstc.engine.transfer.leaning import Leaning, elements_of
from sstc.engine.transfer.repair import Repairs, repair
from sstc.engine.transfer.tallies import tallies_with_room
from sstc.engine.view import SentenceForest
from sstc.forest.shared import SharedForest
from sstc.kernel import Array
from sstc.text.tokens import Token, whole_case

BEAM = 12


class Engine:
    """Translates sentences of up to `MAX_WORDS` tokens by one state of a bank. Any number of threads may share it."""

    def __init__(self, forest: SharedForest, glossary: Glossary) -> None:
        self.forest, self.glossary, self.lookup = forest, glossary, Lookup(forest, glossary)
        self._leaning: Leaning | None = None

    def leaning(self, leaning: Leaning) -> Engine:
        """The same engine, with a profile's scores of words and translation elements."""
        engine = copy(self)
        engine._leaning = leaning
        return engine

    def within(self, context: str) -> Engine:
        """The same engine, with the terms of a context."""
        if (glossary := self.glossary.within(context)) is self.glossary:
            return self
        engine = copy(self)
        engine.glossary, engine.lookup = glossary, Lookup(self.forest, glossary)
        return engine

    def translate(self, tokens: Sequence[Token], weights: Array, beam: int = BEAM) -> Derivation:
        sentence, room, goal = self._decode(tokens, weights, beam)
        return self._derivation(tokens, sentence, room, goal)

    def _decode(self, tokens: Sequence[Token], weights: Array, beam: int) -> tuple[Array, _Room, int]:
        """Analysis, transfer and merge. Gives the sentence's keys, the room that they filled, and its best item."""
        forest, sentence = self.forest.arrays, self.lookup.encode(tokens)
        room = _ROOM.for_(len(forest.examples), beam)
        analysis, chart = room.analysis, room.chart

        analysis.mark_terms(self.glossary.find(tokens))
        analyse(forest, sentence, analysis)

        transfer(forest, sentence, analysis, chart, room.tallies, weights)
        transfer_verbatim(forest, sentence, analysis, chart, weights)
        repair(forest, sentence, analysis, chart, room.repairs, weights)
        if self._leaning is not None:
            chart.edges["score"][: chart.used[0]["edges"]] += self._profile_scores(chart)[1]

        join(sentence, analysis, chart, weights)
        return sentence, room, merge(forest.ngrams, analysis.near.echoes, chart, room.graph, weights, beam)

    def derivations(self, tokens: Sequence[Token], weights: Array, beam: int = BEAM) -> Iterator[Derivation]:
        """The best derivation and the runners-up, which may spell alike. Translate nothing else while reading them."""
        sentence, room, goal = self._decode(tokens, weights, beam)
        return (self._derivation(tokens, sentence, room, goal) for _ in runners_up(room.graph, goal))

    def search(self, tokens: Sequence[Token], weights: Array, beam: int) -> Search:
        """All the derivations that were explored, to sample from."""
        sentence, room, goal = self._decode(tokens, weights, beam)

        def spell(choices: Array) -> str:
            room.graph.items["step"][: goal + 1] = choices
            return self._derivation(tokens, sentence, room, goal).text

        steps = room.graph.steps[: room.graph.used[0]["steps"]].copy()
        features = room.chart.vectors[steps["edge"]]
        features[:, LANGUAGE_MODEL] += steps["language_model"]
        features[:, NEIGHBOUR_BIGRAMS] += steps["neighbour_bigrams"]
        return Search(steps, goal, features, *self._profile_scores(room.chart), spell)

    def view(self, tokens: Sequence[Token], weights: Array) -> SentenceForest:
        _, room, _ = self._decode(tokens, weights, 1)
        return SentenceForest.of(self.forest, tokens, room.chart)

    def _profile_scores(self, chart: Chart) -> tuple[Array, Array]:
        """The elements of the chart's edges, and what the profile adds to each edge's score."""
        edges = chart.edges[: chart.used[0]["edges"]]
        elements = elements_of(self.forest.arrays, edges, chart.slots)
        return elements, self._leaning.scores(elements, len(edges)) if self._leaning else np.zeros(len(edges))

    def _derivation(self, tokens: Sequence[Token], sentence: Array, room: _Room, goal: int) -> Derivation:
        piece_count, word_count = read(self.forest.arrays, room.chart, room.graph, goal, room.reading)
        pieces, words = room.reading.pieces[:piece_count].copy(), room.reading.words[:word_count].copy()
        finish(self.forest.arrays, sentence, pieces, words, whole_case(tokens).value)
        return Derivation(
            self.forest,
            tokens,
            *spell_out(tokens, words, self.forest.vocabulary.strings),
            words,
            pieces,
            room.chart.slots[: room.chart.used[0]["slots"]].copy(),
            room.reading.features.copy(),
            room.analysis.near.neighbours[:NEIGHBOURS].copy(),
        )


class _Room(threading.local):
    """The arrays that a thread's kernels work in, kept from one sentence to the next."""

    examples = beam = 0

    def __init__(self) -> None:
        self.chart, self.tallies = Chart.with_room(), tallies_with_room()
        self.repairs, self.reading = Repairs.with_room(), Reading.with_room()

    def for_(self, examples: int, beam: int) -> _Room:
        if examples > self.examples:
            self.examples, self.analysis = examples, Analysis.with_room(examples)
        if beam > self.beam:
            self.beam, self.graph = beam, Hypergraph.with_room(beam)
        return self


_ROOM = _Room()
