"""The distribution that a hypergraph defines over its derivations: each is as likely as e to the power of its score.

Inside and outside are those of Li and Eisner, "First- and Second-Order Expectation Semirings with Applications to
Minimum-Risk Training on Translation Forests". For `old lamp`:

    hyperedge  item  tails   score   chance  use
    0          0     .       0.0     0.73    0.73    lampu
    1          0     .       -1.0    0.27    0.27    pelita
    2          1     .       0.5     1       1       lama
    3          2     0, 1    0.2     1       1       the two, swapped
"""

import math
from typing import NamedTuple

import numpy as np

from sstc.engine.merge.hypergraph import IMPOSSIBLE, Hypergraph, Selection
from sstc.forest.arrays import NONE
from sstc.kernel import Array, kernel


class Distribution(NamedTuple):
    graph: Hypergraph
    chances: Array  # Of each hyperedge, given that the derivation has its item.

    @classmethod
    def of(cls, graph: Hypergraph, scores: Array) -> "Distribution":
        """`scores` are the hyperedges' own, without those of their tails."""
        totals, inside = scores.astype(np.float64), np.full(graph.item_starts[-1], IMPOSSIBLE)
        _look_inside(graph.edges, totals, inside)
        return cls(graph, np.exp(totals - inside[graph.edges["item"]]))

    def draw(self, random: np.random.Generator) -> Array:
        """A hyperedge for every item. Those that a goal's leads down to are one derivation."""
        choices = np.zeros(self.graph.item_starts[-1], np.int32)
        _choose(self.graph.edges, self.chances, random.random(len(choices)), choices)
        return choices

    def selection(self, choices: Array) -> Selection:
        """The derivation of each sentence that has been drawn."""
        goals = self.graph.goals
        return Selection(self.graph.edges.take(choices), goals, np.arange(len(goals), dtype=np.int32))

    def uses(self) -> Array:
        """For each hyperedge, the chance that a derivation has it."""
        uses, reached = self.chances.copy(), np.zeros(self.graph.item_starts[-1])
        reached[self.graph.goals] = 1
        _pass_down(self.graph.edges, uses, reached)
        return uses

    def gradient(self, choices: Array) -> Array:
        """Of the log-probability of what was drawn, by each hyperedge's score: whether it has it, less the chance."""
        chosen = np.zeros(len(self.chances))
        chosen[choices] = 1
        gradient: Array = self._replace(chances=chosen).uses() - self.uses()
        return gradient


@kernel
def _look_inside(edges: Array, totals: Array, inside: Array) -> None:
    """Add to each hyperedge's score the log-sums of its tails, and sum the hyperedges of each item."""
    for number in range(len(edges)):
        edge = edges[number]
        for tail in (edge.first, edge.second):
            totals[number] += inside[tail] if tail != NONE else 0
        low, high = min(totals[number], inside[edge.item]), max(totals[number], inside[edge.item])
        inside[edge.item] = high + math.log1p(math.exp(low - high))


@kernel
def _choose(edges: Array, chances: Array, lots: Array, choices: Array) -> None:
    for number in range(len(edges)):
        item = edges[number].item
        if lots[item] >= 0:
            choices[item], lots[item] = number, lots[item] - chances[number]


@kernel
def _pass_down(edges: Array, uses: Array, reached: Array) -> None:
    for number in range(len(edges) - 1, -1, -1):
        edge = edges[number]
        uses[number] *= reached[edge.item]
        for tail in (edge.first, edge.second):
            if tail != NONE:
                reached[tail] += uses[number]
