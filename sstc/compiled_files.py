"""Files of compiled code in the user's cache. One that is missing or damaged is only a reason to compile again."""

import tempfile
import zlib
from contextlib import suppress
from pathlib import Path

_CHECKSUM = 4  # Bytes, at the start of each file.


def load(path: Path) -> bytes | None:
    with suppress(OSError):
        stored = path.read_bytes()
        if stored[:_CHECKSUM] == _checksum(code := stored[_CHECKSUM:]):
            return code
    return None


def save(path: Path, code: bytes) -> None:
    """Whole or not at all. Nothing is kept where the folder cannot be written."""
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
            file.write(_checksum(code) + code)
        Path(file.name).chmod(0o644)
        Path(file.name).replace(path)


def _checksum(code: bytes) -> bytes:
    return zlib.crc32(code).to_bytes(_CHECKSUM)
