"""A derivation, and reading one out of the hypergraph: its fragments, its target words, and its features."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sstc.engine.chart import COPY, EDGE, JOIN, NONE, Chart, input_word, slot_at
from sstc.engine.features import LANGUAGE_MODEL, NAMES, NEIGHBOUR_BIGRAMS
from sstc.engine.merge.cube_pruning import Hypergraph
from sstc.forest.arrays import FAR, TERM, Forest
from sstc.forest.shared import SharedForest
from sstc.kernel import Array, Record, kernel, record, subkernel
from sstc.text.sentences import MAX_WORDS
from sstc.text.tokens import Token

MAX_OUTPUT = 12_000  # Words. A term's target alone may have thousands.

# A target word. It is word `word` of the target of the example of `piece`, and `position` in the forest's words.
# `anchor` is the input word that it translates, or failing that one nearby. It is `copied` if it is that very word.
# The last four are for `finish` to decide. `written` is its spelling where it comes from.
OUTPUT_WORD = record(
    piece="i2",
    word="i2",
    position="i4",
    anchor="i2",
    linked="?",
    copied="?",
    written="i4",
    spelling="i4",
    case="i1",
    space="i1",
)

_FRAME = record(step="i4", piece="i4", word="i4", entered="i4")


class Derivation(NamedTuple):
    """One translation of a sentence, and how it was put together."""

    forest: SharedForest
    tokens: Sequence[Token]
    spaces: list[str]  # Before each target word, and after the last.
    texts: list[str]  # Of each target word.
    words: Array  # An `OUTPUT_WORD` for each.
    pieces: Array  # The fragments, terms and copied words, as `EDGE`s.
    slots: Array
    features: Array
    neighbours: Array

    @property
    def text(self) -> str:
        return "".join(map(str.__add__, self.spaces, self.texts)) + self.spaces[-1]


class Reading(NamedTuple):
    """Room for the derivation that was read last."""

    pieces: Array  # The edges that are not joins, each before those in its slots.
    words: Array
    features: Array
    stack: Array

    @classmethod
    def with_room(cls) -> "Reading":
        return cls(
            np.zeros(MAX_WORDS, EDGE),
            np.zeros(MAX_OUTPUT, OUTPUT_WORD),
            np.zeros(len(NAMES), np.float32),
            np.zeros(4 * MAX_WORDS, _FRAME),
        )


@kernel
def read(forest: Forest, chart: Chart, graph: Hypergraph, goal: int, reading: Reading) -> tuple[int, int]:
    """Follow each item's `step` down from the goal, in the target's order. Returns how many pieces and words."""
    reading.features[:] = 0
    pieces = words = depth = 0
    entering = goal
    while entering != NONE or depth:
        if entering != NONE:
            frame = reading.stack[depth]
            frame.step, frame.piece, frame.entered = graph.items[entering].step, pieces, 0
            step = graph.steps[frame.step]
            frame.word = chart.edges[step.edge].low
            _add_features(reading.features, chart.vectors[step.edge], step)
            if chart.edges[step.edge].example != JOIN:
                reading.pieces[pieces] = chart.edges[step.edge]
                pieces += 1
            depth, entering = depth + 1, NONE
        frame = reading.stack[depth - 1]
        step = graph.steps[frame.step]
        edge = chart.edges[step.edge]
        slot = slot_at(edge, chart.slots, frame.word)
        if frame.word < edge.high and slot == NONE:
            _describe(forest, edge, chart.slots, frame, reading.words[words])
            frame.word, words = frame.word + 1, min(words + 1, MAX_OUTPUT - 1)
        elif frame.entered < 2:
            entering = step.second if frame.entered else step.first
            frame.word, frame.entered = frame.word if slot == NONE else chart.slots[slot].high, frame.entered + 1
        else:
            depth -= 1
    return pieces, words


@subkernel
def _add_features(total: Array, edge_features: Array, step: Record) -> None:
    for feature in range(len(total)):
        total[feature] += edge_features[feature]
    total[LANGUAGE_MODEL] += step.language_model
    total[NEIGHBOUR_BIGRAMS] += step.neighbour_bigrams


@subkernel
def _describe(forest: Forest, edge: Record, slots: Array, frame: Record, output: Record) -> None:
    output.piece, output.word = frame.piece, frame.word
    if edge.example == COPY:
        output.position, output.anchor, output.linked, output.copied = NONE, edge.start, True, True
        return
    example = forest.examples[edge.example]
    output.position = example.target + frame.word
    word = forest.words[output.position]
    output.linked, output.copied = word.low != FAR, word.twin >= 0 and example.kind != TERM
    output.anchor = input_word(edge, slots, word.twin if output.copied else word.low if output.linked else edge.source)
