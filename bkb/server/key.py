"""The API key that is made for a user who gives none, and the file that keeps it from one run to the next."""

import os
import re
import secrets
from pathlib import Path

from filelock import FileLock

from sstc.folders import data_folder
from sstc.permissions import PRIVATE, create_private

_KEY = re.compile(rb"[0-9a-f]{32}")
_PATIENCE = 10  # Seconds to wait for another server that is making the key.


def new_key() -> str:
    """128 random bits, in characters that no address, form or shell needs quoted."""
    return secrets.token_hex(16)


def key_file() -> Path:
    return data_folder() / "api-key"


def read_key(path: Path) -> str | None:
    """None if the file is missing or damaged, or if another user may have read or written it."""
    try:
        if not path.is_file():
            return None
        with path.open("rb") as file:
            content = file.read().strip() if _is_private(os.fstat(file.fileno())) else b""
    except OSError:
        return None
    return content.decode() if _KEY.fullmatch(content) else None


def make_key(path: Path) -> str:
    """Put a new key in the file. Servers that do so at once all get the first one's. Raises OSError if it cannot."""
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock"), _PATIENCE, mode=PRIVATE):
        if not (key := read_key(path)):
            _write(path, key := new_key())
    return key


def _write(path: Path, key: str) -> None:
    draft = path.with_suffix(".draft")
    draft.unlink(missing_ok=True)
    create_private(draft)
    try:
        if not _is_private(draft.stat()):
            raise OSError("its disk keeps no file private")
        draft.write_text(key, encoding="ascii")  # With no line break, so that curl can send the file as a field.
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _is_private(status: os.stat_result) -> bool:
    """Windows has no such modes. There the data folder itself is the user's alone."""
    return os.name != "posix" or (status.st_uid == os.geteuid() and not status.st_mode & 0o077)
