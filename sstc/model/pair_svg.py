"""An S-SSTC as a picture, in the manner of the paper's figures.

The source tree stands over its string and the target tree hangs under its own, so the lines of the SNODE pairs run
between the two strings and cross no tree. The STREE pairs are listed below.
"""

from collections.abc import Iterator

from sstc.model.intervals import IntervalSet
from sstc.model.rules import Elements
from sstc.model.sentence import Sentence
from sstc.model.tree import SSTC
from sstc.model.tree_svg import DOWN, MARGIN, ROW_TYPE, UP, TreeLayout, document, line, text, width_of

_LINKS, _ROW = 96, 20
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#aa4499", "#997700", "#332288")


def pair_svg(source: SSTC, target: SSTC, snode_pairs: Elements, stree_pairs: Elements) -> str:
    upper, lower = TreeLayout(source.sentence, source.root, UP), TreeLayout(target.sentence, target.root, DOWN)
    rows = ["STREE pairs", *_stree_rows(source.sentence, target.sentence, stree_pairs)]
    width = 2 * MARGIN + max(upper.width, lower.width, ROW_TYPE * max(map(width_of, rows)))
    upper.place(width, MARGIN + upper.height)
    lower.place(width, upper.string_y + _LINKS)
    top = lower.string_y + lower.height + MARGIN + _ROW
    listed = (text(MARGIN, top + _ROW * number, row, "row") for number, row in enumerate(rows))
    shapes = [*_links(snode_pairs, upper, lower), *upper.draw(), *lower.draw(), *listed]
    return document(f"{source.text} ↔ {target.text}", width, top + _ROW * len(rows), shapes)


def _links(snode_pairs: Elements, source: TreeLayout, target: TreeLayout) -> Iterator[str]:
    """The words of a SNODE pair meet at one point between the strings."""

    def middle(tree: TreeLayout, words: IntervalSet) -> float:
        return sum(map(tree.word_x, words)) / len(words)

    linked = [element for element in snode_pairs if element.source and element.target]
    for number, element in enumerate(linked):
        x = (middle(source, element.source) + middle(target, element.target)) / 2
        yield f'<g stroke="{_COLOURS[number % len(_COLOURS)]}"><title>SNODE pair {element}</title>'
        for tree, words in ((source, element.source), (target, element.target)):
            for word in words:
                y = tree.string_y - 13 * tree.direction
                yield line(tree.word_x(word), y, x, source.string_y + _LINKS / 2, "link")
        yield "</g>"


def _stree_rows(source: Sentence, target: Sentence, stree_pairs: Elements) -> Iterator[str]:
    width = max(len(str(element)) for element in stree_pairs)
    for element in stree_pairs:
        left, right = source.substring(element.source), target.substring(element.target)
        yield f"{str(element).ljust(width + 2, chr(0xA0))}{_shortened(left)} ↔ {_shortened(right)}"


def _shortened(words: str) -> str:
    return words if len(words) <= 56 else f"{words[:26]} […] {words[-25:]}"
