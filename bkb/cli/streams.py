"""Text in and out, by file or by standard stream. The path ``-`` is the standard stream."""

import codecs
import io
import sys
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from typing import Annotated, BinaryIO, NamedTuple, cast

import typer

from bkb.cli.terminal import is_terminal, note, standard_output
from bkb.formats.files import MAX_LINE_CHARACTERS, File
from sstc import InputError
from sstc.batches import BATCH, in_batches

_CHUNK = 1 << 16  # Bytes that are read at once, if so many have come.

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
    try:
        with file.open() as stream:
            for arrived in _arrivals(stream, encoding or "utf-8"):
                sound = list(takewhile(lambda line: not _fault_of(line), arrived))
                yield from in_batches(
                    (_line(f"{file.path}:{n}", line) for n, line in enumerate(sound, done + 1)), BATCH
                )
                done += len(sound)
                if len(sound) < len(arrived):
                    raise file.error(_fault_of(arrived[len(sound)]), done + 1)
    except UnicodeError:
        advice = "Save it as UTF-8, or name its encoding, as in --encoding cp1252 or --encoding utf-16."
        raise file.error(f"the text is not {encoding or 'UTF-8'}. {advice}", done + 1) from None


def _arrivals(stream: BinaryIO, encoding: str) -> Iterator[list[str]]:
    """The lines that each read completes. One that is too long comes unfinished, so that it cannot fill the memory."""
    unfinished = ""
    for text in _decoded(stream, encoding):
        *ended, unfinished = (unfinished + text).split("\n")
        yield [f"{line}\n" for line in ended]
        if len(unfinished) > MAX_LINE_CHARACTERS:
            break
    if unfinished:
        yield [unfinished]


def _decoded(stream: BinaryIO, encoding: str) -> Iterator[str]:
    """The text as it comes, up to any byte that cannot be decoded."""
    decoder = codecs.getincrementaldecoder(encoding)()
    while chunk := cast(io.BufferedIOBase, stream).read1(_CHUNK):
        before = decoder.getstate()
        try:
            yield decoder.decode(chunk)
        except UnicodeError:
            decoder.setstate(before)
            yield from (decoder.decode(bytes([byte])) for byte in chunk)
            raise
    yield decoder.decode(b"", final=True)


def _fault_of(line: str) -> str:
    if len(line) > MAX_LINE_CHARACTERS:
        return f"the line has over {MAX_LINE_CHARACTERS:,} characters. Split it."
    return "this is not plain text. If it is UTF-16, give --encoding utf-16." if "\0" in line else ""


def _line(place: str, line: str) -> Line:
    body = line.removeprefix("\ufeff")
    text = body.rstrip("\r\n")
    return Line(place, text, line[: len(line) - len(body)], body[len(text) :])


def rereadable(path: Path | None) -> File:
    """A small file, held in memory, since it may be a pipe."""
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


def _file(path: Path | None) -> File:
    return File.at(path) if path else File("standard input", _standard_input)


def _standard_input() -> BinaryIO:
    if sys.stdin is None:
        raise InputError("Standard input is closed. Give a text, or -i FILE.")
    if is_terminal(sys.stdin):
        note("Type a line to translate, and press Enter. Ctrl+D ends.")
    return sys.stdin.buffer
