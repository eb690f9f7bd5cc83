"""Keeping a spreadsheet from taking a text for a formula, which it would run. An apostrophe before the text does."""

import re

_START = re.compile(r"""'*(?:[\s"]*[=+\-@＝＋－＠]|[\t\r\n])""")
_CALCULATION = re.compile(r"=\s*(?:[A-Z][A-Z.\d]*\(|\$?[A-Z]{1,3}\$?\d)")


def guarded(text: str) -> str:
    return f"'{text}" if _START.match(text) else text


def unguarded(cell: str) -> str:
    return cell.removeprefix("'") if _START.match(cell) else cell


def is_calculation(cell: str) -> bool:
    """Whether a cell is meant as a formula, and so holds nothing to translate."""
    return bool(_CALCULATION.match(cell))
