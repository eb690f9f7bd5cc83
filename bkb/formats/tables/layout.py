"""Finding a table's header, and which column is which."""

import re
from dataclasses import dataclass, field

from bkb.formats import direction
from bkb.formats.files import File
from bkb.formats.intake import Intake, ReadOptions, Skip
from bkb.formats.languages import language_named
from bkb.formats.tables import status_columns
from bkb.formats.tables.headings import (
    HEAD_ROWS,
    Row,
    is_header,
    languages_of,
    lone_language,
    names_languages,
    roles_of,
    text_columns,
)
from bkb.formats.tables.status_columns import StatusColumn

_COLUMNS_ADVICE = "Name the languages in a header row, or give the source and target columns, as in --columns 2,3."


@dataclass(slots=True)
class Layout:
    columns: dict[str, int]  # By role: {"source": 3, "target": 4}.
    width: int | None  # A wider row has a stray separator.
    first_line: int = 0
    statuses: list[StatusColumn] = field(default_factory=list)
    origin_is_guessed: bool = False
    other_languages: dict[str, None] = field(default_factory=dict)  # Of the rows skipped, in order.
    has_our_languages: bool = False


def layout_of(file: File, sample: list[Row], intake: Intake, separator: str) -> Layout:
    options, head = intake.options, sample[:HEAD_ROWS]
    header = _header_in(head, options)
    body = [row for row in sample if row.line > header.line] if header else sample[_title_rows(head) :]
    if options.columns:
        layout = Layout(_given_columns(file, options.columns, header), None)
    elif header and is_header(header, options):
        layout = Layout(_named_columns(file, header, options), len(header.cells))
        codes = languages_of(header, options)  # Only the texts' count: "No" and "MT" look like languages too.
        if not (codes[layout.columns["source"]] or codes[layout.columns["target"]] or "source_lang" in layout.columns):
            _check_direction(file, body, layout, options)
    elif named := next((row for row in head if names_languages(row, head, options)), None):
        advice = (
            f" If line {named.line} is not a header, give --no-header. If it misleads, give --header and --columns."
        )
        raise intake.other_languages(file, filter(None, languages_of(named, options)), advice)
    else:
        statuses = _status_columns(header, body, {0, 1}, options)
        understood = {column.position for column in statuses if any(map(column.status, body))}
        layout = _plain_layout(file, (body or head)[:HEAD_ROWS], separator, understood)
        _check_first_row(file, body, options)
        _check_direction(file, body, layout, options)
    taken = {column for role, column in layout.columns.items() if role != "origin" or not layout.origin_is_guessed}
    layout.statuses = _status_columns(header, body, taken, options)
    layout.first_line = body[0].line if body else sample[-1].line + 1
    intake.skip(Skip.TITLE, len(sample) - len(body) - bool(header))
    return layout


def _status_columns(header: Row | None, body: list[Row], taken: set[int], options: ReadOptions) -> list[StatusColumn]:
    if header:
        return status_columns.headed_columns(header, body, taken, options)
    return status_columns.unheaded_columns(body, taken)


def _check_first_row(file: File, body: list[Row], options: ReadOptions) -> None:
    """Refuse what may be a header of which only half is understood. An origin such as "ms" would come again."""
    heading = lone_language(body[0], options) if options.header is None and len(body) > 1 else None
    if heading and heading not in map(str.strip, body[1].cells):
        raise file.error(
            f'"{heading}" looks like a heading, but no other names the second language. Name both, or give --header '
            "and the source and target columns, as in --columns 2,1. If the row is an example, give --no-header.",
            body[0].line,
        )


def _check_direction(file: File, body: list[Row], layout: Layout, options: ReadOptions) -> None:
    source, target = layout.columns["source"] + 1, layout.columns["target"] + 1
    sources, targets = ([row.cell(number - 1) for row in body] for number in (source, target))
    if direction.is_reversed(sources, targets, options.languages):
        raise file.error(
            f"the table seems to be from {options.target_lang} to {options.source_lang}, the wrong way round. "
            f"Give --columns {target},{source} if it is, or --from {options.target_lang} for a new bank in that "
            f"direction. If it is not, give --columns {source},{target}."
        )


def _header_in(head: list[Row], options: ReadOptions) -> Row | None:
    if options.header is False:
        return None
    headings = {name.strip().casefold() for name in (options.columns or "").split(",") if not name.strip().isdecimal()}
    for row in head:
        if is_header(row, options) or (any(headings) and headings <= {cell.strip().casefold() for cell in row.cells}):
            return row
    first, *following = head[_title_rows(head) :]
    texts = [int(name) - 1 for name in re.findall(r"\b[0-9]{1,5}\b", options.columns or "1,2")]
    return first if options.header or status_columns.heads_statuses(first, following, texts, options) else None


def _title_rows(head: list[Row]) -> int:
    """How many rows of one cell stand at the top, set apart from the rest by a blank line or as # comments."""
    count = next((number for number, row in enumerate(head) if row.width > 1), 0)
    set_apart = count and head[count].line > head[count - 1].line + 1
    return count if set_apart or all(row.cells[0].startswith("#") for row in head[:count]) else 0


def _plain_layout(file: File, body: list[Row], separator: str, statuses: set[int]) -> Layout:
    """Source and target, perhaps an origin or a status, and between tabs perhaps more. The rest would be a guess."""
    widest = max(body, key=lambda row: row.width)
    if not separator and widest.width < 2:
        raise file.error("the table has only one column. Put the translations beside their sources.", widest.line)
    has_third = _has_origins(body) or (2 in statuses and widest.width <= 3)
    if separator != "\t" and not has_third and (first := body[0] if separator else widest).width > 2:
        problem = f"the table has {first.width} columns, and no header that tells which hold the texts."
        raise file.error(f"{problem} {_COLUMNS_ADVICE}", first.line)
    _check_texts(file, body)
    width = max(3, min(len(row.cells) for row in body)) if separator == "\t" or has_third else 2
    width = max([width, *(position + 1 for position in statuses)])
    return Layout({"source": 0, "target": 1} | ({} if 2 in statuses else {"origin": 2}), width, origin_is_guessed=True)


def _check_texts(file: File, body: list[Row]) -> None:
    """Refuse a table of more than two columns whose first two are plainly not the texts."""
    if all(row.width > 2 for row in body) and are_keys([row.cells[0].strip() for row in body]):
        raise file.error(f"the first column holds numbers or keys rather than texts. {_COLUMNS_ADVICE}", body[0].line)
    # In a glossary of such words, both columns would hold them.
    of_statuses = [position for position in (0, 1) if status_columns.holds_only_statuses(body, position)]
    if len(body) > 1 and any(row.width > 2 for row in body) and len(of_statuses) == 1:
        problem = f"column {of_statuses[0] + 1} holds statuses rather than texts."
        raise file.error(f"{problem} {_COLUMNS_ADVICE}", body[0].line)


def _has_origins(body: list[Row]) -> bool:
    """Whether all rows end in a third cell that repeats, as no column of texts and no stray comma would make it."""
    return all(row.width == 3 for row in body) and 2 * len({row.cells[2] for row in body}) <= len(body)


def are_keys(cells: list[str]) -> bool:
    """Such as 17, menu.open, or the same language code throughout."""
    if len(cells) > 1 and len(set(cells)) == 1 and language_named(cells[0]):
        return True
    return all(re.fullmatch(r"[A-Za-z-]*[0-9]+|[\w-]+[._][\w.-]*\w", cell) for cell in cells)


def _given_columns(file: File, columns: str, header: Row | None) -> dict[str, int]:
    headings = [cell.strip().casefold() for cell in header.cells] if header else []
    positions = []
    for name in map(str.strip, columns.split(",")):
        if name.isdecimal() and len(name) < 6 and int(name) > 0:
            positions.append(int(name) - 1)
        elif name.casefold() in headings:
            positions.append(headings.index(name.casefold()))
        else:
            raise file.error(f'no header has all of "{columns}". Give --columns headings, or numbers from 1.')
    if len(positions) not in (2, 3) or len(set(positions)) < len(positions):
        raise file.error(f'"{columns}" is not two or three different columns. Write --columns SOURCE,TARGET[,ORIGIN].')
    return dict(zip(("source", "target", "origin"), positions, strict=False))


def _named_columns(file: File, header: Row, options: ReadOptions) -> dict[str, int]:
    columns = roles_of(header)
    for side, candidates in zip(("source", "target"), text_columns(header, options), strict=True):
        if len(candidates) > 1:
            names = " and ".join(f'"{header.cells[column].strip()}"' for column in candidates)
            raise file.error(f"the columns {names} could each be the {side}. Choose, as in --columns 2,3.", header.line)
        columns[side] = candidates[0]
    return columns
