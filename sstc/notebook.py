"""The HTML by which values show themselves in a notebook. Every text that is given here stays text."""

from collections.abc import Sequence
from html import escape

from sstc.model.tree_svg import NO_FORMULAS

_MAX_ROWS = 60
_TEXT = 'style="text-align:left;white-space:pre-wrap"'


def panel(*markup: str) -> str:
    return f'<div class="{NO_FORMULAS}" style="overflow-x:auto">{"".join(markup)}</div>'


def paragraph(text: str, stressed: bool = False) -> str:
    content = _escaped(text)
    return f"<p {_TEXT}>{f'<b>{content}</b>' if stressed else content}</p>"


def table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Only the first rows of a long one are shown."""
    body = "".join(_row("td", row) for row in rows[:_MAX_ROWS])
    rest = paragraph(f"… and {len(rows) - _MAX_ROWS:,} more.") if len(rows) > _MAX_ROWS else ""
    return f"<table><thead>{_row('th', headings)}</thead><tbody>{body}</tbody></table>{rest}"


def _row(tag: str, cells: Sequence[str]) -> str:
    return f"<tr>{''.join(f'<{tag} {_TEXT}>{_escaped(cell)}</{tag}>' for cell in cells)}</tr>"


def _escaped(text: str) -> str:
    """A lone surrogate could not be saved in a notebook."""
    return escape(text.encode(errors="backslashreplace").decode())
