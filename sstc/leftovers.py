"""Files and folders that are filled under a temporary name, and the clearing of those that a killed process left.

Their maker holds a lock on them, which the system lets go when it ends. So one that can be locked is a leftover.
Where there are no such locks, as on Windows, none is cleared.
"""

import os
import re
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from sstc.permissions import PRIVATE

_PART = re.compile(r"\.[0-9a-f]{16}\.part")
_STAGING = ".import-"

if sys.platform == "win32":

    def _lock(descriptor: int, wait: bool) -> bool:
        return False

else:
    import fcntl

    def _lock(descriptor: int, wait: bool) -> bool:
        with suppress(OSError):
            fcntl.flock(descriptor, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
            return True
        return False


@contextmanager
def part_file(folder: Path) -> Iterator[tuple[Path, BinaryIO]]:
    """A new private file, open for writing. It is deleted at the end, unless it was closed and renamed by then."""
    clear_leftovers(folder)
    with ExitStack() as stack:
        while True:  # Another process may clear it before it is locked.
            part = folder / f".{secrets.token_hex(8)}.part"
            stack.callback(part.unlink, missing_ok=True)
            stream = stack.enter_context(open(part, "xb", opener=lambda path, flags: os.open(path, flags, PRIVATE)))
            if _lock(stream.fileno(), wait=True):
                stack.callback(os.close, os.dup(stream.fileno()))  # So that the lock outlasts the stream.
            if part.exists():
                break
        yield part, stream


@contextmanager
def staging_folder(parent: Path) -> Iterator[Path]:
    """A new private folder in which to build a bank. It is deleted at the end."""
    clear_leftovers(parent)
    with ExitStack() as stack:
        while True:  # Another process may clear it before it is locked.
            folder = parent / f"{_STAGING}{secrets.token_hex(8)}"
            folder.mkdir(0o700)
            stack.callback(shutil.rmtree, folder, ignore_errors=True)
            with suppress(OSError):
                stack.enter_context(_locked(folder, wait=True))
            if folder.exists():
                break
        yield folder


def clear_leftovers(folder: Path) -> None:
    """Delete those in a folder that this user may."""
    try:
        names = [path.name for path in folder.iterdir()]
    except OSError:
        return
    for path in (folder / name for name in names if _PART.fullmatch(name) or name.startswith(_STAGING)):
        with suppress(OSError):
            if _is_temporary(path):
                with _locked(path, wait=False) as is_left:
                    if is_left:
                        shutil.rmtree(path) if path.is_dir() else path.unlink()


def _is_temporary(path: Path) -> bool:
    """A folder of the user's own may have such a name, but would not hold just one bank and its arrays."""
    if path.is_symlink():
        return False
    if not path.name.startswith(_STAGING):
        return path.is_file()
    names = [each.name for each in path.iterdir()]
    banks = [name.removesuffix(".forest") for name in names if name.endswith(".forest")]
    return all(name.startswith(tuple(banks[:1])) for name in names)


@contextmanager
def _locked(path: Path, wait: bool) -> Iterator[bool]:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        yield _lock(descriptor, wait)
    finally:
        os.close(descriptor)
