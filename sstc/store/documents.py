"""The workbench's documents: one SQLite file beside the bank, which is as private as the bank."""

import hashlib
import json
import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from enum import StrEnum
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from sstc.errors import BankError
from sstc.folders import data_folder
from sstc.leftovers import part_file
from sstc.permissions import copy_permissions, create_private
from sstc.store.connections import connect, journal_of
from sstc.store.failures import has_code

FORMAT = 1
APPLICATION_ID = 0x424B4244  # "BKBD"

_REMEMBERED_EDITS = 20_000
_PATIENCE_MS = 60_000
_PRAGMAS = f"busy_timeout = {_PATIENCE_MS}", "foreign_keys = ON", "secure_delete = ON", "synchronous = EXTRA"
_AS_JSON = "engine_sources", "assessment", "outline"
_ADVICE = {
    ("SQLITE_FULL", "SQLITE_IOERR"): "the disk is full or has failed, so nothing was saved. Free some space.",
    ("SQLITE_READONLY", "SQLITE_CANTOPEN"): "the documents cannot be written. Check the permissions.",
    ("SQLITE_BUSY",): "another program has kept the documents locked for too long. Close it.",
}
_DAMAGED = "this file of documents is damaged. Restore it from a copy, or move it away to start a new one."


class State(StrEnum):
    DRAFT = "draft"
    EDITED = "edited"
    CONFIRMED = "confirmed"


class Document(NamedTuple):
    id: str
    title: str
    name: str
    digest: str
    source_lang: str
    warnings: Sequence[str]
    time: str = ""
    revision: int = 0
    followed: str = ""
    delivered: str = ""


class DocumentRow(NamedTuple):
    number: int  # From 0.
    source: str
    context: str
    engine_sources: Sequence[str]  # The texts in it that the engine translates and learns.
    words: int  # In its source.
    text: str | None = None  # None until it is drafted.
    state: State = State.DRAFT
    machine: bool = True  # Whether the text is the engine's, and so follows the bank.
    stale: bool = True  # Whether the bank may have changed its draft or its assessment.
    previous: str | None = None  # The first draft, once a later one differs.
    assessment: Mapping[str, Any] = {}  # What a reviewer is told of it.
    outline: Mapping[str, Any] | None = None  # The trees and links that a person gave its texts.
    correction: str = ""  # Stands for the change by which the bank learned it.
    author: str = ""  # The tab that edited it last.
    edited: int = 0  # The revision that that edit made.
    displaced: str | None = None  # A text that gave way to a new draft, or unseen to another tab's.
    revision: int = 0  # Of the document, when the row last changed.


class Tally(NamedTuple):
    rows: int
    confirmed_rows: int
    words: int
    confirmed_words: int


class Documents:
    """What one transaction can ask and change."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def all(self) -> list[Document]:
        """The one that was edited last comes first."""
        return self._documents("TRUE ORDER BY time DESC, rowid DESC")

    def get(self, document: str) -> Document | None:
        return next(iter(self._documents("id = ?", document)), None)

    def content(self, document: str) -> bytes:
        return bytes(self._value("SELECT content FROM contents WHERE document = ?", document))

    def rows(self, document: str, since: int = -1) -> list[DocumentRow]:
        """Those that have changed after a revision, in order."""
        return self._rows("document = ? AND revision > ? ORDER BY +number", document, since)

    def numbered(self, document: str, numbers: Iterable[int]) -> list[DocumentRow]:
        listed = "number IN (SELECT value FROM json_each(?))"
        return self._rows(f"document = ? AND {listed} ORDER BY number", document, json.dumps(list(numbers)))

    def sources(self, document: str) -> list[tuple[str, str]]:
        """That of each row, with its context."""
        statement = "SELECT source, context FROM rows WHERE document = ? ORDER BY number"
        return self._connection.execute(statement, [document]).fetchall()

    def stale(self, document: str) -> list[int]:
        return self._numbers(document, "stale")

    def undrafted(self, document: str) -> list[int]:
        return self._numbers(document, "text IS NULL")

    def disagreeing(self, document: str, corrections: Iterable[str]) -> list[DocumentRow]:
        """The rows that are confirmed though their correction is not among these, and the other way round."""
        condition = "correction != '' AND (state = ?) != (correction IN (SELECT value FROM json_each(?)))"
        return self._rows(f"document = ? AND {condition}", document, State.CONFIRMED, json.dumps(list(corrections)))

    def tally(self, document: str) -> Tally:
        sums = "count(*), total(state = ?2), total(words), total(words * (state = ?2))"
        found = self._connection.execute(f"SELECT {sums} FROM rows WHERE document = ?1", [document, State.CONFIRMED])
        return Tally(*map(int, found.fetchone()))

    def add(self, document: Document, content: bytes, rows: Sequence[DocumentRow]) -> None:
        values = document._replace(warnings=json.dumps(document.warnings), time=_now())
        self._connection.execute(f"INSERT INTO documents VALUES ({_places(Document)})", values)
        self._connection.execute("INSERT INTO contents VALUES (?, ?)", [document.id, content])
        self.put(document.id, rows)

    def delete(self, document: str) -> None:
        self._connection.execute("DELETE FROM documents WHERE id = ?", [document])

    def put(self, document: str, rows: Sequence[DocumentRow]) -> None:
        """Store rows as the document's next revision."""
        if not rows:
            return
        revision = self._value("UPDATE documents SET revision = revision + 1 WHERE id = ? RETURNING revision", document)
        encoded = (_converted(row._replace(revision=revision), json.dumps) for row in rows)
        statement = f"INSERT OR REPLACE INTO rows VALUES (?, {_places(DocumentRow)})"
        self._connection.executemany(statement, ((document, *row) for row in encoded))

    def follow(self, document: str, change: str, stale: Iterable[int]) -> None:
        """Note that the bank's changes up to this one may have touched these rows."""
        self._connection.execute("UPDATE documents SET followed = ? WHERE id = ?", [change, document])
        statement = "UPDATE rows SET stale = TRUE WHERE document = ? AND number IN (SELECT value FROM json_each(?))"
        self._connection.execute(statement, [document, json.dumps(list(stale))])

    def drop_drafts(self, document: str) -> None:
        """And all else that the engine has said of its rows."""
        rows = (row._replace(stale=True, previous=None, assessment={}) for row in self.rows(document))
        self.put(document, [row._replace(text=None) if row.machine else row for row in rows])

    def note_delivered(self, document: str, digest: str) -> None:
        self._connection.execute("UPDATE documents SET delivered = ? WHERE id = ?", [digest, document])

    def has_made(self, edit: str) -> bool:
        return bool(self._value("SELECT count(*) FROM edits WHERE id = ?", edit))

    def note_made(self, document: str, edit: str) -> None:
        self._connection.execute("UPDATE documents SET time = ? WHERE id = ?", [_now(), document])
        self._connection.execute("INSERT OR IGNORE INTO edits VALUES (?)", [edit])
        self._connection.execute("DELETE FROM edits WHERE rowid <= last_insert_rowid() - ?", [_REMEMBERED_EDITS])

    def _value(self, statement: str, *values: object) -> Any:
        return self._connection.execute(statement, values).fetchall()[0][0]

    def _numbers(self, document: str, condition: str) -> list[int]:
        found = self._connection.execute(f"SELECT number FROM rows WHERE document = ? AND {condition}", [document])
        return [number for (number,) in found]

    def _documents(self, condition: str, *values: object) -> list[Document]:
        found = map(Document._make, self._connection.execute(f"SELECT * FROM documents WHERE {condition}", values))
        return [document._replace(warnings=json.loads(str(document.warnings))) for document in found]

    def _rows(self, condition: str, *values: object) -> list[DocumentRow]:
        found = self._connection.execute(f"SELECT {', '.join(DocumentRow._fields)} FROM rows WHERE {condition}", values)
        return [_converted(row._replace(state=State(row.state)), json.loads) for row in map(DocumentRow._make, found)]


class DocumentStore:
    """The documents of the bank at a path. Their file is made by the first change. Threads may share a store."""

    def __init__(self, bank: Path) -> None:
        self._bank = bank.resolve()

    @property
    def path(self) -> Path:
        """Beside the bank; or in the user's data folder, if nothing can be made there."""
        beside = _beside(self._bank)
        if beside.exists() or os.access(beside.parent, os.W_OK) or not beside.parent.exists():
            return beside
        return data_folder() / "documents" / f"{hashlib.sha256(os.fsencode(self._bank)).hexdigest()[:16]}.documents"

    @contextmanager
    def reading(self) -> Iterator[Documents]:
        path = self.path
        with _explained(path), self._transaction(path if path.exists() else "", "BEGIN") as documents:
            yield documents

    @contextmanager
    def changing(self) -> Iterator[Documents]:
        path = self.path
        with _explained(path):
            path.parent.mkdir(0o700, parents=True, exist_ok=True)
            with suppress(FileExistsError):
                create_private(path)
            with self._transaction(path, "BEGIN IMMEDIATE") as documents:
                yield documents

    @contextmanager
    def backing_up(self, bank_copy: Path, replace: bool) -> Iterator[None]:
        """Around the making of a copy of the bank. The documents, if there are any, are then copied beside that."""
        path, target = self.path, _beside(bank_copy.resolve())
        if path.exists() and os.path.lexists(target) and not replace:
            raise BankError(f"{target}: this file exists already. Choose another path, or replace it with --force.")
        yield
        if path.exists():
            with _explained(target), part_file(target.parent) as (draft, stream):
                with _explained(path), _connected(path) as original, closing(connect(draft)) as copy:
                    original.backup(copy)
                stream.close()
                copy_permissions(self._bank.stat(), draft)
                journal_of(target).unlink(missing_ok=True)  # SQLite would roll it back into the new file.
                draft.replace(target)

    def vacuum(self) -> None:
        with _explained(self.path), _connected(self.path) as connection:
            connection.execute("VACUUM")

    @contextmanager
    def _transaction(self, address: Path | str, begin: str) -> Iterator[Documents]:
        if isinstance(address, Path):
            with suppress(OSError):  # The bank may not exist yet, and another user's file is not ours to change.
                copy_permissions(self._bank.stat(), address)
        with _connected(address) as connection:
            self._prepare(connection)
            with connection:
                connection.execute(begin)
                yield Documents(connection)

    def _prepare(self, connection: sqlite3.Connection) -> None:
        def header() -> tuple[int, int, int]:
            pragmas = "pragma_application_id, pragma_user_version, pragma_schema_version"
            return tuple(connection.execute(f"SELECT * FROM {pragmas}").fetchone())

        if header() == (0, 0, 0):
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                if header() == (0, 0, 0):  # Or another thread was first.
                    schema = files(__package__).joinpath("documents.sql").read_text(encoding="utf-8")
                    stamp = f"PRAGMA application_id = {APPLICATION_ID};\nPRAGMA user_version = {FORMAT};\n"
                    for statement in (stamp + schema).split(";\n"):
                        connection.execute(statement)
        application, version, _ = header()
        if application != APPLICATION_ID:
            raise BankError(f"{self.path}: {_DAMAGED}")
        if version > FORMAT:
            problem = f"the documents have format {version}, and this version reads up to {FORMAT}"
            raise BankError(f"{self.path}: {problem}. Upgrade sstc-mt.")


def _beside(bank: Path) -> Path:
    return bank.with_name(f"{bank.name}.documents")


@contextmanager
def _connected(address: Path | str) -> Iterator[sqlite3.Connection]:
    with closing(connect(address)) as connection:
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")
        yield connection


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        advice = next((advice for codes, advice in _ADVICE.items() if has_code(error, *codes)), _DAMAGED)
        raise BankError(f"{path}: {advice}") from error
    except OSError as error:
        raise BankError(f"{path}: the documents cannot be saved ({error.strerror}). Check the disk.") from error


def _converted(row: DocumentRow, convert: Callable[[Any], Any]) -> DocumentRow:
    return row._replace(**{name: convert(getattr(row, name)) for name in _AS_JSON})


def _places(kind: type[Document] | type[DocumentRow]) -> str:
    return ", ".join("?" * len(kind._fields))


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")
