"""In a table that is to be translated: reading and writing whether a row's translation is approved."""

from bkb.formats.intake import ReadOptions
from bkb.formats.statuses import Status, mark_of
from bkb.formats.tables.columns import Columns
from bkb.formats.tables.headings import Row
from bkb.formats.tables.status_columns import StatusColumn, headed_columns, with_empty_cells_settled


class Statuses:
    """A table's status columns, which may be none."""

    def __init__(self, rows: list[Row], columns: Columns, options: ReadOptions) -> None:
        body = [row for row in rows if columns.is_wanted(row, options)]
        texts = columns.source, columns.target
        found = headed_columns(columns.header, body, texts, options) if columns.header else []
        self._columns = [with_empty_cells_settled(column, body) for column in found]

    def approve(self, row: Row) -> bool:
        """Without a status, a translation may be anybody's, or a machine's."""
        return bool(self._columns) and all(_approves(column, row) for column in self._columns)

    def marks(self, row: Row, approved: bool) -> dict[int, str]:
        """By column, what to write where the row says otherwise."""
        wrong = (column for column in self._columns if _approves(column, row) != approved)
        return {column.position: _spelt(column, approved) for column in wrong}


def _approves(column: StatusColumn, row: Row) -> bool:
    return bool(status := column.status(row)) and not mark_of([status])


def _spelt(column: StatusColumn, approved: bool) -> str:
    if column.ticked is None:
        return "Approved" if approved else "Draft"
    return "Yes" if approved == (column.ticked is Status.APPROVED) else "No"
