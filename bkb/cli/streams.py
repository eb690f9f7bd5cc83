"""Text in and out, by file or by standard stream. The path ``-`` is the standard stream."""

import io
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, BinaryIO, NamedTuple

import typer

from bkb.cli.terminal import is_terminal, note, standard_output
from sstc import InputError

if TYPE_CHECKING:
    from bkb.formats.files import File

Force = Annotated[
    bool, typer.Option("--force", help="Replace the output even if something in it is lost. A bank is never replaced.")
]


class Line(NamedTuple):
    place: str  # "notes.txt:3"
    text: str
    before: str = ""  # A byte-order mark, if there was one.
    after: str = "\n"  # Its line end, if there was one.


def named(path: Path | None) -> Path | None:
    return None if path == Path("-") else path


def lines_of(path: Path | None, encoding: str | None) -> Iterator[Line]:
    """Each line as soon as it has come. Only a line feed ends one, so they are as many as `wc -l` counts."""
    from bkb.formats.files import MAX_LINE_CHARACTERS

    file, number = _file(path), 0
    try:
        with file.open() as stream, io.TextIOWrapper(stream, encoding or "utf-8", newline="\n") as decoded:
            while line := decoded.readline(MAX_LINE_CHARACTERS + 1):
                number += 1
                if len(line) > MAX_LINE_CHARACTERS:
                    raise file.error(f"the line has over {MAX_LINE_CHARACTERS:,} characters. Split it.", number)
                if "\0" in line:
                    raise file.error("this is not plain text. If it is UTF-16, give --encoding utf-16.", number)
                body = line.removeprefix("\ufeff")
                text = body.rstrip("\r\n")
                yield Line(f"{file.path}:{number}", text, line[: len(line) - len(body)], body[len(text) :])
    except UnicodeError as error:
        number += error.object[: error.start].count(b"\n") if isinstance(error, UnicodeDecodeError) else 0
        advice = "Save it as UTF-8, or name its encoding, as in --encoding cp1252 or --encoding utf-16."
        raise file.error(f"the text is not {encoding or 'UTF-8'}. {advice}", number + 1) from None


def rereadable(path: Path | None) -> "File":
    """A small file, held in memory, since it may be a pipe."""
    from bkb.formats.files import File

    file = _file(path)
    content = file.content()
    return File(file.path, lambda: io.BytesIO(content))


def output_place(path: Path | None) -> Path | BinaryIO:
    return named(path) or standard_output()


def check_standard_output() -> None:
    """Refuse to print into a bank, as ``>> work.bkb`` would."""
    from bkb.formats.output import Output

    Output(standard_output())


def write_from_bank(path: Path, text: str, bank: Path, force: bool) -> None:
    """Write a text that quotes a bank, with that bank's permissions."""
    from bkb.formats.output import Output

    with Output(output_place(path), force=force, permissions=bank.stat()).open() as stream:
        stream.write(text.encode())


def _file(path: Path | None) -> "File":
    from bkb.formats.files import File

    return File.at(path) if path else File("standard input", _standard_input)


def _standard_input() -> BinaryIO:
    if sys.stdin is None:
        raise InputError("Standard input is closed. Give a text, or -i FILE.")
    if is_terminal(sys.stdin):
        note("Type a line to translate, and press Enter. Ctrl+D ends.")
    return sys.stdin.buffer
