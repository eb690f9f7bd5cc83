"""The part of the table of two documents' sentences in which their alignment is sought."""

from bisect import bisect_left
from collections import Counter, defaultdict
from itertools import product
from typing import NamedTuple

import numpy as np

from sstc.kernel import Array
from sstc.tools.alignment.text import Text
from sstc.tools.alignment.word_pairs import WordPairs

_RARE = 6  # Sentences.
_LIKELY = 0.3  # The least chance of a pair of words that votes for an anchor.
_LEAST_VOTES = 1.0
_TRUSTED = 5  # The band spans so many anchors at a time, since any one may be wrong.
_MARGIN = 12  # Sentences.
_CELLS = 1_500_000  # About the most that a band has.


class Band(NamedTuple):
    """The cell `(i, j)` lies after `i` sentences of the source and `j` of the target.

    Row `i` has those with `j` from `lows[i]` up to `highs[i]`. Neither bound ever falls. Cells are numbered row by row.
    """

    lows: Array
    highs: Array

    @property
    def starts(self) -> Array:
        """The number of each row's first cell, and last how many there are."""
        return np.append(0, np.cumsum(self.highs - self.lows))

    def cells(self) -> tuple[Array, Array]:
        rows = np.arange(len(self.lows)).repeat(self.highs - self.lows)
        return rows, np.arange(len(rows)) - (self.starts[:-1] - self.lows)[rows]

    def numbers(self, rows: Array, columns: Array) -> Array:
        """-1 for a cell outside it."""
        is_inside = (rows >= 0) & (self.lows[rows.clip(min=0)] <= columns) & (columns < self.highs[rows.clip(min=0)])
        return np.where(is_inside, (self.starts[:-1] - self.lows)[rows.clip(min=0)] + columns, -1)

    def transposed(self) -> "Band":
        columns = np.arange(self.highs[-1])
        return Band(self.highs.searchsorted(columns, "right"), self.lows.searchsorted(columns, "right"))


def band_around_anchors(source: Text, target: Text, pairs: WordPairs) -> Band:
    """Between anchors that lie far apart, it is a strip along the line that joins them."""
    anchors = [(0, 0), *_longest_chain(_anchors(source, target, pairs)), (len(source), len(target))]
    (own, other), rows = np.array(anchors).T, np.arange(len(source) + 1)
    before = (own.searchsorted(rows - _MARGIN) - _TRUSTED).clip(min=0)
    after = (own.searchsorted(rows + _MARGIN) + _TRUSTED).clip(max=len(anchors) - 1)
    line, reach = np.interp([rows - 1, rows + 1], own, other, left=0).astype(int), _CELLS // 2 // len(rows)
    lows = np.maximum(other[before] - _MARGIN, line[0] - reach).clip(min=0)
    highs = np.minimum(other[after] + _MARGIN, line[1] + reach).clip(max=len(target)) + 1
    return Band(lows, highs)


def _anchors(source: Text, target: Text, pairs: WordPairs) -> list[tuple[int, int]]:
    """Sentences that share rare words, each with the one with which it shares most."""
    ours, theirs, votes = _postings(source), _postings(target), Counter[tuple[int, int]]()
    for word, other in zip(*(types[pairs.chances >= _LIKELY].tolist() for types in pairs[:2]), strict=True):
        if (rarity := max(len(ours[word]), len(theirs[other]))) <= _RARE:
            votes.update(dict.fromkeys(product(ours[word], theirs[other]), 1 / rarity))
    best = {own: (other, count) for (own, other), count in reversed(votes.most_common())}
    return sorted((own, other) for own, (other, count) in best.items() if own and count > _LEAST_VOTES)


def _postings(text: Text) -> dict[int, set[int]]:
    sentences = defaultdict(set)
    for word, sentence in zip(
        text.words.tolist(), np.arange(len(text)).repeat(np.diff(text.starts)).tolist(), strict=True
    ):
        sentences[word].add(sentence)
    return sentences


def _longest_chain(anchors: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The most of them that are in order on both sides, by patience sorting."""
    ends, lengths = list[int](), []
    for _, column in anchors:
        lengths.append(length := bisect_left(ends, column))
        ends[length : length + 1] = [column]
    chain: list[tuple[int, int]] = []
    for anchor, length in zip(reversed(anchors), reversed(lengths), strict=True):
        if length == len(ends) - len(chain) - 1:
            chain.append(anchor)
    return chain[::-1]
