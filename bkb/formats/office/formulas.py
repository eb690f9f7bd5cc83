"""Which of a workbook's texts its formulas, tables and filters depend on, and so must not be translated."""

import re
from collections import defaultdict
from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import NamedTuple

from bkb.formats.office.cells import column_number
from bkb.formats.syntax.markup import Element, name_of

_FORMULAS = ("f", "formula", "formula1", "formula2", "definedName", "calculatedColumnFormula", "totalsRowFormula")
_NAMES = {
    "tableColumn": ("name", "totalsRowLabel"),
    "cacheField": ("name",),
    "filter": ("val",),
    "customFilter": ("val",),
}

_LITERAL = re.compile(r'"((?:[^"]|"")*+)"')
_CORNER = r"\$?([A-Z]{1,3})?\$?(\d{1,7})?"
_REFERENCE = re.compile(rf"(?<![\w.$])(?:'((?:[^']|'')++)'!|([\w.]++)!)?(?=[$A-Z]){_CORNER}(?::{_CORNER})?(?![\w(!])")
_SEARCHES = re.compile(r"\b(?:SEARCH|FIND|SUBSTITUTE|TEXT(?:BEFORE|AFTER|SPLIT))\(")
_READS_LETTERS = re.compile(r"\b(?:LEFT|RIGHT|MID|REPLACE|(?:UNI)?CODE|(?:DATE|TIME)VALUE|INDIRECT|CONVERT|HEX2\w+)\(")
_JOINED_WILDCARD = re.compile(r'"[*?]"\s*&|&\s*"[*?]"')
_LOOKS_UP = re.compile(r"\b(?:([VH]?)LOOKUP|MATCH)\(")
_EXACTLY = re.compile(r",\s*(?:0|FALSE(?:\(\))?)?\s*\)")  # Any other lookup needs its keys in alphabetical order.
_COMPARES = re.compile(r"=|<>|(?:LOOKUP|MATCH|\wIFS?|EXACT|UNIQUE|SWITCH|\bD(?:SUM|GET|COUNTA?|AVERAGE|MIN|MAX))\(")
_ALL = 1 << 24  # More rows than a sheet has.
_FEW_CELLS = 30

Place = tuple[str, int, int]  # A sheet's name, a row and a column.


class _Area(NamedTuple):
    rows: range
    columns: range


class _Cells:
    """Areas of sheets. Each of a long column's formulas may refer to a cell of its own, so those are looked up."""

    def __init__(self) -> None:
        self._areas = defaultdict[str, set[_Area]](set)
        self._singles = set[Place]()

    def add(self, sheet: str, area: _Area) -> None:
        if len(area.rows) * len(area.columns) <= _FEW_CELLS:
            self._singles.update((sheet, row, column) for row in area.rows for column in area.columns)
        else:
            self._areas[sheet].add(area)

    def __contains__(self, place: Place) -> bool:
        sheet, row, column = place[0].casefold(), *place[1:]
        in_area = (row in area.rows and column in area.columns for area in self._areas[sheet])
        return (sheet, row, column) in self._singles or any(in_area)


class Dependencies:
    """Texts are compared without regard to case, as Excel does."""

    def __init__(self) -> None:
        self._texts, self._patterns = set[str](), set[str]()
        self.read = _Cells()  # Those on whose very letters a formula depends.
        self.compared = _Cells()  # Those of which it matters only which other cells have the same text.

    def note(self, root: Element, sheet: str = "") -> None:
        """Take in a part: a sheet, a table, a pivot table's cache or the workbook itself."""
        for element in root.iter(*(f"{{*}}{name}" for name in (*_FORMULAS, *_NAMES))):
            if (name := name_of(element)) in _NAMES:
                for value in filter(None, map(element.get, _NAMES[name])):
                    self._note_text(value.replace("_x000a_", "\n"))
            elif element.text:
                self._note_formula(element, element.text, sheet)

    def names(self, text: str) -> bool:
        """Whether a formula spells out this text, or one that it must contain; or a table has it as a heading."""
        text = text.casefold()
        return text in self._texts or any(fnmatchcase(text, pattern) for pattern in self._patterns)

    def _note_text(self, text: str) -> None:
        self._texts.add(text.casefold())
        criterion = text.casefold().lstrip("<>=")
        if re.search(r"[*?]", criterion) and any(map(str.isalpha, criterion)):
            self._patterns.add(criterion.replace("[", "[[]"))
        self._texts.add(criterion)

    def _note_formula(self, element: Element, formula: str, sheet: str) -> None:
        code = _LITERAL.sub('""', formula)
        for literal in (found.replace('""', '"') for found in _LITERAL.findall(formula)):
            items = literal.split(",") if code == '""' else []  # The choices of a drop-down list.
            for text in (literal, *map(str.strip, items), *[f"*{literal}*"] * bool(_SEARCHES.search(code))):
                self._note_text(text)
        if _READS_LETTERS.search(code) or _JOINED_WILDCARD.search(formula):
            for name, area in _areas(element, code, sheet):
                self.read.add(name, area)
        elif (lookup := _LOOKS_UP.search(code)) and not _EXACTLY.search(code):
            for name, (rows, columns) in _areas(element, code, sheet):
                keys = _Area(rows[:1] if lookup[1] == "H" else rows, columns[:1] if lookup[1] == "V" else columns)
                self.read.add(name, keys)
        elif _COMPARES.search(code):
            for name, area in _areas(element, code, sheet):  # Whole columns are few, however many the formulas are.
                self.compared.add(name, area._replace(rows=range(_ALL)))


def _areas(element: Element, code: str, sheet: str) -> Iterator[tuple[str, _Area]]:
    """Those that a formula refers to. One that is shared by many cells refers to as many more."""
    shared = next(_references(element.get("ref", "") if element.get("t") == "shared" else ""), None)
    down, across = (len(shared[1].rows) - 1, len(shared[1].columns) - 1) if shared else (0, 0)
    for name, (rows, columns) in _references(code):
        area = _Area(range(rows.start, rows.stop + down), range(columns.start, columns.stop + across))
        yield (name or sheet).casefold(), area


def _references(code: str) -> Iterator[tuple[str, _Area]]:
    for quoted, bare, left, top, right, bottom in _REFERENCE.findall(code):
        if left and (top or right):
            rows = range(int(top), int(bottom or top) + 1) if top else range(1, _ALL)
            columns = range(column_number(left), column_number(right or left) + 1)
            yield quoted.replace("''", "'") or bare, _Area(rows, columns)
