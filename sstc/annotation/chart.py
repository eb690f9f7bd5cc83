"""The cheapest parse of a run of words under a weighted grammar: the CKY algorithm, with a beam in each cell."""

import math
from typing import NamedTuple

import numpy as np

from sstc.annotation.grammar import AFTER, ANY_WORD, NOTHING, TOP, Context, Grammar
from sstc.kernel import Array, Record, kernel, record, subkernel

LONGEST = 56  # Words. The time is cubic in the length, so a longer run has to be parsed in parts.

# A word to parse. `quote_start` and `quote_end` bound the words of the innermost quotation or tag that holds it.
LEAF = record(
    features="i8", context="i8", category="u2", quote_start="i2", quote_end="i2", place="i4", head="i4", pos="u1"
)
# A phrase: `left` and `right` are the items that it was made of, or `_NONE` for a single word.
_ITEM = record(features="i8", cost="i4", left="i4", right="i4", category="u2", head="u1", pos="u1")
# The items of a span are `items[first:end]`, and bit `category % 64` of `categories` is set for each.
# `floor` is the least that its words can cost, as one phrase or as several at `_JOIN` a joint.
_CELL = record(categories="i8", first="u4", end="u4", floor="i4")
# The cheapest way to cover the words up to some point ends with this item, which starts at `start`.
_COVER = record(cost="i4", item="i4", start="i4")

_NONE = -1
_IMPOSSIBLE = 1 << 28
_BEAM = 50
_JOIN = 15
_MOST_ITEMS = 32  # In a cell.
_CROSSING_A_QUOTE = 30
_FURTHER_PIECE = 55  # For each phrase after the first, where no one phrase covers the words.
_NOT_A_SENTENCE = 30  # For each such phrase that is not a `TOP`.
_GAP_COSTS = np.array([round(2.5 * math.log2(1 + gap)) for gap in range(LONGEST)], np.int32)


class _Span(NamedTuple):
    """What holds for every item of the cell that is being filled."""

    context: int
    limit: int  # No dearer item can be within the beam.


class Chart(NamedTuple):
    """Work space. The cell of the words from `start` to `end` is `cells[start, end]`."""

    cells: Array
    items: Array
    best: Array  # By category, the cheapest item so far for the cell that is being filled,
    found: Array  # and the categories that have one. The first number counts them.
    covers: Array
    stack: Array

    @classmethod
    def of(cls, words: int, grammar: Grammar) -> "Chart":
        size = min(words, LONGEST) + 1
        best = np.zeros(grammar.size, _ITEM)
        best["cost"] = _IMPOSSIBLE
        cells, items = np.empty((size, size), _CELL), np.empty(size * size * _MOST_ITEMS, _ITEM)
        return cls(
            cells, items, best, np.zeros(grammar.size + 1, np.uint16), np.empty(size, _COVER), np.empty(size, int)
        )


@kernel
def parse(leaves: Array, mood: int, grammar: Grammar, chart: Chart) -> int:
    """Give each `LEAF` a class and the `place` of its head. Returns the root, whose head is left as it was.

    For `open the new file`, at places 0 to 3, the heads become [_, 3, 3, 0]. `mood` is a context of every phrase.
    """
    used = 0
    for width in range(1, len(leaves) + 1):
        for start in range(len(leaves) - width + 1):
            end = start + width
            cell, context = chart.cells[start, end], mood | _context(leaves, start, end)
            cell.floor = _IMPOSSIBLE if width > 1 else 0
            for split in range(start + 1, end):
                cell.floor = min(cell.floor, chart.cells[start, split].floor + chart.cells[split, end].floor + _JOIN)
            span = _Span(context, cell.floor + _BEAM)
            if width == 1:
                _read_word(leaves[start], start, span, grammar, chart)
            for split in range(start + 1, end):
                _combine(chart.cells[start, split], chart.cells[split, end], split, span, grammar, chart)
            if chart.found[0]:
                _promote(grammar.unary, span, grammar.tests, chart)
            used = _keep(cell, used, _CROSSING_A_QUOTE * _crosses(leaves, start, end), chart)
    _cover(len(leaves), chart)
    return _read_off(leaves, chart)


@subkernel
def _context(leaves: Array, start: int, end: int) -> int:
    before = leaves[start - 1].context if start else Context.EDGE.value
    after = leaves[end].context if end < len(leaves) else Context.EDGE.value
    quoted = leaves[start].quote_start == start and leaves[start].quote_end == end
    return int(before | after << AFTER | Context.QUOTED.value * quoted)


@subkernel
def _crosses(leaves: Array, start: int, end: int) -> bool:
    first, last = leaves[start], leaves[end - 1]
    return bool(
        (first.quote_start < start and first.quote_end < end) or (last.quote_start > start and last.quote_end > end)
    )


@subkernel
def _read_word(leaf: Record, word: int, span: _Span, grammar: Grammar, chart: Chart) -> None:
    for item in (_improve(leaf.category, 0, chart), _improve(ANY_WORD, 0, chart)):
        item.features, item.left, item.right, item.head, item.pos = leaf.features, _NONE, _NONE, word, leaf.pos
        pair = item.category * len(grammar.partners) + NOTHING
        _promote(grammar.rules[grammar.starts[pair] : grammar.starts[pair + 1]], span, grammar.tests, chart)


@subkernel
def _promote(rules: Array, span: _Span, tests: Array, chart: Chart) -> None:
    """Apply rules of one part. The new item takes over the old one's parts, so that no derivation can be a circle."""
    for rule in rules:
        part = chart.best[rule.left]
        if part.cost + rule.least <= span.limit:
            cost = part.cost + _cost(rule, part.features, 0, span.context, tests)
            if cost <= span.limit and cost < chart.best[rule.result].cost:
                item = _improve(rule.result, cost, chart)
                item.features, item.pos = part.features | rule.adds, rule.pos or part.pos
                item.left, item.right, item.head = part.left, part.right, part.head


@subkernel
def _combine(lefts: Record, rights: Record, split: int, span: _Span, grammar: Grammar, chart: Chart) -> None:
    for one in range(lefts.first, lefts.end if rights.categories else lefts.first):
        left = chart.items[one]
        if grammar.partners[left.category] & rights.categories:
            for other in range(rights.first, rights.end):
                pair = np.uint32(left.category * len(grammar.partners) + chart.items[other].category)
                for rule in range(grammar.starts[pair], grammar.starts[pair + 1]):
                    _apply(grammar.rules[rule], one, other, split, span, grammar.tests, chart)


@subkernel
def _apply(rule: Record, one: int, other: int, split: int, span: _Span, tests: Array, chart: Chart) -> None:
    """Beside the rule's own cost, a dependent pays for the words between it and its head."""
    left, right = chart.items[one], chart.items[other]
    limit = min(span.limit, chart.best[rule.result].cost - 1)
    cost = left.cost + right.cost + _GAP_COSTS[split - 1 - left.head if rule.head_is_left else right.head - split]
    if cost + rule.least > limit:
        return
    cost += _cost(rule, left.features, right.features, span.context, tests)
    if cost <= limit:
        head, dependent = (left, right) if rule.head_is_left else (right, left)
        item = _improve(rule.result, cost, chart)
        item.features = (head.features & ~rule.takes) | (dependent.features & rule.takes) | rule.adds
        item.left, item.right, item.head, item.pos = one, other, head.head, rule.pos or head.pos


@subkernel
def _cost(rule: Record, left: int, right: int, context: int, tests: Array) -> int:
    if not _holds(tests[rule.first], left, right, context):
        return _IMPOSSIBLE
    cost = 0
    for test in range(rule.first, rule.end):
        cost += tests[test].cost * _holds(tests[test], left, right, context)
    return cost


@subkernel
def _holds(test: Record, left: int, right: int, context: int) -> bool:
    parts = (left & test.left_mask ^ test.left) | (right & test.right_mask ^ test.right)
    return bool(parts | (context & test.context_mask ^ test.context) == 0)


@subkernel
def _improve(category: int, cost: int, chart: Chart) -> Record:
    """The category's item for the present cell, with a new cost, for the caller to fill in."""
    item = chart.best[category]
    if item.cost == _IMPOSSIBLE:
        chart.found[0] += 1
        chart.found[chart.found[0]] = category
    item.category, item.cost = category, cost
    return item


@subkernel
def _keep(cell: Record, used: int, penalty: int, chart: Chart) -> int:
    """Move the items within the beam into the cell. Returns how many items the chart then holds."""
    found = chart.found[1 : chart.found[0] + 1]
    for category in found:
        cell.floor = min(cell.floor, chart.best[category].cost)
    cell.categories, cell.first = 0, used
    for category in found:
        item = chart.best[category]
        if category != ANY_WORD and item.cost <= cell.floor + _BEAM and used - cell.first < _MOST_ITEMS:
            item.cost += penalty
            chart.items[used] = item
            cell.categories |= 1 << category % 64
            used += 1
        item.cost = _IMPOSSIBLE
    cell.end, chart.found[0] = used, 0
    return used


@subkernel
def _cover(length: int, chart: Chart) -> None:
    """Find the cheapest row of phrases, which is one `TOP` wherever the grammar has a fair reading of the words."""
    chart.covers[0].cost = 0
    for end in range(1, length + 1):
        cover = chart.covers[end]
        cover.cost = _IMPOSSIBLE
        for start in range(end):
            for number in range(chart.cells[start, end].first, chart.cells[start, end].end):
                item = chart.items[number]
                cost = chart.covers[start].cost + item.cost + _FURTHER_PIECE
                cost += _NOT_A_SENTENCE * (item.category != TOP)
                if cost < cover.cost:
                    cover.cost, cover.item, cover.start = cost, number, start


@subkernel
def _read_off(leaves: Array, chart: Chart) -> int:
    """The head of the longest phrase in the row is the root, and the other phrases hang on it."""
    root, longest, end = 0, 0, len(leaves)
    while end:
        cover = chart.covers[end]
        if end - cover.start >= longest:
            root, longest = chart.items[cover.item].head, end - cover.start
        end = cover.start
    end = len(leaves)
    while end:
        item = chart.items[chart.covers[end].item]
        leaves[item.head].pos = item.pos
        if item.head != root:
            leaves[item.head].head = leaves[root].place
        _read_arcs(chart.covers[end].item, leaves, chart)
        end = chart.covers[end].start
    return root


@subkernel
def _read_arcs(top: int, leaves: Array, chart: Chart) -> None:
    chart.stack[0], waiting = top, 1
    while waiting:
        waiting -= 1
        item = chart.items[chart.stack[waiting]]
        if item.left != _NONE:
            dependent = chart.items[item.right if chart.items[item.left].head == item.head else item.left]
            leaves[dependent.head].head, leaves[dependent.head].pos = leaves[item.head].place, dependent.pos
            chart.stack[waiting], chart.stack[waiting + 1] = item.left, item.right
            waiting += 2
