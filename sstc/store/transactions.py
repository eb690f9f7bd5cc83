"""Every question that is asked of the file, and every change that is made to it."""

import json
import os
import re
import secrets
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from sstc.model import MonolingualText
from sstc.store.rows import AnyRow, MonolingualRow, Row, digest
from sstc.text.normalisation import hides_letters, plain, with_spaces

Element = tuple[str, str]  # A source word and a target word, by their keys.

_ROW = "kind, source, target, origin, context, name, count, annotator, source_words, target_words, given, revised, file"
_ANNOTATION = "annotator, source_words, target_words, given"


class Change(NamedTuple):
    """One step of a bank's history."""

    number: int
    token: str
    time: str
    action: str
    summary: str
    mark: int


class Reader:
    """A consistent view of the bank, for as long as its transaction lasts."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._execute = connection.execute
        self._execute_many = connection.executemany

    def latest(self) -> Change:
        return Change(*self._execute("SELECT * FROM changes ORDER BY number DESC LIMIT 1").fetchone())

    def change(self, number: int) -> Change | None:
        found = self._execute("SELECT * FROM changes WHERE number = ?", [number]).fetchone()
        return Change(*found) if found else None

    def mark(self) -> Change:
        """The change at which the fold mark stands."""
        mark = self.change(self.latest().mark)
        assert mark is not None
        return mark

    def changes_with(self, tokens: Sequence[str]) -> list[Change]:
        query = f"SELECT * FROM changes WHERE token IN ({', '.join('?' * len(tokens))}) ORDER BY number"
        return [Change(*row) for row in self._execute(query, tokens)]

    def history(self) -> list[Change]:
        return [Change(*row) for row in self._execute("SELECT * FROM changes ORDER BY number")]

    def rows(self, after: int = 0, limit: int = -1, as_of: int | None = None) -> list[Row]:
        """The examples after a number, in order: today's, or those that there were once a change had been made."""
        if as_of is None:
            return self._rows("number > ? AND removed IS NULL ORDER BY number LIMIT ?", after, limit)
        present = "+change <= ?3 AND (removed IS NULL OR removed > ?3)"
        return self._rows(f"number > ?1 AND {present} ORDER BY number LIMIT ?2", after, limit, as_of)

    def added_since(self, change: int) -> list[Row]:
        return self._rows("change > ? AND removed IS NULL ORDER BY change, number", change)

    def changed_by(self, change: int) -> list[AnyRow]:
        """What a change added, or else what it removed."""
        return self._any_rows("change = ?", change) or self._any_rows("removed = ?", change)

    def removed_since(self, change: int) -> list[int]:
        return [number for (number,) in self._execute("SELECT number FROM examples WHERE removed > ?", [change])]

    def with_source(self, source: str, removed_too: bool = False) -> list[Row]:
        """The examples of this source in any letter case and spacing, oldest first."""
        return self._where("digest", digest(source), removed_too)

    def named(self, name: int | str, removed_too: bool = False) -> list[Row]:
        return self._where("number" if isinstance(name, int) else "name", name, removed_too)

    def from_origin(self, origin: str, removed_too: bool = False) -> list[AnyRow]:
        return self._any_rows(f"origin = ? {'' if removed_too else 'AND removed IS NULL'} ORDER BY number", origin)

    def from_files(self, names: Iterable[str], removed_too: bool = False) -> list[AnyRow]:
        of_files = "coalesce(nullif(file, ''), origin) IN (SELECT value FROM json_each(?))"
        return self._any_rows(f"{of_files} {'' if removed_too else 'AND removed IS NULL'}", json.dumps(list(names)))

    def monolingual(self) -> list[MonolingualRow]:
        """Today's, oldest first."""
        return self._monolingual_rows("removed IS NULL ORDER BY number")

    def monolingual_sentences(self, as_of: int) -> list[str]:
        """The distinct ones that there were once a change had been made, oldest first."""
        query = "SELECT text FROM monolingual WHERE change <= ?1 AND (removed IS NULL OR removed > ?1) ORDER BY number"
        return list(dict.fromkeys(text for (text,) in self._execute(query, [as_of])))

    def monolingual_census(self) -> tuple[int, dict[str, int]]:
        """How many distinct sentences there are, and how many of each origin."""
        counting = "count(DISTINCT text) FROM monolingual WHERE removed IS NULL"
        (total,) = self._execute(f"SELECT {counting}").fetchone()
        return total, dict(self._execute(f"SELECT origin, {counting} GROUP BY origin"))

    def texts(self) -> Iterator[tuple[str, str]]:
        """The source and target of every example, the removed ones too."""
        return self._execute("SELECT source, target FROM examples")

    def names(self) -> set[str]:
        """Those of the origins and the files of all examples and monolingual sentences, the removed ones too."""
        query = "SELECT origin, file FROM examples UNION SELECT origin, file FROM monolingual"
        return {name for names in self._execute(query) for name in names}

    def files(self) -> dict[str, str]:
        """The real path of each file that was read, by its name in the bank."""
        return {name: os.fsdecode(path) for name, path in self._execute("SELECT name, path FROM files ORDER BY change")}

    def holding(self, text: str) -> list[Row]:
        """At least the examples that have this text or its twin on either side, in any letter case. Shortest first."""
        pattern = "%" + re.sub(r"[^!-~]+|[-%_']", "%", plain(with_spaces(text))) + "%"
        # LIKE cannot see through an invisible character or a ligature. Only a side that is not ASCII may have one.
        self._execute("").connection.create_function("hides_letters", 1, hides_letters, deterministic=True)
        side = "{0} LIKE ?1 OR (length({0}) < length(CAST({0} AS BLOB)) AND hides_letters({0}))"
        sides = " OR ".join(map(side.format, ("source", "target")))
        return self._rows(f"({sides}) AND removed IS NULL ORDER BY length(source)", pattern)

    def highest_number(self) -> int:
        """About how many examples there are, at no cost."""
        return int(self._execute("SELECT coalesce(max(number), 0) FROM examples").fetchone()[0])

    def unfolded(self, mark: int) -> int:
        """How many examples have been added or removed since a change."""
        count = "(SELECT count(*) FROM examples WHERE {} > ?1)"
        return int(self._execute(f"SELECT {count.format('change')} + {count.format('removed')}", [mark]).fetchone()[0])

    def repeats(self) -> dict[int, str]:
        """The kind of each example, by number, that another origin or file had brought before."""
        query = """
            SELECT number, kind FROM (
                SELECT *, first_value(origin) OVER same AS first_origin, first_value(file) OVER same AS first_file
                FROM examples WHERE removed IS NULL AND kind != 'correction'
                AND digest IN (SELECT digest FROM examples GROUP BY digest HAVING count(*) > 1)
                WINDOW same AS (PARTITION BY kind, source, target, context ORDER BY number)
            ) WHERE (origin, file) != (first_origin, first_file)"""
        return dict(self._execute(query))

    def census(self) -> list[tuple[str, str, str, int]]:
        """How many examples there are of each kind, origin and annotator."""
        query = "SELECT kind, origin, annotator, count(*) FROM examples WHERE removed IS NULL GROUP BY 1, 2, 3"
        return self._execute(query).fetchall()

    def weights(self) -> dict[str, float] | None:
        """What tuning adds to the default weights, if the bank has been tuned."""
        weights: dict[str, float] | None = json.loads(self.profile(""))
        return weights

    def profile(self, name: str) -> str:
        """Its newest weights, as JSON."""
        query = "SELECT weights FROM weights WHERE profile = ? ORDER BY change DESC LIMIT 1"
        return str((self._execute(query, [name]).fetchone() or ["null"])[0])

    def profiles(self) -> list[str]:
        query = "SELECT profile, weights != 'null', max(change) FROM weights WHERE profile != '' GROUP BY 1 ORDER BY 1"
        return [name for name, present, _ in self._execute(query) if present]

    def scores(self, profile: str) -> dict[Element, float]:
        """Those of the newest profile of this name."""
        query = """
            SELECT source, target, gain FROM gains
            WHERE profile = ?1 AND change = (SELECT max(change) FROM weights WHERE profile = ?1) ORDER BY rowid"""
        return {(source, target): score for source, target, score in self._execute(query, [profile])}

    def gains(self, since: int) -> dict[int, dict[Element, float]]:
        """Those of each correction after a change, by its number and oldest first."""
        query = """
            SELECT example, gains.source, gains.target, gain FROM gains LEFT JOIN examples ON example = number
            WHERE gains.change > ? AND profile = '' AND removed IS NULL ORDER BY gains.change, gains.rowid"""
        corrections = groupby(self._execute(query, [since]), itemgetter(0))
        return {number: {(source, target): gain for _, source, target, gain in rows} for number, rows in corrections}

    def damage(self) -> list[str]:
        """What SQLite finds wrong with the file."""
        return [report for (report,) in self._execute("PRAGMA integrity_check") if report != "ok"]

    def _where(self, column: str, value: object, removed_too: bool) -> list[Row]:
        return self._rows(f"{column} = ? {'' if removed_too else 'AND removed IS NULL'} ORDER BY number", value)

    def _rows(self, condition: str, *values: object) -> list[Row]:
        return list(map(Row._make, self._execute(f"SELECT number, {_ROW} FROM examples WHERE {condition}", values)))

    def _monolingual_rows(self, condition: str, *values: object) -> list[MonolingualRow]:
        query = f"SELECT number, text, origin, file FROM monolingual WHERE {condition}"
        return list(map(MonolingualRow._make, self._execute(query, values)))

    def _any_rows(self, condition: str, *values: object) -> list[AnyRow]:
        return [*self._rows(condition, *values), *self._monolingual_rows(condition, *values)]


class Writer(Reader):
    """Makes a change, which others see whole or not at all. It ends with `record` or `undo`."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        super().__init__(connection)
        self._begin()

    def add(self, rows: Iterable[Row]) -> int:
        """Returns the number of the first. The others follow it."""
        first = self.highest_number() + 1
        query = f"INSERT INTO examples (change, digest, {_ROW}) VALUES (?{', ?' * len(Row._fields)})"
        self._execute_many(query, ((self.number, digest(row.source), *row[1:]) for row in rows))
        return first

    def remove(self, numbers: Iterable[int]) -> None:
        query = "UPDATE examples SET removed = ? WHERE number = ? AND removed IS NULL"
        self._execute_many(query, ((self.number, number) for number in numbers))

    def add_monolingual(self, sentences: Iterable[MonolingualText]) -> None:
        query = "INSERT INTO monolingual (change, text, origin, file) VALUES (?, ?, ?, ?)"
        self._execute_many(query, ((self.number, each.text, each.origin, each.file) for each in sentences))

    def remove_monolingual(self, numbers: Iterable[int]) -> None:
        query = "UPDATE monolingual SET removed = ? WHERE number = ? AND removed IS NULL"
        self._execute_many(query, ((self.number, number) for number in numbers))

    def set_annotations(self, rows: Sequence[Row]) -> None:
        """Rewrite the trees of examples in place. What they had is kept, for `undo`."""
        keep = f"INSERT INTO old_annotations SELECT ?, number, {_ANNOTATION} FROM examples WHERE number = ?"
        self._execute_many(keep, ((self.number, row.number) for row in rows))
        values = ((row.annotator, row.source_words, row.target_words, row.given, row.number) for row in rows)
        self._execute_many(f"UPDATE examples SET ({_ANNOTATION}) = (?, ?, ?, ?) WHERE number = ?", values)

    def add_files(self, paths: Mapping[str, str]) -> None:
        """They go with the last change that was recorded, since to learn where a file is makes no change of its own."""
        rows = ((self.number - 1, name, os.fsencode(path)) for name, path in paths.items())
        self._execute_many("INSERT INTO files VALUES (?, ?, ?)", rows)

    def set_weights(self, weights: Mapping[str, object] | None, profile: str = "") -> None:
        """None removes a profile."""
        text = json.dumps(None if weights is None else dict(weights))
        self._execute("INSERT INTO weights VALUES (?, ?, ?)", [self.number, profile, text])

    def add_gains(self, gains: Mapping[Element, float], example: int | None, profile: str = "") -> None:
        rows = ((self.number, profile, example, *element, gain) for element, gain in gains.items())
        self._execute_many("INSERT INTO gains VALUES (?, ?, ?, ?, ?, ?)", rows)

    def record(self, action: str, summary: str, mark: int) -> None:
        change = self.number, self.token, datetime.now(UTC).isoformat(timespec="seconds"), action, summary, mark
        self._execute("INSERT INTO changes VALUES (?, ?, ?, ?, ?, ?)", change)
        self._begin()

    def undo(self, change: int) -> None:
        for table in ("examples", "monolingual"):
            self._execute(f"UPDATE {table} SET removed = NULL WHERE removed = ?", [change])
        old = "FROM old_annotations AS old WHERE old.change = ?1"
        restored = f"({_ANNOTATION}) = (SELECT {_ANNOTATION} {old} AND example = number)"
        self._execute(f"UPDATE examples SET {restored} WHERE number IN (SELECT example {old})", [change])
        for table in ("examples", "monolingual", "old_annotations", "files", "weights", "gains"):
            self._execute(f"DELETE FROM {table} WHERE change = ?", [change])
        self._execute("DELETE FROM changes WHERE number = ?", [change])

    def _begin(self) -> None:
        self.number: int = self._execute("SELECT coalesce(max(number), 0) + 1 FROM changes").fetchone()[0]
        self.token = new_token()


def new_token() -> str:
    return secrets.token_hex(8)
