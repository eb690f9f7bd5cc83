"""Searching the chart for the best translations, now that words meet across edges.

This is cube pruning (Chiang, "Hierarchical Phrase-Based Translation") over only those edges whose best score in the
chart comes near the best of all. It leaves a hypergraph of items and steps, with the steps that lost still in it.
"""

import math
from typing import NamedTuple

import numpy as np

from sstc.engine.analysis.neighbours import pair_echo
from sstc.engine.chart import GOAL, IMPOSSIBLE, MAX_RUN, NONE, Chart
from sstc.engine.features import LANGUAGE_MODEL, NEIGHBOUR_BIGRAMS
from sstc.engine.merge.joins import best_through, hope_of
from sstc.forest.language_model import outermost, score_meeting, widen
from sstc.kernel import Array, Record, kernel, record, subkernel
from sstc.text.sentences import MAX_WORDS

# The translations of a cell that start and end alike, and the best step to them.
ITEM = record(first="i8", last="i8", score="f4", step="i4")

# One way to an item: an edge over the items `first` and `second`, with the features that their meeting adds.
STEP = record(item="i4", edge="i4", first="i4", second="i4", score="f4", language_model="f4", neighbour_bigrams="f4")

# A step that may be taken next: an edge over the items of these ranks in its two cells.
_CORNER = record(edge="i4", first="i4", second="i4", promise="f4")
_MAX_CORNERS = 4096
_USED = record(items="i4", steps="i4", corners="i4")


class Hypergraph(NamedTuple):
    used: Array  # One record.
    items: Array
    ranked: Array  # Each cell's items, the best first.
    steps: Array  # Each comes after the steps to the items under it.
    corners: Array

    @classmethod
    def with_room(cls, beam: int) -> "Hypergraph":
        steps = beam * MAX_WORDS * (2 * MAX_RUN + 20)
        return cls(
            np.zeros(1, _USED),
            np.zeros(steps + MAX_WORDS**2, ITEM),
            np.zeros(steps + MAX_WORDS**2, np.int32),
            np.zeros(steps + MAX_WORDS**2, STEP),
            np.zeros(_MAX_CORNERS + 2 * beam, _CORNER),
        )


@kernel
def merge(ngrams: Array, echoes: Array, chart: Chart, graph: Hypergraph, weights: Array, beam: int) -> int:
    """Take up to `beam` steps in each cell. Returns the item of the whole sentence."""
    used, cells = graph.used[0], chart.cells
    used.items = used.steps = 0
    margin = 2 + 2.2 * math.log(beam)
    for number in chart.order[: chart.used[0].cells]:
        cell = cells[number]
        cell.items, used.corners = used.items, 0
        edge = cell.edge
        while edge != NONE and used.corners < _MAX_CORNERS:
            if cell.outside + best_through(cells, chart.edges[edge]) >= cells[GOAL].inside - margin:
                _offer(chart, graph, edge, 0, 0)
            edge = chart.edges[edge].next
        best = IMPOSSIBLE
        for _ in range(beam if used.steps < len(graph.steps) - MAX_WORDS**2 else 1):
            if used.corners == 0:
                break
            edge, first, second, promise = _take_corner(used, graph.corners)
            if promise < best - margin:
                break
            best = max(best, _step(ngrams, echoes, chart, graph, weights, number, edge, first, second))
            if second == 0:
                _offer(chart, graph, edge, first + 1, 0)
            _offer(chart, graph, edge, first, second + 1)
        _rank(cell, graph.items, graph.ranked, used.items)
    return int(graph.ranked[cells[GOAL].items])


@subkernel
def _offer(chart: Chart, graph: Hypergraph, number: int, first: int, second: int) -> None:
    edge = chart.edges[number]
    promise = edge.score + hope_of(edge)
    for under, rank in ((np.int64(edge.first), np.int64(first)), (np.int64(edge.second), np.int64(second))):
        if rank >= (1 if under == NONE else chart.cells[under].size):
            return
        if under != NONE:
            promise += graph.items[graph.ranked[chart.cells[under].items + rank]].score
    corner = graph.corners[graph.used[0].corners]
    corner.edge, corner.first, corner.second, corner.promise = number, first, second, promise
    graph.used[0].corners += 1


@subkernel
def _take_corner(used: Record, corners: Array) -> tuple[int, int, int, float]:
    best = 0
    for number in range(1, used.corners):
        if corners[number].promise > corners[best].promise:
            best = number
    taken = corners[best].edge, corners[best].first, corners[best].second, corners[best].promise
    used.corners -= 1
    corners[best] = corners[used.corners]
    return taken


@subkernel
def _step(
    ngrams: Array,
    echoes: Array,
    chart: Chart,
    graph: Hypergraph,
    weights: Array,
    cell: int,
    number: int,
    first_rank: int,
    second_rank: int,
) -> float:
    """Put an edge's words and the items under it in a row. Returns the score."""
    edge, step = chart.edges[number], graph.steps[graph.used[0].steps]
    step.edge, step.score, step.language_model, step.neighbour_bigrams = number, edge.score, 0, 0
    step.first = graph.ranked[chart.cells[edge.first].items + first_rank] if edge.first != NONE else NONE
    step.second = graph.ranked[chart.cells[edge.second].items + second_rank] if edge.second != NONE else NONE
    first = last = 0
    for place in range(5):
        under = step.first if place == 1 else step.second
        if place % 2 == 0:
            next_first, next_last = chart.parts[number, place // 2].first, chart.parts[number, place // 2].last
        elif under != NONE:
            next_first, next_last = graph.items[under].first, graph.items[under].last
            step.score += graph.items[under].score
        else:
            break
        if last and next_first:
            step.language_model += score_meeting(ngrams, last, next_first)
            step.neighbour_bigrams += pair_echo(echoes, outermost(last), outermost(next_first))
        first, last = widen(first, next_first), widen(next_last, last)
    step.score += step.language_model * weights[LANGUAGE_MODEL] + step.neighbour_bigrams * weights[NEIGHBOUR_BIGRAMS]
    _recombine(graph.used[0], graph.items, chart.cells[cell].items, step, first * (cell != GOAL), last * (cell != GOAL))
    return float(step.score)


@subkernel
def _recombine(used: Record, items: Array, start: int, step: Record, first: int, last: int) -> None:
    """Lead a step to the cell's item with these fringes, which is made if there is none."""
    step.item = start
    while step.item < used.items and (items[step.item].first != first or items[step.item].last != last):
        step.item += 1
    item = items[step.item]
    if step.item == used.items or step.score > item.score:
        item.first, item.last, item.score, item.step = first, last, step.score, used.steps
    used.items, used.steps = max(used.items, step.item + 1), used.steps + 1


@subkernel
def _rank(cell: Record, items: Array, ranked: Array, end: int) -> None:
    cell.size = end - cell.items
    for item in range(cell.items, end):
        place = item
        while place > cell.items and items[ranked[place - 1]].score < items[item].score:
            ranked[place] = ranked[place - 1]
            place -= 1
        ranked[place] = item
