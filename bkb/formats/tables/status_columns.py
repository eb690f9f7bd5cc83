"""The columns in which a table tells whether its rows were reviewed."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace

from bkb.formats.intake import ReadOptions
from bkb.formats.languages import language_named, same_language
from bkb.formats.statuses import Status, is_objection, mark_of, status_of, truth_of, words_of
from bkb.formats.tables.headings import Row

_STATUS_HEADING = re.compile(
    r"((review(er)?|approval|translation|target|segment|string|term|usage|administrative|workflow|l?qa|mt) ?)?"
    r"(status|state)|status (semakan|terjemahan|kelulusan|istilah)|review( result)?|approval|confirmation( ?level)?"
    r"|(review(er)? )?(verdict|decision)|l?qa( result)?|keadaan|semakan|kelulusan|keputusan"
)
# Over a column of yes and no. The heading is the status that a yes gives.
_FLAG_HEADING = re.compile(
    r"(un|not |belum )?(approved|reviewed|confirmed|verified|validated|checked|accepted|proofread|signed off"
    r"|diluluskan|lulus|disemak|disahkan)|needs? ?(review|work|editing)|(to|for) review|review (needed|required)"
    r"|perlu (disemak|semakan)|rejected|ditolak|deprecated|forbidden|dilarang"
    r"|fuzzy|draft|draf|mt|machine ?translat(ed|ion)|terjemahan mesin"
)
# These may also stand over places, remarks, match rates or other versions of the text.
_AMBIGUOUS_HEADING = re.compile(
    r"state|review|verdict|decision|l?qa|keadaan|semakan|keputusan"
    r"|fuzzy|draft?|mt|machine ?translation|terjemahan mesin"
)
_DATE = re.compile(r"\d{1,4}([-/.])\d{1,2}\1\d{1,4}\b.*")


@dataclass(frozen=True, slots=True)
class StatusColumn:
    position: int
    heading: str = ""
    ticked: Status | None = None  # In a column of yes and no, what a yes means.
    empty: Status = Status.TRANSLATED
    cross_ticks: bool = False  # Whether "x" is a yes.

    def status(self, row: Row) -> Status | None:
        """None is for a value that is not understood."""
        if not (cell := row.cell(self.position).strip()):
            return self.empty
        truth = truth_of(cell) if self.heading else None  # Without a heading, a yes could mean either.
        if self.ticked and ((self.cross_ticks and cell.lower() == "x") or _DATE.fullmatch(cell)):
            truth = True
        if truth is None:
            return status_of(cell)
        if self.ticked in (None, Status.APPROVED):
            return Status.APPROVED if truth else Status.UNAPPROVED
        return self.ticked if truth else Status.TRANSLATED

    def doubt(self, row: Row) -> str:
        """The message for a value that is not understood."""
        value, known = row.cell(self.position).strip()[:40], "Yes or No" if self.ticked else "Approved or Draft"
        column = f'the column "{self.heading}"' if self.heading else f"column {self.position + 1}"
        other = "rename the column" if self.heading else "name the columns in a header"
        return (
            f'"{value}" in {column} does not tell whether the row is approved. Write {known} there, or {other} if '
            "it holds no statuses. To take every row that is not rejected, give --approved."
        )


def headed_columns(header: Row, body: list[Row], taken: Collection[int], options: ReadOptions) -> list[StatusColumn]:
    """The columns that a header names as statuses, other than those that are `taken` for something else."""
    found = []
    for position, heading in enumerate(map(str.strip, header.cells)):
        if position not in taken and (name := _status_heading(heading, options)):
            values = _values(body, position)
            ticked = status_of(name) if _FLAG_HEADING.fullmatch(name) else None
            if not _AMBIGUOUS_HEADING.fullmatch(name) or (_are_flags(values) if ticked else _are_statuses(values)):
                empty = Status.UNAPPROVED if ticked is Status.APPROVED else Status.TRANSLATED
                cross_ticks = ticked is not Status.APPROVED or values <= {"x", "X"}  # Beside ticks, it may be a no.
                found.append(StatusColumn(position, heading, ticked, empty, cross_ticks))
    return found


def unheaded_columns(body: list[Row], taken: Collection[int]) -> list[StatusColumn]:
    """The columns, other than those `taken`, in which most values are statuses, or all are yes and no."""
    found = []
    for position in sorted(set(range(max((len(row.cells) for row in body), default=0))).difference(taken)):
        values = _values(body, position)
        if 2 * sum(map(_is_bare_status, values)) > len(values) or set(map(truth_of, values)) == {True, False}:
            found.append(StatusColumn(position))
    return found


def holds_only_statuses(body: list[Row], position: int) -> bool:
    values = _values(body, position)
    return bool(values) and all(map(_is_bare_status, values))


def heads_statuses(row: Row, following: list[Row], taken: Collection[int], options: ReadOptions) -> bool:
    """Whether a row is a header by a status that it heads, whatever it calls the texts in the columns `taken`."""

    def heads(position: int) -> bool:
        name, values = _status_heading(row.cells[position], options), _values(following, position)
        if name and _FLAG_HEADING.fullmatch(name):  # "Approved" over "Draft" is a status itself.
            return any(truth_of(value) is not None for value in values)
        return bool(name and values) and _are_statuses(values)

    return any(heads(position) for position in range(len(row.cells)) if position not in taken)


def with_empty_cells_settled(column: StatusColumn, rows: Iterable[Row]) -> StatusColumn:
    """Where some rows are marked as good, one without a mark is not. Where only bad ones are marked, it is."""
    marks = (column.status(row) for row in rows if row.cell(column.position).strip())
    if column.ticked is None and any(status and not mark_of([status]) for status in marks):
        return replace(column, empty=Status.UNAPPROVED)
    return column


def _status_heading(heading: str, options: ReadOptions) -> str | None:
    """``status`` for "Status:", "Status (ms)" or "Malay status", but nothing for that of another language."""
    names = (re.sub(r"^(is|telah|sudah) | (y n|yes no)$", "", name) for name in _less_language(heading, options))
    return next((name for name in names if _STATUS_HEADING.fullmatch(name) or _FLAG_HEADING.fullmatch(name)), None)


def _less_language(heading: str, options: ReadOptions) -> Iterator[str]:
    words = words_of(heading).split()[:6]
    yield " ".join(words)
    for cut in range(1, len(words)):
        for name, label in ((words[:cut], words[cut:]), (words[cut:], words[:cut])):
            codes = (language_named(gap.join(label), options.languages) for gap in " -")
            if any(same_language(code, ours) for code in codes if code for ours in options.languages):
                yield " ".join(name)


def _values(rows: list[Row], position: int) -> set[str]:
    return {row.cell(position).strip() for row in rows} - {""}


def _are_flags(values: set[str]) -> bool:
    unknown = sum(truth_of(value) is None and value.lower() != "x" and not is_objection(value) for value in values)
    return not values or 2 * unknown < len(values)


def _are_statuses(values: set[str]) -> bool:
    """One that is spelt out is enough. "MT" and "OK" are also states of the USA."""
    known = [value for value in values if status_of(value) or truth_of(value) is not None]
    return len(known) == len(values) or any(len(value) > 3 and _is_bare_status(value) for value in known)


def _is_bare_status(value: str) -> bool:
    """Such as "Approved" or "Draft", but not an origin such as "draft.tsv" or "final-2024"."""
    status = status_of(value)
    is_praise = status in (Status.APPROVED, Status.TRANSLATED) and not any(map(str.isdigit, value))
    return is_praise or is_objection(value)
