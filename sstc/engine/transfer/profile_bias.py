"""A profile's scores of target words and translation elements, which are added to those of the rules that have them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from sstc.annotation.counts import NOTHING
from sstc.engine.transfer.grammar import Grammar, part_of
from sstc.forest.arrays import FAR, Forest
from sstc.forest.fragments import sides_of
from sstc.forest.table import add_to, extend, new_table, place_of
from sstc.kernel import Array, kernel, record, subkernel
from sstc.text.tokens import Sort

# A rule has a target word, whose `source` is then NOTHING, or that word and the first that it is linked to.
ELEMENT = record(rule="i4", source="i4", target="i4")


class ProfileBias(NamedTuple):
    table: Array  # The scores of elements.
    products: Sequence[tuple[Array, Array]]  # A target word gains its row, by key, times a vector for the text at hand.

    def scores(self, elements: Array, rules: int) -> Array:
        """What it adds to the score of each of so many rules."""
        scores = np.zeros(rules, np.float32)
        _add_up(self.table, elements, scores)
        words = elements[elements["source"] == NOTHING]
        for rows, vector in self.products:
            scores += np.bincount(words["rule"], rows[words["target"]] @ vector, rules)
        return scores


def table_of(scores: Mapping[tuple[int, int], float]) -> Array:
    """From the score of each pair of keys."""
    table = new_table(len(scores))
    add_to(table, np.array(list(scores), np.int32).reshape(-1, 2), np.array(list(scores.values()), np.float64))
    return table


def elements_of(forest: Forest, grammar: Grammar) -> Array:
    rules = grammar.rules[: grammar.size]
    elements = np.empty(2 * int((rules["high"] - rules["low"]).sum()), ELEMENT)
    return elements[: _list_elements(forest.words, forest.examples, rules, grammar.slots, elements)]


@kernel
def _list_elements(words: Array, examples: Array, rules: Array, slots: Array, elements: Array) -> int:
    count = 0
    for number in range(len(rules)):
        rule = rules[number]
        for part in range(rule.slots + 1 if rule.example >= 0 else 0):
            (source, target), (low, high) = sides_of(words, examples[rule.example]), part_of(rule, slots[number], part)
            for word in target[low + (rule.before != 0) : high - (rule.after != 0)]:
                if word.sort <= Sort.CHARACTER:
                    count = _append(elements, count, number, NOTHING, word.key)
                    if word.low != FAR:
                        count = _append(elements, count, number, source[word.low].key, word.key)
    return count


@subkernel
def _append(elements: Array, count: int, rule: int, source: int, target: int) -> int:
    elements[count].rule, elements[count].source, elements[count].target = rule, source, target
    return count + 1


@kernel
def _add_up(table: Array, elements: Array, scores: Array) -> None:
    for element in elements:
        scores[element.rule] += table[place_of(table, extend(extend(0, element.source), element.target))].value
