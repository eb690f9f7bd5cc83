"""Where the product keeps files that the user did not name. A container may give it no home folder."""

import atexit
import os
import shutil
import stat
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

import platformdirs

from sstc.errors import BankError

_MEMORY = "/dev/shm"  # All that a container with a read-only root may be able to write.


def cache_folder() -> Path:
    """Holds only what can be made again: compiled code, the starter bank, the arrays of read-only banks.

    One that is read-only serves if it was filled beforehand, as in an image.
    """
    usual = _usual_cache()
    if usual and os.access(usual / "kernels", os.R_OK):
        return usual
    return writable_cache_folder()


def writable_cache_folder() -> Path:
    """The user's cache folder if that can be written, or else a temporary one that is theirs alone."""
    usual = _usual_cache()
    return usual if usual and _make_writable(usual) else _private_temporary_folder() or usual or Path(os.devnull)


def bert_states_folder() -> Path:
    """What BERT has made of the sources of every bank that a neural translator was trained on."""
    return writable_cache_folder() / "bert-states"


def data_folder() -> Path:
    if folder := _in_home(platformdirs.user_data_path):
        return folder
    raise BankError("There is no home folder to keep a bank in. Name one with --bank or $BKB_BANK, or set $HOME.")


def default_bank() -> Path:
    """The bank to use when none is named. It may not exist yet."""
    return Path(os.environ.get("BKB_BANK") or data_folder() / "default.bkb")


def starter_answers() -> bool:
    """Only while the user has no default bank, and has named none: a mistyped `$BKB_BANK` must not pass unnoticed."""
    if os.environ.get("BKB_BANK"):
        return False
    return not (_in_home(platformdirs.user_data_path) and os.access(default_bank(), os.F_OK))


def _usual_cache() -> Path | None:
    named = os.environ.get("SSTC_CACHE")
    return Path(named) if named else _in_home(platformdirs.user_cache_path)


def _in_home(folder_of: Callable[[str], Path]) -> Path | None:
    """Without a home, platformdirs raises. Its older versions leave the `~` in the path."""
    try:
        folder = folder_of("sstc")
    except RuntimeError:
        return None
    return folder if folder.is_absolute() else None


def _make_writable(folder: Path) -> bool:
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        return os.access(folder, os.W_OK | os.X_OK)
    return False


@cache
def _private_temporary_folder() -> Path | None:
    """Kernels are machine code, so nobody else may have been able to put any there.

    It lasts from one run to the next, unless another user has taken its name.
    """
    for parent_of in (tempfile.gettempdir, lambda: _MEMORY):
        with suppress(OSError):
            if lasting := _lasting_folder_in(Path(parent_of())):
                return lasting
            passing = tempfile.mkdtemp(prefix="sstc-", dir=parent_of())
            atexit.register(shutil.rmtree, passing, ignore_errors=True)
            return Path(passing)
    return None


def _lasting_folder_in(parent: Path) -> Path | None:
    if not hasattr(os, "geteuid"):
        return None
    user, outer = os.geteuid(), parent.stat()
    may_be_swapped = outer.st_uid not in (0, user) or (outer.st_mode & 0o022 and not outer.st_mode & stat.S_ISVTX)
    if may_be_swapped:
        return None
    folder = parent / f"sstc-{user}"
    with suppress(FileExistsError):
        folder.mkdir(0o700)
    own = folder.lstat()
    return folder if stat.S_ISDIR(own.st_mode) and (own.st_uid, own.st_mode & 0o777) == (user, 0o700) else None
