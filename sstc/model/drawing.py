"""An S-SSTC as text for a terminal."""

from collections.abc import Iterator

from sstc.model.rules import Elements
from sstc.model.tree import SSTC


def draw_pair(source: SSTC, target: SSTC, snode_pairs: Elements, stree_pairs: Elements) -> str:
    """The two trees, then their translation elements with the words that each one joins."""
    snodes = ["SNODE pairs", *_element_lines(source, target, snode_pairs)]
    strees = ["STREE pairs", *_element_lines(source, target, stree_pairs)]
    return "\n\n".join([source.draw(), target.draw(), "\n".join(snodes), "\n".join(strees)])


def _element_lines(source: SSTC, target: SSTC, elements: Elements) -> Iterator[str]:
    width = max((len(str(element)) for element in elements), default=0)
    for element in elements:
        left, right = source.sentence.substring(element.source), target.sentence.substring(element.target)
        yield f"  {element!s:{width}}  {left or '∅'} ↔ {right or '∅'}"
