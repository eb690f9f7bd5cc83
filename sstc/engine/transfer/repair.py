"""Fragments with slots: keep what a close example shares with the input, and put a slot where the two differ.

input     John  picks  the  oil level   up
example   John  picks  the  heavy box   up      John  mengangkat  kotak berat  itu
fragment        picks  the  [slot]      up            mengangkat  [slot]       itu
"""

from typing import NamedTuple

import numpy as np

from sstc.engine.analysis.analysis import NO_TERM, Analysis
from sstc.engine.analysis.constraints import is_balanced
from sstc.engine.chart import ATOM, MAX_FRAGMENTS, MAX_RUN, NONE, Chart, cell_of, draft, keep
from sstc.engine.transfer.cutting import code_of, cut, sides_of
from sstc.engine.transfer.scoring import score_fragment
from sstc.forest.arrays import Forest
from sstc.forest.table import extend
from sstc.kernel import Array, Record, kernel, record, subkernel
from sstc.text.sentences import MAX_WORDS

REPAIRED = 6  # So many of the neighbours are cut with slots.

_LEAST_SIMILARITY = 0.2
_REACH = 4  # A fragment takes up to so many shared words on either side of its slots, or all of them.
_GROWTH = 3  # The most shared words that a slot may swallow, so as not to split a link.

# A `SLOT`, and how many shared words lie before and after it. Its `low` is NONE if no slot can be cut there.
_GAP = record(start="i2", end="i2", source="i2", source_end="i2", low="i2", high="i2", before="i2", after="i2")


class Repairs(NamedTuple):
    common: Array  # The table of the heaviest common subsequence.
    gaps: Array
    codes: Array  # Of the fragments so far, by their own lowest bits.

    @classmethod
    def with_room(cls) -> "Repairs":
        places = MAX_WORDS + 2
        return cls(np.zeros((places, places), np.float32), np.zeros(places, _GAP), np.zeros(1024, np.int64))


@kernel
def repair(forest: Forest, sentence: Array, analysis: Analysis, chart: Chart, repairs: Repairs, weights: Array) -> None:
    """Add to the chart the fragments with one or two slots that the closest examples give."""
    repairs.codes[:] = 0
    for neighbour in analysis.near.neighbours[:REPAIRED]:
        source, target = sides_of(forest.words, forest.examples[neighbour.number])
        if neighbour.similarity < _LEAST_SIMILARITY or len(source) > MAX_WORDS:
            continue
        _compare(sentence, analysis.places, source, repairs.common)
        gaps = repairs.gaps[: _find_gaps(len(sentence), len(source), repairs.common, repairs.gaps)]
        for gap in gaps:
            _make_slot(gap, source, target, analysis.places)
        for first in range(len(gaps)):
            for last in range(first, min(first + 2, len(gaps))):
                if _can_share_fragment(gaps[first : last + 1]):
                    _add_fragments(
                        forest, sentence, analysis, chart, repairs.codes, weights, neighbour, gaps[first : last + 1]
                    )


@subkernel
def _add_fragments(
    forest: Forest,
    sentence: Array,
    analysis: Analysis,
    chart: Chart,
    codes: Array,
    weights: Array,
    neighbour: Record,
    slots: Array,
) -> None:
    """Those that have just these slots, and more or fewer of the shared words around them."""
    used, (source, target) = chart.used[0], sides_of(forest.words, forest.examples[neighbour.number])
    for before in range(slots[0].before + 1):
        for after in range(slots[-1].after + 1):
            halfway = _REACH < before < slots[0].before or _REACH < after < slots[-1].after
            if halfway or max(used.edges, used.slots + 2) >= MAX_FRAGMENTS:
                continue
            edge = draft(chart, slots[0].start - before, slots[-1].end + after, neighbour.number)
            fresh = _cut_around(edge, slots, source, target, chart) and _is_new(edge, slots, target, codes)
            if fresh and score_fragment(forest, sentence, analysis, chart):
                _score_slots(chart.features[used.edges], edge, slots, sentence, source, neighbour)
                used.slots += len(slots)
                keep(chart, cell_of(used, edge.start, edge.end, ATOM), weights)


@subkernel
def _compare(sentence: Array, places: Array, source: Array, common: Array) -> None:
    """`common[i, j]` becomes the weight that the input from word i shares, in order, with the source from word j."""
    for word in range(len(sentence), -1, -1):
        for other in range(len(source), -1, -1):
            if word == len(sentence) or other == len(source):
                common[word, other] = 0
            elif sentence[word].key == source[other].key and places[word].term == NO_TERM:
                common[word, other] = common[word + 1, other + 1] + places[word].weight
            else:
                common[word, other] = max(common[word + 1, other], common[word, other + 1])


@subkernel
def _find_gaps(words: int, source_words: int, common: Array, gaps: Array) -> int:
    """Returns how many places there are where the two differ."""
    count = word = other = shared = 0
    while word < words or other < source_words:
        skip_word = word < words and common[word, other] == common[word + 1, other]
        skip_other = not skip_word and other < source_words and common[word, other] == common[word, other + 1]
        if not (skip_word or skip_other):
            word, other, shared = word + 1, other + 1, shared + 1
            gaps[max(count - 1, 0)].after = shared
            continue
        if shared or not count:
            gap = gaps[count]
            gap.start, gap.source, gap.before, gap.after = word, other, shared, 0
            count, shared = count + 1, 0
        word, other = word + skip_word, other + skip_other
        gaps[count - 1].end, gaps[count - 1].source_end = word, other
    return count


@subkernel
def _make_slot(gap: Record, source: Array, target: Array, places: Array) -> None:
    """Widen a gap by as few shared words as give it words on all sides, and a cut."""
    gap.low = NONE
    for growth in range(_GROWTH + 1):
        for left in range(max(growth - gap.after, 0), min(growth, gap.before) + 1):
            start, end = gap.start - left, gap.end + growth - left
            low, high = cut(source, target, gap.source - left, gap.source_end + growth - left)
            if low < high and 0 < end - start <= MAX_RUN and is_balanced(places, start, end):
                gap.start, gap.end, gap.low, gap.high = start, end, low, high
                gap.source, gap.source_end = gap.source - left, gap.source_end + growth - left
                gap.before, gap.after = gap.before - left, gap.after - growth + left
                return


@subkernel
def _can_share_fragment(slots: Array) -> bool:
    return bool(slots[0].low != NONE and slots[-1].low != NONE and (len(slots) == 1 or slots[0].end < slots[1].start))


@subkernel
def _cut_around(edge: Record, slots: Array, source: Array, target: Array, chart: Chart) -> bool:
    """Returns False if there is no cut, or if it is only a smaller fragment with a slot joined to its end."""
    before, after = slots[0].start - edge.start, edge.end - slots[-1].end
    edge.source, edge.slot, edge.slots = slots[0].source - before, chart.used[0].slots, len(slots)
    edge.low, edge.high = cut(source, target, edge.source, slots[-1].source_end + after)
    for number in range(len(slots)):
        slot, gap = chart.slots[edge.slot + number], slots[number]
        slot.start, slot.end, slot.source, slot.source_end = gap.start, gap.end, gap.source, gap.source_end
        slot.low, slot.high = gap.low, gap.high
    return bool(edge.low < edge.high and (before or slots[0].low > edge.low) and (after or slots[-1].high < edge.high))


@subkernel
def _is_new(edge: Record, slots: Array, target: Array, codes: Array) -> bool:
    code, word = extend(edge.start, edge.end), edge.low
    for number in range(len(slots)):
        slot = slots[number if slots[0].low <= slots[-1].low else 1 - number]
        code = extend(extend(code_of(target, word, slot.low, edge.source, code), slot.start), slot.end)
        word = slot.high
    code = code_of(target, word, edge.high, edge.source, code)
    seen, codes[code % len(codes)] = codes[code % len(codes)], code
    return bool(seen != code)


@subkernel
def _score_slots(
    features: Record, edge: Record, slots: Array, sentence: Array, source: Array, neighbour: Record
) -> None:
    features.slots, features.slotted_words = len(slots), edge.end - edge.start
    for slot in slots:
        features.slotted_words -= slot.end - slot.start
        features.fit += (sentence[slot.start].tag == source[slot.source].tag) / 2
        features.fit += (sentence[slot.end - 1].tag == source[slot.source_end - 1].tag) / 2
    features.slotted_similarity = neighbour.similarity * features.slotted_words
