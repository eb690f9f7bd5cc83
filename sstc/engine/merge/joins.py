"""The built-in rules, which join two neighbours straight or swapped, and the best score through each cell."""

from sstc.engine.analysis.analysis import Analysis
from sstc.engine.analysis.constraints import is_balanced, keep_order
from sstc.engine.chart import ATOM, GOAL, IMPOSSIBLE, JOIN, MAX_RUN, NONE, RUN, Chart, cell_of, draft, keep
from sstc.kernel import Array, Record, kernel, subkernel
from sstc.text.corpus import BOUNDARY

_HOPE = 1.0  # What the language model is expected to add where two phrases meet.
_LEAST_ODDS = -9.0  # A swap that the word-order model thinks less of is not tried.


@kernel
def join(sentence: Array, analysis: Analysis, chart: Chart, weights: Array) -> None:
    """Complete the chart, from the narrowest cells to the goal."""
    used, cells = chart.used[0], chart.cells
    for width in range(1, len(sentence) + 1):
        for start in range(len(sentence) - width + 1):
            end = start + width
            for middle in range(start + 1, end if width <= MAX_RUN else 0):
                odds = _swap_odds(sentence, analysis, start, middle, end)
                first, second = cell_of(used, middle, end, RUN), cell_of(used, start, middle, RUN)
                if odds > _LEAST_ODDS and _draft_join(chart, start, end, first, second):
                    chart.features[used.edges].swaps, chart.features[used.edges].swap_order = 1, odds
                    keep(chart, cell_of(used, start, end, ATOM), weights)
            _close(chart, cell_of(used, start, end, ATOM))
            for middle in range(start, end if width <= MAX_RUN or start == 0 else 0):
                run, atom = cell_of(used, start, middle, RUN), cell_of(used, middle, end, ATOM)
                if _draft_join(chart, start, end, run if middle > start else atom, atom if middle > start else NONE):
                    keep(chart, cell_of(used, start, end, RUN), weights)
            _close(chart, cell_of(used, start, end, RUN))
    _draft_join(chart, 0, len(sentence), cell_of(used, 0, len(sentence), RUN), NONE)
    for part in chart.parts[used.edges, :2]:
        part.first = part.last = BOUNDARY
    keep(chart, GOAL, weights)
    _close(chart, GOAL)
    _look_outside(cells, chart.order[: used.cells], chart.edges)


@subkernel
def _swap_odds(sentence: Array, analysis: Analysis, start: int, middle: int, end: int) -> float:
    places, odds = analysis.places, 0.0
    if not (is_balanced(places, start, middle) and is_balanced(places, middle, end)):
        return IMPOSSIBLE
    for left in range(start, middle):
        for right in range(middle, end):
            if keep_order(sentence[left], sentence[right]):
                return IMPOSSIBLE
            odds += analysis.swap_odds[left, right] * places[left].linked * places[right].linked
    return odds


@subkernel
def _draft_join(chart: Chart, start: int, end: int, first: int, second: int) -> bool:
    if chart.cells[first].inside == IMPOSSIBLE or (second != NONE and chart.cells[second].inside == IMPOSSIBLE):
        return False
    edge = draft(chart, start, end, JOIN)
    edge.first, edge.second = first, second
    return True


@subkernel
def _close(chart: Chart, number: int) -> None:
    cell = chart.cells[number]
    edge, best = cell.edge, IMPOSSIBLE
    while edge != NONE:
        best = max(best, best_through(chart.cells, chart.edges[edge]))
        edge = chart.edges[edge].next
    if best > IMPOSSIBLE / 2:
        cell.inside, chart.order[chart.used[0].cells] = best, number
        chart.used[0].cells += 1


@subkernel
def hope_of(edge: Record) -> float:
    """What the meetings of an edge's words and cells are expected to add to its score."""
    return float(_HOPE * (edge.slots * 1.5 if edge.slots else edge.second != NONE))


@subkernel
def best_through(cells: Array, edge: Record) -> float:
    first = cells[edge.first].inside if edge.first != NONE else 0
    second = cells[edge.second].inside if edge.second != NONE else 0
    return float(edge.score + hope_of(edge) + first + second)


@subkernel
def _look_outside(cells: Array, order: Array, edges: Array) -> None:
    cells[GOAL].outside = 0
    for place in range(len(order) - 1, -1, -1):
        cell = cells[order[place]]
        number = cell.edge
        while number != NONE:
            edge = edges[number]
            total = cell.outside + best_through(cells, edge)
            for under in (edge.first, edge.second):
                if under != NONE and total > IMPOSSIBLE / 2:
                    cells[under].outside = max(cells[under].outside, total - cells[under].inside)
            number = edge.next
