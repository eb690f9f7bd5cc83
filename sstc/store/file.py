"""Creating and opening the file, and lending out transactions on it.

It keeps SQLite's rollback journal, so that between changes the one file is the whole bank.
"""

from __future__ import annotations

import os
import secrets
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from typing import TypeVar

from sstc.errors import BankError
from sstc.leftovers import staging_folder
from sstc.permissions import PRIVATE, copy_permissions, create_private
from sstc.store import APPLICATION_ID, commits
from sstc.store.commits import Commit
from sstc.store.connections import NOT_WRITABLE, connect, journal_of, open_bank, version_of
from sstc.store.erasing import Eraser
from sstc.store.failures import DAMAGED, explained, has_code
from sstc.store.locks import fork_guard, lock_for_reading, lock_for_writing, patiently
from sstc.store.migrations import FORMAT
from sstc.store.requests import LowerBank
from sstc.store.rows import Row
from sstc.store.transactions import Reader, Writer
from sstc.store.undoing import Replayer

_PAGE = 2000
_Lock = Callable[[sqlite3.Connection], object]
_Writer = TypeVar("_Writer", bound=Writer)


class Store:
    """An open bank. Any number of threads may share it. If another file is put at its path, it goes on with that.

    Its `path` is as the user gave it, for messages. Its `file` is where that led, whatever the working folder becomes.
    """

    def __init__(self, path: Path, read_only: bool = False) -> None:
        check_is_file(path)
        self.path, self.file, self.read_only = path, path.resolve(), read_only
        self._idle: list[tuple[sqlite3.Connection, tuple[int, ...]]] = []  # Each with the version of the file it saw.
        self._opened_with: tuple[str, str] | None = None
        with self.reading() as reader:
            self._opened_with = self.source_lang, self.target_lang = reader.languages()

    @classmethod
    def create(cls, path: Path, source_lang: str, target_lang: str, over: list[LowerBank] | None = None) -> Store:
        with appearing(path) as draft, closing(connect(draft)) as connection, connection:
            schema = files(__package__).joinpath("schema.sql").read_text(encoding="utf-8")
            connection.executescript(
                f"BEGIN; PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT}; {schema}"
            )
            connection.execute("INSERT INTO languages VALUES (?, ?)", [source_lang, target_lang])
            (writer := Writer(connection)).request.over = over
            writer.record("create", f"{source_lang} to {target_lang}", mark=1)
        return cls(path)

    @contextmanager
    def reading(self) -> Iterator[Reader]:
        with self._transaction(lock_for_reading) as connection:
            yield Reader(connection)

    def changing(self) -> AbstractContextManager[Writer]:
        """The change is on disk when the block ends, unless it raises."""
        return self._writing(Writer)

    def erasing(self) -> AbstractContextManager[Eraser]:
        return self._writing(Eraser)

    def replaying(self) -> AbstractContextManager[Replayer]:
        return self._writing(Replayer)

    def vacuum(self) -> None:
        """Write the file afresh, so that no unused part of it holds what was once there."""
        with fork_guard.using(self.file), explained(self.path), closing(self._connect()) as connection:
            patiently(self.path, lambda: connection.execute("VACUUM"))

    def back_up(self, path: Path, replace: bool) -> None:
        """Copy the bank as it stands between two changes. The copy appears only once it is whole and found sound."""
        if path.exists() and (path.samefile(self.file) or not path.is_file()):
            raise BankError(
                f"{path}: this is {'the bank itself' if path.is_file() else 'no file'}. Choose another path."
            )
        target = path.resolve()
        if target.name.endswith(("-journal", "-wal", "-shm")):
            raise BankError(f"{path}: SQLite would take a file of this name for its own. Choose another path.")
        try:
            _check_replaceable(path, replace)
            with staging_folder(target.parent) as folder:
                create_private(draft := folder / target.name)
                arrays_folder(draft).mkdir()  # By which a folder that a kill has left is known, and cleared.
                with fork_guard.using(draft), explained(self.path), closing(connect(draft)) as copy:
                    with self._transaction(lock_for_reading) as connection, explained(path):
                        connection.backup(copy)
                    if Reader(copy).damage():
                        raise BankError(f"{self.path}: {DAMAGED}")
                copy_permissions(self.file.stat(), draft)
                _check_replaceable(path, replace)
                _publish(draft, target)
        except OSError as error:
            raise BankError(f"{path}: cannot write a backup here ({error.strerror}). Choose another path.") from error

    def rows(self, as_of: int | None = None) -> Iterator[Row]:
        """The examples that there are now, or were after a change. Pages are read in turn, so no writer waits long."""
        with self.reading() as reader:
            return self._pages(as_of or reader.latest().number)

    def close(self) -> None:
        with suppress(BankError), fork_guard.using(self.file):
            while self._idle:
                self._idle.pop()[0].close()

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
    def _writing(self, role: type[_Writer]) -> Iterator[_Writer]:
        with self._transaction(lock_for_writing) as connection:
            yield (writer := role(connection))
            commits.commit(
                [Commit(self.path, description) for description in writer.recorded],
                lambda: patiently(self.path, connection.commit),
                failed=lambda error: connection.in_transaction or isinstance(error, sqlite3.Error),
            )

    @contextmanager
    def _transaction(self, lock: _Lock) -> Iterator[sqlite3.Connection]:
        with fork_guard.using(self.file), explained(self.path):
            version = version_of(self.file)
            connection = self._idle_locked(version, lock) or self._locked(self._connect(), lock)
            try:
                yield connection
            finally:
                connection.rollback()
                self._idle.append((connection, version))

    def _idle_locked(self, version: tuple[int, ...], lock: _Lock) -> sqlite3.Connection | None:
        """None if there is none, or if only a new one can get past a change that a killed writer left half-written."""
        try:
            while (idle := self._idle.pop())[1] != version:
                idle[0].close()
            return self._locked(idle[0], lock)
        except IndexError:
            return None
        except sqlite3.DatabaseError as error:
            if not has_code(error, *NOT_WRITABLE):
                raise
        return None

    def _locked(self, connection: sqlite3.Connection, lock: _Lock) -> sqlite3.Connection:
        try:
            patiently(self.path, lambda: lock(connection))
        except BaseException:
            connection.close()
            raise
        return connection

    def _connect(self) -> sqlite3.Connection:
        connection = open_bank(self.file, self.read_only)
        languages = self._opened_with and patiently(self.path, Reader(connection).languages)
        if languages and languages != self._opened_with:
            connection.close()
            raise BankError(f"{self.path}: this is now a bank from {' to '.join(languages)}. Open it again.")
        return connection


def check_is_file(path: Path) -> None:
    if not path.is_file():
        problem = "this is not a file" if path.exists() else "there is no bank here"
        raise BankError(f"{path}: {problem}. Check the path, or create a bank with `bkb import`.")


@contextmanager
def appearing(path: Path) -> Iterator[Path]:
    """Lends a path at which to draft a new bank, which appears at `path` only once it is whole. It is private."""
    from filelock import FileLock

    draft = path.with_name(f"{path.name}-{secrets.token_hex(4)}")
    _check_free(path)
    try:
        arrays_folder(path).mkdir(0o700, parents=True, exist_ok=True)
        with FileLock(arrays_folder(path) / "lock", mode=PRIVATE), explained(path):
            _check_free(path)
            try:
                create_private(draft)
                yield draft
                _publish(draft, path)
            finally:
                draft.unlink(missing_ok=True)
    except OSError as error:
        raise _cannot_create(path, error) from error


@contextmanager
def staging_for(path: Path) -> Iterator[Path]:
    """Lends a path at which to create and fill a bank out of sight. It moves to `path` with its arrays."""
    _check_free(path)
    with ExitStack() as stack:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            filled = stack.enter_context(staging_folder(path.parent)) / path.name
        except OSError as error:
            raise _cannot_create(path, error) from error
        with commits.watching() as staged:
            yield filled
        commits.commit(
            [commit._replace(bank=path) for commit in staged],
            lambda: _move(filled, path),
            failed=lambda _: filled.exists() or not path.exists(),
        )


def arrays_folder(bank: Path) -> Path:
    """Where all that is derived from a bank is kept."""
    real = bank.resolve()
    return real.with_name(f"{real.name}.forest")


def _cannot_create(path: Path, error: OSError) -> BankError:
    return BankError(f"{path}: cannot create a bank here ({error.strerror}). Choose another path.")


def _check_free(path: Path) -> None:
    if path.exists():
        raise BankError(f"{path}: this file exists already. Open it, or choose another path.")


def _check_replaceable(path: Path, replace: bool) -> None:
    if os.path.lexists(path) and not replace:
        raise BankError(f"{path}: this file exists already. Choose another path, or replace it with --force.")


def _move(bank: Path, path: Path) -> None:
    with appearing(path) as draft:
        bank.replace(draft)
        for fold in arrays_folder(bank).glob("*-*"):
            with suppress(OSError):  # Arrays that are missing are made again.
                fold.rename(arrays_folder(path) / fold.name)


def _publish(draft: Path, path: Path) -> None:
    """Move a bank into place, so that it is there even after a power cut."""
    journal_of(path).unlink(missing_ok=True)  # It is another file's, and SQLite would roll it back into this one.
    draft.replace(path)
    with suppress(OSError):  # Windows, and some file systems, cannot sync a folder.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
