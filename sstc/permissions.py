"""Who may read the files that are made. A bank starts as its owner's alone, and what is derived from it follows it."""

import os
import stat
from pathlib import Path

PRIVATE = 0o600

_GROUP = 0o070


def create_private(path: Path) -> None:
    """An empty file that nobody else has been able to open at any moment."""
    path.touch(PRIVATE, exist_ok=False)


def copy_permissions(original: os.stat_result, path: Path) -> None:
    """Let just those read and write a file or a folder who may do so with the original.

    If it cannot have the original's group, its own group gets nothing. Its owner can always change it.
    """
    own, mode = path.stat(), original.st_mode & 0o666 | PRIVATE
    if stat.S_ISDIR(own.st_mode):
        mode |= (mode & 0o444) >> 2
    if mode & _GROUP and own.st_gid != original.st_gid:
        try:
            os.chown(path, -1, original.st_gid)
        except OSError:
            mode &= ~_GROUP
    if stat.S_IMODE(own.st_mode) != mode:
        path.chmod(mode)
