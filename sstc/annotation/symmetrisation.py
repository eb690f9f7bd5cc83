"""One set of links from the votes of both directions.

This is the grow-diag-final-and of Koehn and others, "Edinburgh System Description for the 2005 IWSLT Speech Translation
Evaluation", with two thresholds on the votes in place of the intersection and the union of two alignments.
"""

import numpy as np

from sstc.annotation.bitext import LONGEST, Bitext
from sstc.annotation.sampler import CERTAIN
from sstc.kernel import Array, kernel, subkernel

SURE, POSSIBLE = round(1.1 * CERTAIN), round(0.6 * CERTAIN)


def symmetrised(bitext: Bitext, votes: Array, pairs: int) -> tuple[Array, Array]:
    """The positions of the linked source and target words of the first so many pairs."""
    is_linked = votes[: bitext.offsets[pairs]] >= SURE
    _grow_all(bitext.starts, bitext.offsets[: pairs + 1], votes, is_linked, np.zeros((2, LONGEST), np.bool_))
    return bitext.words_of(np.flatnonzero(is_linked))


@kernel
def _grow_all(starts: Array, offsets: Array, votes: Array, is_linked: Array, taken: Array) -> None:
    for pair in range(len(offsets) - 1):
        own, width = slice(offsets[pair], offsets[pair + 1]), starts[2 * pair + 2] - 1 - starts[2 * pair + 1]
        taken[:] = False
        matrix = is_linked[own]
        for cell in range(len(matrix)):
            if matrix[cell]:
                taken[0, cell // width] = taken[1, cell % width] = True
        while _grow(votes[own], matrix, width, taken, False):
            pass
        _grow(votes[own], matrix, width, taken, True)


@subkernel
def _grow(votes: Array, matrix: Array, width: int, taken: Array, final: bool) -> bool:
    """Add each possible link that has a free word and touches a link; or if `final`, each that has two free words."""
    has_grown = False
    for cell in range(len(matrix)):
        if votes[cell] >= POSSIBLE:
            row, column = cell // width, cell % width
            free = 2 - taken[0, row] - taken[1, column]
            if free == 2 if final else free and _touches(matrix, width, row, column):
                matrix[cell] = taken[0, row] = taken[1, column] = has_grown = True
    return has_grown


@subkernel
def _touches(matrix: Array, width: int, row: int, column: int) -> bool:
    touches = False
    for near_row in range(max(row - 1, 0), min(row + 2, len(matrix) // width)):
        for near_column in range(max(column - 1, 0), min(column + 2, width)):
            touches |= matrix[near_row * width + near_column]
    return touches
