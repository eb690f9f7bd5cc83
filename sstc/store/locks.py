"""SQLite's locks: waiting for those of other programs, and keeping this one's out of a fork."""

import logging
import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from sstc.errors import BankError
from sstc.store.failures import has_code

log = logging.getLogger(__name__)

# All in seconds.
BUSY_TIMEOUT = 0.1  # That SQLite waits at a time. Python sees no Ctrl+C meanwhile.
PATIENCE = 900  # That one writer waits for another, which may be a large import.
NOTICE = 1  # After which a wait is mentioned.
FORK_PATIENCE = 120  # That a fork waits for the transactions of other threads, which may be building arrays.

_Outcome = TypeVar("_Outcome")


def patiently(path: Path, attempt: Callable[[], _Outcome]) -> _Outcome:
    """Try again for as long as the file is locked."""
    start, told = time.monotonic(), False
    while True:
        try:
            return attempt()
        except sqlite3.OperationalError as error:
            waited = time.monotonic() - start
            if not has_code(error, "SQLITE_BUSY") or waited > PATIENCE:
                raise
        if waited > NOTICE and not told:
            log.warning("Waiting for %s, which another program has locked. Ctrl+C ends the wait.", path)
            told = True
        time.sleep(BUSY_TIMEOUT / 100)  # SQLite does not wait at all where that might be a deadlock.


def lock_for_reading(connection: sqlite3.Connection) -> None:
    """A plain BEGIN takes no lock until something is read."""
    if not connection.in_transaction:
        connection.execute("BEGIN")
    connection.execute("SELECT 1 FROM sqlite_master LIMIT 1").fetchall()


def lock_for_writing(connection: sqlite3.Connection) -> None:
    connection.execute("BEGIN IMMEDIATE")


class ForkGuard:
    """Makes a fork wait until no thread is using SQLite.

    SQLite counts a process's locks in memory. A child would inherit the count, without the threads that lower it.
    """

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._in_use: dict[int, list[Path]] = {}  # By thread.
        self._waiting_forks = 0
        self._inherited: set[Path] = set()

    @contextmanager
    def using(self, path: Path) -> Iterator[None]:
        if self._inherited and path.resolve() in self._inherited:
            raise BankError(f"{path}: this process was forked while the bank was in use. Start it by `spawn` instead.")
        thread, changed, in_use = threading.get_ident(), self._changed, self._in_use
        with changed:
            changed.wait_for(lambda: thread in in_use or not self._waiting_forks)
            in_use.setdefault(thread, []).append(path)
        try:
            yield
        finally:
            with changed:
                in_use[thread].remove(path)
                if not in_use[thread]:
                    del in_use[thread]
                    changed.notify_all()

    def before_fork(self) -> None:
        self._changed.acquire()
        self._waiting_forks += 1
        if threading.get_ident() not in self._in_use:  # Or the others may be waiting for this thread.
            self._changed.wait_for(lambda: not self._in_use, FORK_PATIENCE)

    def after_fork_in_parent(self) -> None:
        self._waiting_forks -= 1
        self._changed.notify_all()
        self._changed.release()

    def after_fork_in_child(self) -> None:
        self._inherited.update(path.resolve() for paths in self._in_use.values() for path in paths)
        self._changed, self._in_use, self._waiting_forks = threading.Condition(), {}, 0


fork_guard = ForkGuard()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=fork_guard.before_fork,
        after_in_parent=fork_guard.after_fork_in_parent,
        after_in_child=fork_guard.after_fork_in_child,
    )
