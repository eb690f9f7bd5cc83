"""Building a bank's arrays in another process, so that this one's threads do not wait for the interpreter's lock."""

from __future__ import annotations

import logging
import subprocess
import sys
from pathlib import Path

from sstc.bank.cache import ForestCache
from sstc.store.file import Store

log = logging.getLogger(__name__)


class BackgroundCompaction:
    """Runs `compact_overlay` on a bank, in one process at a time."""

    def __init__(self, bank: Path) -> None:
        self._bank = bank
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        if self._process is None or self._process.poll() is not None:
            command = [sys.executable, "-P", "-m", __name__, str(self._bank.resolve())]
            self._process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            )

    def wait(self) -> None:
        if self._process and self._process.poll() is None:
            log.warning("The change is made. Waiting for the bank's arrays to be folded, which is seldom needed.")
            self._process.wait()


def compact_overlay(store: Store) -> None:
    """Make the arrays of the bank as it is now, for the next change to move the fold mark to."""
    cache = ForestCache(store)
    with store.reading() as reader:
        latest = reader.latest()
        monolingual = reader.monolingual_sentences(latest.number)
    rows = list(store.rows(latest.number))
    cache.folder.obtain(latest.token, lambda: cache.build(rows, monolingual))
    with store.reading() as reader:
        if not reader.changes_with([latest.token]):  # It was undone meanwhile, or some of the rows were erased.
            cache.folder.discard(latest.token)


if __name__ == "__main__":
    compact_overlay(Store(Path(sys.argv[1]), read_only=True))
