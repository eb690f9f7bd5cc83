"""Examples to a file, in the format that its suffix names."""

import gzip
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import BinaryIO

from bkb.formats.files import File, replacing
from bkb.formats.svg import svg
from sstc.errors import InputError
from sstc.model import Example

__all__ = ["FORMATS", "Written", "svg", "write_examples", "write_stream"]

_WRITERS = {
    "xml": ("xml", "write"),
    "tmx": ("corpora.tmx", "write"),
    "tsv": ("tables.delimited", "write_tsv"),
    "csv": ("tables.delimited", "write_csv"),
    "conllu": ("corpora.conllu", "write"),
}
FORMATS = tuple(_WRITERS)


@dataclass(slots=True)
class Written:
    """What went into a file."""

    examples: int = 0
    flattened: int = 0  # Of those, the ones whose tabs or line breaks became spaces, as TSV and CoNLL-U require.


def write_examples(examples: Iterable[Example], path: str | Path, source_lang: str, target_lang: str) -> Written:
    """Replace the file at `path` all at once, or not at all. A further ``.gz`` packs it."""
    file = File.at(path)
    if file.suffix[1:] not in FORMATS:
        raise file.error(f"the suffix names no format that can be written. Use .{', .'.join(FORMATS)}.")
    packed = file.path.lower().endswith(".gz")
    with replacing(path) as raw, gzip.GzipFile("", "wb", 6, raw, mtime=0) if packed else nullcontext(raw) as stream:
        return write_stream(examples, stream, file.suffix[1:], source_lang, target_lang)  # type: ignore[arg-type]


def write_stream(
    examples: Iterable[Example], stream: BinaryIO, format_name: str, source_lang: str, target_lang: str
) -> Written:
    """Write one of the `FORMATS` to an open stream, such as standard output."""
    if format_name not in FORMATS:
        raise InputError(f'"{format_name}" is not a format that can be written. Use {", ".join(FORMATS)}.')
    written = Written()

    def counted() -> Iterator[Example]:
        for example in examples:
            written.examples += 1
            if format_name in ("tsv", "conllu"):
                written.flattened += any(mark in example.source or mark in example.target for mark in "\t\n\r")
            yield example

    module, function = _WRITERS[format_name]
    getattr(import_module(f"bkb.formats.{module}"), function)(counted(), stream, source_lang, target_lang)
    return written
