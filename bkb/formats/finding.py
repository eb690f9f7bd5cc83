"""The files that a path stands for. The path ``-`` is standard input."""

import io
import os
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from bkb.formats.archives import is_hidden, unpacked
from bkb.formats.files import File
from sstc.errors import InputError


def files_at(path: str | Path) -> Iterator[File]:
    """The file at a path, or all those in the folder or zip there, in order of name and without hidden ones."""
    path = Path(path)
    if path == Path("-"):
        yield _standard_input()
        return
    if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises for a path that it may not look at.
        for found in sorted(path.rglob("*")):
            if found.is_file() and not is_hidden(found.relative_to(path)):
                yield from unpacked(replace(File.at(found), named=False))
        return
    file = File.at(path)
    with file.open() as stream:
        if not stream.seekable():  # A pipe can be read only once.
            file = replace(file, opener=partial(io.BytesIO, stream.read()))
        elif not stream.read(1):
            raise file.error("the file is empty. Check that it was saved or copied whole.")
    yield from unpacked(file)


def _standard_input() -> File:
    if sys.stdin is None:
        raise InputError("Standard input is closed. Name a file.")
    return replace(File.holding(sys.stdin.buffer.read(), "stdin"), is_stream=True)
