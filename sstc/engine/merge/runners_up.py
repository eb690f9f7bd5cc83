"""Derivations other than the best one."""

from collections.abc import Iterator

import numpy as np

from sstc.engine.chart import IMPOSSIBLE, NONE
from sstc.engine.merge.cube_pruning import Hypergraph
from sstc.kernel import Array, kernel


def runners_up(graph: Hypergraph, goal: int) -> Iterator[None]:
    """Make the items' steps spell out the best derivation through each step in turn, from the highest score down.

    The first is the best of all. The steps are put back as they were after each.
    """
    items, steps = graph.items[: graph.used[0]["items"]], graph.steps[: graph.used[0]["steps"]]
    outside, above = np.full(len(items), IMPOSSIBLE), np.full(len(items), NONE)
    _look_outside(items, steps, goal, outside, above)
    best, leads_to = items["step"], steps["item"].tolist()
    totals = outside[leads_to] + steps["score"]
    losers = np.flatnonzero((totals > IMPOSSIBLE / 2) & (best[leads_to] != np.arange(len(steps))))
    original, parents = best.copy(), above.tolist()
    yield
    for step in losers[np.argsort(-totals[losers], kind="stable")].tolist():
        while step != NONE:
            best[leads_to[step]] = step
            step = parents[leads_to[step]]
        yield
        best[:] = original


@kernel
def _look_outside(items: Array, steps: Array, goal: int, outside: Array, above: Array) -> None:
    """For each item, the best score of the rest of a derivation that has it, and the step over it there."""
    outside[goal] = 0
    for number in range(len(steps) - 1, -1, -1):
        step = steps[number]
        for under in (step.first, step.second):
            if under != NONE and outside[step.item] + step.score - items[under].score > outside[under]:
                outside[under], above[under] = outside[step.item] + step.score - items[under].score, number
