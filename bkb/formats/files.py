"""Files as bytes and as text: plain, in a folder, gzipped or in a zip."""

from __future__ import annotations

import gzip
import io
import os
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePath
from typing import IO, Any, BinaryIO, cast

from sstc.errors import InputError

MAX_WHOLE_BYTES = 200_000_000  # Of a file whose format cannot be streamed.
MAX_LINE_CHARACTERS = 1_000_000
MAX_PACKING_RATIO = 200  # Real text packs by 3 to 30 times.
_ALWAYS_UNPACKED_BYTES = 20_000_000

_Opener = Callable[[], AbstractContextManager[IO[bytes]]]


@dataclass(frozen=True, slots=True)
class File:
    """Something to read, as often as need be."""

    path: str  # As messages show it: "memories.zip/2024/web.tmx.gz".
    opener: _Opener
    named: bool = True  # By the user, rather than found in a folder or a zip.

    @staticmethod
    def at(path: str | Path) -> File:
        return File(str(path), lambda: Path(path).open("rb"))

    @property
    def name(self) -> str:
        """The last part of the path, less any ``.gz``."""
        path = PurePath(os.fsencode(self.path).decode(errors="replace"))
        return path.stem if path.suffix.lower() == ".gz" else path.name

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()

    def error(self, problem: str, line: int | None = None) -> InputError:
        return InputError(f"{self.path}:{line}: {problem}" if line else f"{self.path}: {problem}")

    @contextmanager
    def open(self) -> Iterator[BinaryIO]:
        try:
            with self.opener() as stream:
                yield cast(BinaryIO, stream)
        except (EOFError, gzip.BadGzipFile, zipfile.BadZipFile, zlib.error) as error:
            raise self.error(f"the archive is damaged or cut off ({error}). Get a whole copy of it.") from None
        except OSError as error:
            raise self.error(f"cannot read the file: {error.strerror or error}. Check the path.") from None

    def content(self) -> bytes:
        with self.open() as stream:
            content = stream.read(MAX_WHOLE_BYTES + 1)
        if len(content) > MAX_WHOLE_BYTES:
            raise self.error(f"the file is over this format's limit of {MAX_WHOLE_BYTES // 10**6} MB. Split it.")
        return content

    def text(self, encoding: str | None) -> str:
        """The exact text, with its line ends and any byte-order mark."""
        try:
            return self.content().decode(self._codec(encoding))
        except UnicodeError as error:
            raise self._undecodable(error, encoding, 0) from None

    def lines(self, encoding: str | None) -> Iterator[str]:
        """The lines, streamed. Each ends in a line feed, except perhaps the last."""
        for number, line in enumerate(self.chunks(encoding, MAX_LINE_CHARACTERS + 1), 1):
            if len(line) > MAX_LINE_CHARACTERS:
                raise self.error(f"the line has over {MAX_LINE_CHARACTERS:,} characters. Split it.", number)
            yield line.removeprefix("\ufeff")

    def chunks(self, encoding: str | None, size: int) -> Iterator[str]:
        """The lines, with any that is longer than `size` cut into parts."""
        lines_read = 0
        with self.open() as stream, io.TextIOWrapper(stream, self._codec(encoding)) as text:
            try:
                while chunk := text.readline(size):
                    lines_read += chunk[-1] == "\n"
                    yield chunk
            except UnicodeError as error:
                raise self._undecodable(error, encoding, lines_read) from None

    def _codec(self, encoding: str | None) -> str:
        try:
            "a".encode(encoding or "utf-8")
        except LookupError:
            raise self.error(f'"{encoding}" is not an encoding. Give --encoding one such as cp1252.') from None
        return encoding or "utf-8"

    def _undecodable(self, error: UnicodeError, encoding: str | None, lines_read: int) -> InputError:
        if isinstance(error, UnicodeDecodeError):
            lines_read += error.object[: error.start].count(b"\n")
        return self.error(
            f"the text is not {encoding or 'UTF-8'}. Save it as UTF-8, or name its encoding, "
            "as in --encoding cp1252 or --encoding utf-16.",
            lines_read + 1,
        )


def files_at(path: str | Path) -> Iterator[File]:
    """The file at a path, or all those in the folder or zip there, in order of name and without hidden ones."""
    path = Path(path)
    if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises for a path that it may not look at.
        for found in sorted(path.rglob("*")):
            if found.is_file() and not _hidden(found.relative_to(path)):
                yield from _unpacked(replace(File.at(found), named=False))
        return
    file = File.at(path)
    with file.open() as stream:
        if not stream.seekable():  # A pipe can be read only once.
            file = replace(file, opener=partial(io.BytesIO, stream.read()))
        elif not stream.read(1):
            raise file.error("the file is empty. Check that it was saved or copied whole.")
    yield from _unpacked(file)


def check_packing(file: File, packed_bytes: int, unpacked_bytes: int) -> None:
    if unpacked_bytes > max(_ALWAYS_UNPACKED_BYTES, MAX_PACKING_RATIO * packed_bytes):
        raise file.error(
            f"the file unpacks to over {MAX_PACKING_RATIO} times its size. If you trust it, unpack it yourself."
        )


def _unpacked(file: File) -> Iterator[File]:
    if file.path.lower().endswith(".zip"):
        yield from map(_gunzipped, _members(file))
    else:
        yield _gunzipped(file)


def _hidden(path: PurePath) -> bool:
    return any(part.startswith((".", "~$", "__MACOSX")) and part != ".." for part in path.parts)


def _members(archive: File) -> list[File]:
    @contextmanager
    def opened(member: zipfile.ZipInfo) -> Iterator[IO[bytes]]:
        with archive.open() as stream, zipfile.ZipFile(stream) as packed:
            try:
                unpacked = packed.open(member)
            except RuntimeError:
                raise archive.error("the zip is encrypted, or packed in an unusual way. Unpack it first.") from None
            with unpacked:
                yield unpacked

    with archive.open() as stream, zipfile.ZipFile(stream) as packed:
        members = sorted(packed.infolist(), key=lambda member: member.filename)
        check_packing(archive, stream.seek(0, os.SEEK_END), sum(member.file_size for member in members))
    return [
        File(f"{archive.path}/{member.filename}", partial(opened, member), named=False)
        for member in members
        if not member.is_dir() and not _hidden(PurePath(member.filename))
    ]


def _gunzipped(file: File) -> File:
    @contextmanager
    def opened() -> Iterator[IO[bytes]]:
        with file.opener() as packed, io.BufferedReader(_Gunzip(file, packed), 1 << 16) as unpacked:
            yield unpacked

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
