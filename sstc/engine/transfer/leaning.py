"""A profile's scores of target words and translation elements, which are added to those of the chart's fragments."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from sstc.annotation.counts import NOTHING
from sstc.engine.chart import COPY, JOIN, NONE, slot_at
from sstc.engine.transfer.cutting import sides_of
from sstc.forest.arrays import FAR, Forest
from sstc.forest.table import add_to, extend, new_table, place_of
from sstc.kernel import Array, kernel, record, subkernel
from sstc.text.tokens import Sort

# An edge has a target word, whose `source` is then NOTHING, or that word and the first that it is linked to.
ELEMENT = record(edge="i4", source="i4", target="i4")

_MOST = 32  # Elements of one edge, on average.


class Leaning(NamedTuple):
    table: Array  # The scores of elements.
    telling: Array  # By a target word's key and a topic. The word gains its row times the shift.
    shift: Array | None  # By topic, for the text at hand.

    def scores(self, elements: Array, edges: int) -> Array:
        """What it adds to the score of each of so many edges."""
        scores = np.zeros(edges, np.float32)
        _add_up(self.table, elements, scores)
        if self.shift is not None:
            words = elements[elements["source"] == NOTHING]
            scores += np.bincount(words["edge"], self.telling[words["target"]] @ self.shift, edges)
        return scores


def table_of(scores: Mapping[tuple[int, int], float]) -> Array:
    """From the score of each pair of keys."""
    table = new_table(len(scores))
    add_to(table, np.array(list(scores), np.int32).reshape(-1, 2), np.array(list(scores.values()), np.float64))
    return table


def elements_of(forest: Forest, edges: Array, slots: Array) -> Array:
    elements = np.empty(_MOST * len(edges) + 1000, ELEMENT)
    return elements[: _list_elements(forest, edges, slots, elements)]


@kernel
def _list_elements(forest: Forest, edges: Array, slots: Array, elements: Array) -> int:
    count = 0
    for number in range(len(edges)):
        edge = edges[number]
        if edge.example in (COPY, JOIN):
            continue
        place, (source, target) = edge.low, sides_of(forest.words, forest.examples[edge.example])
        while place < edge.high and count + 2 <= len(elements):
            word, slot = target[place], slot_at(edge, slots, place)
            place = place + 1 if slot == NONE else slots[slot].high
            if slot == NONE and word.sort <= Sort.CHARACTER:
                count = _append(elements, count, number, NOTHING, word.key)
                if word.low != FAR:
                    count = _append(elements, count, number, source[word.low].key, word.key)
    return count


@subkernel
def _append(elements: Array, count: int, edge: int, source: int, target: int) -> int:
    elements[count].edge, elements[count].source, elements[count].target = edge, source, target
    return count + 1


@kernel
def _add_up(table: Array, elements: Array, scores: Array) -> None:
    for element in elements:
        scores[element.edge] += table[place_of(table, extend(extend(0, element.source), element.target))].value
