"""The steps of a translation, in order."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from typing import NamedTuple

import numpy as np

from sstc.engine.analysis import NO_TERM, Analysis, analyse
from sstc.engine.chart import Chart
from sstc.engine.derivation import Reading, read
from sstc.engine.features import ECHO_PAIRS, LANGUAGE_MODEL
from sstc.engine.finish import finish, spell_out
from sstc.engine.glossary import Glossary
from sstc.engine.hypergraph import runners_up
from sstc.engine.joins import join
from sstc.engine.leaning import Leaning, elements_of
from sstc.engine.lookup import Lookup
from sstc.engine.merge import Hypergraph, merge
from sstc.engine.neighbours import NEIGHBOURS
from sstc.engine.repair import Repairs, repair
from sstc.engine.tallies import tallies_with_room
from sstc.engine.transfer import transfer, transfer_verbatim
from sstc.engine.view import SentenceForest
from sstc.forest.shared import SharedForest
from sstc.kernel import Array
from sstc.text.tokens import Token, whole_case

BEAM = 12


class Derivation(NamedTuple):
    """One translation of a sentence, and how it was put together."""

    forest: SharedForest
    tokens: Sequence[Token]
    spaces: list[str]  # Before each target word.
    texts: list[str]  # Of each target word.
    words: Array  # An `OUTPUT_WORD` for each.
    pieces: Array  # The fragments, terms and copied words, as `EDGE`s.
    slots: Array
    features: Array
    neighbours: Array

    @property
    def text(self) -> str:
        return "".join(map(str.__add__, self.spaces, self.texts))


class Search(NamedTuple):
    """The steps that a search took for one sentence, with what their scores are made of."""

    steps: Array
    goal: int  # The last item.
    features: Array  # A row for each step.
    elements: Array  # Of the steps' edges.
    leanings: Array  # By edge.
    spell: Callable[[Array], str]  # The text, given a step for each item. It holds until the thread's next search.

    def scores(self, weights: Array) -> Array:
        """Each step's own."""
        return np.asarray(self.features @ weights + self.leanings[self.steps["edge"]])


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

    def translate(self, tokens: Sequence[Token], weights: Array, beam: int = BEAM) -> Derivation:
        sentence, room, goal = self._search(tokens, weights, beam)
        return self._derivation(tokens, sentence, room, goal)

    def derivations(self, tokens: Sequence[Token], weights: Array, beam: int = BEAM) -> Iterator[Derivation]:
        """The best derivation and the runners-up, which may spell alike. Translate nothing else while reading them."""
        sentence, room, goal = self._search(tokens, weights, beam)
        return (self._derivation(tokens, sentence, room, goal) for _ in runners_up(room.graph, goal))

    def search(self, tokens: Sequence[Token], weights: Array, beam: int) -> Search:
        sentence, room, goal = self._search(tokens, weights, beam)

        def spell(choices: Array) -> str:
            room.graph.items["step"][: goal + 1] = choices
            return self._derivation(tokens, sentence, room, goal).text

        steps = room.graph.steps[: room.graph.used[0]["steps"]].copy()
        features = room.chart.vectors[steps["edge"]]
        features[:, LANGUAGE_MODEL] += steps["language_model"]
        features[:, ECHO_PAIRS] += steps["echo_pairs"]
        return Search(steps, goal, features, *self._lean(room.chart), spell)

    def view(self, tokens: Sequence[Token], weights: Array) -> SentenceForest:
        _, room, _ = self._search(tokens, weights, 1)
        return SentenceForest.of(self.forest, tokens, room.chart)

    def _search(self, tokens: Sequence[Token], weights: Array, beam: int) -> tuple[Array, _Room, int]:
        forest, sentence = self.forest.arrays, self.lookup.encode(tokens)
        room = _ROOM.for_(len(forest.examples), beam)
        analysis, chart = room.analysis, room.chart
        analysis.places["term"] = NO_TERM
        for start, end, example in self.glossary.find(tokens):
            analysis.places[["term", "term_end"]][start:end] = example, 0
            analysis.places["term_end"][start] = end

        analyse(forest, sentence, analysis)
        transfer(forest, sentence, analysis, chart, room.tallies, weights)
        transfer_verbatim(forest, sentence, analysis, chart, weights)
        repair(forest, sentence, analysis, chart, room.repairs, weights)
        if self._leaning is not None:
            chart.edges["score"][: chart.used[0]["edges"]] += self._lean(chart)[1]
        join(sentence, analysis, chart, weights)
        return sentence, room, merge(forest.ngrams, analysis.near.echoes, chart, room.graph, weights, beam)

    def _lean(self, chart: Chart) -> tuple[Array, Array]:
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
