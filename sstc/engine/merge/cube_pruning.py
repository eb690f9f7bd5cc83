"""The third stage of a translation: searching each sentence's chart for the best translations, now that words meet.

This is cube pruning (Chiang, "Hierarchical Phrase-Based Translation") over only those edges whose best score in the
chart comes near the best of all. The hyperedges that lose stay in the hypergraph.
"""

import math
from typing import NamedTuple

import numpy as np

from sstc.engine.analysis.neighbours import neighbour_bigram
from sstc.engine.analysis.sentence import Analysis
from sstc.engine.features import LANGUAGE_MODEL, NAMES, NEIGHBOUR_BIGRAMS
from sstc.engine.merge.chart import GOAL, Chart, best_through, fill
from sstc.engine.merge.heap import CANDIDATE, pop, push
from sstc.engine.merge.hypergraph import HYPEREDGE, IMPOSSIBLE, Hypergraph
from sstc.engine.transfer.grammar import Grammar
from sstc.forest.arrays import NONE
from sstc.forest.language_model import outermost, score_meeting, widen
from sstc.forest.shared import SharedForest
from sstc.kernel import Array, Record, kernel, record, subkernel

_CELLS_PER_WORD = 16  # Once a sentence has had the full beam in so many, each further cell gets one hyperedge.

# The language model's states at the two ends of an item's translations, and the best of their scores.
_ITEM = record(first="i8", last="i8", score="f4")
_USED = record(items="i4", edges="i4")


class _Search(NamedTuple):
    ngrams: Array
    parts: Array  # By rule,
    scores: Array  # as are these.
    weights: Array
    beam: int
    used: Array  # One record.
    edges: Array
    items: Array
    ranked: Array  # Each cell's items, the best first.
    heap: Array


def merge(
    analysis: Analysis, grammar: Grammar, forest: SharedForest, weights: Array, beam: int, bias: Array | None = None
) -> Hypergraph:
    """Make up to `beam` hyperedges for each cell. `bias` has a number to add to the score of each rule."""
    sentences, lengths = len(analysis.cases), analysis.starts[1:] - analysis.starts[:-1]
    longest = int(lengths.max())
    chart, capacity = Chart.for_(longest), (beam * _CELLS_PER_WORD + longest + 1) * len(analysis.tokens)
    search = _Search(
        forest.models.ngrams,
        grammar.parts,
        np.zeros(grammar.size, np.float32) if bias is None else bias.astype(np.float32),
        weights,
        beam,
        np.zeros(1, _USED),
        np.empty(capacity, HYPEREDGE),
        np.empty(capacity, _ITEM),
        np.empty(capacity, np.int32),
        np.empty(len(chart.edges) + beam, CANDIDATE),
    )
    starts = np.zeros((2, sentences + 1), np.int32)
    _merge(analysis.starts, analysis.bigrams, grammar, chart, search, starts)
    return Hypergraph(analysis, grammar, search.edges[: starts[0, -1]], starts[0], starts[1])


@kernel
def _merge(word_starts: Array, bigrams: Array, grammar: Grammar, chart: Chart, search: _Search, starts: Array) -> None:
    used = search.used[0]
    for rule in range(len(search.scores)):
        score = search.scores[rule]
        for feature in range(len(NAMES)):
            score += grammar.vectors[rule, feature] * search.weights[feature]
        search.scores[rule] = score
    for sentence in range(len(word_starts) - 1):
        words = word_starts[sentence + 1] - word_starts[sentence] - 1
        fill(chart, grammar, search.scores, sentence, words)
        limit = used.edges + search.beam * _CELLS_PER_WORD * words
        for cell in chart.order[: chart.used[0].cells]:
            _search_cell(chart, search, bigrams[sentence], cell, search.beam if used.edges < limit else 1)
        starts[0, sentence + 1], starts[1, sentence + 1] = used.edges, used.items


@subkernel
def _search_cell(chart: Chart, search: _Search, bigrams: Array, number: int, beam: int) -> None:
    cell = chart.cells[number]
    margin = 2 + 2.2 * math.log(search.beam) + (search.beam / 100) ** 2  # A very wide beam is after alternatives.
    least = chart.cells[GOAL].inside - margin - cell.outside
    if cell.inside < least:
        return
    cell.items, size, edge = search.used[0].items, 0, cell.edge
    while edge != NONE:
        if best_through(chart.cells, chart.edges[edge]) >= least:
            size = _offer(chart, search, size, edge, 0, 0)
        edge = chart.edges[edge].next
    best = IMPOSSIBLE
    for _ in range(beam):
        if size == 0 or search.heap[0].score < best - margin:
            break
        edge, first, second, _ = pop(search.heap, size)
        best = max(best, _add_hyperedge(chart, search, bigrams, number, chart.edges[edge], first, second))
        size = _offer(chart, search, size - 1, edge, first, second + 1)
        if second == 0:
            size = _offer(chart, search, size, edge, first + 1, 0)
    _rank(cell, search.items, search.ranked, search.used[0].items)


@subkernel
def _offer(chart: Chart, search: _Search, size: int, number: int, first: int, second: int) -> int:
    """Make a candidate of an edge over the items of these ranks, if there are such. Returns the size of the heap."""
    edge = chart.edges[number]
    estimate = edge.estimate
    for under, rank in ((np.int64(edge.first), np.int64(first)), (np.int64(edge.second), np.int64(second))):
        if rank >= (1 if under == NONE else chart.cells[under].size):
            return size
        if under != NONE:
            estimate += search.items[search.ranked[chart.cells[under].items + rank]].score
    return push(search.heap, size, number, first, second, estimate)


@subkernel
def _add_hyperedge(
    chart: Chart, search: _Search, bigrams: Array, cell: int, edge: Record, first_rank: int, second_rank: int
) -> float:
    """Put a rule's words and the items in its slots in a row. Returns the score of them all."""
    new, parts = search.edges[search.used[0].edges], search.parts[edge.rule]
    new.rule, new.language_model, new.neighbour_bigrams = edge.rule, 0, 0
    new.first = search.ranked[chart.cells[edge.first].items + first_rank] if edge.first != NONE else NONE
    new.second = search.ranked[chart.cells[edge.second].items + second_rank] if edge.second != NONE else NONE
    first, last, under = 0, 0, 0.0
    for place in range(5):
        tail = new.first if place == 1 else new.second
        if place % 2 == 0:
            next_first, next_last = parts[place // 2].first, parts[place // 2].last
        elif tail != NONE:
            item = search.items[tail]
            next_first, next_last, under = item.first, item.last, under + item.score
        else:
            break
        if last and next_first:
            new.language_model += score_meeting(search.ngrams, last, next_first)
            new.neighbour_bigrams += neighbour_bigram(bigrams, outermost(last), outermost(next_first))
        first, last = widen(first, next_first), widen(next_last, last)
    new.score = search.scores[edge.rule] + new.language_model * search.weights[LANGUAGE_MODEL]
    new.score += new.neighbour_bigrams * search.weights[NEIGHBOUR_BIGRAMS]
    first, last = (0, 0) if cell == GOAL else (first, last)
    new.item = _recombine(search.used[0], search.items, chart.cells[cell].items, first, last, new.score + under)
    search.used[0].edges += 1
    return float(new.score + under)


@subkernel
def _recombine(used: Record, items: Array, start: int, first: int, last: int, score: float) -> int:
    """The cell's item with these states, which is made if there is none."""
    number = start
    while number < used.items and (items[number].first != first or items[number].last != last):
        number += 1
    item = items[number]
    if number == used.items or score > item.score:
        item.first, item.last, item.score = first, last, score
    used.items = max(used.items, number + 1)
    return number


@subkernel
def _rank(cell: Record, items: Array, ranked: Array, end: int) -> None:
    cell.size = end - cell.items
    for item in range(cell.items, end):
        place = item
        while place > cell.items and items[ranked[place - 1]].score < items[item].score:
            ranked[place] = ranked[place - 1]
            place -= 1
        ranked[place] = item
