"""SSTCs as networkx graphs. Every attribute is a string, so that GraphML and GEXF can hold it.

networkx is slow to import and translating does not need it, so it is imported on first use.
"""

from __future__ import annotations

from itertools import product
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import networkx as nx

    from sstc.model.intervals import IntervalSet
    from sstc.model.synchronous import SynchronousSSTC
    from sstc.model.tree import SSTC


def graph_of_sstc(sstc: SSTC) -> nx.DiGraph[int]:
    import networkx as nx

    graph: nx.DiGraph[int] = nx.DiGraph(text=sstc.text)
    ancestors: list[int] = []
    for number, (depth, node) in enumerate(sstc.root.walk()):
        graph.add_node(number, label=node.label, pos=node.pos, snode=str(node.snode), stree=str(node.stree))
        if depth:
            graph.add_edge(ancestors[depth - 1], number, kind="child")
        ancestors[depth:] = [number]
    return graph


def graph_of_pair(pair: SynchronousSSTC) -> nx.MultiDiGraph[tuple[str, int]]:
    import networkx as nx

    graph: nx.MultiDiGraph[tuple[str, int]] = nx.MultiDiGraph(source=pair.source.text, target=pair.target.text)
    for side, sstc in (("source", pair.source), ("target", pair.target)):
        tree = graph_of_sstc(sstc)
        graph.add_nodes_from(((side, number), {**data, "side": side}) for number, data in tree.nodes(data=True))
        for parent, child in tree.edges:
            graph.add_edge((side, parent), (side, child), kind="child")

    sources, targets = _NodeFinder(pair.source), _NodeFinder(pair.target)
    for element in pair.snode_pairs:
        for source, target in product(sources.owners(element.source), targets.owners(element.target)):
            graph.add_edge(("source", source), ("target", target), kind="snode", element=str(element))
    for element in pair.stree_pairs:
        source, target = sources.top(element.source), targets.top(element.target)
        graph.add_edge(("source", source), ("target", target), kind="stree", element=str(element))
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
