"""The log-odds that some sentences translate some others, rather than being any sentences of the two documents.

Length counts as in Gale and Church, "A Program for Aligning Sentences in Bilingual Corpora". Words count by IBM
Model 1, as in Moore, "Fast and Accurate Sentence Alignment of Bilingual Corpora", here in both directions.
"""

from collections.abc import Sequence

import numpy as np

from sstc.kernel import Array, kernel
from sstc.tools.alignment.band import Band
from sstc.tools.alignment.text import Text
from sstc.tools.alignment.word_pairs import WordPairs

SHAPES = ((1, 1), (2, 1), (1, 2), (2, 2), (3, 1), (1, 3))  # How many sentences of each side a bead pairs.

_LONGEST = 3
_LITERAL = 0.8  # The chance that a word whose translations are known gets one of them.
_OF_ANY_TWO = 0.7  # The spread of the logarithm of the ratio of any two sentences' lengths.


def by_length(source: Text, target: Text, band: Band, ratio: float, spread: float) -> Array:
    """For each cell, that of the bead of each shape that ends there. Student's t leaves room for a free translation."""
    ends, cells = [np.cumsum([0, *map(len, text.sentences)]) for text in (source, target)], band.cells()
    odds = np.empty((len(cells[0]), len(SHAPES)), np.float32)
    for column, shape in enumerate(SHAPES):
        ours, theirs = (
            end[at] - end[(at - size).clip(min=0)] + 5 for end, at, size in zip(ends, cells, shape, strict=True)
        )
        variance = spread**2 + 1.5 / (ours + theirs)
        odds[:, column] = np.log(_OF_ANY_TWO / np.sqrt(variance)) - 3 * np.log1p(
            np.log(theirs / ours / ratio) ** 2 / variance / 5
        )
    return odds


def by_words(source: Text, target: Text, band: Band, pairs: WordPairs, frequencies: Sequence[Array]) -> Array:
    """As `by_length`."""
    (rows, columns), turned = band.cells(), band.transposed()
    forward = _one_way(source, target, band, pairs, frequencies[1])
    backward = _one_way(target, source, turned, pairs.reversed(frequencies), frequencies[0])[
        turned.numbers(columns, rows)
    ]
    return np.stack([(forward[:, m - 1, n - 1] + backward[:, n - 1, m - 1]) / 2 for m, n in SHAPES], axis=1)


def _one_way(given: Text, other: Text, band: Band, pairs: WordPairs, frequencies: Array) -> Array:
    odds = np.zeros((band.starts[-1], _LONGEST, _LONGEST), np.float32)
    bounds = pairs.sources.searchsorted(np.arange(len(given.types) + 1))
    sides = (given.words, given.starts), (other.words, other.starts)
    _model_1(*sides, (*band, band.starts), (bounds, *pairs[1:]), frequencies, np.zeros(len(other.types)), odds)
    return odds


_Arrays = tuple[Array, ...]


@kernel
def _model_1(
    given: _Arrays, other: _Arrays, band: _Arrays, pairs: _Arrays, frequencies: Array, expected: Array, odds: Array
) -> None:
    """`odds[cell, m - 1, n - 1]` gets those of the last `n` sentences of the other side, given the last `m`.

    As far as a word's translations are unknown it yields any word by its frequency, which is no evidence.
    """
    (words, starts), (others, other_starts), (lows, highs, cells), (bounds, types, chances) = given, other, band, pairs
    for row in range(1, len(lows)):
        expected[:], known = 0, 0.0
        for taken in range(min(row, _LONGEST)):
            for word in words[starts[row - taken - 1] : starts[row - taken]]:
                for pair in range(bounds[word], bounds[word + 1]):
                    expected[types[pair]] += chances[pair]
                    known += chances[pair]
            weight = _LITERAL / (starts[row] - starts[row - taken - 1] + 1)
            for sentence in range(max(lows[row] - _LONGEST, 0), highs[row] - 1):
                total = 0.0
                for word in others[other_starts[sentence] : other_starts[sentence + 1]]:
                    total += np.log1p(weight * (expected[word] / frequencies[word] - known))
                for column in range(max(sentence + 1, lows[row]), min(sentence + _LONGEST + 1, highs[row])):
                    for count in range(column - sentence - 1, _LONGEST):
                        odds[cells[row] + column - lows[row], taken, count] += total
