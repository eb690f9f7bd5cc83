"""Bringing a bank that an earlier release stored into today's format. Each step is from one format to the next."""

import hashlib
import json
import sqlite3
import struct
from collections import defaultdict
from typing import Any

from sstc.model import Kind
from sstc.store import old_weights
from sstc.store.checksums import COVERED, DamageError
from sstc.store.requests import Request, Role
from sstc.store.rows import PARTS_OF_SPEECH, STORED_WORD, digest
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
        connection.execute("UPDATE weights SET weights = ? WHERE rowid = ?", [weights_in_format_3(profile, text), key])


def weights_in_format_3(profile: str, text: str) -> str:
    try:
        return json.dumps((_profile_in_format_3 if profile else old_weights.migrated_tuning)(json.loads(text)))
    except (ValueError, TypeError, AttributeError) as error:
        raise DamageError from error


def _profile_in_format_3(stored: dict[str, Any]) -> dict[str, object]:
    """An imported profile could hold a weight that named no feature. It had no effect, and is dropped."""
    weights = {name: weight for name, weight in stored.items() if name in {*old_weights.DEFAULTS, "steering"}}
    return old_weights.migrated_profile(weights) | {"topics": stored.get("topics", [{}, {}])}


def _to_format_4(connection: sqlite3.Connection) -> None:
    """Any change can be undone and redone, rows have checksums, and a file's path belongs to no change.

    All that is known of an earlier change's request is what it added and removed.
    """
    for statement in _NEW_IN_FORMAT_4.split(";"):
        connection.execute(statement)
    requests: defaultdict[int, Request] = defaultdict(Request)
    for table in ("examples", "monolingual"):
        for number, change, removed in connection.execute(f"SELECT number, change, removed FROM {table} ORDER BY 1"):
            requests[change].numbers_in(table)[Role.ADDED].append(number)
            if removed:
                requests[removed].numbers_in(table)[Role.REMOVED].append(number)
    for (change,) in connection.execute("SELECT number FROM changes").fetchall():
        connection.execute("INSERT INTO requests VALUES (?, ?)", [change, requests[change].to_json()])
    connection.create_function("is_plausible", 6, _is_plausible)
    for table in (*COVERED, "old_annotations"):
        connection.execute(f"ALTER TABLE {table} ADD COLUMN checksum INTEGER NOT NULL DEFAULT 0")
    for table, columns in COVERED.items():
        sound = "is_plausible(kind, source, target, source_words, target_words, given)" if table == "examples" else "1"
        connection.execute(f"UPDATE {table} SET checksum = checksum({columns}) WHERE {sound}")
    old = "old.annotator, old.source_words, old.target_words, old.given"
    whole = f"SELECT checksum(kind, source, target, origin, context, name, count, {old}, file) FROM examples"
    connection.execute(f"UPDATE old_annotations AS old SET checksum = coalesce(({whole} WHERE number = example), 0)")


# A file of any earlier format may lack the table of monolingual text.
_NEW_IN_FORMAT_4 = """
    CREATE TABLE IF NOT EXISTS monolingual (
        number INTEGER PRIMARY KEY, change INTEGER NOT NULL, removed INTEGER, text TEXT NOT NULL, origin TEXT NOT NULL,
        file TEXT NOT NULL
    );
    CREATE TABLE requests (change INTEGER PRIMARY KEY, request TEXT NOT NULL);
    CREATE TABLE undone (
        turn INTEGER PRIMARY KEY, number INTEGER NOT NULL, token TEXT NOT NULL, time TEXT NOT NULL,
        action TEXT NOT NULL, summary TEXT NOT NULL, mark INTEGER NOT NULL, marks TEXT NOT NULL
    );
    ALTER TABLE files RENAME TO old_files;
    CREATE TABLE files (name TEXT PRIMARY KEY, path BLOB NOT NULL);
    INSERT OR REPLACE INTO files SELECT name, path FROM old_files ORDER BY change, rowid;
    DROP TABLE old_files"""


def _is_plausible(kind: str, source: str, target: str, source_words: bytes, target_words: bytes, given: str) -> bool:
    """Whether an example that has no checksum shows no sign of damage."""
    try:
        Kind(kind), json.loads(given or "null")
        return _fit(source_words, source) and _fit(target_words, target)
    except (ValueError, TypeError, struct.error):
        return False


def _fit(words: bytes, text: str) -> bool:
    """Whether each word lies in its text, after the one before, and has a head, a link and a class that can be."""
    count, last_end, has_root = len(words) // STORED_WORD.itemsize, 0, False
    for start, end, head, link, pos in struct.iter_unpack("<5h", words):
        if not (last_end <= start < end and -1 <= head < count and link >= -1 and 0 <= pos < len(PARTS_OF_SPEECH)):
            return False
        last_end, has_root = end, has_root or head == -1
    return has_root and last_end <= len(text)


def _to_format_5(connection: sqlite3.Connection) -> None:
    """Changes have stamps, and given trees may name their relations.

    Copies that are migrated apart must give the changes that they share the same stamps, and tokens may have changed.
    """
    for statement in _NEW_IN_FORMAT_5.split(";"):
        connection.execute(statement)
    creation = connection.execute("SELECT token FROM changes WHERE number = 1").fetchone()
    query = " UNION ".join(f"SELECT number, time, action, summary FROM {table}" for table in ("changes", "undone"))
    for change in connection.execute(query).fetchall():
        stamp = hashlib.sha256(ascii((creation, change)).encode()).hexdigest()[:16]
        connection.execute("INSERT INTO stamps VALUES (?, ?, FALSE, NULL)", [stamp, change[0]])


_NEW_IN_FORMAT_5 = """
    CREATE INDEX examples_with_given ON examples (number) WHERE given IS NOT NULL;
    CREATE TABLE stamps (stamp TEXT NOT NULL, change INTEGER NOT NULL, by_undo INTEGER NOT NULL, pending TEXT);
    CREATE INDEX stamps_by_change ON stamps (change);
    CREATE TABLE row_stamps (
        key INTEGER NOT NULL, change INTEGER NOT NULL, by_undo INTEGER NOT NULL, stamp TEXT NOT NULL,
        old_key INTEGER NOT NULL
    )"""

_STEPS = (_to_format_2, _to_format_3, _to_format_4, _to_format_5)

FORMAT = 1 + len(_STEPS)


def format_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def migrate(connection: sqlite3.Connection) -> None:
    """In one transaction, and only if there is a step to take. A damaged file is left as it is."""
    if format_of(connection) < FORMAT:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            if connection.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
                raise DamageError
            for step in _STEPS[format_of(connection) - 1 :]:  # Another process may have taken them meanwhile.
                step(connection)
            connection.execute(f"PRAGMA user_version = {FORMAT}")
