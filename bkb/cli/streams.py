"""Text in and out, by file or by standard stream. The path ``-`` is the standard stream."""

import sys
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from typing import Annotated, BinaryIO, NamedTuple

import typer

from bkb.cli.terminal import is_terminal, note, standard_output
from bkb.formats.decoding import check_plain, completed_lines
from bkb.formats.files import File
from sstc import InputError
from sstc.batches import BATCH, in_batches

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


def waiting_lines(path: Path | None, encoding: str | None) -> Iterator[list[Line]]:
    """Batches of the lines that have come, so that none waits for the next. Those before a faulty one are all given.

    Only a line feed ends a line, so they are as many as `wc -l` counts.
    """
    file, done = _file(path), 0
    for arrived in completed_lines(file.chunks(encoding), file.error):
        plain = list(takewhile(lambda line: "\0" not in line, arrived))
        yield from in_batches((_line(f"{file.path}:{n}", line) for n, line in enumerate(plain, done + 1)), BATCH)
        done += len(plain)
        check_plain("".join(arrived), file.error, done + 1)


def _line(place: str, line: str) -> Line:
    body = line.removeprefix("\ufeff")
    text = body.rstrip("\r\n")
    return Line(place, text, line[: len(line) - len(body)], body[len(text) :])


def rereadable(path: Path | None) -> File:
    """A small file, held in memory, since it may be a pipe."""
    file = _file(path)
    return File.holding(file.content(), file.path)


def texts_at(path: Path, languages: tuple[str, str], encoding: str | None) -> list[tuple[str, str]]:
    """What there is to translate in a file, each text with its context. What is left out is noted."""
    from bkb.formats.texts import texts_of

    texts, report = texts_of(_file(named(path)), languages, encoding)
    for warning in report.warnings:
        note(warning)
    if report.kept:
        note(f"{path}: left out {report.kept:,} already translated.")
    return texts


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


def _file(path: Path | None) -> File:
    return File.at(path) if path else File("standard input", _standard_input)


def _standard_input() -> BinaryIO:
    if sys.stdin is None:
        raise InputError("Standard input is closed. Give a text, or -i FILE.")
    if is_terminal(sys.stdin):
        note("Type a line to translate, and press Enter. Ctrl+D ends.")
    return sys.stdin.buffer
