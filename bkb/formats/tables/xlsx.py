"""Excel workbooks. Each visible sheet is a table."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, time
from functools import partial
from itertools import islice
from typing import Any

import openpyxl
from openpyxl.cell.cell import ERROR_CODES

from bkb.formats.archives import check_packing
from bkb.formats.files import File
from bkb.formats.intake import Intake, ReadOptions, Skip
from bkb.formats.tables import table
from bkb.formats.tables.headings import HEAD_ROWS, Row, is_header
from sstc.errors import InputError
from sstc.model import Example

_MAX_COLUMNS = 1_000


def read(file: File, intake: Intake) -> Iterator[Example]:
    """If some sheets have a header, the others are taken for notes."""
    sheets = _sheets(file)
    headed = [sheet for sheet in sheets if _has_header(file, sheet, intake.options)]
    intake.skip(Skip.SHEET, len(sheets) - len(headed or sheets))
    for sheet in headed or sheets:
        part = replace(file, path=f"{file.path}[{sheet.title}]") if len(sheets) > 1 else file
        intake.count_as(part, file)
        yield from table.read(part, partial(_rows, file, sheet), intake)


def languages(file: File, options: ReadOptions) -> tuple[str, ...]:
    return tuple(code for sheet in _sheets(file) for code in table.languages(_rows(file, sheet), options))


def _sheets(file: File) -> list[Any]:
    content = file.content()
    try:
        check_packing(file, len(content), sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).filelist))
        with warnings.catch_warnings(action="ignore"):  # They are about styles and charts.
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
    except InputError:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file.
        raise _damaged(file) from None
    return [sheet for sheet in book.worksheets if sheet.sheet_state == "visible" and any(_filled_rows(file, sheet))]


def _has_header(file: File, sheet: Any, options: ReadOptions) -> bool:
    return any(is_header(row, options) for row in islice(_filled_rows(file, sheet), HEAD_ROWS))


def _filled_rows(file: File, sheet: Any) -> Iterator[Row]:
    return (row for row in _rows(file, sheet) if row.width)


def _rows(file: File, sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # Some programs state them wrongly.
    try:
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            yield Row(number, [_text_of(value) for value in values[:_MAX_COLUMNS]])
    except Exception:
        raise _damaged(file) from None


def _text_of(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if value is None or value in ERROR_CODES:  # Such as the #N/A of a lookup that found no translation.
        return ""
    return str(value).replace("_x000D_", "")  # How Excel spells a carriage return.


def _damaged(file: File) -> InputError:
    return file.error("this is not a whole xlsx workbook, or it has a password. Save it again as xlsx or CSV.")
