"""Bringing a bank that an earlier release stored into today's format. Each step is from one format to the next."""

import json
import sqlite3
from typing import Any

from sstc.store import old_weights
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


def _to_format_3(connection: sqlite3.Connection) -> None:
    """Tuned weights are differences from the defaults, two features have new names, and steering is no weight.

    Examples can be annotated again.
    """
    connection.execute("""
        CREATE TABLE old_annotations (
            change INTEGER NOT NULL, example INTEGER NOT NULL, annotator TEXT NOT NULL, source_words BLOB NOT NULL,
            target_words BLOB NOT NULL, given TEXT, PRIMARY KEY (change, example)
        )""")
    rows = connection.execute("SELECT rowid, profile, weights FROM weights WHERE weights != 'null'").fetchall()
    for key, profile, text in rows:
        migrated = (_profile_in_format_3 if profile else old_weights.migrated_tuning)(json.loads(text))
        connection.execute("UPDATE weights SET weights = ? WHERE rowid = ?", [json.dumps(migrated), key])


def _profile_in_format_3(stored: dict[str, Any]) -> dict[str, object]:
    """An imported profile could hold a weight that named no feature. It had no effect, and is dropped."""
    weights = {name: weight for name, weight in stored.items() if name in {*old_weights.DEFAULTS, "steering"}}
    return old_weights.migrated_profile(weights) | {"topics": stored.get("topics", [{}, {}])}


_STEPS = (_to_format_2, _to_format_3)

FORMAT = 1 + len(_STEPS)

# A file of any format may lack this table, and then has no monolingual text.
_MONOLINGUAL = """
    CREATE TABLE IF NOT EXISTS monolingual (
        number INTEGER PRIMARY KEY, change INTEGER NOT NULL, removed INTEGER, text TEXT NOT NULL, origin TEXT NOT NULL,
        file TEXT NOT NULL
    )"""


def format_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def migrate(connection: sqlite3.Connection) -> None:
    """In one transaction, and only if there is a step to take."""
    if format_of(connection) < FORMAT or not connection.execute("PRAGMA table_info(monolingual)").fetchall():
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            for step in _STEPS[format_of(connection) - 1 :]:  # Another process may have taken them meanwhile.
                step(connection)
            connection.execute(_MONOLINGUAL)
            connection.execute(f"PRAGMA user_version = {FORMAT}")
