"""What commands print: results on standard output, and all else on standard error."""

import errno
import json
import logging
import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import BinaryIO, TextIO

import typer

_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f]")
_WIDEST_COLUMN = 40  # A longer cell sticks out, rather than pushing every row aside.


def standard_output() -> BinaryIO:
    if sys.stdout is None:
        raise OSError(errno.EBADF, "it is closed")
    return sys.stdout.buffer


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


def say(*lines: str) -> None:
    """Print a result, in UTF-8 whatever the locale. Users' text in it must have been through `visible`."""
    stream = standard_output()
    stream.write("".join(f"{line}\n" for line in lines).encode(errors="backslashreplace"))
    stream.flush()


def note(message: str) -> None:
    if sys.stderr is not None:
        print(visible(message), file=sys.stderr, flush=True)


def visible(text: str) -> str:
    """The text on one line, with what would steer a terminal spelt out."""
    return _CONTROL.sub(lambda found: "↵" if found[0] == "\n" else ascii(found[0])[1:-1], text)


def json_line(value: object) -> str:
    """Readable in any script, but with nothing that steers a terminal or that some reader takes for a line break."""
    text = json.dumps(value, ensure_ascii=False)
    return re.sub(r"[\x7f-\x9f\u2028\u2029]", lambda found: json.dumps(found[0])[1:-1], text)


def stressed(text: str) -> str:
    """Highlighted, if the result goes to a terminal."""
    in_colour = is_terminal(sys.stdout) and not os.environ.get("NO_COLOR")
    return typer.style(text, fg="cyan", bold=True) if in_colour else text


def table(rows: Sequence[Sequence[str]], indent: str = "") -> list[str]:
    """Lines with their columns aligned. No cell is wrapped or cut, so `grep` finds whole rows."""
    from rich.cells import cell_len

    cells = [[visible(cell) for cell in row] for row in rows]
    widths = [min(_WIDEST_COLUMN, max(map(cell_len, column))) for column in zip(*cells, strict=True)]
    padded = ([cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)] for row in cells)
    return [indent + "  ".join(row).rstrip() for row in padded]


def listed(items: Sequence[str], most: int = 10) -> str:
    """``a, b, c and 12 more``"""
    return ", ".join(items[:most]) + (f" and {len(items) - most:,} more" if len(items) > most else "")


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        note(record.getMessage())


@contextmanager
def library_warnings() -> Iterator[None]:
    log, handler = logging.getLogger("sstc"), _Notes()
    log.addHandler(handler)
    try:
        yield
    finally:
        log.removeHandler(handler)
