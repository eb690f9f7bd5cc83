"""Translated files that wait to be fetched. They are held in memory alone, and not for long."""

import asyncio
import secrets
from typing import NamedTuple

from bkb.server import limits


class Download(NamedTuple):
    name: str
    content: bytes
    change: str  # The token of the bank's last change before it was translated.


class Downloads:
    """Clients fetch a file with no key, so its handle holds a secret of its own. Only the event loop uses these."""

    def __init__(self) -> None:
        self._by_handle: dict[str, Download] = {}

    def add(self, download: Download) -> str:
        """The new file's handle. The oldest files make room for it."""
        handle = f"{secrets.token_hex(24)}.{download.name}"
        self._by_handle[handle] = download
        while len(self._by_handle) > limits.DOWNLOADS:
            self.discard(next(iter(self._by_handle)))
        asyncio.get_running_loop().call_later(limits.DOWNLOAD_SECONDS, self.discard, handle)
        return handle

    def get(self, handle: str) -> Download | None:
        return self._by_handle.get(handle)

    def discard(self, handle: str) -> None:
        self._by_handle.pop(handle, None)
