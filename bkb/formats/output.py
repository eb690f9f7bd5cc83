"""Where every file is written: never over a bank, and over another file only by force or if nothing in it is lost."""

import io
import os
import stat
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any, BinaryIO, cast

from bkb.formats import access
from sstc.errors import InputError
from sstc.leftovers import part_file
from sstc.store import APPLICATION_ID

Place = str | Path | BinaryIO
Keeps = Callable[[Path, Path], bool]  # Whether all that an old file holds is in a new one.

_MAX_LINKS = 40


class Output:
    """A file, which is replaced all at once or not at all; or a stream, device or pipe, which is written as it is.

    `source` is what is being translated. `permissions` are those of the bank whose text will be written, if any will.
    """

    def __init__(
        self,
        place: Place,
        *,
        force: bool = False,
        source: Place | None = None,
        permissions: os.stat_result | None = None,
    ) -> None:
        self._place, self._force, self._permissions = place, force, permissions
        self._old, self._source = _file_status(place), _file_status(source)
        self.name = str(place) if isinstance(place, str | Path) else "standard output"
        self.path = None if is_stream(place) else Path(self.name)
        self.is_source = bool(self._old and self._source and os.path.samestat(self._old, self._source))
        self.has_content = bool(self._old and self._old.st_size)
        self.is_protected = bool(self.path and self.has_content and not force)
        with self._explained():
            self._refuse_bank()
        self._refuse_source()

    def refusal(self, problem: str = "the file holds what the new one would not", advice: str = "") -> InputError:
        ways = f"{advice} Or write" if advice else "Write"
        return InputError(f"{self.name}: {problem}, so it was left as it is. {ways} to another name, or give --force.")

    def protect_source(self) -> None:
        """Refuse to translate in place, for a format that has no room for both languages."""
        if self.is_source and self.is_protected:
            raise self.refusal("translating the file in place would lose its source text")

    @contextmanager
    def open(self) -> Iterator[BinaryIO]:
        """A stream that must start with all that the file holds. It refuses the first bytes that differ."""
        with self.replacing(lambda old, new: old.stat().st_size <= new.stat().st_size) as stream:
            if self.is_protected:
                with Path(self.name).open("rb") as old:
                    yield cast(BinaryIO, _Extension(stream, old, self.refusal()))
            else:
                yield stream

    @contextmanager
    def replacing(self, keeps: Keeps, advice: str = "") -> Iterator[BinaryIO]:
        """A stream whose content is judged by `keeps` once it is whole."""
        if self.path is None:
            with self._explained(), _appending(self._place) as stream:
                yield stream
                stream.flush()
            return
        final = Path(os.path.realpath(self.path))
        with self._explained(), self._part(final) as (part, stream):
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
            self._refuse_bank()
            if not self._force and _version(_file_status(final)) != _version(self._old):
                raise self.refusal("another program changed the file meanwhile", "Try again.")
            if self.is_protected and not keeps(final, part):
                raise self.refusal(advice=advice)
            stream.close()
            part.replace(final)

    @contextmanager
    def _part(self, final: Path) -> Iterator[tuple[Path, BinaryIO]]:
        usual = access.usual_status(final.with_name(f".{os.urandom(8).hex()}.probe"))
        with part_file(final.parent) as (part, stream):
            access.grant(part, usual, self._old, self._permissions, self._source)
            yield part, stream

    def _refuse_bank(self) -> None:
        if _file_status(self._place) and is_bank(self._place):
            problem = "this is a bank. Nothing was written, since the bank itself would be lost"
            raise InputError(f"{self.name}: {problem}. Write to another file.")

    def _refuse_source(self) -> None:
        """A stream into the source would be read again without end."""
        if self.is_source and self.path is None:
            problem = f"{self.name}: this is the input too, so nothing was translated."
            emptied = "" if self.has_content else " It is empty, as the shell empties a file after >: restore any text."
            raise InputError(f"{problem}{emptied} Write to another file.")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if isinstance(error, BrokenPipeError) or not isinstance(self._place, str | Path):
                raise
            advice = "Check the folder, the permissions and the disk."
            raise InputError(f"{self.name}: cannot write the file: {error.strerror}. {advice}") from None


class _Extension(io.RawIOBase):
    """Passes bytes on for as long as they repeat an old file's, or go on after its end."""

    def __init__(self, new: BinaryIO, old: BinaryIO, refusal: InputError) -> None:
        self._new, self._old, self._refusal = new, old, refusal

    def write(self, data: Any) -> int:
        if not bytes(data).startswith(self._old.read(len(data))):
            raise self._refusal
        return self._new.write(data)


def is_stream(place: Place) -> bool:
    """Whether a place is open already, as ``/dev/stdout`` is, or is a device or a pipe."""
    if isinstance(place, str | Path) and _descriptor(place) is None:
        return os.path.exists(place) and not _file_status(place)  # noqa: PTH110 - Path.exists may raise.
    return True


def _appending(place: Place) -> AbstractContextManager[BinaryIO]:
    """Opening ``/dev/stdout`` anew would not write where the shell has left off."""
    if not isinstance(place, str | Path):
        return nullcontext(place)
    descriptor = _descriptor(place)
    return Path(place).open("wb") if descriptor is None else os.fdopen(descriptor, "wb", closefd=False)


def _descriptor(name: str | Path) -> int | None:
    """1 for ``/dev/stdout``, and for any other name of this process's descriptor 1."""
    folders, path = (
        {os.path.realpath(each) for each in ("/dev/fd", "/proc/self/fd", "/proc/thread-self/fd")},
        Path(name),
    )
    with suppress(OSError, ValueError):  # The links have ended.
        for _ in range(_MAX_LINKS):
            if os.path.realpath(path.parent) in folders:
                return int(path.name) if path.exists() else None
            path = path.parent / path.readlink()
    return None


def _file_status(place: Place | None) -> os.stat_result | None:
    """That of the regular file at a path or behind a stream, if there is one."""
    if place is None:
        return None
    try:
        status = Path(place).stat() if isinstance(place, str | Path) else os.fstat(place.fileno())
    except OSError:
        return None
    return status if stat.S_ISREG(status.st_mode) else None


def _version(status: os.stat_result | None) -> tuple[int, int, int] | None:
    return status and (status.st_ino, status.st_size, status.st_mtime_ns)


def is_bank(place: Place) -> bool:
    """By the start of an SQLite file, which has the application id at byte 68."""
    try:
        with Path(place if isinstance(place, str | Path) else f"/dev/fd/{place.fileno()}").open("rb") as file:
            header = file.read(72)
    except OSError:
        if is_stream(place):  # Such as a log that another user has opened for this process.
            return False
        raise
    return header.startswith(b"SQLite format 3\0") and header[68:] == APPLICATION_ID.to_bytes(4)
