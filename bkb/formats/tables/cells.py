"""A table in text with the places of its cells, so that one can be written and every other character stay."""

import re

from bkb.formats.files import File
from bkb.formats.intake import ReadOptions
from bkb.formats.syntax.edits import Edit, Original
from bkb.formats.tables import formulas
from bkb.formats.tables.delimited import on_one_line, rows_of
from bkb.formats.tables.dialects import is_quoted, separator_of
from bkb.formats.tables.headings import Row


class TableText(Original):
    def __init__(self, file: File, options: ReadOptions) -> None:
        super().__init__(file.plain_text(options.encoding))
        self._separator = separator_of(file, options)
        self._is_quoted = is_quoted(file, self._separator, options)
        bare = rf"[^{re.escape(self._separator)}\r\n]*"
        self._cell = re.compile(rf'(?: *"(?:[^"]++|"")*+")?{bare}' if self._is_quoted else bare)
        self.rows = [row for row in rows_of(file, self._separator, options) if row.width]

    def setting(self, row: Row, column: int, text: str, like: int) -> Edit:
        """The edit that writes a cell, which a short row may lack. It gets quotes if the cell `like` has them."""
        spans = self._spans(row)
        cell = self._spelt(text, like < len(spans) and self.text[slice(*spans[like])].lstrip().startswith('"'))
        if column < len(spans):
            return Edit(*spans[column], cell)
        return Edit(spans[-1][1], spans[-1][1], self._separator * (column + 1 - len(spans)) + cell)

    def _spans(self, row: Row) -> list[tuple[int, int]]:
        spans, start = list[tuple[int, int]](), self.line_starts[row.line - 1]
        while len(spans) < len(row.cells) and (cell := self._cell.match(self.text, start)):
            spans.append(cell.span())
            start = cell.end() + 1
        return spans

    def _spelt(self, text: str, with_quotes: bool) -> str:
        """Any usual separator gets quotes, since a spreadsheet may split there, and a formula could follow."""
        if not self._is_quoted:
            return formulas.guarded(on_one_line(text))
        text = formulas.guarded(text)
        if with_quotes or self._separator in text or re.search(r'^ |["\r\n\t;,]', text):
            return '"' + text.replace('"', '""') + '"'
        return text
