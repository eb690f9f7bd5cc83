"""What to tell a user when SQLite fails."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from sstc.errors import BankError
from sstc.store.checksums import DamageError

DAMAGED = "the bank is damaged. Restore it from a backup, or save what is readable with `bkb salvage NEW.bkb`."
NOT_A_BANK = "this file is not a bank. Name a file that `bkb import` made. If it was one, try `bkb salvage NEW.bkb`."
NO_HANDLES = "too many files are open. Close some, or raise the limit with `ulimit -n`."

_ADVICE = {  # By the start of an error's name. The first that fits holds.
    "SQLITE_NOTADB": NOT_A_BANK,
    "SQLITE_CORRUPT": DAMAGED,
    "SQLITE_READONLY_DBMOVED": "the bank was moved or replaced meanwhile, so nothing was changed. Try again.",
    "SQLITE_READONLY": "the bank or its folder is read-only, so nothing was changed. Make it writable, or use a copy.",
    "SQLITE_CANTOPEN": "the bank cannot be opened. Check the permissions of the file and its folder.",
    "SQLITE_FULL": "the disk is full, so nothing was changed. Free some space and try again.",
    "SQLITE_IOERR": "the disk failed or is full, so nothing was changed. Check it and try again.",
    "SQLITE_BUSY": "another program has kept the bank locked for too long. Close it and try again.",
}
_UNDECODABLE = "Could not decode", "user-defined function raised"  # How Python reports a text that is not UTF-8.
_HANDLES_NEEDED = 3  # For the file, its journal and their folder.


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        raise BankError(f"{path}: {_advice_on(error)}") from error


def has_code(error: BaseException, *names: str) -> bool:
    return str(getattr(error, "sqlite_errorname", "")).startswith(names)


def lacks_file_handles() -> bool:
    """SQLite does not say why it could not open a file."""
    with ExitStack() as closing:
        try:
            for _ in range(_HANDLES_NEEDED):
                closing.callback(os.close, os.open(os.devnull, os.O_RDONLY))
        except OSError as error:
            return error.errno in (errno.EMFILE, errno.ENFILE)
    return False


def _advice_on(error: sqlite3.DatabaseError) -> str:
    if has_code(error, "SQLITE_CANTOPEN", "SQLITE_IOERR") and lacks_file_handles():
        return NO_HANDLES
    if isinstance(error, DamageError) or str(error).startswith(_UNDECODABLE):
        return DAMAGED
    known = (advice for name, advice in _ADVICE.items() if has_code(error, name))
    return next(known, f"SQLite reports {str(error)!r:.80}, so it seems that {DAMAGED}")
