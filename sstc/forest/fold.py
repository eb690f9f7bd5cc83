"""The files of one fold: an `.npy` file for each array, and their checksums.

To read every byte would slow each start. So once the files have been verified, their statuses are recorded, and they
are verified again only when those differ. A status has the time of the last change to the inode, which no program can
put back, and the inode's number, which a copy does not share.
"""

import errno
import json
import os
import tempfile
import threading
import time
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sstc.kernel import Array
from sstc.permissions import copy_permissions

Arrays = dict[str, Array]

SHORTAGES = errno.EMFILE, errno.ENFILE, errno.ENOMEM  # These errors say nothing about a file.

_CHECKSUMS, _VERIFIED = "checksums.json", "verified.json"
_BLOCK = 1 << 20  # Bytes.
_WATCH_EVERY = 0.005  # Seconds. It takes a fiftieth of that to look at the files.
_LOADING = threading.Lock()  # numpy reads a header with `ast`, which some Pythons cannot run in two threads.

if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=lambda: _LOADING.release() if _LOADING.locked() else None)


class _Status(NamedTuple):
    inode: int
    size: int
    modified: int
    changed: int

    @classmethod
    def of(cls, path: str) -> "_Status":
        status = os.stat(path)  # noqa: PTH116 - Twice as quick.
        return cls(status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


class Fold:
    """Verified arrays. They are memory-mapped, so that writing to them changes only this process's copy."""

    def __init__(self, arrays: Arrays, statuses: Mapping[str, _Status] | None = None) -> None:
        self.arrays, self._statuses = arrays, statuses or {}
        self._watched, self._has_changed = time.monotonic(), False

    def has_changed(self) -> bool:
        """Whether a file was written to or replaced since it was mapped. To delete one does a map no harm."""
        if not self._has_changed and time.monotonic() - self._watched > _WATCH_EVERY:
            for path, status in self._statuses.items():
                try:
                    self._has_changed |= _Status.of(path) != status
                except OSError:
                    continue
            self._watched = time.monotonic()
        return self._has_changed


def write_fold(folder: Path, name: str, arrays: Arrays) -> None:
    """Fill an empty folder that is to have this name."""
    for stem, array in arrays.items():
        with (folder / f"{stem}.npy").open("wb") as file:
            np.save(file, array)
            file.flush()
            os.fsync(file.fileno())
    checksums = {path.name: _checksum(path, name) for path in _array_files(folder)}
    (folder / _CHECKSUMS).write_text(json.dumps(checksums), encoding="ascii")


def read_fold(folder: Path, notes: Path) -> Fold | None:
    """None if it is missing or damaged. That it was verified is recorded in the folder `notes`, if it can be."""
    with _unless_unreadable():
        files = _array_files(folder)
        statuses = {path: _Status.of(path) for path in map(str, [*files, folder / _CHECKSUMS])}
        if not _was_verified(statuses, notes):
            if damaged_files(folder):
                return None
            with suppress(OSError):
                _record_verified(statuses, notes, (folder / _CHECKSUMS).stat())
        with _LOADING:
            return Fold({path.stem: np.asarray(np.load(path, mmap_mode="c")) for path in files}, statuses)
    return None


def damaged_files(folder: Path) -> list[str]:
    """The names of those that are not as they were written. Every byte is read."""
    written, found = None, {}
    with _unless_unreadable():
        written = json.loads((folder / _CHECKSUMS).read_bytes())
    if not (written and isinstance(written, dict)):
        return [_CHECKSUMS]
    for path in _array_files(folder):
        with _unless_unreadable():
            found[path.name] = _checksum(path, folder.name)
    return sorted(name for name in {*written, *found} if name not in found or found[name] != written.get(name))


def _array_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.suffix == ".npy" and not path.name.startswith("."))


def _checksum(path: Path, fold_name: str) -> int:
    """It covers the fold's name, so that the files of another fold do not pass."""
    checksum = zlib.crc32(fold_name.encode())
    with path.open("rb") as file:
        while block := file.read(_BLOCK):
            checksum = zlib.crc32(block, checksum)
    return checksum


def _was_verified(statuses: Mapping[str, _Status], notes: Path) -> bool:
    """A file that was changed in the same tick of the clock as the record could change again unseen."""
    with _unless_unreadable():
        is_later = (notes / _VERIFIED).stat().st_mtime_ns > max(status.changed for status in statuses.values())
        return is_later and (notes / _VERIFIED).read_bytes() == _as_record(statuses)
    return False


def _record_verified(statuses: Mapping[str, _Status], notes: Path, permissions: os.stat_result) -> None:
    with tempfile.NamedTemporaryFile(dir=notes, delete=False) as file:
        file.write(_as_record(statuses))
    copy_permissions(permissions, Path(file.name))
    Path(file.name).replace(notes / _VERIFIED)


def _as_record(statuses: Mapping[str, _Status]) -> bytes:
    return json.dumps(list(statuses.values())).encode()


@contextmanager
def _unless_unreadable() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in SHORTAGES:
            raise
    except (ValueError, EOFError, RecursionError):
        pass
