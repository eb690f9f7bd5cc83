"""The synchronous SSTC (S-SSTC): two SSTCs and the translation elements between them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from sstc.model.drawing import draw_pair
from sstc.model.elements import TranslationElement
from sstc.model.graphs import graph_of_pair
from sstc.model.pair_svg import pair_svg
from sstc.model.rules import check_elements
from sstc.model.tree import SSTC
from sstc.wording import brief

if TYPE_CHECKING:
    import networkx as nx


@dataclass(frozen=True, slots=True, repr=False)
class SynchronousSSTC:
    """A sentence and its translation, each with its tree, linked word by word and phrase by phrase.

    The whole strings are a STREE pair, no word is in two SNODE pairs, and no STREE pair splits a SNODE pair that has
    words on both sides. Links may cross, and heads need not link to heads.
    """

    source: SSTC
    target: SSTC
    snode_pairs: tuple[TranslationElement, ...]
    stree_pairs: tuple[TranslationElement, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "snode_pairs", tuple(self.snode_pairs))
        object.__setattr__(self, "stree_pairs", tuple(self.stree_pairs))
        check_elements(self.source, self.target, self.snode_pairs, self.stree_pairs)

    def draw(self) -> str:
        """Both trees and the translation elements, for a terminal."""
        return draw_pair(self.source, self.target, self.snode_pairs, self.stree_pairs)

    def to_svg(self) -> str:
        """A whole SVG document, which needs no script, font or other file."""
        return pair_svg(self.source, self.target, self.snode_pairs, self.stree_pairs)

    def to_networkx(self) -> nx.MultiDiGraph[tuple[str, int]]:
        """Both trees in one graph, with nodes such as ``("source", 0)``, numbered in preorder.

        An edge's `kind` is "child" within a tree, and "snode" or "stree" from a source node to a target node.
        """
        return graph_of_pair(self.source, self.target, self.snode_pairs, self.stree_pairs)

    def to_dict(self) -> dict[str, Any]:
        """Both trees and the translation elements, as values that JSON can hold."""
        return {
            "source": self.source.to_dict(),
            "target": self.target.to_dict(),
            "snode_pairs": [[str(pair.source), str(pair.target)] for pair in self.snode_pairs],
            "stree_pairs": [[str(pair.source), str(pair.target)] for pair in self.stree_pairs],
        }

    def __str__(self) -> str:
        return self.draw()

    def __repr__(self) -> str:
        return f"<SynchronousSSTC {brief(self.source.text)!r} ↔ {brief(self.target.text)!r}>"

    def _repr_svg_(self) -> str:
        return self.to_svg()
