"""The texts of a workbook's cells and notes (SpreadsheetML). They are written as strings, never as formulas."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from lxml import etree

from bkb.formats.office.document import Document
from bkb.formats.office.inline import Node, Style, Text, string_of, texts_in
from bkb.formats.office.runs import Runs, namespace_of
from bkb.formats.syntax.markup import Element

_ADDRESS = re.compile(r"([A-Z]{1,3})(\d{1,7})")
_ESCAPE = re.compile(r"_x((?![Dd][89A-Fa-f])[0-9A-Fa-f]{4})_")  # How Excel spells a character that XML cannot hold.
_TO_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


class Cell(NamedTuple):
    row: int  # From 1, as is its column.
    column: int
    element: Element


class Strings(Runs):
    """A string is a shared one, a cell's own, or a note. It has either one text, or runs."""

    def __init__(self, document: Document, workbook: Element, shared: Iterable[Element]) -> None:
        super().__init__(document, namespace_of(workbook))
        self._shared = [string for table in shared for string in table.iterchildren(self.prefix + "si")]
        self._texts = {string: string_of(self.nodes_of(string)) for string in self._shared}  # Many cells may share one.

    def cells(self, sheet: Element) -> Iterator[Cell]:
        """Rows and cells need not state their places."""
        row = 0
        for holder in sheet.iterfind(f"{self.prefix}sheetData/{self.prefix}row"):
            row, column = int(number) if (number := holder.get("r", "")).isdecimal() else row + 1, 0
            for element in holder.iterchildren(self.prefix + "c"):
                column = column_number(found[1]) if (found := _ADDRESS.match(element.get("r", ""))) else column + 1
                yield Cell(row, column, element)

    def texts(self, sheet: Element) -> Iterator[tuple[int, int, str]]:
        """Each with its row and column."""
        for row, column, cell in self.cells(sheet):
            if text := self.text_of(self.string_in(cell)):
                yield row, column, text

    def string_in(self, cell: Element) -> Element | None:
        """None for a number, a formula or an empty cell."""
        if (kind := cell.get("t")) not in ("s", "inlineStr") or cell.find(self.prefix + "f") is not None:
            return None
        if kind == "inlineStr":
            return cell.find(self.prefix + "is")
        number = cell.findtext(self.prefix + "v", "").strip()
        return self._shared[int(number)] if number.isdecimal() and int(number) < len(self._shared) else None

    def text_of(self, string: Element | None) -> str:
        return "" if string is None else self._texts.get(string) or string_of(self.nodes_of(string))

    def nodes_of(self, parent: Element) -> list[Node]:
        return [
            Text(unescaped(child.text), Style())
            if self.name_of(child) == "t"
            else Text(unescaped(child.findtext(self.prefix + "t")), self.style_of(child))
            for child in parent.iterchildren(self.prefix + "t", self.prefix + "r")
        ]

    def refill(self, parent: Element, nodes: Sequence[Node]) -> None:
        """The readings of Japanese characters go with the characters."""
        settings = parent.findall(self.prefix + "phoneticPr")
        if any(text.style.properties for text in texts_in(nodes)):
            super().refill(parent, nodes)
        else:
            super().refill(parent, [])
            self.add_text(parent, string_of(nodes))
        parent.extend(settings)

    def new_run(self, style: Style) -> Element:
        return super().new_run(style) if style.elements else etree.Element(self.prefix + "r")

    def add_text(self, run: Element, text: str) -> None:
        super().add_text(run, escaped(text))


def column_number(letters: str) -> int:
    return sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def address(row: int, column: int) -> str:
    letters = ""
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row}"


def escaped(text: str) -> str:
    return _TO_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def unescaped(text: str | None) -> str:
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text or "")
