"""Bringing a bank that an earlier release stored into today's format. Each step is from one format to the next."""

import sqlite3

from sstc.store.rows import digest
from sstc.text.case import fold


def _to_format_2(connection: sqlite3.Connection) -> None:
    """Examples know their files and may be revisions, and folding passes over invisible characters."""
    connection.execute("ALTER TABLE examples ADD COLUMN revised INTEGER NOT NULL DEFAULT 0")
    connection.execute("ALTER TABLE examples ADD COLUMN file TEXT NOT NULL DEFAULT ''")
    connection.execute("CREATE TABLE files (change INTEGER NOT NULL, name TEXT NOT NULL, path BLOB NOT NULL)")
    connection.create_function("digest", 1, digest)
    connection.create_function("fold", 1, fold)
    connection.execute("UPDATE examples SET digest = digest(source) WHERE digest != digest(source)")
    connection.execute("UPDATE gains SET source = fold(source), target = fold(target)")


_STEPS = (_to_format_2,)

FORMAT = 1 + len(_STEPS)


def format_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def migrate(connection: sqlite3.Connection) -> None:
    """In one transaction, and only if there is a step to take."""
    if format_of(connection) < FORMAT:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            for step in _STEPS[format_of(connection) - 1 :]:  # Another process may have taken them meanwhile.
                step(connection)
            connection.execute(f"PRAGMA user_version = {FORMAT}")
