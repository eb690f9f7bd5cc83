"""An S-SSTC as a networkx graph. Every attribute is a string, so that GraphML and GEXF can hold it.

networkx is slow to import and translating does not need it, so it is imported on first use.
"""

from __future__ import annotations

from itertools import product
from typing import TYPE_CHECKING

from sstc.model.intervals import IntervalSet
from sstc.model.rules import Elements
from sstc.model.tree import SSTC

if TYPE_CHECKING:
    import networkx as nx


def graph_of_pair(
    source: SSTC, target: SSTC, snode_pairs: Elements, stree_pairs: Elements
) -> nx.MultiDiGraph[tuple[str, int]]:
    import networkx as nx

    graph: nx.MultiDiGraph[tuple[str, int]] = nx.MultiDiGraph(source=source.text, target=target.text)
    for side, sstc in (("source", source), ("target", target)):
        tree = sstc.to_networkx()
        graph.add_nodes_from(((side, number), {**data, "side": side}) for number, data in tree.nodes(data=True))
        for parent, child in tree.edges:
            graph.add_edge((side, parent), (side, child), kind="child")

    sources, targets = _NodeFinder(source), _NodeFinder(target)
    for element in snode_pairs:
        for left, right in product(sources.owners(element.source), targets.owners(element.target)):
            graph.add_edge(("source", left), ("target", right), kind="snode", element=str(element))
    for element in stree_pairs:
        left, right = sources.top(element.source), targets.top(element.target)
        graph.add_edge(("source", left), ("target", right), kind="stree", element=str(element))
    return graph


class _NodeFinder:
    """Finds the preorder numbers of the nodes that one side of a translation element names."""

    def __init__(self, sstc: SSTC) -> None:
        nodes = sstc.nodes()
        self._owner = {word: number for number, node in enumerate(nodes) for word in node.snode}
        self._lowest = {node.stree: number for number, node in enumerate(nodes)}
        self._strees = [node.stree for node in nodes]

    def owners(self, words: IntervalSet) -> list[int]:
        """The nodes whose SNODEs hold any of these words."""
        return sorted({self._owner[word] for word in words if word in self._owner})

    def top(self, words: IntervalSet) -> int:
        """The lowest node whose STREE holds all of these words."""
        if words in self._lowest:
            return self._lowest[words]
        return max(number for number, stree in enumerate(self._strees) if words <= stree)
