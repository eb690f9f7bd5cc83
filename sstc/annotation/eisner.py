"""The best projective tree for a table of arc scores.

The algorithm is Eisner's, "Three New Probabilistic Models for Dependency Parsing".
"""

from typing import NamedTuple

import numpy as np

from sstc.kernel import Array, record, subkernel
from sstc.model.outline import NO_HEAD

_CELL = record(score="f4", split="i4")
_ITEM = record(head="i4", end="i4", complete="?")


class Chart(NamedTuple):
    """A workspace for one sentence. The tables are indexed by a head and then by another word, on either side of it."""

    arcs: Array  # The score of the head's arc to the word. On the diagonal, that of being the root.
    complete: Array  # The head with all that is under it on that side, which ends at the word.
    incomplete: Array  # The head's arc to the word, with all that lies between the two.
    agenda: Array


def chart_for(length: int) -> Chart:
    shape = length, length
    return Chart(np.zeros(shape, "f4"), np.zeros(shape, _CELL), np.zeros(shape, _CELL), np.zeros(2 * length, _ITEM))


@subkernel
def best_tree(chart: Chart, heads: Array) -> int:
    """Fill in `heads`, and return the root. The arcs [[0, 1], [5, 0]] give the heads [1, -1]."""
    last, complete = len(heads) - 1, chart.complete
    for width in range(1, len(heads)):
        for left in range(len(heads) - width):
            _join(chart, left, left + width)
            _extend(chart, left, left + width)
            _extend(chart, left + width, left)
    root, best = 0, -np.inf
    for word in range(len(heads)):
        score = chart.arcs[word, word] + complete[word, 0].score + complete[word, last].score
        if score > best:
            root, best = word, score
    _read_arcs(chart, root, heads)
    return root


@subkernel
def _join(chart: Chart, left: int, right: int) -> None:
    best, split = -np.inf, left
    for middle in range(left, right):
        score = chart.complete[left, middle].score + chart.complete[right, middle + 1].score
        if score > best:
            best, split = score, middle
    for head, word in ((left, right), (right, left)):
        chart.incomplete[head, word].score, chart.incomplete[head, word].split = best + chart.arcs[head, word], split


@subkernel
def _extend(chart: Chart, head: int, end: int) -> None:
    cell, step = chart.complete[head, end], 1 if head < end else -1
    cell.score = -np.inf
    for word in range(head + step, end + step, step):
        score = chart.incomplete[head, word].score + chart.complete[word, end].score
        if score > cell.score:
            cell.score, cell.split = score, word


@subkernel
def _read_arcs(chart: Chart, root: int, heads: Array) -> None:
    heads[root], agenda = NO_HEAD, chart.agenda
    size = _push(agenda, _push(agenda, 0, root, 0, True), root, len(heads) - 1, True)
    while size:
        size -= 1
        head, end = agenda[size].head, agenda[size].end
        if agenda[size].complete:
            word = chart.complete[head, end].split
            size = _push(agenda, _push(agenda, size, head, word, False), word, end, True)
        else:
            heads[end], split = head, chart.incomplete[head, end].split
            size = _push(agenda, _push(agenda, size, min(head, end), split, True), max(head, end), split + 1, True)


@subkernel
def _push(agenda: Array, size: int, head: int, end: int, complete: bool) -> int:
    agenda[size].head, agenda[size].end, agenda[size].complete = head, end, complete
    return size + int(head != end)
