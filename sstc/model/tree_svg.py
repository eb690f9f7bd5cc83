"""An SSTC as a picture, in the manner of the paper's figures: the tree stands over its string."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from html import escape
from itertools import accumulate

from sstc.model.intervals import shown
from sstc.model.node import Node
from sstc.model.sentence import Sentence

MARGIN, _GAP, _LEVEL = 24, 18, 62
UP, DOWN = -1, 1  # Which way a tree lies from its string.
_CHARACTER = 8.5  # The width of one in the largest type. A monospaced font makes it known without measuring.
_SMALL_TYPE, ROW_TYPE = 11 / 14, 12 / 14  # Of the largest, as in the style.
_STYLE = (  # In a page, such as a notebook, these rules must reach nothing but the picture.
    ".sstc text{font:14px 'DejaVu Sans Mono',Menlo,Consolas,monospace;text-anchor:middle;fill:#1a1a1a}"
    ".sstc .small{font-size:11px;fill:#555}.sstc .row{font-size:12px;text-anchor:start}"
    ".sstc .arc{stroke:#1a1a1a}.sstc .own{stroke:#aaa;stroke-dasharray:2 3}.sstc .link{stroke-width:1.6}"
    ".sstc .node{fill:#f4f6f8;stroke:#8895a2}"
)
NO_FORMULAS = "tex2jax_ignore mathjax_ignore"  # The classes without which a notebook typesets `$1 of $2`.


def tree_svg(sentence: Sentence, root: Node) -> str:
    tree = TreeLayout(sentence, root, UP)
    width = 2 * MARGIN + tree.width
    tree.place(width, MARGIN + tree.height)
    return document(sentence.text, width, tree.string_y + MARGIN, tree.draw())


def document(title: str, width: float, height: float, shapes: Iterable[str]) -> str:
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height:.0f}" '
        f'viewBox="0 0 {width:.0f} {height:.0f}" role="img" class="sstc {NO_FORMULAS}">',
        f"<title>{escaped(title)}</title>",
        f'<style>{_STYLE}</style><rect width="100%" height="100%" fill="white"/>',
        *shapes,
        "</svg>\n",
    ]
    return "\n".join(parts)


@dataclass(slots=True)
class _Box:
    node: Node
    parent: _Box | None
    depth: int
    column: int = 0


class TreeLayout:
    """One side. Each word has a column, shared with the node that starts there; a node with no word has its own."""

    def __init__(self, sentence: Sentence, root: Node, direction: int) -> None:
        self.words, self.direction = sentence.words, direction
        self.boxes: list[_Box] = []
        ancestors: list[_Box] = []
        for depth, node in root.walk():
            ancestors[depth:] = [_Box(node, ancestors[depth - 1] if depth else None, depth)]
            self.boxes.append(ancestors[-1])
        keys = [self._column_key(box.node, number) for number, box in enumerate(self.boxes)]
        columns = {key: n for n, key in enumerate(sorted({*keys, *((word, 0) for word in range(len(self.words)))}))}
        self.word_columns = [columns[word, 0] for word in range(len(self.words))]
        self.widths = [0.0] * len(columns)
        for column, word in zip(self.word_columns, self.words, strict=True):
            self.widths[column] = max(width_of(word), _SMALL_TYPE * width_of(f"{column}_{column + 1}")) + _GAP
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
                yield line(x, y - 18 * away, self.word_x(word), self.string_y + 27 * away, "own")
            if box.parent:
                parent_x, parent_y = self._centre(box.parent)
                yield line(parent_x, parent_y - 18 * away, x, y + 18 * away, "arc")
        for box in self.boxes:
            (x, y), width = self._centre(box), _box_width(box.node)
            left, top = x - width / 2, y - 18
            yield f'<rect class="node" x="{left:.1f}" y="{top:.1f}" width="{width:.1f}" height="36" rx="5"/>'
            yield text(x, y - 2, _label(box.node))
            yield text(x, y + 13, _intervals(box.node), "small")
        for position, spelling in enumerate(self.words):
            yield text(self.word_x(position), self.string_y + 5, spelling)
            yield text(self.word_x(position), self.string_y + 4 + 17 * away, f"{position}_{position + 1}", "small")

    def _centre(self, box: _Box) -> tuple[float, float]:
        return self.centres[box.column], self.string_y + self.direction * ((self.levels - box.depth) * _LEVEL + 8)


def _label(node: Node) -> str:
    return f"{node.label}[{node.pos}]" if node.pos else node.label


def _intervals(node: Node) -> str:
    return f"{node.relation} {shown(node.snode)}/{shown(node.stree)}".lstrip()


def _box_width(node: Node) -> float:
    return max(width_of(_label(node)), _SMALL_TYPE * width_of(_intervals(node))) + 12


def width_of(text: str) -> float:
    return _CHARACTER * sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in text)


def line(x1: float, y1: float, x2: float, y2: float, style: str) -> str:
    return f'<line class="{style}" x1="{x1:.1f}" y1="{y1:.1f}" x2="{x2:.1f}" y2="{y2:.1f}"/>'


def text(x: float, y: float, words: str, style: str = "word") -> str:
    return f'<text class="{style}" x="{x:.1f}" y="{y:.1f}">{escaped(words)}</text>'


def escaped(text: str) -> str:
    return escape("".join(" " if unicodedata.category(c) in ("Cc", "Cs", "Cn") else c for c in text), quote=False)
