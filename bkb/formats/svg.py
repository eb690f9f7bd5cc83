"""An S-SSTC as a picture, in the manner of the paper's figures.

The source tree stands over its string and the target tree hangs under its own, so the lines of the SNODE pairs run
between the two strings and cross no tree. The STREE pairs are listed below.
"""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from itertools import accumulate

from sstc.model import SSTC, IntervalSet, Node, SynchronousSSTC
from sstc.model.intervals import shown

_MARGIN, _GAP, _LEVEL, _LINKS, _ROW = 24, 18, 62, 96, 20
_CHARACTER = 8.5  # The width of one in the largest type. A monospaced font makes it known without measuring.
_SMALL_TYPE, _ROW_TYPE = 11 / 14, 12 / 14  # Of the largest, as in the style.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#aa4499", "#997700", "#332288")
_STYLE = (
    "text{font:14px 'DejaVu Sans Mono',Menlo,Consolas,monospace;text-anchor:middle;fill:#1a1a1a}"
    ".small{font-size:11px;fill:#555}.row{font-size:12px;text-anchor:start}"
    ".arc{stroke:#1a1a1a}.own{stroke:#aaa;stroke-dasharray:2 3}.link{stroke-width:1.6}"
    ".node{fill:#f4f6f8;stroke:#8895a2}"
)


def svg(pair: SynchronousSSTC) -> str:
    """A whole SVG document, which needs no script, font or other file."""
    source, target = _Tree(pair.source, -1), _Tree(pair.target, 1)
    rows = ["STREE pairs", *_stree_rows(pair)]
    width = 2 * _MARGIN + max(source.width, target.width, _ROW_TYPE * max(map(_width, rows)))
    source.place(width, _MARGIN + source.height)
    target.place(width, source.string_y + _LINKS)
    top = target.string_y + target.height + _MARGIN + _ROW
    height = top + _ROW * len(rows)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height:.0f}" '
        f'viewBox="0 0 {width:.0f} {height:.0f}" role="img">',
        f"<title>{_escaped(pair.source.text)} ↔ {_escaped(pair.target.text)}</title>",
        f'<style>{_STYLE}</style><rect width="100%" height="100%" fill="white"/>',
        *_links(pair, source, target),
        *source.draw(),
        *target.draw(),
        *(_text(_MARGIN, top + _ROW * number, row, "row") for number, row in enumerate(rows)),
        "</svg>\n",
    ]
    return "\n".join(parts)


@dataclass(slots=True)
class _Box:
    node: Node
    parent: _Box | None
    depth: int
    column: int = 0


class _Tree:
    """One side. Each word has a column, shared with the node that starts there; a node with no word has its own."""

    def __init__(self, sstc: SSTC, direction: int) -> None:
        self.words, self.direction = sstc.words, direction
        self.boxes: list[_Box] = []
        ancestors: list[_Box] = []
        for depth, node in sstc.root.walk():
            ancestors[depth:] = [_Box(node, ancestors[depth - 1] if depth else None, depth)]
            self.boxes.append(ancestors[-1])
        keys = [self._column_key(box.node, number) for number, box in enumerate(self.boxes)]
        columns = {key: n for n, key in enumerate(sorted({*keys, *((word, 0) for word in range(len(self.words)))}))}
        self.word_columns = [columns[word, 0] for word in range(len(self.words))]
        self.widths = [0.0] * len(columns)
        for column, word in zip(self.word_columns, self.words, strict=True):
            self.widths[column] = max(_width(word), _SMALL_TYPE * _width(f"{column}_{column + 1}")) + _GAP
        for box, key in zip(self.boxes, keys, strict=True):
            box.column = columns[key]
            self.widths[box.column] = max(self.widths[box.column], _box_width(box.node) + _GAP / 2)
        self.levels = 1 + max(box.depth for box in self.boxes)
        self.width, self.height = sum(self.widths), self.levels * _LEVEL + 26

    @staticmethod
    def _column_key(node: Node, number: int) -> tuple[int, int]:
        if node.snode:
            return next(iter(node.snode)), 0
        return (min(node.stree, default=0) + node.stree.end - 1) // 2, 1 + number

    def place(self, page_width: float, string_y: float) -> None:
        lefts = accumulate(self.widths, initial=(page_width - self.width) / 2)
        self.centres = [left + width / 2 for left, width in zip(lefts, self.widths, strict=False)]
        self.string_y = string_y

    def word_x(self, word: int) -> float:
        return self.centres[self.word_columns[word]]

    def draw(self) -> Iterator[str]:
        away = self.direction
        for box in self.boxes:
            x, y = self._centre(box)
            for word in box.node.snode:
                yield _line(x, y - 18 * away, self.word_x(word), self.string_y + 27 * away, "own")
            if box.parent:
                parent_x, parent_y = self._centre(box.parent)
                yield _line(parent_x, parent_y - 18 * away, x, y + 18 * away, "arc")
        for box in self.boxes:
            (x, y), width = self._centre(box), _box_width(box.node)
            left, top = x - width / 2, y - 18
            yield f'<rect class="node" x="{left:.1f}" y="{top:.1f}" width="{width:.1f}" height="36" rx="5"/>'
            yield _text(x, y - 2, _label(box.node))
            yield _text(x, y + 13, _intervals(box.node), "small")
        for position, text in enumerate(self.words):
            yield _text(self.word_x(position), self.string_y + 5, text)
            yield _text(self.word_x(position), self.string_y + 4 + 17 * away, f"{position}_{position + 1}", "small")

    def _centre(self, box: _Box) -> tuple[float, float]:
        return self.centres[box.column], self.string_y + self.direction * ((self.levels - box.depth) * _LEVEL + 8)


def _links(pair: SynchronousSSTC, source: _Tree, target: _Tree) -> Iterator[str]:
    """The words of a SNODE pair meet at one point between the strings."""

    def middle(tree: _Tree, words: IntervalSet) -> float:
        return sum(map(tree.word_x, words)) / len(words)

    linked = [element for element in pair.snode_pairs if element.source and element.target]
    for number, element in enumerate(linked):
        x = (middle(source, element.source) + middle(target, element.target)) / 2
        yield f'<g stroke="{_COLOURS[number % len(_COLOURS)]}"><title>SNODE pair {element}</title>'
        for tree, words in ((source, element.source), (target, element.target)):
            for word in words:
                y = tree.string_y - 13 * tree.direction
                yield _line(tree.word_x(word), y, x, source.string_y + _LINKS / 2, "link")
        yield "</g>"


def _stree_rows(pair: SynchronousSSTC) -> Iterator[str]:
    width = max(len(str(element)) for element in pair.stree_pairs)
    for element in pair.stree_pairs:
        source, target = pair.source.sentence.substring(element.source), pair.target.sentence.substring(element.target)
        yield f"{str(element).ljust(width + 2, chr(0xA0))}{_shortened(source)} ↔ {_shortened(target)}"


def _shortened(text: str) -> str:
    return text if len(text) <= 56 else f"{text[:26]} […] {text[-25:]}"


def _label(node: Node) -> str:
    return f"{node.label}[{node.pos}]" if node.pos else node.label


def _intervals(node: Node) -> str:
    return f"{shown(node.snode)}/{shown(node.stree)}"


def _box_width(node: Node) -> float:
    return max(_width(_label(node)), _SMALL_TYPE * _width(_intervals(node))) + 12


def _width(text: str) -> float:
    return _CHARACTER * sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in text)


def _line(x1: float, y1: float, x2: float, y2: float, style: str) -> str:
    return f'<line class="{style}" x1="{x1:.1f}" y1="{y1:.1f}" x2="{x2:.1f}" y2="{y2:.1f}"/>'


def _text(x: float, y: float, text: str, style: str = "word") -> str:
    return f'<text class="{style}" x="{x:.1f}" y="{y:.1f}">{_escaped(text)}</text>'


def _escaped(text: str) -> str:
    return escape("".join(" " if unicodedata.category(c) in ("Cc", "Cs", "Cn") else c for c in text), quote=False)
