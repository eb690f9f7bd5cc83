"""A CSV or TSV table as a catalog: the empty cells of its target column are filled, or that column is added."""

from collections.abc import Collection
from typing import ClassVar, Self

from bkb.formats.catalogs import bilingual, record
from bkb.formats.catalogs.bilingual import Changes, Message
from bkb.formats.catalogs.keyed_text import unique
from bkb.formats.drafts import Draft, Known, draft
from bkb.formats.files import File
from bkb.formats.intake import ReadOptions
from bkb.formats.job import Job
from bkb.formats.tables import formulas
from bkb.formats.tables.cells import TableText
from bkb.formats.tables.columns import columns_of
from bkb.formats.tables.headings import Row
from bkb.formats.tables.review import Statuses


def fill(job: Job) -> bytes:
    return bilingual.fill(job, Sheet)


class Sheet:
    """A row's key is that in its key column, else its source."""

    marks_drafts: ClassVar[bool] = False

    def __init__(self, file: File, job: Job) -> None:
        options = ReadOptions(job.source_lang or "en", job.target_lang, job.encoding, **job.table._asdict())
        self._file, self._encoding, self._table = file, job.encoding, TableText(file, options)
        if not self._table.rows:
            raise file.error("the table is empty. Check that it was saved or copied whole.")
        is_output = file != job.file or (job.in_place and bool(record.read(file.path).entries))
        self._columns = columns = columns_of(file, self._table.rows, options, may_be_finished=is_output)
        self._statuses = Statuses(self._table.rows, columns, options)
        self._is_recorded, self._approvals = job.output is not None, dict[str, bool]()
        self._rows: dict[str, Row] = {}
        self.messages, self.obsolete = dict[str, Message](), dict[str, Message]()
        for row in (row for row in self._table.rows if columns.is_wanted(row, options)):
            source, target = (formulas.unguarded(row.cell(column)) for column in (columns.source, columns.target))
            if source.strip() and not formulas.is_calculation(source):
                self._rows[key := unique(row.cell(columns.key).strip() or source, self._rows)] = row
                self.messages[key] = Message(row.line, source, (target,), target)

    def check_replaces(self, earlier: Self) -> None:
        """A reviewer may have written beside the translations."""
        for key in (key for key in earlier._rows if key in self._rows):
            for column, cell in enumerate(earlier._rows[key].cells):
                if cell.strip() and column != earlier._columns.target and not self._rows[key].cell(column).strip():
                    problem = f"column {column + 1} has a cell that the input lacks, which would be lost."
                    raise earlier._file.error(problem, earlier._rows[key].line)

    def draft(self, job: Job, key: str) -> Draft | None:
        row, message, columns = self._rows[key], self.messages[key], self._columns
        notes = [note for column in columns.notes if (note := row.cell(column).strip())]
        known = Known([[message.target]] if message.target else (), self._statuses.approve(row), notes)
        found = draft(job, row.line, [message.source], context=row.cell(columns.context).strip(), known=known)
        self._approvals[key] = bool(found and found.approved)
        return found

    def written(self, changes: Changes, earlier: Self | None, retired: Collection[str]) -> bytes:
        table, columns = self._table, self._columns
        cells = {self._rows[key].line: self._cells(key, markup or "") for key, markup in changes.items()}
        if columns.header and columns.heading:  # Every row gets the new column.
            cells = {row.line: {columns.target: ""} for row in table.rows if row.line > columns.header.line} | cells
            cells[columns.header.line] = {columns.target: columns.heading}
        rows = (row for row in table.rows if row.line in cells)
        edits = (edit for row in rows for edit in table.setting(row, cells[row.line], like=columns.source))
        return self._file.encoded(table.edited(edits), self._encoding)

    def _cells(self, key: str, translation: str) -> dict[int, str]:
        """By column. An output that gets no record tells of its drafts in any status column that it has."""
        marks = {} if self._is_recorded else self._statuses.marks(self._rows[key], self._approvals.get(key, False))
        return {self._columns.target: translation, **marks}
