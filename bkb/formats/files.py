"""A file to read, wherever its bytes are: on a disk, in an archive, in a request or on standard input."""

from __future__ import annotations

import gzip
import io
import os
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import IO, BinaryIO, cast

from bkb.formats import decoding
from sstc.errors import InputError

MAX_WHOLE_BYTES = 200_000_000  # Of a file whose format cannot be streamed.


@dataclass(frozen=True, slots=True)
class File:
    """Something to read, as often as need be."""

    path: str  # As messages show it: "memories.zip/2024/web.tmx.gz".
    opener: Callable[[], AbstractContextManager[IO[bytes]]]
    named: bool = True  # By the user, rather than found in a folder or a zip.
    is_stream: bool = False  # It is standard input, and so never a file that was read before.

    @staticmethod
    def at(path: str | Path) -> File:
        return File(str(path), lambda: Path(path).open("rb"))

    @staticmethod
    def holding(content: bytes, path: str) -> File:
        return File(path, lambda: io.BytesIO(content))

    @property
    def name(self) -> str:
        """The last part of the path, less any ``.gz``."""
        path = PurePath(os.fsencode(self.path).decode(errors="replace"))
        return path.stem if path.suffix.lower() == ".gz" else path.name

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()

    def error(self, problem: str, line: int | None = None, command_hint: str = "") -> InputError:
        place = f"{self.path}:{line}" if line else self.path
        return InputError(f"{place}: {problem}", command_hint=command_hint)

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
        """The exact text, with its line ends and any UTF-8 byte-order mark."""
        return "".join(File.holding(self.content(), self.path).chunks(encoding))

    def plain_text(self, encoding: str | None) -> str:
        """The exact text, unless it is binary data."""
        decoding.check_plain(text := self.text(encoding), self.error)
        return text

    def encoded(self, text: str, encoding: str | None) -> bytes:
        """A text in the encoding in which this file's `text` is read."""
        try:
            return decoding.encoded_like(self.content(), text, encoding or "utf-8", "strict")
        except UnicodeEncodeError as error:
            problem = f"the translation has {error.object[error.start]!r}, which the file's encoding lacks"
            raise self.error(f"{problem}. Save the file as UTF-8.") from None

    def chunks(self, encoding: str | None, size: int = decoding.CHUNK_BYTES) -> Iterator[str]:
        """The exact text as it comes, from at most `size` bytes at a time."""
        with self.open() as stream:
            yield from decoding.decoded(stream, encoding, self.error, size)

    def lines(self, encoding: str | None) -> Iterator[str]:
        """The lines, streamed. However the file ends them, each ends in a line feed, except perhaps the last."""
        for lines in decoding.completed_lines(decoding.with_line_feeds(self.chunks(encoding)), self.error):
            yield from (line.removeprefix(decoding.BYTE_ORDER_MARK) for line in lines)
