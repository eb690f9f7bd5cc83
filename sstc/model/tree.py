"""The structured string-tree correspondence (SSTC) of Boitet and Zaharin (1988)."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from sstc.errors import IllFormedError
from sstc.model import drawing, graphs
from sstc.model.intervals import IntervalSet, as_interval_set, shown
from sstc.model.sentence import Sentence

if TYPE_CHECKING:
    import networkx as nx


@dataclass(frozen=True, slots=True, init=False, repr=False, eq=False)
class Node:
    """A node and all that is under it: ``Node("pick_up", "1_2+5_6", "0_6", (john, box), "VERB")``.

    `snode` is the words of the node itself, which may be none, and `stree` is the words of its whole subtree.
    The SNODE and the children's STREEs lie inside the STREE and do not overlap. What they leave of it has no node.
    """

    label: str
    snode: IntervalSet
    stree: IntervalSet
    children: tuple[Node, ...]
    pos: str

    def __init__(
        self,
        label: str,
        snode: IntervalSet | str,
        stree: IntervalSet | str,
        children: Iterable[Node] = (),
        pos: str = "",
    ) -> None:
        object.__setattr__(self, "label", label)
        object.__setattr__(self, "snode", as_interval_set(snode))
        object.__setattr__(self, "stree", as_interval_set(stree))
        object.__setattr__(self, "children", tuple(children))
        object.__setattr__(self, "pos", pos)
        self._check()

    def _check(self) -> None:
        if not self.snode <= self.stree:
            raise IllFormedError(
                f'the SNODE {self.snode} of node "{self.label}" is not inside its STREE {shown(self.stree)}. '
                "A STREE must hold its node's own words."
            )
        taken = self.snode.mask
        for child in self.children:
            if not child.stree <= self.stree:
                raise IllFormedError(
                    f'the STREE {child.stree} of node "{child.label}" is not inside the STREE {shown(self.stree)} '
                    f'of its parent "{self.label}". A STREE must hold all the words under its node.'
                )
            if shared := taken & child.stree.mask:
                other = "its parent's SNODE" if shared & self.snode.mask else "a sibling's STREE"
                raise IllFormedError(
                    f'the STREE {child.stree} of node "{child.label}" overlaps {other} at '
                    f"{IntervalSet.of_mask(shared)}. Give each word one place in the tree."
                )
            taken |= child.stree.mask

    def walk(self) -> Iterator[tuple[int, Node]]:
        """This node and all under it in preorder, each with its depth; this node's is 0."""
        waiting = [(0, self)]
        while waiting:
            depth, node = waiting.pop()
            yield depth, node
            for child in reversed(node.children):
                waiting.append((depth + 1, child))

    # Comparing, hashing and pickling go through a flat list, so that no tree is too deep for them.

    def _rows(self) -> tuple[_Row, ...]:
        return tuple(_Row(node.label, node.snode, node.stree, len(node.children), node.pos) for _, node in self.walk())

    def __eq__(self, other: object) -> bool:
        return self._rows() == other._rows() if isinstance(other, Node) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._rows())

    def __reduce__(self) -> tuple[Callable[..., Node], tuple[object, ...]]:
        return _tree_of, (self._rows(),)

    def __repr__(self) -> str:
        return f"<Node {drawing.caption(self)}>"


class _Row(NamedTuple):
    label: str
    snode: IntervalSet
    stree: IntervalSet
    arity: int
    pos: str


def _tree_of(preorder: tuple[_Row, ...]) -> Node:
    built: list[Node] = []
    for row in reversed(preorder):
        children = [built.pop() for _ in range(row.arity)]
        built.append(Node(row.label, row.snode, row.stree, children, row.pos))
    return built.pop()


@dataclass(frozen=True, slots=True, init=False)
class SSTC:
    """A sentence and a tree whose root's STREE is the whole of it. A plain string is split at whitespace."""

    sentence: Sentence
    root: Node

    def __init__(self, sentence: Sentence | str, root: Node) -> None:
        if isinstance(sentence, str):
            sentence = Sentence.split(sentence)
        if root.stree.end > len(sentence):
            raise sentence.overrun(f'the STREE {root.stree} of node "{root.label}"')
        if len(root.stree) < len(sentence):
            raise IllFormedError(
                f'the STREE {shown(root.stree)} of the root "{root.label}" leaves out '
                f'"{sentence.substring(sentence.whole - root.stree)}". Make it the whole string, {sentence.whole}.'
            )
        object.__setattr__(self, "sentence", sentence)
        object.__setattr__(self, "root", root)

    @property
    def text(self) -> str:
        return self.sentence.text

    @property
    def words(self) -> tuple[str, ...]:
        return self.sentence.words

    def nodes(self) -> list[Node]:
        """Every node, in preorder."""
        return [node for _, node in self.root.walk()]

    def draw(self) -> str:
        """The text and its tree for a terminal, with SNODE/STREE on each node."""
        return drawing.draw_sstc(self)

    def to_networkx(self) -> nx.DiGraph[int]:
        """The tree with its nodes numbered in preorder, and edges from parent to child."""
        return graphs.graph_of_sstc(self)

    def to_dict(self) -> dict[str, Any]:
        """The text, its words, and the nodes in preorder, each with the index of its parent or None."""
        nodes = self.nodes()
        parents = {id(child): number for number, node in enumerate(nodes) for child in node.children}
        described = [
            {"label": n.label, "pos": n.pos, "snode": str(n.snode), "stree": str(n.stree), "parent": parents.get(id(n))}
            for n in nodes
        ]
        return {"text": self.text, "words": list(self.words), "nodes": described}

    def __str__(self) -> str:
        return self.draw()


def sentence_of(side: Sentence | SSTC) -> Sentence:
    """The sentence of a side that may or may not have its tree yet."""
    return side.sentence if isinstance(side, SSTC) else side
