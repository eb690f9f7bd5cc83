"""Who may read the files that are made. A bank starts as its owner's alone, and what is derived from it follows it."""

import os
import stat
from collections.abc import Sequence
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


def most_private(paths: Sequence[Path]) -> os.stat_result:
    """The status of the most private one, with only the permissions that they all give."""
    statuses = [path.stat() for path in paths]
    strictest = min(statuses, key=lambda status: (status.st_mode & 0o007, status.st_mode & 0o070))
    mode = strictest.st_mode
    for status in statuses:
        mode &= status.st_mode
        if status.st_gid != strictest.st_gid:  # To this file, the members of that group may be just others.
            mode &= 0o707 | (status.st_mode & 0o007) << 3
    return os.stat_result((mode, *strictest[1:]))
