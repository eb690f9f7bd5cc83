"""SSTCs as text for a terminal. Each node bears SNODE/STREE, as in the paper's diagrams.

    John picks the box up
    pick_up VERB 1_2+4_5/0_5
    ├─ John PROPN 0_1/0_1
    └─ box NOUN 3_4/2_4
       └─ the DET 2_3/2_3
"""  # fmt: skip

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from sstc.model.intervals import shown

if TYPE_CHECKING:
    from sstc.model.elements import TranslationElement
    from sstc.model.synchronous import SynchronousSSTC
    from sstc.model.tree import SSTC, Node


def caption(node: Node) -> str:
    return " ".join(filter(None, [node.label, node.pos, f"{shown(node.snode)}/{shown(node.stree)}"]))


def draw_sstc(sstc: SSTC) -> str:
    return "\n".join([sstc.text, *_tree_lines(sstc.root)])


def draw_pair(pair: SynchronousSSTC) -> str:
    """The two trees, then their translation elements with the words that each one joins."""
    snodes = ["SNODE pairs", *_element_lines(pair, pair.snode_pairs)]
    strees = ["STREE pairs", *_element_lines(pair, pair.stree_pairs)]
    return "\n\n".join([draw_sstc(pair.source), draw_sstc(pair.target), "\n".join(snodes), "\n".join(strees)])


def _tree_lines(root: Node) -> Iterator[str]:
    waiting = [(root, "", "")]  # A node, what is drawn before it, and what is drawn before its children.
    while waiting:
        node, branch, trunk = waiting.pop()
        yield branch + caption(node)
        for from_last, child in enumerate(reversed(node.children)):
            fork, onward = ("├─ ", "│  ") if from_last else ("└─ ", "   ")
            waiting.append((child, trunk + fork, trunk + onward))


def _element_lines(pair: SynchronousSSTC, elements: Sequence[TranslationElement]) -> Iterator[str]:
    width = max((len(str(element)) for element in elements), default=0)
    for element in elements:
        source = pair.source.sentence.substring(element.source) or "∅"
        target = pair.target.sentence.substring(element.target) or "∅"
        yield f"  {element!s:{width}}  {source} ↔ {target}"
