"""In a table that is to be translated: which column holds the sources, and which is for their translations."""

import re
from typing import NamedTuple

from babel import Locale

from bkb.formats import direction
from bkb.formats.files import File
from bkb.formats.intake import ReadOptions
from bkb.formats.languages import base_of, pick
from bkb.formats.tables.headings import HEAD_ROWS, Row, languages_of, names_languages, roles_of, text_columns
from bkb.formats.tables.layout import are_keys

_KEY = re.compile(r"((string|message|resource|text)[ _-]?)?(id|keys?|identifier)|no\.?|#")
_NOTE = re.compile(r"((developer|translator)'?s?[ _-]?)?(notes?|comments?)|description|nota|catatan")
_TEXT = re.compile(r"value|string|message|content|sentence|segment")


class Columns(NamedTuple):
    source: int
    target: int
    header: Row | None = None
    heading: str = ""  # Of the target column, if that is to be added to a table with a header.
    key: int | None = None
    context: int | None = None
    notes: tuple[int, ...] = ()
    languages: tuple[int, ...] = ()  # Those in which each row names its source's and its target's.

    def is_wanted(self, row: Row, options: ReadOptions) -> bool:
        """Whether a row is under the header, and for our languages."""
        codes = tuple(row.cell(column).strip() for column in self.languages)
        is_ours = not codes or pick(codes, *options.languages) == (0, 1)
        return is_ours and not (self.header and row.line <= self.header.line)


def columns_of(file: File, rows: list[Row], options: ReadOptions, may_be_finished: bool = False) -> Columns:
    """`rows` are those that hold anything. A target column that is missing comes after all others.

    Two full columns without a header may hold anything, unless the table `may_be_finished`, as an output is.
    """
    header, width = _header_in(rows[:HEAD_ROWS], options), max(len(row.cells) for row in rows)
    if options.columns:
        source, target, heading = _given(file, header, width, options)
    elif header and (sources := _named(header, options)[0]):
        source = _only(file, header, sources, "source")
        target, heading = _target_beside(file, header, source, width, options)
    elif header and (len(header.cells) == 1 or may_be_finished):
        source, (target, heading) = 0, _target_beside(file, header, 0, width, options)
    else:
        return _unheaded(file, rows, options, may_be_finished)
    if header is None:
        return Columns(source, target)
    if heading:
        _check_width(file, rows, header)
    return _headed(header, source, target)._replace(heading=heading)


def _header_in(head: list[Row], options: ReadOptions) -> Row | None:
    """The row that has the source's given heading, or names both sides, or is the first and names the source."""
    if options.header is False:
        return None
    first, given = next((row for row in head if row.width > 1), head[0]), _plain((options.columns or "").split(",")[0])
    if given and not given.isdecimal():
        return next((row for row in head if given in map(_plain, row.cells)), None)
    for row in head:
        sources, targets = _named(row, options)
        if sources and targets and len({*sources, *targets}) > 1:
            return row
    return first if options.header or _named(first, options)[0] else None


def _given(file: File, header: Row | None, width: int, options: ReadOptions) -> tuple[int, int, str]:
    """The source and the target that the options name, and the target's heading if that is to be added."""
    names = [name.strip() for name in (options.columns or "").split(",")]
    places = {_plain(cell): column for column, cell in reversed(list(enumerate(header.cells)))} if header else {}
    places |= {str(column + 1): column for column in range(width + 1)}
    source, target = places.get(_plain(names[0]), width), places.get(_plain(names[-1]))
    if source == width:
        raise file.error(f'the table has no column "{names[0]}". Give --columns a heading, or a number up to {width}.')
    if header and len(names) == 1:
        return source, *_target_beside(file, header, source, width, options)
    if len(names) == 2 and all(names) and target != source:
        if target is not None:
            return source, target, _heading_beside(header, source, options) if header and target == width else ""
        if header and not names[1].isdecimal():
            return source, width, names[1]
    raise file.error(
        f'"{options.columns}" is not a source column and a target column. To add a column for the translations, '
        f"give --columns {source + 1},{width + 1}."
    )


def _target_beside(file: File, header: Row, source: int, width: int, options: ReadOptions) -> tuple[int, str]:
    """The column that a header names as the target, or else a new one with its heading."""
    if targets := [column for column in _named(header, options)[1] if column != source]:
        return _only(file, header, targets, "target"), ""
    return width, _heading_beside(header, source, options)


def _named(row: Row, options: ReadOptions) -> tuple[list[int], list[int]]:
    sources, targets = text_columns(row, options)
    return sources or [column for column, cell in enumerate(row.cells) if _TEXT.fullmatch(_plain(cell))], targets


def _headed(header: Row, source: int, target: int) -> Columns:
    roles = roles_of(header)
    others = {column: _plain(cell) for column, cell in enumerate(header.cells) if column not in (source, target)}
    key = next((column for column, heading in others.items() if _KEY.fullmatch(heading)), None)
    notes = tuple(column for column, heading in others.items() if _NOTE.fullmatch(heading))
    languages = (roles["source_lang"], roles["target_lang"]) if {"source_lang", "target_lang"} <= roles.keys() else ()
    return Columns(source, target, header, "", key, roles.get("context"), notes, languages)


def _unheaded(file: File, rows: list[Row], options: ReadOptions, may_be_finished: bool) -> Columns:
    """Perhaps keys, then the sources, then perhaps some translations. The rest would be a guess."""
    has_keys = all(row.width > 1 for row in rows) and are_keys([row.cells[0].strip() for row in rows])
    source, lengths = int(has_keys), {len(row.cells) for row in rows}
    sources, targets = ([row.cell(column) for row in rows[: direction.SAMPLE]] for column in (source, source + 1))
    is_list = max(row.width for row in rows) == source + 1
    is_unfinished = len(lengths) == 1 and not all(map(str.strip, targets)) and max(lengths) == source + 2
    has_tabs = file.suffix != ".csv"  # No text holds one by chance.
    is_paired = (may_be_finished or has_tabs) and max(lengths) <= source + 3
    is_header = _KEY.fullmatch(_plain(rows[0].cells[0])) or names_languages(rows[0], rows[:HEAD_ROWS], options)
    if (
        (is_header if options.header is None else options.header)
        or not (is_list or is_unfinished or is_paired)
        or direction.is_reversed(sources, targets, options.languages)
    ):
        raise file.error(
            f'no heading tells which column to translate. Head it "{options.source_lang}" or "Source", and any column '
            f'for the translations "{options.target_lang}" or "Target". Put quotes around a text that has a comma.',
            rows[0].line,
            command_hint="Or give `bkb translate` the source and the target, as in --columns 2,3.",
        )
    return Columns(source, source + 1, key=0 if has_keys else None)


def _only(file: File, header: Row, columns: list[int], side: str) -> int:
    if len(columns) > 1:
        names = " and ".join(f'"{header.cells[column].strip()}"' for column in columns)
        raise file.error(f"the columns {names} could each be the {side}. Rename the others.", header.line)
    return columns[0]


def _check_width(file: File, rows: list[Row], header: Row) -> None:
    for row in rows:
        if row.line > header.line and row.width > len(header.cells):
            problem = f"the row has {row.width} columns, and the header {len(header.cells)}."
            raise file.error(f"{problem} Put quotes around a text that holds a separator.", row.line)


def _heading_beside(header: Row, source: int, options: ReadOptions) -> str:
    """``ms`` beside ``en``, ``Malay`` beside ``English``, and ``Target`` beside ``Source``."""
    heading = header.cells[source].strip()
    if not languages_of(header, options)[source]:
        name = "Target" if _plain(heading).startswith(("source", "src")) else "Translation"
    elif re.fullmatch(r"\w{2,3}([-_]\w{2,4})*", heading):
        name = options.target_lang
    else:
        is_plain = options.target_lang == base_of(options.target_lang)
        name = (is_plain and Locale("en").languages.get(options.target_lang)) or options.target_lang
    return name.upper() if heading.isupper() else name.lower() if heading.islower() else name


def _plain(heading: str) -> str:
    return heading.strip().lower()
