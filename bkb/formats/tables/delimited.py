"""Tables as text: TSV, whose quotes are text, and CSV with any usual separator."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import BinaryIO

from bkb.formats.catalogs import record
from bkb.formats.files import File
from bkb.formats.intake import Intake, ReadOptions, Skip
from bkb.formats.tables import formulas, table
from bkb.formats.tables.dialects import EXCEL_HINT, is_quoted, separator_of
from bkb.formats.tables.headings import Row
from sstc.model import Example

_OWN_HEADINGS = ["origin", "context"]


def read(file: File, intake: Intake) -> Iterator[Example]:
    """A table that was translated has a record of its drafts, and perhaps apostrophes before some of them."""
    separator, known = separator_of(file, intake.options), record.read(file.path)
    examples = table.read(file, lambda: rows_of(file, separator, intake.options), intake, separator)
    if not known.entries:
        return examples
    examples = (replace(e, source=formulas.unguarded(e.source), target=formulas.unguarded(e.target)) for e in examples)
    cells = (formulas.unguarded(cell) for row in rows_of(file, separator, intake.options) for cell in row.cells)
    is_left_over = known.outliving(cells)

    def mark_of(source: str, target: str) -> Skip | None:
        return (
            Skip.DRAFT if known.has_draft(source, target) else Skip.OBSOLETE if is_left_over(source, target) else None
        )

    return (example for example in examples if intake.takes(mark_of(example.source, example.target)))


def languages(file: File, options: ReadOptions) -> tuple[str, ...]:
    return table.languages(rows_of(file, separator_of(file, options), options), options)


def write_tsv(examples: Iterable[Example], stream: BinaryIO, source_lang: str, target_lang: str) -> None:
    for example in examples:
        cells = (example.source, example.target, example.origin)
        stream.write(("\t".join(map(on_one_line, cells)).rstrip("\t") + "\n").encode())


def tsv_line(cells: Iterable[str]) -> str:
    """A space, which reading drops, keeps a spreadsheet from taking a cell for a formula."""
    return "\t".join(" " * (formulas.guarded(cell) != cell) + cell for cell in map(on_one_line, cells)) + "\n"


def write_csv(examples: Iterable[Example], stream: BinaryIO, source_lang: str, target_lang: str) -> None:
    rows = ((example.source, example.target, example.origin, example.context) for example in examples)
    write_csv_rows(rows, stream, source_lang, target_lang)


def write_csv_rows(rows: Iterable[Iterable[str]], stream: BinaryIO, source_lang: str, target_lang: str) -> None:
    """Each has a source, a target, an origin and a context."""
    text = io.TextIOWrapper(stream, "utf-8-sig", newline="")  # Without the mark, Excel does not read UTF-8.
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)  # Where a spreadsheet splits at semicolons, none starts a cell.
    try:
        for row in chain([(source_lang, target_lang, *_OWN_HEADINGS)], rows):
            writer.writerow(map(formulas.guarded, row))
    finally:
        text.detach()


def on_one_line(text: str) -> str:
    return text if text.isprintable() else re.sub(r"[\t\n\r]+", " ", text)


def rows_of(file: File, separator: str, options: ReadOptions) -> Iterator[Row]:
    lines = file.lines(options.encoding)
    first = next(lines, "")
    lines = chain(["\n" if EXCEL_HINT.fullmatch(first) else first], lines)
    if is_quoted(file, separator, options):
        return _unguarded(_quoted_rows(file, lines, separator))
    return (Row(number, line.rstrip("\n").split(separator)) for number, line in enumerate(lines, 1))


def _quoted_rows(file: File, lines: Iterable[str], separator: str) -> Iterator[Row]:
    spaces_after_quote = re.compile(rf'(?<=[^"{re.escape(separator)}\s]") +$')
    lines = (spaces_after_quote.sub("", line) if line.endswith((" ", " \n")) else line for line in lines)
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True), 1
    try:
        for cells in reader:
            yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise file.error(
            f"a cell's quotes do not close where it ends ({error}). Check that the file is whole, "
            "and double each quote inside a cell. If the quotes are part of the text, give --no-quoted.",
            line,
        ) from None


def _unguarded(rows: Iterator[Row]) -> Iterator[Row]:
    """The rows without the apostrophes that `write_csv` put before formulas, if it wrote them."""
    for header in islice(rows, 1):
        yield header
        if header.cells[2:] == _OWN_HEADINGS:
            for line, cells in rows:
                yield Row(line, list(map(formulas.unguarded, cells)))
    yield from rows
