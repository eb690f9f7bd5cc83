"""Tables as text: TSV, whose quotes are text, and CSV with any usual separator."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice, tee
from typing import BinaryIO

from bkb.formats.files import File
from bkb.formats.intake import Intake, ReadOptions
from bkb.formats.tables import table
from bkb.formats.tables.headings import Row, is_header
from bkb.formats.tables.layout import HEAD_ROWS
from sstc.model import Example

_SEPARATORS = "\t,;|"
_SAMPLE_LINES = 50
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\s*')
_WELL_QUOTED = re.compile(r'(?:(?:"(?:[^"]++|"")*+"|[^"\t\n]*+)(?:[\t\n]|\Z))*+')
_ALL_QUOTED = re.compile(r'(?:"(?:[^"]++|"")*+"(?:[\t\n]|\Z))++')

# A spreadsheet takes a cell that starts so for a formula, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*(?:\s*[=+\-@＝＋－＠]|[\t\r\n])")
_OWN_HEADINGS = ["origin", "context"]


def read(file: File, intake: Intake) -> Iterator[Example]:
    separator = _separator_of(file, intake.options)
    return table.read(file, lambda: rows_of(file, separator, intake.options), intake, separator)


def languages(file: File, options: ReadOptions) -> tuple[str, ...]:
    return table.languages(rows_of(file, _separator_of(file, options), options), options)


def write_tsv(examples: Iterable[Example], stream: BinaryIO, source_lang: str, target_lang: str) -> None:
    for example in examples:
        cells = (example.source, example.target, example.origin)
        stream.write(("\t".join(map(on_one_line, cells)).rstrip("\t") + "\n").encode())


def write_csv(examples: Iterable[Example], stream: BinaryIO, source_lang: str, target_lang: str) -> None:
    text = io.TextIOWrapper(stream, "utf-8-sig", newline="")  # Without the mark, Excel does not read UTF-8.
    rows = ((example.source, example.target, example.origin, example.context) for example in examples)
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)  # Where a spreadsheet splits at semicolons, none starts a cell.
    try:
        for row in chain([(source_lang, target_lang, *_OWN_HEADINGS)], rows):
            writer.writerow(["'" + cell if _FORMULA.match(cell) else cell for cell in row])
    finally:
        text.detach()


def on_one_line(text: str) -> str:
    return text if text.isprintable() else re.sub(r"[\t\n\r]+", " ", text)


def rows_of(file: File, separator: str, options: ReadOptions) -> Iterator[Row]:
    quoted = options.quoted
    if quoted is None:
        quoted = separator != "\t" or file.suffix == ".csv" or _has_spreadsheet_quotes(file, options)
    lines = file.lines(options.encoding)
    first = next(lines, "")
    lines = chain(["\n" if _EXCEL_HINT.fullmatch(first) else first], lines)
    if quoted:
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
                yield Row(line, [cell.removeprefix("'") if _FORMULA.match(cell) else cell for cell in cells])
    yield from rows


def _has_spreadsheet_quotes(file: File, options: ReadOptions) -> bool:
    """Whether every quote in a TSV is as a spreadsheet writes it, and some cannot well be text."""
    if not any('"' in line for line in file.lines(options.encoding)):
        return False
    lines, copies = tee(file.lines(options.encoding))
    reader = csv.reader(lines, delimiter="\t", strict=True)
    escapes, all_quoted, rows, lines_read = False, True, 0, 0
    try:
        for cells in reader:
            written = "".join(islice(copies, reader.line_num - lines_read))
            lines_read = reader.line_num
            if not _WELL_QUOTED.fullmatch(written):
                return False
            if cells:
                rows += 1
                all_quoted = all_quoted and bool(_ALL_QUOTED.fullmatch(written))
                escapes = escapes or any('"' in cell or ("\t" in cell) != ("\n" in cell) for cell in cells)
                if len(cells) == 1 and "\t" in cells[0]:
                    return False
    except csv.Error:
        return False
    return escapes or (all_quoted and rows > 1)


def _separator_of(file: File, options: ReadOptions) -> str:
    if options.separator:
        separator = {"tab": "\t", r"\t": "\t", "comma": ",", "semicolon": ";"}.get(options.separator, options.separator)
        if len(separator) != 1 or separator in '"\r\n ':
            raise file.error(f'"{separator}" cannot separate cells. Give --separator one character, or "tab".')
        return separator
    sample = list(islice(file.lines(options.encoding), _SAMPLE_LINES))
    if sample and (hint := _EXCEL_HINT.fullmatch(sample[0])):
        return hint[1]
    if file.suffix != ".csv" and any("\t" in line for line in sample):
        return "\t"
    samples = {separator: _sample_rows(sample, separator) for separator in _SEPARATORS}
    for separator, rows in samples.items():
        if any(is_header(row, options) for row in rows[:HEAD_ROWS]):
            return separator
    return _likeliest_separator(file, samples) if file.suffix == ".csv" else "\t"


def _sample_rows(sample: list[str], separator: str) -> list[Row]:
    rows = []
    with suppress(csv.Error):  # The sample may end inside a cell.
        for cells in csv.reader(sample, delimiter=separator, skipinitialspace=True, strict=True):
            rows.append(Row(0, cells))
    return [row for row in rows if row.width]


def _likeliest_separator(file: File, samples: dict[str, list[Row]]) -> str:
    """The one that gives most rows the same number of cells, two or more."""

    def regular_rows(separator: str) -> int:
        widths = [len(row.cells) for row in samples[separator] if len(row.cells) > 1]
        return max(map(widths.count, widths), default=0)

    best, second = sorted(",\t;|", key=regular_rows, reverse=True)[:2]
    if regular_rows(best) == regular_rows(second) > 0:
        if "\t" in (best, second):
            return "\t"
        raise file.error(
            f'both "{best}" and "{second}" could separate the cells. Choose, as in --separator "{second}".'
        )
    return best
