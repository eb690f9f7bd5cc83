"""Reading what is left in a damaged file of any format.

Its schema and the upper pages of its tables may be gone. So each page of rows is read as a table of its own, and a
row is known by the types of its values. It is kept only if its checksum, or in an earlier format its form, is right.
"""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sstc.model import MonolingualText
from sstc.store.checksums import DamageError, checksum
from sstc.store.connections import connect, rolled_back_copy
from sstc.store.migrations import weights_in_format_3
from sstc.store.rows import Row
from sstc.store.transactions import Element, checksum_of

# From SQLite's description of its file format.
_PAGE_SIZE = 4096
_TABLE_LEAF = b"\x0d"  # The first byte of a page of rows.
_PAGE_COUNT, _USER_VERSION = slice(28, 32), slice(60, 64)  # In the header.

_COLUMNS = 18  # Those of the widest table. The missing values of a narrower one read as None.
_MOST_ROWS = _PAGE_SIZE // 4  # On a page.

Record = tuple[Any, ...]  # A row's number and values.


@dataclass
class Remains:
    """What was in force, as far as it could be read."""

    format: int
    languages: tuple[str, str] | None = None
    rows: dict[int, Row] = field(default_factory=dict)
    sentences: dict[int, MonolingualText] = field(default_factory=dict)
    gains: defaultdict[int, dict[Element, float]] = field(default_factory=lambda: defaultdict(dict))  # By example.
    _weights: dict[tuple[int, str], Any] = field(default_factory=dict)  # These two are by change and profile.
    _scores: defaultdict[tuple[int, str], dict[Element, float]] = field(default_factory=lambda: defaultdict(dict))
    _undone: set[int] = field(default_factory=set)

    def profiles(self) -> Iterator[tuple[str, dict[str, Any], dict[Element, float]]]:
        """The name, weights and scores of the newest version of each. The one without a name is the tuning."""
        newest = {name: change for change, name in sorted(self._weights) if change not in self._undone}
        for name, change in newest.items():
            if (weights := self._weights[change, name]) is not None:
                yield name, weights, self._scores[change, name]

    def take(self, record: Record) -> None:
        match record:
            case (number, None, int(), None, int(), *values) if isinstance(values[8], bytes):
                self._take_example(Row._make([number, *values[:11], bool(values[11]), values[12] or ""]), values[13])
            case (number, None, int(), None, str(text), str(origin), str(file), stored, None, *_):
                if _agree(stored, text, origin, file):
                    self.sentences[number] = MonolingualText(text, origin, file)
            case (_, int(change), str(name), example, str(source), str(target), float() | int() as gain, stored, *_):
                if _agree(stored, change, name, example, source, target, float(gain)):
                    (self._scores[change, name] if name else self.gains[example])[source, target] = gain
            case (_, int(change), str(name), str(text), stored, None, *_) if _agree(stored, change, name, text):
                is_current = stored is not None or self.format >= 3 or json.loads(text) is None
                self._weights[change, name] = json.loads(text if is_current else weights_in_format_3(name, text))
            case (_, None, int(change), str(), str(), str(), str(), int(), str(), *_):
                self._undone.add(change)
            case (1, None, str(), str(), "create", str(summary), *_) if summary.count(" to ") == 1:
                source, _, target = summary.partition(" to ")
                self.languages = self.languages or (source, target)
            case (1, str(source), str(target), None, *_):
                self.languages = source, target

    def _take_example(self, row: Row, stored: int | None) -> None:
        if stored is None:
            row.example()  # Raises if it is ill-formed.
        if stored in (None, checksum_of(row)):
            self.rows[row.number] = row


def remains_of(path: Path) -> Remains:
    """The file itself is not written to."""
    with rolled_back_copy(path.resolve()) as copy:
        with copy.open("rb") as file:
            remains = Remains(format=int.from_bytes(file.read(_PAGE_SIZE)[_USER_VERSION]))
            starts = iter(lambda: file.read(_PAGE_SIZE)[:1], b"")
            leaves = [page for page, start in enumerate(starts, 2) if start == _TABLE_LEAF]
        _give_new_schema(copy)
        with closing(connect(copy)) as connection:
            connection.execute("PRAGMA synchronous = OFF")
            for record in (record for page in leaves for record in _records_on(connection, page)):
                with suppress(ValueError, TypeError, LookupError, AttributeError, DamageError):
                    remains.take(record)
    return remains


def _give_new_schema(copy: Path) -> None:
    """Put in place of the first page one that describes a single wide table, and make the last page whole."""
    blank = copy.with_name("blank")
    blank.touch()
    with closing(connect(blank)) as connection:
        connection.execute(f"PRAGMA page_size = {_PAGE_SIZE}")
        connection.execute(f"CREATE TABLE page ({', '.join(f'c{column}' for column in range(_COLUMNS))})")
    pages = max(2, -(-copy.stat().st_size // _PAGE_SIZE))
    first = bytearray(blank.read_bytes()[:_PAGE_SIZE])
    first[_PAGE_COUNT] = pages.to_bytes(4)
    with copy.open("r+b") as file:
        file.write(first)
        file.truncate(pages * _PAGE_SIZE)


def _records_on(connection: sqlite3.Connection, page: int) -> Iterator[Record]:
    """Each is asked for alone, so that a damaged one hides no other."""
    connection.execute("PRAGMA writable_schema = ON")
    connection.execute("UPDATE sqlite_master SET rootpage = ?", [page])
    connection.execute("PRAGMA writable_schema = RESET")
    for place in range(_MOST_ROWS):
        with suppress(sqlite3.DatabaseError, MemoryError):
            if (record := connection.execute("SELECT rowid, * FROM page LIMIT 1 OFFSET ?", [place]).fetchone()) is None:
                return
            yield record


def _agree(stored: int | None, *values: object) -> bool:
    return stored in (None, checksum(*values))
