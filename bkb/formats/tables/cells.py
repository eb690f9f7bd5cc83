"""A table in text with the places of its cells, so that one can be written and every other character stay."""

import re
from collections.abc import Iterator, Mapping

from bkb.formats.files import File
from bkb.formats.intake import ReadOptions
from bkb.formats.syntax.edits import Edit, Original
from bkb.formats.tables import formulas
from bkb.formats.tables.delimited import on_one_line, rows_of
from bkb.formats.tables.dialects import is_quoted, separator_of
from bkb.formats.tables.headings import Row

_NEGATIVE_NUMBER = re.compile(r"-[0-9]+([.,][0-9]+)*%?")  # It is no formula.


class TableText(Original):
    def __init__(self, file: File, options: ReadOptions) -> None:
        super().__init__(file.plain_text(options.encoding))
        self._separator = separator_of(file, options)
        self._is_quoted = is_quoted(file, self._separator, options)
        bare = rf"[^{re.escape(self._separator)}\r\n]*"
        self._cell = re.compile(rf'(?: *"(?:[^"]++|"")*+")?{bare}' if self._is_quoted else bare)
        self.rows = [row for row in rows_of(file, self._separator, options) if row.width]

    def setting(self, row: Row, texts: Mapping[int, str], like: int) -> Iterator[Edit]:
        """The edits that write cells, which a short row may lack. They get quotes if the cell `like` has them."""
        spans = self._spans(row)
        with_quotes = like < len(spans) and self.text[slice(*spans[like])].lstrip().startswith('"')
        cells = {column: self._spelt(text, with_quotes) for column, text in texts.items()}
        yield from (Edit(*spans[column], cell) for column, cell in cells.items() if column < len(spans))
        if added := [cells.get(column, "") for column in range(len(spans), max(cells) + 1)]:
            yield Edit(spans[-1][1], spans[-1][1], self._separator.join(["", *added]))

    def _spans(self, row: Row) -> list[tuple[int, int]]:
        spans, start = list[tuple[int, int]](), self.line_starts[row.line - 1]
        while len(spans) < len(row.cells) and (cell := self._cell.match(self.text, start)):
            spans.append(cell.span())
            start = cell.end() + 1
        return spans

    def _spelt(self, text: str, with_quotes: bool) -> str:
        """Any usual separator gets quotes, since a spreadsheet may split there, and a formula could follow."""
        text = text if self._is_quoted else on_one_line(text)
        text = text if _NEGATIVE_NUMBER.fullmatch(text) else formulas.guarded(text)
        if not self._is_quoted:
            return text
        if with_quotes or self._separator in text or re.search(r'^ |["\r\n\t;,]', text):
            return '"' + text.replace('"', '""') + '"'
        return text
