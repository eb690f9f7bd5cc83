"""The distribution that a hypergraph defines over its derivations: each is as likely as e to the power of its score.

Inside and outside are those of Li and Eisner, "First- and Second-Order Expectation Semirings with Applications to
Minimum-Risk Training on Translation Forests". For `old lamp`:

    step  item  under   score   chance  use
    0     0     .       0.0     0.73    0.73    lampu
    1     0     .       -1.0    0.27    0.27    pelita
    2     1     .       0.5     1       1       lama
    3     2     0, 1    0.2     1       1       the two, swapped
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from sstc.engine.chart import IMPOSSIBLE, NONE
from sstc.kernel import Array, kernel


class Search(NamedTuple):
    """The steps that a search took for one sentence, with what their scores are made of."""

    steps: Array
    goal: int  # The last item.
    features: Array  # A row for each step.
    elements: Array  # Of the steps' edges.
    leanings: Array  # By edge.
    spell: Callable[[Array], str]  # The text, given a step for each item. It holds until the thread's next search.

    def scores(self, weights: Array) -> Array:
        """Each step's own."""
        return np.asarray(self.features @ weights + self.leanings[self.steps["edge"]])


class Distribution(NamedTuple):
    steps: Array
    goal: int
    chances: Array  # Of each step, given that the derivation has its item.

    @classmethod
    def of(cls, steps: Array, goal: int, scores: Array) -> "Distribution":
        """`scores` are the steps' own, without those of the items under them."""
        totals, inside = scores.astype(np.float64), np.full(goal + 1, IMPOSSIBLE)
        _look_inside(steps, totals, inside)
        return cls(steps, goal, np.exp(totals - inside[steps["item"]]))

    def draw(self, random: np.random.Generator) -> Array:
        """A step for every item. Those that the goal's step leads down to are one derivation."""
        choices = np.zeros(self.goal + 1, np.int32)
        _choose(self.steps, self.chances, random.random(self.goal + 1), choices)
        return choices

    def uses(self) -> Array:
        """For each step, the chance that a derivation has it."""
        uses = self.chances.copy()
        _pass_down(self.steps, uses, (np.arange(self.goal + 1) == self.goal).astype(np.float64))
        return uses

    def gradient(self, choices: Array) -> Array:
        """Of the log-probability of a drawn derivation, by each step's score: whether it has it, less the chance."""
        chosen = np.zeros(len(self.steps))
        chosen[choices] = 1
        gradient: Array = self._replace(chances=chosen).uses() - self.uses()
        return gradient


@kernel
def _look_inside(steps: Array, totals: Array, inside: Array) -> None:
    """Add to each step's score the log-sums of the items under it, and sum the steps of each item."""
    for number in range(len(steps)):
        step = steps[number]
        for under in (step.first, step.second):
            totals[number] += inside[under] if under != NONE else 0
        low, high = min(totals[number], inside[step.item]), max(totals[number], inside[step.item])
        inside[step.item] = high + math.log1p(math.exp(low - high))


@kernel
def _choose(steps: Array, chances: Array, lots: Array, choices: Array) -> None:
    for number in range(len(steps)):
        item = steps[number].item
        if lots[item] >= 0:
            choices[item], lots[item] = number, lots[item] - chances[number]


@kernel
def _pass_down(steps: Array, uses: Array, reached: Array) -> None:
    for number in range(len(steps) - 1, -1, -1):
        step = steps[number]
        uses[number] *= reached[step.item]
        for under in (step.first, step.second):
            if under != NONE:
                reached[under] += uses[number]
