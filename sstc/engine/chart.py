"""The chart: one sentence's own shared forest, of every way to translate each stretch of it.

A stretch has two cells. Its ATOM is one fragment with its slots filled, or two runs swapped. Its RUN is one or more
atoms in order. For `oil level`:

    ATOM 0_1 <- "minyak"            RUN 0_1 <- ATOM 0_1
    ATOM 0_2 <- "paras minyak"      RUN 0_2 <- ATOM 0_2
    ATOM 0_2 <- RUN 1_2, RUN 0_1    RUN 0_2 <- RUN 0_1, ATOM 1_2        GOAL <- RUN 0_2
"""

from typing import NamedTuple

import numpy as np

from sstc.engine.features import FEATURES, NAMES
from sstc.kernel import Array, Record, record, subkernel
from sstc.text.sentences import MAX_WORDS

ATOM, RUN = 0, 1
GOAL = 0
NONE = -1
COPY, JOIN = -1, -2  # In place of an example.
IMPOSSIBLE = -1e30

MAX_RUN = 10  # Words. Longer runs grow only from the start of the sentence, which keeps the work linear.
MAX_FRAGMENTS = 16_000
_MAX_EDGES = 2 * MAX_FRAGMENTS + 8_000

# `edge` starts the list of its edges. `inside` and `outside` are best scores, before words meet across edges.
CELL = record(edge="i4", inside="f4", outside="f4", items="i4", size="i4")

# A fragment covers the input from `start` to `end`. It was cut from an example's source at `source`, and from its
# target between `low` and `high`. Its slots are `slots` of the chart's, from `slot` on.
# A copied word is its own target of one word, so `high` is 1, or 0 if it is dropped.
# An edge's `first` and `second` are the cells under it, in the target's order.
EDGE = record(
    start="i2",
    end="i2",
    source="i2",
    low="i2",
    high="i2",
    slots="i2",
    slot="i4",
    example="i4",
    first="i4",
    second="i4",
    next="i4",
    score="f4",
)

# The input from `start` to `end` stands for the example's source words from `source` to `source_end`,
# and its translation for the target words from `low` to `high`.
SLOT = record(start="i2", end="i2", source="i2", source_end="i2", low="i2", high="i2")

# The words of an edge before, between and after the cells under it, as the language model's fringes.
PART = record(first="i8", last="i8")

_USED = record(edges="i4", slots="i4", cells="i4", words="i4")


class Chart(NamedTuple):
    used: Array  # One record.
    cells: Array
    order: Array  # The cells that have edges, each after those under it.
    edges: Array
    slots: Array
    parts: Array  # By edge, three each.
    features: Array  # By edge.
    vectors: Array  # The same memory, as rows of numbers.

    @classmethod
    def with_room(cls) -> "Chart":
        cells = 2 * (MAX_WORDS + 1) ** 2
        features = np.zeros(_MAX_EDGES, FEATURES)
        return cls(
            np.zeros(1, _USED),
            np.zeros(cells, CELL),
            np.zeros(cells, np.int32),
            np.zeros(_MAX_EDGES, EDGE),
            np.zeros(MAX_FRAGMENTS, SLOT),
            np.zeros((_MAX_EDGES, 3), PART),
            features,
            features.view(np.float32).reshape(-1, len(NAMES)),
        )


@subkernel
def clear(used: Record, cells: Array, words: int) -> None:
    used.edges = used.slots = used.cells = 0
    used.words = words
    for cell in cells[: 2 * (words + 1) ** 2]:
        cell.edge, cell.inside, cell.outside, cell.size = NONE, IMPOSSIBLE, IMPOSSIBLE, 0


@subkernel
def cell_of(used: Record, start: int, end: int, kind: int) -> int:
    return int(2 * (start * (used.words + 1) + end) + kind)


@subkernel
def draft(chart: Chart, start: int, end: int, example: int) -> Record:
    """A blank edge after the last. It is part of the chart only once it is given to `keep`."""
    number = chart.used[0].edges
    chart.vectors[number] = 0
    for part in chart.parts[number]:
        part.first = part.last = 0
    edge = chart.edges[number]
    edge.start, edge.end, edge.example = start, end, example
    edge.source = edge.low = edge.high = edge.slots = edge.slot = 0
    edge.first = edge.second = NONE
    return edge


@subkernel
def keep(chart: Chart, cell: int, weights: Array) -> None:
    number = chart.used[0].edges
    score = np.float32(0)
    for feature in range(len(NAMES)):
        score += chart.vectors[number, feature] * weights[feature]
    chart.edges[number].score, chart.edges[number].next = score, chart.cells[cell].edge
    chart.cells[cell].edge = number
    chart.used[0].edges += 1


@subkernel
def slot_at(edge: Record, slots: Array, target_word: int) -> int:
    """The slot that starts at a word of the example's target, or NONE."""
    for slot in range(edge.slot, edge.slot + edge.slots):
        if slots[slot].low == target_word:
            return slot
    return NONE


@subkernel
def input_word(edge: Record, slots: Array, source_word: int) -> int:
    """The word of the input that a word of the example's source has matched, or the nearest that the edge covers."""
    word = edge.start + source_word - edge.source
    for slot in range(edge.slot, edge.slot + edge.slots):
        if source_word >= slots[slot].source_end:
            word = slots[slot].end + source_word - slots[slot].source_end
    return int(min(max(word, edge.start), edge.end - 1))
