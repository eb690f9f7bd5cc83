"""The structured string-tree correspondence (SSTC) of Boitet and Zaharin (1988)."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from sstc.errors import IllFormedError
from sstc.model.intervals import shown
from sstc.model.node import Node
from sstc.model.sentence import Sentence
from sstc.model.tree_svg import tree_svg
from sstc.wording import brief

if TYPE_CHECKING:
    import networkx as nx


class WordTree(NamedTuple):
    """Each word's own head and labels, which a node of several words does not show. Any kind of label may be absent."""

    heads: tuple[int, ...]
    pos: tuple[str, ...]
    lemmas: tuple[str, ...] = ()
    relations: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, init=False, repr=False)
class SSTC:
    """A sentence and a tree whose root's STREE is the whole of it. A plain string is split at whitespace.

    `guesser` names the program that made the tree, if one did. A tree that is built or edited by hand has none.
    """

    sentence: Sentence
    root: Node
    guesser: str = field(init=False, compare=False, repr=False)
    word_tree: WordTree | None = field(init=False, compare=False, repr=False)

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
        object.__setattr__(self, "guesser", "")
        object.__setattr__(self, "word_tree", None)

    def noting(self, guesser: str, word_tree: WordTree | None) -> SSTC:
        """An equal SSTC with these notes on where its tree came from."""
        noted = SSTC(self.sentence, self.root)
        object.__setattr__(noted, "guesser", guesser)
        object.__setattr__(noted, "word_tree", word_tree)
        return noted

    def relabelled(self, labels_of: Callable[[Node], tuple[str, str]]) -> SSTC:
        """The same tree, with the class and the lemma that a function gives each node."""
        return SSTC(self.sentence, self.root.relabelled(labels_of)).noting(self.guesser, self.word_tree)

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
        return "\n".join([self.text, *self.root.lines()])

    def to_networkx(self) -> nx.DiGraph[int]:
        """The tree with its nodes numbered in preorder, and edges from parent to child. Attributes are strings."""
        import networkx as nx  # It is slow to import, and translating does not need it.

        graph: nx.DiGraph[int] = nx.DiGraph(text=self.text)
        for number, node in enumerate(self.to_dict()["nodes"]):
            parent = node.pop("parent")
            graph.add_node(number, **node)
            if parent is not None:
                graph.add_edge(parent, number, kind="child")
        return graph

    def to_dict(self) -> dict[str, Any]:
        """The text, its words, and the nodes in preorder, each with the index of its parent or None."""
        nodes = self.nodes()
        parents = {id(child): number for number, node in enumerate(nodes) for child in node.children}
        described = [
            {"label": n.label, "pos": str(n.pos), "lemma": str(n.lemma), "relation": n.relation}
            | {"snode": str(n.snode), "stree": str(n.stree), "parent": parents.get(id(n))}
            for n in nodes
        ]
        return {"text": self.text, "words": list(self.words), "nodes": described}

    def __str__(self) -> str:
        return self.draw()

    def __repr__(self) -> str:
        return f"<SSTC {brief(self.text)!r}>"

    def _repr_svg_(self) -> str:
        return tree_svg(self.sentence, self.root)


def sentence_of(side: Sentence | SSTC) -> Sentence:
    """The sentence of a side that may or may not have its tree yet."""
    return side.sentence if isinstance(side, SSTC) else side
