"""Examples to a file, in the format that its suffix names."""

import gzip
import zlib
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from operator import length_hint
from pathlib import Path
from typing import BinaryIO, Protocol, cast, runtime_checkable

from bkb.formats.access import OWNER_ONLY
from bkb.formats.files import File
from bkb.formats.output import Output, Place, is_stream
from sstc import starter
from sstc.errors import InputError
from sstc.model import BankState, Example, Kind, SynchronousSSTC
from sstc.model.example import ExampleLike, as_examples
from sstc.progress import Progress, silent

__all__ = ["FORMATS", "Written", "svg", "write_examples", "write_stream"]

_WRITERS = {
    "xml": ("xml", "write"),
    "tmx": ("corpora.tmx", "write"),
    "tbx": ("corpora.tbx", "write"),
    "tsv": ("tables.delimited", "write_tsv"),
    "csv": ("tables.delimited", "write_csv"),
    "conllu": ("corpora.conllu", "write"),
}
FORMATS = tuple(_WRITERS)

Writable = Iterable[ExampleLike] | Example | SynchronousSSTC

svg = SynchronousSSTC.to_svg

_LONGEST_LINE = 1 << 20  # In bytes. A longer one is compared in parts.


@dataclass(slots=True)
class Written:
    """What went into a file."""

    examples: int = 0
    flattened: int = 0  # Of those, the ones whose tabs or line breaks became spaces, as TSV and CoNLL-U require.
    starter: int = 0  # The starter's examples, which are left out: they are not the user's work.
    not_terms: int = 0  # Left out of TBX, which holds only terms.


@runtime_checkable
class _Bank(Protocol):
    """`sstc.Bank`, which is not named since that would load the engine."""

    path: Path

    def examples(self, *, annotated: bool, repeats: bool) -> Iterator[Example]: ...
    def state(self) -> BankState: ...


def write_examples(
    examples: Writable,
    path: Place,
    source_lang: str,
    target_lang: str,
    *,
    format_name: str | None = None,
    force: bool = False,
    progress: Progress = silent,
) -> Written:
    """Write the file at `path` all at once, or not at all. A further ``.gz`` packs it.

    A file that is there is replaced only with `force`, or if each of its lines is in the new one too. If `examples`
    is a bank, the new one has its permissions, and otherwise it is its owner's alone.
    """
    output = Output(path, force=force, permissions=examples.path.stat() if isinstance(examples, _Bank) else OWNER_ONLY)
    name, packed = format_name or format_of(path), output.name.lower().endswith(".gz")
    with (
        output.replacing(partial(_has_every_line, packed=packed)) as raw,
        gzip.GzipFile("", "wb", 6, raw, mtime=0) if packed else nullcontext(raw) as stream,
    ):
        return write_stream(examples, cast(BinaryIO, stream), name, source_lang, target_lang, progress=progress)


def format_of(path: Place) -> str:
    """The one of the `FORMATS` that a suffix names. A stream that has no suffix gets XML."""
    suffix = File.at(path).suffix[1:] if isinstance(path, str | Path) else ""
    if not suffix and is_stream(path):
        return "xml"
    if suffix not in FORMATS:
        raise InputError(f"{path}: the suffix names no format that can be written. Use .{', .'.join(FORMATS)}.")
    return suffix


def write_stream(
    examples: Writable,
    stream: BinaryIO,
    format_name: str,
    source_lang: str,
    target_lang: str,
    *,
    progress: Progress = silent,
) -> Written:
    """Write one of the `FORMATS` to an open stream, such as standard output. Of a bank, XML has the state too."""
    if format_name not in FORMATS:
        raise InputError(f'"{format_name}" is not a format that can be written. Use {", ".join(FORMATS)}.')
    module, function = _WRITERS[format_name]
    write, total = getattr(import_module(f"bkb.formats.{module}"), function), length_hint(examples)
    if isinstance(examples, _Bank):
        write = partial(write, state=examples.state()) if format_name == "xml" else write
        examples = examples.examples(annotated=format_name in ("xml", "conllu"), repeats=True)
    given, written = as_examples(examples), Written()

    def own() -> Iterator[Example]:
        for example in given:
            if starter.holds(example):
                written.starter += 1
                continue
            if format_name == "tbx" and example.kind is not Kind.TERM:
                written.not_terms += 1
                continue
            written.examples += 1
            if format_name in ("tsv", "conllu"):
                written.flattened += any(mark in example.source or mark in example.target for mark in "\t\n\r")
            progress("Exporting", min(written.examples, total), total)
            yield example

    write(own(), stream, source_lang, target_lang)
    return written


def _has_every_line(old: Path, new: Path, packed: bool) -> bool:
    """Whether the old file's lines are among the new one's, in the same order. XML's fold mark may have moved."""

    def lines(path: Path) -> Iterator[bytes]:
        with gzip.open(path) if packed else path.open("rb") as stream:
            yield from iter(partial(stream.readline, _LONGEST_LINE), b"")

    remaining = lines(new)
    try:
        return all(line in remaining for line in lines(old) if not line.startswith(b"  <state "))
    except (EOFError, gzip.BadGzipFile, zlib.error):
        return False
