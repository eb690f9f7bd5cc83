"""Connecting to a bank's file, whatever state it was left in."""

from __future__ import annotations

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote
from weakref import WeakSet

from sstc.errors import BankError
from sstc.store import APPLICATION_ID
from sstc.store.checksums import DamageError, checksum
from sstc.store.failures import NO_HANDLES, NOT_A_BANK, has_code, lacks_file_handles
from sstc.store.locks import BUSY_TIMEOUT, lock_for_reading, patiently
from sstc.store.migrations import FORMAT, format_of, migrate

NOT_WRITABLE = "SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_IOERR_DELETE"


class Connection(sqlite3.Connection):
    """Its `rollback` also ends every query.

    One that an exception had broken off would otherwise keep the file locked, for as long as that is remembered.
    """

    @cached_property
    def _cursors(self) -> WeakSet[sqlite3.Cursor]:
        return WeakSet()

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        self._cursors.add(cursor := super().execute(sql, parameters))
        return cursor

    def rollback(self) -> None:
        for cursor in list(self._cursors):
            cursor.close()
        super().rollback()


def connect(address: str | Path) -> sqlite3.Connection:
    """To a file, to a URI, or with "" to a temporary database. Transactions are begun by hand."""
    target = address if isinstance(address, str) else uri_of(address.resolve())
    connection = Connection(target, timeout=BUSY_TIMEOUT, isolation_level=None, check_same_thread=False, uri=True)
    connection.create_function("checksum", -1, checksum, deterministic=True)
    return connection


def uri_of(path: PurePath) -> str:
    """SQLite refuses a host in a URI. So that of a Windows network path stays in the path: file:////host/share."""
    name = path.as_posix()
    return f"file://{'' if name.startswith('/') else '/'}{quote(os.fsencode(name), safe='/:')}?mode=rw"


def journal_of(bank: Path) -> Path:
    return bank.with_name(f"{bank.name}-journal")


def version_of(bank: Path) -> tuple[int, ...]:
    """Changes when the file is written or replaced, and after a fork. A connection is used only while it stays."""
    try:
        status = bank.stat()
    except OSError as error:
        raise BankError(f"{bank}: the bank is no longer there ({error.strerror}). Put it back.") from error
    return os.getpid(), status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns


def open_bank(path: Path, read_only: bool) -> sqlite3.Connection:
    """A half-written change is rolled back, and an earlier format is migrated.

    Where that cannot be done to the file, it is done to a temporary copy, which can only be read.
    """
    try:
        return _ready(connect(path), path, read_only)
    except sqlite3.DatabaseError as error:
        if not has_code(error, *NOT_WRITABLE) or lacks_file_handles() or not journal_of(path).exists():
            raise
    with rolled_back_copy(path) as copy, closing(connect(copy)) as connection:
        _check(connection, path)
        return _private_copy(connection)


@contextmanager
def rolled_back_copy(path: Path) -> Iterator[Path]:
    """Lends a copy of a file, without the change that a killed writer left half-written in it."""
    from tempfile import TemporaryDirectory

    try:
        with TemporaryDirectory() as folder:
            copy, copied = Path(folder, "copy"), None
            while copied != (version := version_of(path)):
                journal_of(copy).unlink(missing_ok=True)
                with suppress(FileNotFoundError):
                    shutil.copyfile(journal_of(path), journal_of(copy))
                shutil.copyfile(path, copy)
                copied = version
            with suppress(sqlite3.DatabaseError, UnicodeDecodeError), closing(connect(copy)) as connection:
                lock_for_reading(connection)  # Any damage shows again when the copy is read.
            yield copy
    except OSError as error:
        problem = f"cannot make a temporary copy of the bank ({error.strerror})"
        raise BankError(f"{path}: {problem}. Check its permissions, and the space in the temporary folder.") from error


def _ready(connection: sqlite3.Connection, path: Path, read_only: bool) -> sqlite3.Connection:
    try:
        patiently(path, lambda: _check(connection, path))
        patiently(path, lambda: _configure(connection, read_only))
        patiently(path, lambda: migrate(connection))
    except BaseException as error:
        with closing(connection):
            connection.rollback()
            if has_code(error, "SQLITE_CANTOPEN") and lacks_file_handles():
                raise BankError(f"{path}: {NO_HANDLES}") from error
            if not has_code(error, *NOT_WRITABLE):
                raise
            patiently(path, lambda: lock_for_reading(connection))
            return _private_copy(connection)
    return connection


def _check(connection: sqlite3.Connection, path: Path) -> None:
    with connection:
        try:
            lock_for_reading(connection)
        except UnicodeDecodeError:  # Of SQLite's message, which quotes the damaged schema.
            raise DamageError from None
        application, pages, page_size = (
            connection.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "page_count", "page_size")
        )
        version, size = format_of(connection), path.stat().st_size
    if application != APPLICATION_ID:
        raise BankError(f"{path}: {NOT_A_BANK}")
    if version > FORMAT:
        raise BankError(
            f"{path}: the bank has format {version}, and this version reads up to {FORMAT}. Upgrade sstc-mt."
        )
    is_cut_short = size % page_size and size < pages * page_size  # SQLite would read zeros for what is missing.
    if is_cut_short or version < 1:
        raise DamageError


def _configure(connection: sqlite3.Connection, read_only: bool) -> None:
    connection.execute("PRAGMA cache_spill = OFF")  # A large change locks readers out only while it commits.
    connection.execute("PRAGMA secure_delete = ON")  # What is deleted is overwritten.
    # Deleting the journal is what commits, and only EXTRA syncs the folder after that. Without it, a power cut could
    # bring the journal back, and with it lose a change that had been acknowledged.
    connection.execute("PRAGMA synchronous = EXTRA")
    connection.execute("PRAGMA fullfsync = ON")  # On macOS, a plain sync stops at the drive's cache.
    # Not `mode=ro`, in which SQLite could not roll back what a killed writer had begun.
    connection.execute(f"PRAGMA query_only = {read_only}")


def _private_copy(original: sqlite3.Connection) -> sqlite3.Connection:
    copy = connect("")
    original.backup(copy)
    migrate(copy)
    copy.execute("PRAGMA query_only = ON")
    return copy
