"""Sentence pairs as the aligner reads them: a matrix for each, with a cell for every source word and target word."""

from typing import NamedTuple

import numpy as np

from sstc.kernel import Array, kernel

LONGEST = 200  # Words. A pair with a longer side has no cells, since it would cost more than it teaches.


class Bitext(NamedTuple):
    """For `red car` / `kereta merah` and `red` / `merah`, where a source's stems are even and a target's odd:

    stems    [4, 6, 2, 9, 11, 3, 4, 2, 11, 3]     Each sentence is followed by a boundary.
    starts   [0, 3, 6, 8, 10]
    offsets  [0, 4, 5]                            Each pair's cells start here, and have a row for each source word.
    cells    [0, 1, 2, 3, 1]                      Cells with the same two stems have the same number.
    """

    stems: Array
    starts: Array
    offsets: Array
    cells: Array

    def pairs_at(self, positions: Array) -> Array:
        return np.asarray((self.starts.searchsorted(positions, "right") - 1) // 2)

    def rows_of(self, sources: Array) -> Array:
        """The cells of the source words at these positions."""
        pairs = self.pairs_at(sources)
        widths = np.where(self.offsets[pairs + 1] > self.offsets[pairs], self._widths(pairs), 0)
        firsts = self.offsets[pairs] + (sources - self.starts[2 * pairs]) * widths
        return np.asarray(np.arange(widths.sum()) + (firsts + widths - widths.cumsum()).repeat(widths))

    def words_of(self, cells: Array) -> tuple[Array, Array]:
        """The positions of each cell's source word and target word."""
        pairs = self.offsets.searchsorted(cells, "right") - 1
        rows, columns = np.divmod(cells - self.offsets[pairs], self._widths(pairs))
        return self.starts[2 * pairs] + rows, self.starts[2 * pairs + 1] + columns

    def _widths(self, pairs: Array) -> Array:
        return np.asarray(self.starts[2 * pairs + 2] - 1 - self.starts[2 * pairs + 1])


def bitext_of(stems: Array, starts: Array) -> Bitext:
    shapes = (np.diff(starts) - 1).reshape(-1, 2).astype(np.int64)
    offsets = np.append(0, (shapes.prod(axis=1) * (shapes.max(axis=1) <= LONGEST)).cumsum())
    bitext = Bitext(stems, starts, offsets, np.zeros(offsets[-1], np.uint32))
    sources = np.flatnonzero(stems % 2 == 0)
    sources = sources[stems[sources].argsort(kind="stable")]
    _number_cells(bitext, sources, bitext.pairs_at(sources), np.full(stems.max() + 1, -1))
    return bitext


@kernel
def _number_cells(bitext: Bitext, sources: Array, pairs: Array, numbers: Array) -> None:
    """The `sources` are sorted by stem, so `numbers`, by target stem, need hold only those of one source stem."""
    stems, starts = bitext.stems, bitext.starts
    count = first = 0
    for place in range(len(sources)):
        source, pair = sources[place], pairs[place]
        if stems[source] != stems[sources[place - 1]]:
            first = count
        target = stems[starts[2 * pair + 1] : starts[2 * pair + 2] - 1]
        row = bitext.offsets[pair] + (source - starts[2 * pair]) * len(target)
        for column in range(len(target) if row < bitext.offsets[pair + 1] else 0):
            if numbers[target[column]] < first:
                numbers[target[column]], count = count, count + 1
            bitext.cells[row + column] = numbers[target[column]]
