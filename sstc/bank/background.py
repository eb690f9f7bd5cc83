"""Building a bank's arrays in another process, so that this one's threads do not wait for the interpreter's lock."""

from __future__ import annotations

import logging
import subprocess
import sys
import threading
from collections.abc import Sequence
from pathlib import Path

from sstc.bank.cache import ForestCache
from sstc.bank.layered_arrays import LayeredArrays
from sstc.bank.reversed_cache import ReversedCache
from sstc.errors import SSTCError
from sstc.store.file import Store

log = logging.getLogger(__name__)


class BackgroundCompaction:
    """Runs `compact_overlay` on a bank, in one process at a time. A failure is reported, and loses nothing."""

    def __init__(self, bank: Path) -> None:
        self._bank = bank
        self.over: Sequence[Path] = ()  # The lower banks that are in use.
        self._watcher: threading.Thread | None = None

    def start(self) -> None:
        if self._watcher and self._watcher.is_alive():
            return
        command = [sys.executable, "-P", "-m", __name__, *(str(path.resolve()) for path in (self._bank, *self.over))]
        try:
            process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
            )
        except OSError as error:
            self._report(str(error))
        else:
            self._watcher = threading.Thread(target=self._watch, args=[process], daemon=True)
            self._watcher.start()

    def wait(self) -> None:
        if self._watcher and self._watcher.is_alive():
            log.warning("The change is made. Waiting for the bank's arrays to be folded, which is seldom needed.")
            self._watcher.join()

    def _watch(self, process: subprocess.Popen[bytes]) -> None:
        said = process.communicate()[1].decode(errors="replace").strip().rpartition("\n")[2]
        if process.returncode < 0:
            self._report(f"it was killed by signal {-process.returncode}, as when memory runs out")
        elif process.returncode:
            self._report(said.rstrip(".") or f"it ended with status {process.returncode}")

    def _report(self, cause: str) -> None:
        problem = "%s: rebuilding the arrays in the background failed: %s."
        log.warning(f"{problem} Every change is stored and in force. Run `bkb rebuild`.", self._bank, cause)


def compact_overlay(store: Store, lower: Sequence[Store] = ()) -> None:
    """Make the arrays of the bank as it is now, for the next change to move the fold mark to.

    If the reverse direction is in use, its arrays come first, so that both are ready when the mark moves. So do any
    joint arrays with the `lower` banks.
    """
    forward, reverse = ForestCache(store), ReversedCache(store)
    with store.reading() as reader:
        latest, mark = reader.latest(), reader.mark()
    for cache in (reverse, forward) if reverse.folder.has(mark.token) else (forward,):
        if lower:
            LayeredArrays([cache, *map(type(cache), lower)]).build_ahead(first=latest)
        cache.build_ahead(latest)


if __name__ == "__main__":
    try:
        first, *others = (Store(Path(path), read_only=True) for path in sys.argv[1:])
        compact_overlay(first, others)
    except SSTCError as error:
        sys.exit(str(error))
