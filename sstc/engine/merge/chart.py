"""The chart of one sentence: which rules can make each stretch, and the best score through each, before words meet.

A stretch has two cells. Its ATOM is one rule with its slots filled, and its RUN is one or more atoms in order. Runs
reach only as far as some slot needs them to, or from the start of the sentence. For `oil level`:

    ATOM 0_1 <- "minyak"            RUN 0_1 <- ATOM 0_1
    ATOM 0_2 <- "paras minyak"      RUN 0_2 <- ATOM 0_2
    ATOM 0_2 <- RUN 1_2, RUN 0_1    RUN 0_2 <- RUN 0_1, ATOM 1_2        GOAL <- RUN 0_2
"""

from typing import NamedTuple

import numpy as np

from sstc.engine.merge.hypergraph import IMPOSSIBLE
from sstc.engine.transfer.grammar import GLUE, JOIN, RULES_PER_WORD, WHOLE, Grammar
from sstc.forest.arrays import NONE
from sstc.kernel import Array, Record, record, subkernel

ATOM, RUN = 0, 1
GOAL = 0

_MEETING = 1.0  # What the language model is expected to add where two phrases meet.

# `edge` starts the list of its edges. `inside` and `outside` are best scores. Its items are `size` from `items` on.
CELL = record(edge="i4", inside="f4", outside="f4", items="i4", size="i4")

# A rule over the cells `first` and `second`. Its `estimate` adds to the rule's score what their meeting is expected to.
EDGE = record(rule="i4", first="i4", second="i4", next="i4", estimate="f4")

_USED = record(words="i4", edges="i4", cells="i4")


class Chart(NamedTuple):
    """A workspace."""

    used: Array  # One record.
    cells: Array
    order: Array  # The cells that have a derivation, each after those under it.
    edges: Array
    reach: Array  # By word: how far the runs from it must go.
    atoms: Array  # Where those start that end at the place at hand.

    @classmethod
    def for_(cls, words: int) -> "Chart":
        cells, edges = 2 * (words + 1) ** 2, (RULES_PER_WORD + 1) * words + (words + 2) ** 3 // 6
        return cls(
            np.empty(1, _USED),
            np.empty(cells, CELL),
            np.empty(cells, np.int32),
            np.empty(edges, EDGE),
            np.empty(words, np.int64),
            np.empty(words, np.int64),
        )


@subkernel
def fill(chart: Chart, grammar: Grammar, scores: Array, sentence: int, words: int) -> None:
    """From a sentence's rules and their scores."""
    used = chart.used[0]
    used.words, used.edges, used.cells = words, 0, 0
    for cell in chart.cells[: 2 * (words + 1) ** 2]:
        cell.edge, cell.inside, cell.outside, cell.size = NONE, IMPOSSIBLE, IMPOSSIBLE, 0
    chart.reach[:words], chart.reach[0] = 0, words
    for number in range(grammar.starts[sentence], grammar.starts[sentence + 1]):
        if grammar.rules[number].allowed:
            _add_rule(chart, number, grammar.rules[number], grammar.slots[number], scores[number])
    for end in range(1, words + 1):
        _close_cells_up_to(chart, end)
    _add_edge(chart, GOAL, WHOLE, _cell_of(used, 0, words, RUN), NONE, 0.0)
    _close(chart, GOAL)
    _look_outside(chart.cells, chart.order[: used.cells], chart.edges)


@subkernel
def best_through(cells: Array, edge: Record) -> float:
    first = cells[edge.first].inside if edge.first != NONE else 0
    second = cells[edge.second].inside if edge.second != NONE else 0
    return float(edge.estimate + first + second)


@subkernel
def _cell_of(used: Record, start: int, end: int, kind: int) -> int:
    return int(2 * (start * (used.words + 1) + end) + kind)


@subkernel
def _add_rule(chart: Chart, number: int, rule: Record, slots: Array, score: float) -> None:
    used = chart.used[0]
    for slot in slots[: rule.slots]:
        chart.reach[slot.start] = max(chart.reach[slot.start], slot.end)
    first = _cell_of(used, slots[0].start, slots[0].end, RUN) if rule.slots > 0 else NONE
    second = _cell_of(used, slots[1].start, slots[1].end, RUN) if rule.slots > 1 else NONE
    meetings = 1 if rule.example == JOIN else 1.5 * rule.slots
    _add_edge(chart, _cell_of(used, rule.start, rule.end, ATOM), number, first, second, score + _MEETING * meetings)


@subkernel
def _add_edge(chart: Chart, cell: int, rule: int, first: int, second: int, estimate: float) -> None:
    edge = chart.edges[chart.used[0].edges]
    edge.rule, edge.first, edge.second, edge.estimate = rule, first, second, estimate
    edge.next, chart.cells[cell].edge = chart.cells[cell].edge, chart.used[0].edges
    chart.used[0].edges += 1


@subkernel
def _close_cells_up_to(chart: Chart, end: int) -> None:
    """Those that end at one place, from the narrowest on."""
    used, atoms = chart.used[0], 0
    for start in range(end - 1, -1, -1):
        if _close(chart, _cell_of(used, start, end, ATOM)):
            chart.atoms[atoms], atoms = start, atoms + 1
        if end <= chart.reach[start]:
            run = _cell_of(used, start, end, RUN)
            for middle in chart.atoms[:atoms]:
                shorter, atom = _cell_of(used, start, middle, RUN), _cell_of(used, middle, end, ATOM)
                if middle == start:
                    _add_edge(chart, run, GLUE, atom, NONE, 0.0)
                else:
                    _add_edge(chart, run, GLUE, shorter, atom, _MEETING)
            _close(chart, run)


@subkernel
def _close(chart: Chart, number: int) -> bool:
    """Returns whether the cell has a derivation."""
    cell = chart.cells[number]
    edge, best = cell.edge, IMPOSSIBLE
    while edge != NONE:
        best = max(best, best_through(chart.cells, chart.edges[edge]))
        edge = chart.edges[edge].next
    if best > IMPOSSIBLE / 2:
        cell.inside, chart.order[chart.used[0].cells] = best, number
        chart.used[0].cells += 1
    return best > IMPOSSIBLE / 2


@subkernel
def _look_outside(cells: Array, order: Array, edges: Array) -> None:
    cells[GOAL].outside = 0
    for place in range(len(order) - 1, -1, -1):
        cell = cells[order[place]]
        number = cell.edge if cell.outside > IMPOSSIBLE / 2 else NONE
        while number != NONE:
            edge = edges[number]
            total = cell.outside + best_through(cells, edge)
            for under in (edge.first, edge.second):
                if under != NONE and total > IMPOSSIBLE / 2:
                    cells[under].outside = max(cells[under].outside, total - cells[under].inside)
            number = edge.next
