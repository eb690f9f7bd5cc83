"""Texts with their classes: rows of a label, a tab and a text, as typed or as a spreadsheet saves them."""

from bkb.formats.decoding import check_plain
from bkb.formats.files import File
from bkb.formats.intake import ReadOptions
from bkb.formats.tables.delimited import rows_of


def read(file: File, encoding: str | None) -> list[tuple[str, str, str]]:
    """A third column is a translation. Further ones, blank rows and the headings `label` and `text` are left out."""
    rows: list[tuple[str, str, str]] = []
    for line, cells in rows_of(file, "\t", ReadOptions(encoding=encoding)):
        label, text, reference, *_ = [cell.strip() for cell in cells] + ["", "", ""]
        check_plain(label + text, file.error, line)
        if any(map(str.strip, cells)) and not (label and text):
            raise file.error("this row is not a label, a tab and a text. Correct it or remove it.", line)
        if label and (rows or (label.lower(), text.lower()) != ("label", "text")):
            rows.append((label, text, reference))
    if not rows:
        raise file.error("there are no rows. Give a label, a tab and a text on each line.")
    return rows
