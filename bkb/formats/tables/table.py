"""From the rows of any table to examples."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

from bkb.formats import direction
from bkb.formats.files import File
from bkb.formats.intake import Intake, OtherLanguagesError, ReadOptions, Skip
from bkb.formats.languages import pick
from bkb.formats.statuses import Status, is_objection, mark_of, status_of
from bkb.formats.tables.headings import HEAD_ROWS, Row, is_header, languages_of, names_languages, roles_of
from bkb.formats.tables.layout import Layout, layout_of
from bkb.formats.tables.status_columns import with_empty_cells_settled
from sstc.errors import InputError
from sstc.model import Example


def read(file: File, all_rows: Callable[[], Iterable[Row]], intake: Intake, separator: str = "") -> Iterator[Example]:
    """The examples in a table. The separator is that of a text table, and empty for a spreadsheet."""
    rows = (row for row in all_rows() if "".join(row.cells).strip())
    if not (sample := list(islice(rows, direction.SAMPLE))):
        return
    try:
        layout = layout_of(file, sample, intake, separator)
    except InputError as error:
        if file.named or isinstance(error, OtherLanguagesError):
            raise
        intake.reject(error)  # A project's folder may hold tables of anything.
        return
    layout.statuses = [
        with_empty_cells_settled(column, (row for row in all_rows() if row.line >= layout.first_line))
        for column in layout.statuses
    ]
    source, target = layout.columns["source"], layout.columns["target"]
    plain = layout.columns.keys() <= {"source", "target", "origin"}
    origin, needed = layout.columns.get("origin"), max(source, target) + 1
    for row in chain((row for row in sample if row.line >= layout.first_line), rows):
        line, cells = row
        if separator and len(cells) < needed:
            intake.reject(file.error(_too_short(row, needed, separator), line))
        elif separator and layout.width and len(cells) > layout.width and row.width > layout.width:
            intake.reject(file.error(_too_long(row, layout.width, separator), line))
        elif plain and len(cells) >= needed and not (layout.statuses or is_objection(row.cell(origin))):
            yield from intake.examples(file, line, cells[source], cells[target], origin=row.cell(origin))
        else:
            yield from _labelled_examples(file, row, layout, intake)
    if layout.other_languages and not layout.has_our_languages:
        raise intake.other_languages(file, layout.other_languages)


def languages(rows: Iterable[Row], options: ReadOptions) -> tuple[str, ...]:
    """The languages that a table's header names, or else the language columns of its first row."""
    head = list(islice((row for row in rows if row.width), HEAD_ROWS))
    for row, following in zip(head, [*head[1:], Row(0, ())], strict=False):
        roles = roles_of(row)
        if "source_lang" in roles and "target_lang" in roles:
            return tuple(filter(None, (following.cell(roles[f"{side}_lang"]) for side in ("source", "target"))))
        if is_header(row, options) or names_languages(row, head, options):
            return tuple(code for code in languages_of(row, options) if code)
    return ()


def _labelled_examples(file: File, row: Row, layout: Layout, intake: Intake) -> Iterator[Example]:
    cells = {role: row.cell(column) for role, column in layout.columns.items()}
    codes = (cells.get("source_lang", "").strip(), cells.get("target_lang", "").strip())
    texts = (cells["source"], cells["target"])
    if not (order := pick(codes, *intake.options.languages)):
        layout.other_languages.update(dict.fromkeys(codes))
        intake.skip(Skip.OTHER_LANGUAGE)
        return
    layout.has_our_languages = True
    context, origin = cells.get("context", "").strip(), cells.get("origin", "")
    statuses = _statuses_of(row, layout)
    mark = mark_of(statuses)
    if mark is None and None in statuses and not intake.options.approved:
        intake.reject(file.error(layout.statuses[statuses.index(None)].doubt(row), row.line))
    else:
        source, target = (texts[side] for side in order)
        yield from intake.taken(mark, lambda own: own.examples(file, row.line, source, target, context, origin))


def _statuses_of(row: Row, layout: Layout) -> list[Status | None]:
    """A row without a translation has none, and is left to be counted as untranslated."""
    statuses = [column.status(row) for column in layout.statuses]
    if layout.origin_is_guessed and is_objection(origin := row.cell(layout.columns.get("origin"))):
        statuses.append(status_of(origin))
    return statuses if row.cell(layout.columns["target"]).strip() else []


def _too_short(row: Row, needed: int, separator: str) -> str:
    start = row.cells[0].strip()[:40]
    if len(row.cells) == 1:
        return f'the row "{start}" has no {_spoken(separator)}. Put one between source and target, or give --separator.'
    return f'the row "{start}" has {len(row.cells)} of the {needed} columns needed. Complete it.'


def _too_long(row: Row, width: int, separator: str) -> str:
    advice = "Remove the tab from its text" if separator == "\t" else "Put quotes around a text that holds one"
    return f"the row has {row.width} columns, not {width}, so it has a {_spoken(separator)} too many. {advice}."


def _spoken(separator: str) -> str:
    return {"\t": "tab", ",": "comma", ";": "semicolon"}.get(separator, f'"{separator}"')
