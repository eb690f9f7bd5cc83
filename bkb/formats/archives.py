"""The files in a zip or a gzip, read without unpacking them to disk."""

import gzip
import io
import os
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import PurePath
from typing import IO, Any

from bkb.formats.files import File

MAX_PACKING_RATIO = 200  # Real text packs by 3 to 30 times.
_ALWAYS_UNPACKED_BYTES = 20_000_000


def check_packing(
    file: File, packed_bytes: int, unpacked_bytes: int, advice: str = "If you trust it, unpack it yourself."
) -> None:
    if unpacked_bytes > max(_ALWAYS_UNPACKED_BYTES, MAX_PACKING_RATIO * packed_bytes):
        raise file.error(f"the file unpacks to over {MAX_PACKING_RATIO} times its size. {advice}")


def unpacked(file: File) -> Iterator[File]:
    """The files that an archive holds, or else the file itself."""
    if file.path.lower().endswith(".zip"):
        yield from map(_gunzipped, _members(file))
    else:
        yield _gunzipped(file)


def is_hidden(path: PurePath) -> bool:
    return any(part.startswith((".", "~$", "__MACOSX")) and part != ".." for part in path.parts)


def _members(archive: File) -> list[File]:
    @contextmanager
    def opened(member: zipfile.ZipInfo) -> Iterator[IO[bytes]]:
        with archive.open() as stream, zipfile.ZipFile(stream) as packed:
            try:
                content = packed.open(member)
            except RuntimeError:
                raise archive.error("the zip is encrypted, or packed in an unusual way. Unpack it first.") from None
            with content:
                yield content

    with archive.open() as stream, zipfile.ZipFile(stream) as packed:
        members = sorted(packed.infolist(), key=lambda member: member.filename)
        check_packing(archive, stream.seek(0, os.SEEK_END), sum(member.file_size for member in members))
    return [
        File(f"{archive.path}/{member.filename}", partial(opened, member), named=False)
        for member in members
        if not member.is_dir() and not is_hidden(PurePath(member.filename))
    ]


def _gunzipped(file: File) -> File:
    @contextmanager
    def opened() -> Iterator[IO[bytes]]:
        with file.opener() as packed, io.BufferedReader(_Gunzip(file, packed), 1 << 16) as content:
            yield content

    return replace(file, opener=opened) if file.path.lower().endswith(".gz") else file


class _Gunzip(io.RawIOBase):
    """A gzip stream that keeps to the packing limit. Unlike a zip, it does not tell its size beforehand."""

    def __init__(self, file: File, packed: IO[bytes]) -> None:
        self._file, self._packed, self._unpacked = file, packed, gzip.GzipFile(fileobj=packed)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        size = self._unpacked.readinto(buffer)
        check_packing(self._file, self._packed.tell(), self._unpacked.tell())
        return size
