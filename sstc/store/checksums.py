"""Each row that a translation depends on has a checksum, since SQLite cannot tell that a value was overwritten."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from typing import Any
from zlib import crc32

# The columns that each table's checksum covers. Those that undoing sets, and that SQLite indexes, are not among them.
COVERED = {
    "changes": "number, token, time, action, summary, mark",
    "undone": "number, token, time, action, summary, mark, marks",
    "requests": "change, request",
    "examples": (
        "kind, source, target, origin, context, name, count, annotator, source_words, target_words, given, file"
    ),
    "monolingual": "text, origin, file",
    "weights": "change, profile, weights",
    "gains": "change, profile, example, source, target, gain",
}


class DamageError(sqlite3.DatabaseError):
    """The file does not hold what was written to it."""


def checksum(*values: object) -> int:
    """It is part of the format, and so may never change."""
    return crc32(b"\0".join([value + b"\1" if type(value) is bytes else str(value).encode() for value in values]))


def with_checksums(rows: Iterable[Sequence[object]]) -> Iterator[tuple[object, ...]]:
    return ((*values, checksum(*values)) for values in rows)


def verified(rows: Iterable[tuple[Any, ...]]) -> Iterator[tuple[Any, ...]]:
    """The rows without the checksums that they end in."""
    for row in rows:
        if checksum(*row[:-1]) != row[-1]:
            raise DamageError
        yield row[:-1]
