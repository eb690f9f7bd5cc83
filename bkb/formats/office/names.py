"""What the operands of a workbook's formulas stand for: references, defined names, and tables with their columns."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from bkb.formats.office.areas import Area, Place, area_of
from bkb.formats.office.cells import unescaped
from bkb.formats.office.formulas import Formula, Value, merged
from bkb.formats.syntax.markup import Element

_SHEET = re.compile(r"(?:'((?:[^']|'')*+)'|([^'!\s]++))!")
_COLUMN = re.compile(r"\[@?(?!#)((?:'.|[^\]\['])++)\]")
_CONSTANT = re.compile(r"[\d.]+|TRUE|FALSE")
_DEEPEST_NAME = 4  # Of names that are defined by other names.


class _Table(NamedTuple):
    area: Area
    headings: list[str]
    header_rows: int


class Names:
    """Names are compared without regard to case. One that several sheets define stands for all that it does."""

    def __init__(self, workbook: Element, tables: Iterable[tuple[str, Element]]) -> None:
        """Each table comes with the name of its sheet."""
        self._sheets = [sheet.get("name", "") for sheet in workbook.iter("{*}sheet")]
        self._numbers = {sheet.casefold(): number for number, sheet in enumerate(self._sheets)}
        self._tables, self._defined = dict[str, _Table](), dict[str, Value]()
        for sheet, table in tables:
            if area := area_of(table.get("ref", ""), sheet):
                headings = [unescaped(column.get("name")) for column in table.iter("{*}tableColumn")]
                header_rows = int(table.get("headerRowCount") != "0")
                self._tables[table.get("displayName", "").casefold()] = _Table(area, headings, header_rows)
        for element in [*workbook.iter("{*}definedName")] * _DEEPEST_NAME:
            name, value = element.get("name", "").casefold(), self.formula(element.text or "", "").shown
            self._defined[name] = merged({value, self._defined.get(name, value)})

    def formula(self, code: str, sheet: str, down: int = 0, across: int = 0) -> Formula:
        """One that holds for many cells goes so far down and across from the first."""
        return Formula(code, partial(self._value, sheet=sheet, down=down, across=across))

    def headings(self) -> Iterator[tuple[Place, str]]:
        """The cell at the head of each table's column, with the column's name."""
        for (sheet, rows, columns), names, header_rows in self._tables.values():
            for row in rows[:header_rows]:
                yield from ((Place(sheet, row, column), name) for column, name in zip(columns, names, strict=False))

    def _value(self, operand: str, sheet: str, down: int, across: int) -> Value:
        """Another workbook is not translated with this one, so its texts count as computed."""
        if _CONSTANT.fullmatch(operand):
            return Value(constant=operand)
        sheets = [sheet]
        if prefix := _SHEET.match(operand):
            ends = (prefix[1] or prefix[2] or "").replace("''", "'").casefold().split(":")
            if not all(end in self._numbers for end in ends):
                return Value(is_computed=True)
            sheets = self._sheets[self._numbers[ends[0]] : self._numbers[ends[-1]] + 1]
            operand = operand.replace(prefix[0], "")
        name = operand.partition("[")[0].casefold()
        if table := self._tables.get(name):
            return Value(frozenset([_part_of(table, operand)]))
        areas = (area_of(operand, each, down, across) for each in sheets)
        return self._defined.get(name) or Value(frozenset(filter(None, areas)))


def columns_in(code: str) -> list[str]:
    """The headings that a formula names, as in ``Sales[[#This Row],[Region]]``."""
    return [re.sub("'(.)", r"\1", heading).casefold() for heading in _COLUMN.findall(code)]


def _part_of(table: _Table, reference: str) -> Area:
    sheet, rows, columns = table.area
    if "#Headers" in reference and "#Data" not in reference:
        rows = rows[: table.header_rows]
    elif "#Headers" not in reference and "#All" not in reference:
        rows = rows[table.header_rows :]
    wanted = columns_in(reference)
    named = [number for number, heading in enumerate(table.headings) if heading.casefold() in wanted]
    return Area(sheet, rows, columns[min(named) : max(named) + 1] if named else columns)
