"""The fragments that fit each stretch of the input, cut from its occurrences, become edges of the chart."""

import math

from sstc.engine.analysis.analysis import NO_TERM, Analysis, in_examples
from sstc.engine.analysis.constraints import stands_alone
from sstc.engine.chart import ATOM, COPY, MAX_FRAGMENTS, NONE, Chart, cell_of, clear, draft, keep
from sstc.engine.transfer.scoring import score_copy, score_fragment
from sstc.engine.transfer.tallies import FIRST, take_best, tally_targets
from sstc.forest.arrays import MAX_SPAN, Forest
from sstc.kernel import Array, Record, kernel, subkernel
from sstc.text.tags import Tag

TARGETS = 8  # Of a stretch.

_SPARED = 2_000  # The chart keeps room for so many copies and fragments with slots.


@kernel
def transfer(forest: Forest, sentence: Array, analysis: Analysis, chart: Chart, tallies: Array, weights: Array) -> None:
    """Start the chart with the fragments that have no slot."""
    clear(chart.used[0], chart.cells, len(sentence))
    for start in range(len(sentence)):
        for end in range(start + 1, min(start + MAX_SPAN, len(sentence)) + 1):
            count = tally_targets(forest, sentence, analysis, tallies, start, end)
            if chart.used[0].edges >= MAX_FRAGMENTS - _SPARED:
                return
            for _ in range(min(count - FIRST, TARGETS)):
                tally = take_best(tallies, count)
                edge = draft(chart, start, end, tally.example)
                edge.source, edge.low, edge.high = tally.source, tally.low, tally.high
                if edge.low == edge.high and stands_alone(sentence, start, end):
                    continue
                if score_fragment(forest, sentence, analysis, chart):
                    features = chart.features[chart.used[0].edges]
                    _score_tally(features, tally, tallies[0], end - start, analysis.places[start].heed)
                    keep(chart, cell_of(chart.used[0], start, end, ATOM), weights)


@kernel
def transfer_verbatim(forest: Forest, sentence: Array, analysis: Analysis, chart: Chart, weights: Array) -> None:
    """Add the glossary's terms, and a copy of each other word, which leaves no input without a translation."""
    for start in range(len(sentence)):
        place = analysis.places[start]
        cell = cell_of(chart.used[0], start, start + 1, ATOM)
        if place.term == NO_TERM:
            stray_possessive = start and sentence[start].tag == Tag.GENITIVE and chart.cells[cell].edge == NONE
            draft(chart, start, start + 1, COPY).high = not stray_possessive
        elif place.term_end > start:
            term = forest.examples[place.term]
            draft(chart, start, place.term_end, place.term).high = term.end - term.target
            cell = cell_of(chart.used[0], start, place.term_end, ATOM)
        else:
            continue
        translatable = in_examples(analysis.matches, start) or chart.cells[cell].edge != NONE
        score_copy(forest, sentence, analysis, chart, translatable)
        keep(chart, cell, weights)


@subkernel
def _score_tally(features: Record, tally: Record, total: Record, length: int, heed: float) -> None:
    features.preceded = math.log(tally.preceded / total.preceded)
    features.followed = math.log(tally.followed / total.followed)
    features.rarity = 1 / max(tally.seen, 1)
    features.similarity = tally.similarity * length
    if total.corrected:
        features.corrected = (tally.corrected / total.corrected - 1) * length * heed
