"""The best derivations of a hypergraph that differ in their words, exactly.

This is algorithm 2 of Huang and Chiang, "Better k-best Parsing". Each item keeps only the best derivation of each row
of words, as in Huang, Knight and Joshi, "Statistical Syntax-Directed Translation with Extended Domain of Locality".
"""

from typing import NamedTuple

import numpy as np

from sstc.engine.merge.heap import CANDIDATE, pop, push
from sstc.engine.merge.hypergraph import HYPEREDGE, Hypergraph, Selection
from sstc.engine.transfer.grammar import COPY, Grammar, example_word, input_word, key_at, part_of
from sstc.forest.arrays import NONE, Forest
from sstc.forest.table import extend
from sstc.kernel import Array, Record, kernel, record, subkernel
from sstc.text.corpus import UNKNOWN

_BASE = np.uint64(0x9E3779B97F4A7C15)

# A derivation's score, and a polynomial hash of its words with the base to the power of their number.
_YIELD = record(score="f8", code="u8", power="u8")

# `edge` starts the list of an item's hyperedges, if the goal is over it. Its derivations are `size` from `first` on.
_ITEM = record(edge="i4", first="i4", size="i4", wanted="?")


class _Lists(NamedTuple):
    items: Array  # From the sentence's first on.
    next_edges: Array
    found: Array  # A hyperedge over two earlier derivations,
    yields: Array  # and what each such derivation comes to.
    heap: Array


def k_best(forest: Forest, graph: Hypergraph, sentence: int, k: int) -> Selection:
    """Up to k for one sentence, from the best down."""
    first, last = graph.item_starts[sentence : sentence + 2].tolist()
    edges = graph.edges[slice(*graph.edge_starts[sentence : sentence + 2])]
    most, widest = k * (last - first) + 1, int(np.bincount(edges["item"] - first).max())
    lists = _Lists(
        np.zeros(last - first, _ITEM),
        np.empty(len(edges), np.int32),
        np.empty(most, HYPEREDGE),
        np.empty(most, _YIELD),
        np.empty(widest * (k + 1), CANDIDATE),
    )
    _find(forest.words, forest.examples, graph.grammar, edges, first, k, lists)
    _, start, size, _ = lists.items[-1].tolist()
    roots = np.arange(start, start + size, dtype=np.int32)
    return Selection(lists.found[: start + size], roots, np.full(size, sentence, np.int32))


@kernel
def _find(words: Array, examples: Array, grammar: Grammar, edges: Array, offset: int, k: int, lists: _Lists) -> None:
    _list_edges(edges, offset, lists)
    used = 0
    for item in lists.items:
        item.first, size, number = used, 0, item.edge
        while number != NONE:
            size, number = _offer(edges, offset, lists, size, number, 0, 0), lists.next_edges[number]
        while size and item.size < k:
            number, first, second, _ = pop(lists.heap, size)
            lists.found[used] = edges[number]
            new = lists.found[used]
            new.first = lists.items[new.first - offset].first + first if new.first != NONE else NONE
            new.second = lists.items[new.second - offset].first + second if new.second != NONE else NONE
            _work_out(words, examples, grammar, new, lists.yields, lists.yields[used])
            if _is_new(lists.yields[item.first : used], lists.yields[used].code):
                item.size, used = item.size + 1, used + 1
            size = _offer(edges, offset, lists, size - 1, number, first, second + 1)
            if second == 0:
                size = _offer(edges, offset, lists, size, number, first + 1, 0)


@subkernel
def _list_edges(edges: Array, offset: int, lists: _Lists) -> None:
    for item in lists.items:
        item.edge = NONE
    lists.items[-1].wanted = True
    for number in range(len(edges) - 1, -1, -1):
        edge, item = edges[number], lists.items[edges[number].item - offset]
        if item.wanted:
            lists.next_edges[number], item.edge = item.edge, number
            for tail in (edge.first, edge.second):
                if tail != NONE:
                    lists.items[tail - offset].wanted = True


@subkernel
def _offer(edges: Array, offset: int, lists: _Lists, size: int, number: int, first: int, second: int) -> int:
    """Make a candidate of a hyperedge over the derivations of these ranks, if any. Returns the heap's size."""
    edge = edges[number]
    score = float(edge.score)
    for tail, rank in ((np.int64(edge.first), np.int64(first)), (np.int64(edge.second), np.int64(second))):
        if rank >= (1 if tail == NONE else lists.items[tail - offset].size):
            return size
        if tail != NONE:
            score += lists.yields[lists.items[tail - offset].first + rank].score
    return push(lists.heap, size, number, first, second, score)


@subkernel
def _work_out(words: Array, examples: Array, grammar: Grammar, edge: Record, yields: Array, own: Record) -> None:
    """A word that is copied is told by its place in the input, and any other by its key."""
    rule, slots = grammar.rules[edge.rule], grammar.slots[edge.rule]
    own.score, own.code, own.power = edge.score, 0, 1
    for part in range(rule.slots + 1):
        low, high = part_of(rule, slots, part)
        for place in range(low, high):
            symbol = extend(1, rule.start)
            if rule.example != COPY:
                target = words[examples[rule.example].target :]
                word, key = target[example_word(rule, place)], key_at(rule, target, place)
                symbol = extend(0, key) if key != UNKNOWN else extend(1 + rule.form, word.key)
                symbol = extend(1, input_word(rule, slots, word.twin)) if word.twin >= 0 and key == word.key else symbol
            own.code, own.power = own.code * _BASE + np.uint64(symbol), own.power * _BASE
        tail = NONE if part == 2 else edge.second if part else edge.first
        if tail != NONE:
            under = yields[tail]
            own.score += under.score
            own.code, own.power = own.code * under.power + under.code, own.power * under.power


@subkernel
def _is_new(yields: Array, code: int) -> bool:
    new = True
    for other in yields:
        new &= other.code != code
    return new
