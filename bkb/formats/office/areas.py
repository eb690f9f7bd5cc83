"""Rectangles of a workbook's cells, and the references that name them, such as ``'Price list'!$A$2:B9``."""

import re
from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bkb.formats.office.cells import column_number

ROWS, COLUMNS = range(1, 2**20 + 1), range(1, 2**14 + 1)  # All that a sheet has.

_CORNER = re.compile(r"(?:(\$?)([A-Z]{1,3}))?(?:(\$?)(\d{1,7}))?")


class Place(NamedTuple):
    sheet: str
    row: int
    column: int


class Area(NamedTuple):
    sheet: str
    rows: range
    columns: range


def area_of(reference: str, sheet: str, down: int = 0, across: int = 0) -> Area | None:
    """With all that the reference reaches when it is copied so far down and across. None if it is a name."""
    rows, columns, corners = list[int](), list[int](), reference.split(":")
    for corner in corners:
        if not (found := _CORNER.fullmatch(corner)) or not (len(corners) > 1 or (found[2] and found[4])):
            return None
        if found[2]:
            columns += column_number(found[2]), column_number(found[2]) + across * (not found[1])
        if found[4]:
            rows += int(found[4]), int(found[4]) + down * (not found[3])
    return Area(sheet, _spanning(rows) or ROWS, _spanning(columns) or COLUMNS)


def _spanning(numbers: list[int]) -> range | None:
    return range(min(numbers), max(numbers) + 1) if numbers else None


class Places:
    """A set of cells that is asked for those in an area."""

    def __init__(self, places: Iterable[Place] = ()) -> None:
        self._rows = defaultdict[str, dict[int, list[int]]](dict)  # In order, by sheet and column.
        for place in places:
            self.add(place)

    def add(self, place: Place) -> None:
        insort(self._rows[place.sheet].setdefault(place.column, []), place.row)

    def has_any(self, area: Area) -> bool:
        return next(self._slices(area), None) is not None

    def take(self, area: Area) -> Iterator[Place]:
        """Those in an area, which leave the set."""
        for column, rows, inside in self._slices(area):
            yield from (Place(area.sheet, row, column) for row in rows[inside])
            del rows[inside]

    def _slices(self, area: Area) -> Iterator[tuple[int, list[int], slice]]:
        columns = self._rows[area.sheet]
        for column in area.columns if len(area.columns) < len(columns) else columns:
            if column in area.columns and (rows := columns.get(column)):
                start, stop = bisect_left(rows, area.rows.start), bisect_left(rows, area.rows.stop)
                if start < stop:
                    yield column, rows, slice(start, stop)
