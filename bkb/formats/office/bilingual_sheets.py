"""A sheet whose header names a source column and a target column. Its empty target cells are filled."""

from collections.abc import Iterator
from itertools import groupby, islice
from operator import attrgetter
from typing import NamedTuple

from lxml import etree

from bkb.formats.catalogs.releases import needs_draft, standing_of
from bkb.formats.drafts import Known
from bkb.formats.intake import ReadOptions
from bkb.formats.office.cells import Cell, Strings, address
from bkb.formats.office.inline import Node, Style, Text
from bkb.formats.syntax.markup import Element
from bkb.formats.tables.headings import HEAD_ROWS, Row, is_header, roles_of, text_columns

_MOST_COLUMNS = 200


class Header(NamedTuple):
    row: int
    source: int  # Columns count from 1.
    target: int
    context: int | None


def header_of(strings: Strings, sheet: Element) -> Header | None:
    """A column of numbers is no target column, though it is headed "Target"."""
    job = strings.document.job
    options = ReadOptions(job.source_lang or "en", job.target_lang)
    for number, cells in enumerate(islice(_rows(strings, sheet), HEAD_ROWS)):
        width = min(max(cells), _MOST_COLUMNS)
        row = Row(number, [_text(strings, cells.get(column)) for column in range(1, width + 1)])
        if is_header(row, options):
            (source, *_), (target, *_) = text_columns(row, options)
            context = roles_of(row).get("context")
            header = Header(cells[source + 1].row, source + 1, target + 1, None if context is None else context + 1)
            return None if _has_numbers(strings, sheet, header) else header
    return None


def fill_targets(strings: Strings, sheet: Element, header: Header) -> None:
    document = strings.document
    for cells in list(_rows(strings, sheet)):
        source, target = cells.get(header.source), cells.get(header.target)
        string = strings.string_in(source.element) if source and source.row > header.row else None
        if not source or string is None or not (text := strings.text_of(string)).strip():
            continue
        if target and len(target.element) and strings.string_in(target.element) is None:
            continue  # A formula or a number.
        held = _text(strings, target).strip()
        if not needs_draft(document.job, standing_of(translated=bool(held), stale=False, marked=False)):
            continue
        known = Known([[held]]) if held else None
        translation = document.draft(text.strip(), _text(strings, cells.get(header.context or 0)), known)
        if translation and translation != held:
            nodes = strings.nodes_of(string)
            formatted = document.translated(nodes, is_copy=True) if len(nodes) > 1 else None
            _write(strings, _cell_for(cells, source, header.target), formatted or [Text(translation, Style())])


def _rows(strings: Strings, sheet: Element) -> Iterator[dict[int, Cell]]:
    """The cells of each, by column."""
    return ({cell.column: cell for cell in row} for _, row in groupby(strings.cells(sheet), attrgetter("row")))


def _text(strings: Strings, cell: Cell | None) -> str:
    return strings.text_of(strings.string_in(cell.element)) if cell else ""


def _has_numbers(strings: Strings, sheet: Element, header: Header) -> bool:
    below = (cell.element for cell in strings.cells(sheet) if cell.column == header.target and cell.row > header.row)
    kinds = [element.get("t", "n") for element in below if len(element)]
    return 2 * kinds.count("n") > len(kinds)


def _cell_for(cells: dict[int, Cell], source: Cell, column: int) -> Element:
    """A new cell looks like its source. The cells after it must then state their places."""
    if column in cells:
        return cells[column].element
    for cell in cells.values():
        cell.element.set("r", address(cell.row, cell.column))
    new = source.element.makeelement(source.element.tag, {"r": address(source.row, column)})
    if style := source.element.get("s"):
        new.set("s", style)
    if earlier := [cell.element for cell in cells.values() if cell.column < column]:
        earlier[-1].addnext(new)
    else:
        next(iter(cells.values())).element.addprevious(new)
    return new


def _write(strings: Strings, cell: Element, nodes: list[Node]) -> None:
    cell[:] = []
    cell.attrib.pop("t", "")
    strings.document.set(cell, "t", "inlineStr")
    strings.refill(etree.SubElement(cell, strings.prefix + "is"), nodes)
