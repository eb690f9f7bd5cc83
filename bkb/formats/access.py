"""Who may read an output: nobody who may not read the bank or the file that its text comes from."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from sstc.permissions import PRIVATE, copy_permissions

OWNER_ONLY = os.stat_result((PRIVATE, *[0] * 9))

_READ_OR_WRITE_BY_OTHERS = 0o066  # The bits that `copy_permissions` decides.


def usual_status(absent: Path) -> os.stat_result:
    """What a new file gets at a path, by the umask and the folder. Python can read the umask only by changing it."""
    absent.touch(exist_ok=False)
    status = absent.stat()
    absent.unlink()
    return status


def grant(
    path: Path,
    usual: os.stat_result,
    old: os.stat_result | None,
    bank: os.stat_result | None,
    source: os.stat_result | None,
) -> None:
    """Open up a private file that will replace `old`, and holds the text of `bank` or a translation of `source`."""
    with suppress(PermissionError):  # A file system such as FAT has no permissions to change.
        if bank:
            copy_permissions(_narrowed(bank, old, source), path)
        elif old:
            copy_permissions(old, path)
            path.chmod(path.stat().st_mode & _READ_OR_WRITE_BY_OTHERS | old.st_mode & 0o777 & ~_READ_OR_WRITE_BY_OTHERS)
        else:
            copy_permissions(_narrowed(usual, source), path)


def _narrowed(status: os.stat_result, *limits: os.stat_result | None) -> os.stat_result:
    """With no access for those who cannot read each of the limits."""
    mode = status.st_mode
    for limit in filter(None, limits):
        if not limit.st_mode & stat.S_IROTH:
            mode &= ~stat.S_IRWXO
        if not (limit.st_mode & stat.S_IRGRP and (limit.st_gid == status.st_gid or limit.st_mode & stat.S_IROTH)):
            mode &= ~stat.S_IRWXG
    return os.stat_result((mode, *status[1:]))
