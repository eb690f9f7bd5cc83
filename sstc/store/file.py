"""Creating and opening the file, and lending out transactions on it.

It keeps SQLite's rollback journal, so that between changes the one file is the whole bank and a copy is a backup.
"""

from __future__ import annotations

import os
import secrets
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar

from sstc.errors import BankError
from sstc.permissions import PRIVATE, create_private
from sstc.store import APPLICATION_ID
from sstc.store.erasing import Eraser
from sstc.store.migrations import FORMAT, format_of, migrate
from sstc.store.rows import Row
from sstc.store.transactions import Reader, Writer

PATIENCE = 900  # Seconds that one writer waits for another, which may be a large import.

_PAGE = 2000
_STAGING = ".import-"
_CONNECTING: dict[str, Any] = {"timeout": PATIENCE, "isolation_level": None, "check_same_thread": False, "uri": True}
_Transaction = TypeVar("_Transaction", bound=Reader)

_ADVICE = {
    "SQLITE_NOTADB": "this file is not a bank. Name a file that `bkb import` made.",
    "SQLITE_CORRUPT": "the bank is damaged. Restore it from a copy.",
    "SQLITE_READONLY": "the bank or its folder is read-only, so nothing was changed. Make it writable, or use a copy.",
    "SQLITE_CANTOPEN": "the bank cannot be opened. Check the permissions of the file and its folder.",
    "SQLITE_FULL": "the disk is full, so nothing was changed. Free some space and try again.",
    "SQLITE_IOERR": "the disk failed or is full, so nothing was changed. Check it and try again.",
    "SQLITE_BUSY": "another program has kept the bank locked for too long. Close it and try again.",
}


class Store:
    """An open bank file. Any number of threads may share it."""

    def __init__(self, path: Path, read_only: bool = False) -> None:
        if not path.is_file():
            problem = "this is not a file" if path.exists() else "there is no bank here"
            raise BankError(f"{path}: {problem}. Check the path, or create a bank with `bkb import`.")
        self.path = path
        self._address = f"{path.resolve().as_uri()}?mode={'ro' if read_only else 'rw'}"
        self._idle: list[sqlite3.Connection] = []
        self._process = os.getpid()
        with _explained(path), closing(self._connect()) as connection:
            self.source_lang, self.target_lang = connection.execute("SELECT * FROM languages").fetchone()

    @classmethod
    def create(cls, path: Path, source_lang: str, target_lang: str) -> Store:
        with appearing(path) as draft, closing(sqlite3.connect(draft)) as connection, connection:
            schema = files(__package__).joinpath("schema.sql").read_text(encoding="utf-8")
            connection.executescript(
                f"BEGIN; PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT}; {schema}"
            )
            connection.execute("INSERT INTO languages VALUES (?, ?)", [source_lang, target_lang])
            Writer(connection).record("create", f"{source_lang} to {target_lang}", mark=1)
        return cls(path)

    def reading(self) -> AbstractContextManager[Reader]:
        return self._transaction("BEGIN", Reader)

    def changing(self) -> AbstractContextManager[Writer]:
        """The change is on disk when the block ends, unless it raises."""
        return self._transaction("BEGIN IMMEDIATE", Writer)

    def erasing(self) -> AbstractContextManager[Eraser]:
        return self._transaction("BEGIN IMMEDIATE", Eraser)

    def vacuum(self) -> None:
        """Write the file afresh, so that no unused part of it holds what was once there."""
        with _explained(self.path), closing(self._connect()) as connection:
            connection.execute("VACUUM")

    def rows(self, as_of: int | None = None) -> Iterator[Row]:
        """The examples that there are now, or were after a change. Pages are read in turn, so no writer waits long."""
        with self.reading() as reader:
            return self._pages(as_of or reader.latest().number)

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()

    def _pages(self, as_of: int) -> Iterator[Row]:
        last = 0
        while True:
            with self.reading() as reader:
                page = reader.rows(last, _PAGE, as_of)
            if not page:
                return
            yield from page
            last = page[-1].number

    @contextmanager
    def _transaction(self, begin: str, role: type[_Transaction]) -> Iterator[_Transaction]:
        try:
            connection = self._borrow()
            try:
                with connection:
                    connection.execute(begin)
                    yield role(connection)
            finally:
                self._idle.append(connection)
        except sqlite3.DatabaseError as error:
            raise _explanation(self.path, error) from error

    def _borrow(self) -> sqlite3.Connection:
        if self._process != os.getpid():  # A connection must not be used on both sides of a fork.
            self._idle, self._process = [], os.getpid()
        try:
            connection = self._idle.pop()
        except IndexError:
            return self._connect()
        if isinstance(connection, _MigratedCopy) and connection.modified != self.path.stat().st_mtime_ns:
            connection.close()
            return self._borrow()
        return connection

    def _connect(self) -> sqlite3.Connection:
        """A bank in an earlier format is migrated. If it may not be written, a copy of it is."""
        connection: sqlite3.Connection = sqlite3.connect(self._address, **_CONNECTING)
        try:
            connection.execute("PRAGMA cache_spill = OFF")  # A large change locks readers out only while it commits.
            connection.execute("PRAGMA secure_delete = ON")  # What is undone is overwritten.
            _check_format(connection, self.path)
            migrate(connection)
        except (sqlite3.DatabaseError, BankError) as error:
            with closing(connection):
                if not getattr(error, "sqlite_errorname", "").startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN")):
                    raise
                return _MigratedCopy(connection, self.path.stat().st_mtime_ns)
        return connection


class _MigratedCopy(sqlite3.Connection):
    """A temporary database that only this connection can open, and only read."""

    def __init__(self, original: sqlite3.Connection, modified: int) -> None:
        super().__init__("", **_CONNECTING)
        self.modified = modified  # When the original last was.
        original.backup(self)
        migrate(self)
        self.execute("PRAGMA query_only = ON")


@contextmanager
def appearing(path: Path) -> Iterator[Path]:
    """Lends a path at which to draft a new bank, which appears at `path` only once it is whole. It is private."""
    from filelock import FileLock

    draft = path.with_name(f"{path.name}-{secrets.token_hex(4)}")
    _check_free(path)
    try:
        arrays_folder(path).mkdir(0o700, parents=True, exist_ok=True)
        with FileLock(arrays_folder(path) / "lock", mode=PRIVATE), _explained(path):
            _check_free(path)
            try:
                create_private(draft)
                yield draft
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)
    except OSError as error:
        raise _cannot_create(path, error) from error


@contextmanager
def staging_for(path: Path) -> Iterator[Path]:
    """Lends a path at which to create and fill a bank out of sight. It moves to `path` with its arrays."""
    from tempfile import TemporaryDirectory

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        staging = TemporaryDirectory(prefix=_STAGING, dir=path.parent)
    except OSError as error:
        raise _cannot_create(path, error) from error
    with staging as folder:
        yield (filled := Path(folder, path.name))
        with appearing(path) as draft:
            filled.replace(draft)
            for fold in arrays_folder(filled).glob("*-*"):
                with suppress(OSError):  # Arrays that are missing are made again.
                    fold.rename(arrays_folder(path) / fold.name)


def arrays_folder(bank: Path) -> Path:
    """Where all that is derived from a bank is kept."""
    real = bank.resolve()
    return real.with_name(f"{real.name}.forest")


def clear_staging(bank: Path) -> None:
    """Delete what an import left behind that was killed while it was creating the bank."""
    real = bank.resolve()
    for staging in real.parent.glob(f"{_STAGING}*"):
        if os.path.lexists(staging / f"{real.name}.forest"):
            shutil.rmtree(staging, ignore_errors=True)


def _cannot_create(path: Path, error: OSError) -> BankError:
    return BankError(f"{path}: cannot create a bank here ({error.strerror}). Choose another path.")


def _check_free(path: Path) -> None:
    if path.exists():
        raise BankError(f"{path}: this file exists already. Open it, or choose another path.")


def _check_format(connection: sqlite3.Connection, path: Path) -> None:
    if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise BankError(f"{path}: {_ADVICE['SQLITE_NOTADB']}")
    if (version := format_of(connection)) > FORMAT:
        raise BankError(
            f"{path}: the bank has format {version}, and this version reads up to {FORMAT}. Upgrade sstc-mt."
        )


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        raise _explanation(path, error) from error


def _explanation(path: Path, error: sqlite3.DatabaseError) -> BankError:
    code = getattr(error, "sqlite_errorname", "")
    advice = next((advice for name, advice in _ADVICE.items() if code.startswith(name)), None)
    return BankError(f"{path}: {advice or f'{error}. Run `bkb check`, or restore the bank from a copy.'}")
