"""All the alignments that a band holds, as paths: the best one, and how sure each of its steps is."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sstc.kernel import Array, kernel
from sstc.tools.alignment.band import Band


class Step(NamedTuple):
    """Into a `cell`, whose row and column are its `end`, by the move of this number."""

    cell: int
    end: tuple[int, int]
    move: int
    posterior: float


class Lattice:
    """A move takes so many sentences of each side."""

    def __init__(self, band: Band, moves: Sequence[tuple[int, int]]) -> None:
        self._cells = rows, columns = band.cells()
        self._previous = np.stack([band.numbers(rows - m, columns - n).astype(np.int32) for m, n in moves], axis=1)

    def best_path(self, scores: Array) -> list[Step]:
        """Given the log-score of each move into each cell. The posteriors are by the forward–backward algorithm."""
        best, forward, backward = np.full((3, len(scores)), -np.inf)
        best[0] = forward[0] = backward[-1] = 0
        _sweep(self._previous, scores, best, forward, backward, moves := np.zeros(len(scores), np.int8))
        steps, cell = [], len(scores) - 1
        while cell:
            before = self._previous[cell, move := int(moves[cell])]
            posterior = np.exp(min(forward[before] + scores[cell, move] + backward[cell] - forward[-1], 0))
            steps.append(Step(cell, (int(self._cells[0][cell]), int(self._cells[1][cell])), move, float(posterior)))
            cell = int(before)
        return steps[::-1]


@kernel
def _sweep(previous: Array, scores: Array, best: Array, forward: Array, backward: Array, moves: Array) -> None:
    for cell in range(1, len(previous)):
        for move, before in enumerate(previous[cell]):
            if before >= 0:
                forward[cell] = np.logaddexp(forward[cell], forward[before] + scores[cell, move])
                if best[before] + scores[cell, move] > best[cell]:
                    best[cell], moves[cell] = best[before] + scores[cell, move], move
    for cell in range(len(previous) - 1, 0, -1):
        for move, before in enumerate(previous[cell]):
            if before >= 0:
                backward[before] = np.logaddexp(backward[before], backward[cell] + scores[cell, move])
