"""A node of an SSTC's tree. It is drawn with SNODE/STREE, as in the paper's diagrams.

    picks_up (pick_up) VERB 1_2+4_5/0_5
    ├─ John PROPN 0_1/0_1
    └─ box NOUN 3_4/2_4
       └─ the DET 2_3/2_3
"""  # fmt: skip

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from sstc.errors import IllFormedError
from sstc.model.intervals import IntervalSet, as_interval_set, shown


class Derived(str):
    """A class or a lemma that was worked out where the tree has none. It is not stored, and equality ignores it."""

    __slots__ = ()


def stated(value: str) -> str:
    """A class or a lemma, unless it is derived."""
    return "" if isinstance(value, Derived) else value


@dataclass(frozen=True, slots=True, init=False, repr=False, eq=False)
class Node:
    """A node and all that is under it: ``Node("pick_up", "1_2+5_6", "0_6", (john, box), "VERB")``.

    `snode` is the words of the node itself, which may be none, and `stree` is the words of its whole subtree.
    The SNODE and the children's STREEs lie inside the STREE and do not overlap. What they leave of it has no node.
    `relation` is what the node is to its parent, such as `nsubj`, where a treebank has named that.
    """

    label: str
    snode: IntervalSet
    stree: IntervalSet
    children: tuple[Node, ...]
    pos: str
    lemma: str
    relation: str

    def __init__(
        self,
        label: str,
        snode: IntervalSet | str,
        stree: IntervalSet | str,
        children: Iterable[Node] = (),
        pos: str = "",
        lemma: str = "",
        relation: str = "",
    ) -> None:
        object.__setattr__(self, "label", label)
        object.__setattr__(self, "snode", as_interval_set(snode))
        object.__setattr__(self, "stree", as_interval_set(stree))
        object.__setattr__(self, "children", tuple(children))
        object.__setattr__(self, "pos", pos)
        object.__setattr__(self, "lemma", lemma)
        object.__setattr__(self, "relation", relation)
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

    def relabelled(self, labels_of: Callable[[Node], tuple[str, str]]) -> Node:
        """The same tree, with the class and the lemma that a function gives each node."""
        return _tree_of(self._rows(labels_of))

    def caption(self) -> str:
        """The lemma is shown where it says more than the label."""
        lemma = f"({self.lemma})" if self.lemma and self.lemma.lower() != self.label.lower() else ""
        intervals = f"{shown(self.snode)}/{shown(self.stree)}"
        return " ".join(filter(None, [self.label, lemma, self.pos, self.relation, intervals]))

    def lines(self) -> Iterator[str]:
        """The tree, drawn for a terminal."""
        waiting = [(self, "", "")]  # A node, what is drawn before it, and what is drawn before its children.
        while waiting:
            node, branch, trunk = waiting.pop()
            yield branch + node.caption()
            for from_last, child in enumerate(reversed(node.children)):
                fork, onward = ("├─ ", "│  ") if from_last else ("└─ ", "   ")
                waiting.append((child, trunk + fork, trunk + onward))

    # Comparing, hashing and pickling go through a flat list, so that no tree is too deep for them.

    def _rows(self, labels_of: Callable[[Node], tuple[str, str]]) -> tuple[_Row, ...]:
        nodes = (node for _, node in self.walk())
        return tuple([_Row(n.label, n.snode, n.stree, len(n.children), *labels_of(n), n.relation) for n in nodes])

    def __eq__(self, other: object) -> bool:
        return self._rows(stated_labels) == other._rows(stated_labels) if isinstance(other, Node) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._rows(stated_labels))

    def __reduce__(self) -> tuple[Callable[..., Node], tuple[object, ...]]:
        return _tree_of, (self._rows(lambda node: (node.pos, node.lemma)),)

    def __repr__(self) -> str:
        return f"<Node {self.caption()}>"


def stated_labels(node: Node) -> tuple[str, str]:
    return stated(node.pos), stated(node.lemma)


class _Row(NamedTuple):
    label: str
    snode: IntervalSet
    stree: IntervalSet
    arity: int
    pos: str
    lemma: str
    relation: str


def _tree_of(preorder: tuple[_Row, ...]) -> Node:
    built: list[Node] = []
    for row in reversed(preorder):
        children = [built.pop() for _ in range(row.arity)]
        built.append(Node(row.label, row.snode, row.stree, children, row.pos, row.lemma, row.relation))
    return built.pop()
