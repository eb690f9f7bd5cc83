"""What merge gives: every derivation that the search has tried, with the parts that they share held once.

An item is the translations of one stretch that start and end alike, and a hyperedge is one way to it. For `old lamp`:

    hyperedge  item  rule              tails
    0          0     lampu
    1          1     pelita
    2          2     lama
    3          3     [1_2] [0_1]       0, 2
    4          4     [1_2] [0_1]       1, 2
"""

from typing import NamedTuple

import numpy as np

from sstc.engine.analysis.sentence import Analysis
from sstc.engine.features import LANGUAGE_MODEL, NEIGHBOUR_BIGRAMS
from sstc.engine.transfer.grammar import Grammar
from sstc.forest.arrays import NONE
from sstc.kernel import Array, kernel, record

IMPOSSIBLE = -1e30

# A rule, with the items `first` and `second` in its slots. Its `score` leaves theirs out. It is that of the rule, and
# of the two features that grow where the words meet.
HYPEREDGE = record(
    item="i4", rule="i4", first="i4", second="i4", score="f4", language_model="f4", neighbour_bigrams="f4"
)


class Hypergraph(NamedTuple):
    """A batch. Each item comes after those under it, and each sentence's last item is its goal."""

    analysis: Analysis
    grammar: Grammar
    edges: Array  # Each comes after all that lead to its tails.
    edge_starts: Array  # By sentence.
    item_starts: Array

    @property
    def goals(self) -> Array:
        return self.item_starts[1:] - 1

    def features(self) -> Array:
        """A row for each hyperedge."""
        features: Array = self.grammar.vectors[self.edges["rule"]]
        features[:, LANGUAGE_MODEL] += self.edges["language_model"]
        features[:, NEIGHBOUR_BIGRAMS] += self.edges["neighbour_bigrams"]
        return features


class Selection(NamedTuple):
    """Some derivations, as `HYPEREDGE`s whose tails are the places of earlier ones here."""

    edges: Array
    roots: Array  # Where each derivation starts,
    sentences: Array  # and which sentence it translates.


def best(graph: Hypergraph) -> Selection:
    """The derivation of each sentence that has the highest score."""
    items = graph.item_starts[-1]
    chosen = np.empty(items, HYPEREDGE)
    _choose_best(graph.edges, np.full(items, IMPOSSIBLE), chosen)
    return Selection(chosen, graph.goals, np.arange(len(graph.goals), dtype=np.int32))


@kernel
def _choose_best(edges: Array, inside: Array, chosen: Array) -> None:
    """Viterbi's algorithm."""
    for edge in edges:
        score = edge.score + (inside[edge.first] if edge.first != NONE else 0)
        score += inside[edge.second] if edge.second != NONE else 0
        if score > inside[edge.item]:
            inside[edge.item], chosen[edge.item] = score, edge
