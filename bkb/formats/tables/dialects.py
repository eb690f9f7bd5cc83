"""What separates the cells of a table in text, and whether quotes around them are the table's.

The sniffers of `csv` and CleverCSV are not used: in sentences full of commas they choose wrongly, and do not say so.
"""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, tee

from bkb.formats.files import File
from bkb.formats.intake import ReadOptions
from bkb.formats.tables.headings import HEAD_ROWS, Row, is_header

EXCEL_HINT = re.compile(r'"?sep=(.)"?\s*')

_SEPARATORS = "\t,;|"
_BY_NAME = {"tab": "\t", r"\t": "\t", "comma": ",", "semicolon": ";"}
_SAMPLE_LINES = 50
_WELL_QUOTED = re.compile(r'(?:(?:"(?:[^"]++|"")*+"|[^"\t\n]*+)(?:[\t\n]|\Z))*+')


def separator_of(file: File, options: ReadOptions) -> str:
    """The one that is given or declared; else that under which a header is found; else that which fits most rows."""
    if options.separator:
        separator = _BY_NAME.get(options.separator, options.separator)
        if len(separator) != 1 or separator in '"\r\n ':
            raise file.error(f'"{separator}" cannot separate cells. Give --separator one character, or "tab".')
        return separator
    sample = list(islice(file.lines(options.encoding), _SAMPLE_LINES))
    if sample and (hint := EXCEL_HINT.fullmatch(sample[0])):
        return hint[1]
    if file.suffix != ".csv" and any("\t" in line for line in sample):
        return "\t"
    fitting: Counter[str] = Counter()
    for separator in _SEPARATORS:
        rows = _rows_in(sample, separator)
        if any(is_header(row, options) for row in rows[:HEAD_ROWS]):
            return separator
        fitting[separator] = max(Counter(len(row.cells) for row in rows if len(row.cells) > 1).values(), default=0)
    (best, most), (second, as_many) = fitting.most_common(2)
    if file.suffix != ".csv" or not most:
        return "," if file.suffix == ".csv" else "\t"
    if most == as_many and best != "\t":  # No text holds a tab by chance.
        raise file.error(
            f'both "{best}" and "{second}" could separate the cells. Choose, as in --separator "{second}".'
        )
    return best


def is_quoted(file: File, separator: str, options: ReadOptions) -> bool:
    if options.quoted is not None:
        return options.quoted
    return separator != "\t" or file.suffix == ".csv" or _has_spreadsheet_quotes(file, options)


def _rows_in(sample: list[str], separator: str) -> list[Row]:
    rows: list[Row] = []
    with suppress(csv.Error):  # The sample may end inside a cell.
        rows.extend(
            Row(0, cells) for cells in csv.reader(sample, delimiter=separator, skipinitialspace=True, strict=True)
        )
    return [row for row in rows if row.width]


def _has_spreadsheet_quotes(file: File, options: ReadOptions) -> bool:
    """Whether every quote between tabs is as a spreadsheet writes it, and some cannot well be text.

    They cannot if one is doubled or holds a break, if all cells have them, or if, in a ``.txt`` as Excel saves it, just
    the cells with a comma do.
    """
    if not any('"' in line for line in file.lines(options.encoding)):
        return False
    escapes, all_quoted, commas_quoted, rows = False, True, file.suffix == ".txt", 0
    try:
        for written, cells in _written_rows(file.lines(options.encoding)):
            if not _WELL_QUOTED.fullmatch(written) or (len(cells) == 1 and "\t" in cells[0]):
                return False
            rows += 1
            escapes = escapes or any('"' in cell or ("\t" in cell) != ("\n" in cell) for cell in cells)
            all_quoted = all_quoted and written.count('"') == 2 * len(cells)
            commas_quoted = commas_quoted and written.count('"') == 2 * sum("," in cell for cell in cells)
    except csv.Error:
        return False
    return escapes or commas_quoted or (all_quoted and rows > 1)


def _written_rows(lines: Iterator[str]) -> Iterator[tuple[str, list[str]]]:
    """Each row that is not blank, as it is written and as cells."""
    lines, copies = tee(lines)
    reader, lines_read = csv.reader(lines, delimiter="\t", strict=True), 0
    for cells in reader:
        written, lines_read = "".join(islice(copies, reader.line_num - lines_read)), reader.line_num
        if cells:
            yield written, cells
