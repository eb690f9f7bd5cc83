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
from typing import Any, NamedTuple, TypeVar

from sstc.model import MonolingualText
from sstc.store.checksums import COVERED, DamageError, checksum, verified, with_checksums
from sstc.store.requests import LowerBank, Request, Role
from sstc.store.rows import AnyRow, MonolingualRow, Row, digest
from sstc.store.stamps import Stamps
from sstc.text.normalisation import hides_letters, plain, with_spaces

Element = tuple[str, str]  # A source word and a target word, by their keys.

_ROW = "kind, source, target, origin, context, name, count, annotator, source_words, target_words, given, revised, file"
ANNOTATION = "annotator, source_words, target_words, given, checksum"  # The columns that annotating again sets.
ROW_TABLES = "examples", "monolingual"
DORMANT = 0  # In the column `removed`: the row has never been in force, as the history now stands.
LISTED = "IN (SELECT value FROM json_each(?1))"

_UNDONE = "IN (SELECT number FROM undone)"
_AnyRow = TypeVar("_AnyRow", Row, MonolingualRow)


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

    @property
    def stamps(self) -> Stamps:
        return Stamps(self._execute, self._execute_many)

    def latest(self) -> Change:
        for change in self._changes("TRUE ORDER BY number DESC LIMIT 1"):
            return change
        raise DamageError

    def change(self, number: int) -> Change | None:
        return next(iter(self._changes("number = ?", number)), None)

    def mark(self) -> Change:
        """The change at which the fold mark stands."""
        if (mark := self.change(self.latest().mark)) is None:
            raise DamageError
        return mark

    def changes_with(self, tokens: Sequence[str]) -> list[Change]:
        return self._changes(f"token {LISTED} ORDER BY number", json.dumps(list(tokens)))

    def history(self, since: int = 0) -> list[Change]:
        return self._changes("number >= ? ORDER BY number", since)

    def undone(self) -> list[Change]:
        """The changes that can be redone, in the order in which they would be."""
        return [Change(*row[:-1]) for row in self._verified("undone", "TRUE ORDER BY turn DESC")]

    def request_of(self, change: int) -> Request:
        for _, request in self._verified("requests", "change = ?", change):
            return Request.from_json(request)
        raise DamageError

    def requests(self, action: str | None = None) -> dict[int, Request]:
        """Those of the changes in the history, or of those with an action, by number."""
        chosen = "change IN (SELECT number FROM changes WHERE ?1 IS NULL OR action = ?1)"
        return {change: Request.from_json(request) for change, request in self._verified("requests", chosen, action)}

    def creation(self) -> Change:
        """Only the bank's copies share its token."""
        if (creation := self.change(1)) is None:
            raise DamageError
        return creation

    def lower_banks(self) -> list[LowerBank]:
        """Those that the bank remembers lying over."""
        (latest,) = self._execute("SELECT max(number) FROM changes WHERE action IN ('create', 'layers')").fetchone()
        return self.request_of(latest).over or []

    def languages(self) -> tuple[str, str]:
        match self._execute("SELECT source, target FROM languages").fetchall():
            case [(str(source), str(target))]:
                return source, target
        raise DamageError

    def rows(self, after: int = 0, limit: int = -1, as_of: int | None = None) -> list[Row]:
        """The examples after a number, in order: today's, or those that there were once a change had been made."""
        if as_of is None:
            return self._rows("number > ? AND removed IS NULL ORDER BY number LIMIT ?", after, limit)
        present = "+change <= ?3 AND (removed IS NULL OR removed > ?3)"
        return self._rows(f"number > ?1 AND {present} ORDER BY number LIMIT ?2", after, limit, as_of)

    def added_since(self, change: int) -> list[Row]:
        return self._rows("change > ? AND removed IS NULL ORDER BY +number", change)

    def changed_by(self, change: int) -> list[AnyRow]:
        """What a change added, or else what it removed."""
        return self._any_rows(f"change = ? AND removed IS NOT {DORMANT}", change) or self._any_rows(
            "removed = ?", change
        )

    def removed_since(self, change: int) -> list[int]:
        return [number for (number,) in self._execute("SELECT number FROM examples WHERE removed > ?", [change])]

    def with_source(self, source: str, removed_too: bool = False) -> list[Row]:
        """The examples of this source in any letter case and spacing, oldest first."""
        return self._where("digest", digest(source), removed_too)

    def named(self, name: int | str, removed_too: bool = False) -> list[Row]:
        return self._where("number" if isinstance(name, int) else "name", name, removed_too)

    def numbered(self, numbers: Iterable[int], removed_too: bool = False) -> list[Row]:
        """Those that there are of the examples with these numbers, oldest first."""
        return self._rows(f"number {LISTED} {_in_force(removed_too)} ORDER BY number", json.dumps(list(numbers)))

    def sentences_numbered(self, numbers: Iterable[int], removed_too: bool = False) -> list[MonolingualRow]:
        condition = f"number {LISTED} {_in_force(removed_too)} ORDER BY number"
        return self._monolingual_rows(condition, json.dumps(list(numbers)))

    def dormant(self) -> list[AnyRow]:
        """What is kept only for undoing and redoing."""
        return self._any_rows(f"removed = {DORMANT}")

    def from_origin(self, origin: str, removed_too: bool = False) -> list[AnyRow]:
        return self._any_rows(f"origin = ? {_in_force(removed_too)} ORDER BY number", origin)

    def from_files(self, names: Iterable[str], removed_too: bool = False) -> list[AnyRow]:
        of_files = f"coalesce(nullif(file, ''), origin) {LISTED}"
        return self._any_rows(f"{of_files} {_in_force(removed_too)}", json.dumps(list(names)))

    def monolingual(self) -> list[MonolingualRow]:
        """Today's, oldest first."""
        return self._monolingual_rows("removed IS NULL ORDER BY number")

    def monolingual_sentences(self, as_of: int) -> list[str]:
        """The distinct ones that there were once a change had been made, oldest first."""
        present = "change <= ?1 AND (removed IS NULL OR removed > ?1) ORDER BY number"
        return list(dict.fromkeys(text for text, *_ in self._verified("monolingual", present, as_of)))

    def monolingual_census(self) -> tuple[int, dict[str, int]]:
        """How many distinct sentences there are, and how many of each origin."""
        counting = "count(DISTINCT text) FROM monolingual WHERE removed IS NULL"
        (total,) = self._execute(f"SELECT {counting}").fetchone()
        return total, dict(self._execute(f"SELECT origin, {counting} GROUP BY origin"))

    def texts(self) -> Iterator[tuple[str, str]]:
        """The source and target of every example, the removed ones too."""
        return self._execute("SELECT source, target FROM examples")

    def names(self) -> set[str]:
        """Those of the origins and the files of all examples and monolingual sentences, unless they were undone."""
        query = " UNION ".join(f"SELECT origin, file FROM {table} WHERE change NOT {_UNDONE}" for table in ROW_TABLES)
        return {name for names in self._execute(query) for name in names}

    def files(self) -> dict[str, str]:
        """The real path of each file that was read, by its name in the bank."""
        return {name: os.fsdecode(path) for name, path in self._execute("SELECT name, path FROM files")}

    def holding(self, text: str) -> list[Row]:
        """At least the examples that have this text or its twin on either side, in any letter case. Shortest first."""
        pattern = "%" + re.sub(r"[^!-~]+|[-%_']", "%", plain(with_spaces(text))) + "%"
        # LIKE cannot see through an invisible character or a ligature. Only a side that is not ASCII may have one.
        self._execute("").connection.create_function("hides_letters", 1, hides_letters, deterministic=True)
        side = "{0} LIKE ?1 OR (length({0}) < length(CAST({0} AS BLOB)) AND hides_letters({0}))"
        sides = " OR ".join(map(side.format, ("source", "target")))
        return self._rows(f"({sides}) AND removed IS NULL ORDER BY length(source)", pattern)

    def words_of(self, numbers: Sequence[int]) -> list[tuple[bytes, bytes, bool]]:
        """The stored words of both sides, and whether they are the whole annotation. The lowest number comes first."""
        query = f"SELECT source_words, target_words, given IS NULL FROM examples WHERE number {LISTED} ORDER BY number"
        return self._execute(query, [json.dumps(list(numbers))]).fetchall()

    def with_given(self, words: Iterable[str]) -> list[Row]:
        """At least the examples whose given annotation has all these words, as labels or as lemmas."""
        patterns = ["%" + re.sub(r"[^A-Za-z0-9']+", "%", word) + "%" for word in words]
        conditions = "".join(" AND given LIKE ?" for _ in patterns)
        return self._rows(f"given IS NOT NULL AND +removed IS NULL {conditions}", *patterns)

    def highest_number(self) -> int:
        """The next example gets the number after it."""
        return int(self._execute("SELECT coalesce(max(number), 0) FROM examples").fetchone()[0])

    def size(self) -> int:
        """How many examples are in force, with the repeats of other origins. Only indexes are read."""
        count = "SELECT count(*) FROM examples"
        return int(self._execute(f"SELECT ({count}) - ({count} WHERE removed IS NOT NULL)").fetchone()[0])

    def size_after(self, change: int) -> int:
        """What `size` was once a change had been made."""
        added, removed = "change > ?1 AND removed IS NULL", "removed > ?1 AND +change <= ?1"
        query = (
            f"SELECT (SELECT count(*) FROM examples WHERE {removed}) - (SELECT count(*) FROM examples WHERE {added})"
        )
        return self.size() + int(self._execute(query, [change]).fetchone()[0])

    def unfolded(self, mark: int) -> int:
        """How many examples have been added or removed since a change."""
        count = f"(SELECT count(*) FROM examples WHERE {{}} > ?1 AND removed IS NOT {DORMANT})"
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
        return self._newest_weights(name)[1]

    def profiles(self) -> list[str]:
        named = f"profile != '' AND change NOT {_UNDONE}"
        query = f"SELECT profile, weights != 'null', max(change) FROM weights WHERE {named} GROUP BY 1 ORDER BY 1"
        return [name for name, present, _ in self._execute(query) if present]

    def scores(self, profile: str) -> dict[Element, float]:
        """Those of the newest profile of this name."""
        change, _ = self._newest_weights(profile)
        rows = self._verified("gains", "profile = ? AND change = ? ORDER BY rowid", profile, change)
        return {(source, target): score for *_, source, target, score in rows}

    def gains(self, since: int) -> dict[int, dict[Element, float]]:
        """Those of each correction after a change, by its number and oldest first."""
        in_force = "EXISTS (SELECT 1 FROM examples WHERE number = example AND removed IS NULL)"
        rows = self._verified("gains", f"change > ? AND profile = '' AND {in_force} ORDER BY change, rowid", since)
        corrections = groupby(rows, itemgetter(2))
        return {number: {(source, target): gain for *_, source, target, gain in own} for number, own in corrections}

    def damage(self) -> list[str]:
        """What SQLite finds wrong with the file, or else the rows that are not as they were written."""
        if reports := [report for (report,) in self._execute("PRAGMA integrity_check") if report != "ok"]:
            return reports
        self.mark()
        return [
            f"{'example' if table == 'examples' else f'{table}, row'} {number}: it is not as it was written"
            for table, columns in COVERED.items()
            for (number,) in self._execute(f"SELECT rowid FROM {table} WHERE checksum != checksum({columns})")
        ]

    def _newest_weights(self, profile: str) -> tuple[int, str]:
        newest = f"profile = ? AND change NOT {_UNDONE} ORDER BY change DESC LIMIT 1"
        return next(((change, text) for change, _, text in self._verified("weights", newest, profile)), (0, "null"))

    def _verified(self, table: str, condition: str, *values: object) -> list[tuple[Any, ...]]:
        """The columns that the table's checksum covers."""
        return list(
            verified(self._execute(f"SELECT {COVERED[table]}, checksum FROM {table} WHERE {condition}", values))
        )

    def _changes(self, condition: str, *values: object) -> list[Change]:
        return list(map(Change._make, self._verified("changes", condition, *values)))

    def _where(self, column: str, value: object, removed_too: bool) -> list[Row]:
        return self._rows(f"{column} = ? {_in_force(removed_too)} ORDER BY number", value)

    def _rows(self, condition: str, *values: object) -> list[Row]:
        found = self._execute(f"SELECT number, {_ROW}, checksum FROM examples WHERE {condition}", values)
        return [_sound(Row._make(stored[:-1]), stored[-1]) for stored in found]

    def _monolingual_rows(self, condition: str, *values: object) -> list[MonolingualRow]:
        found = self._execute(f"SELECT number, text, origin, file, checksum FROM monolingual WHERE {condition}", values)
        return [_sound(MonolingualRow._make(stored[:-1]), stored[-1]) for stored in found]

    def _any_rows(self, condition: str, *values: object) -> list[AnyRow]:
        return [*self._rows(condition, *values), *self._monolingual_rows(condition, *values)]


class Writer(Reader):
    """Makes a change, which others see whole or not at all. It ends with `record`.

    Its `request` lists the rows that it adds and removes. A caller that knows why may say so there.
    """

    def __init__(self, connection: sqlite3.Connection) -> None:
        super().__init__(connection)
        self._connection = connection
        self.recorded: list[str] = []  # A description of each change.
        self._begin()

    def add(self, rows: Iterable[Row]) -> int:
        """Returns the number of the first. The others follow it."""
        first = self.highest_number() + 1
        query = f"INSERT INTO examples (change, digest, {_ROW}, checksum) VALUES (?, ?{', ?' * len(Row._fields)})"
        self._execute_many(query, ((self.number, digest(row.source), *row[1:], checksum_of(row)) for row in rows))
        self.request.examples[Role.ADDED] += range(first, self.highest_number() + 1)
        return first

    def make_dormant(self, numbers: Iterable[int]) -> None:
        """Keep examples that were just added out of force, until undoing an earlier change wakes them."""
        self._execute(f"UPDATE examples SET removed = {DORMANT} WHERE number {LISTED}", [json.dumps(list(numbers))])

    def remove(self, numbers: Iterable[int]) -> None:
        self._remove("examples", list(numbers))

    def add_monolingual(self, sentences: Iterable[MonolingualText]) -> None:
        query = "INSERT INTO monolingual (text, origin, file, checksum, change) VALUES (?, ?, ?, ?, ?)"
        for values in with_checksums((each.text, each.origin, each.file) for each in sentences):
            self.request.sentences[Role.ADDED].append(self._execute(query, (*values, self.number)).lastrowid or 0)

    def remove_monolingual(self, numbers: Iterable[int]) -> None:
        self._remove("monolingual", list(numbers))

    def set_annotations(self, rows: Sequence[Row]) -> None:
        """Rewrite the trees of examples in place. What they had is kept, for undoing."""
        keep = f"INSERT INTO old_annotations SELECT ?, number, {ANNOTATION} FROM examples WHERE number = ?"
        self._execute_many(keep, ((self.number, row.number) for row in rows))
        values = ((r.annotator, r.source_words, r.target_words, r.given, checksum_of(r), r.number) for r in rows)
        self._execute_many(f"UPDATE examples SET ({ANNOTATION}) = (?, ?, ?, ?, ?) WHERE number = ?", values)

    def add_files(self, paths: Mapping[str, str]) -> None:
        """To learn where a file is makes no change of its own."""
        rows = ((name, os.fsencode(path)) for name, path in paths.items())
        self._execute_many("INSERT OR REPLACE INTO files VALUES (?, ?)", rows)

    def delete_unused_files(self) -> None:
        self._execute(f"DELETE FROM files WHERE name NOT {LISTED}", [json.dumps(list(self.names()))])

    def set_weights(self, weights: Mapping[str, object] | None, profile: str = "") -> None:
        """None removes a profile."""
        text = json.dumps(None if weights is None else dict(weights))
        self._execute_many("INSERT INTO weights VALUES (?, ?, ?, ?)", with_checksums([(self.number, profile, text)]))

    def add_gains(self, gains: Mapping[Element, float], example: int | None, profile: str = "") -> None:
        # The checksum is of the number as it will be read, which is never an integer or a negative zero.
        rows = ((self.number, profile, example, *element, float(gain) + 0.0) for element, gain in gains.items())
        self._execute_many("INSERT INTO gains VALUES (?, ?, ?, ?, ?, ?, ?)", with_checksums(rows))

    def record(self, action: str, summary: str, mark: int) -> None:
        """If the change wrote anything, what had been undone can no longer be redone. A mere rebuild writes nothing."""
        has_written = self._connection.total_changes != self._written_before
        time = datetime.now(UTC).isoformat(timespec="seconds")
        self._put_change(Change(self.number, self.token, time, action, summary, mark))
        self._put_request(self.number, self.request)
        self.stamps.of_change(self.number)
        if has_written and self.undone():
            self._delete_undone()
        self.recorded.append(f"{action}: {summary}")
        self._begin()

    def _begin(self) -> None:
        """No number is used twice, so one that a user has seen never comes to mean another change."""
        highest = "(SELECT coalesce(max(number), 0) FROM {})"
        query = f"SELECT max({highest.format('changes')}, {highest.format('undone')}) + 1"
        self.number: int = self._execute(query).fetchone()[0]
        self.token, self.request, self._written_before = new_token(), Request(), self._connection.total_changes

    def _remove(self, table: str, numbers: list[int]) -> None:
        query = f"UPDATE {table} SET removed = ?2 WHERE number {LISTED} AND removed IS NULL"
        self._execute(query, [json.dumps(numbers), self.number])
        self.request.numbers_in(table)[Role.REMOVED] += numbers

    def _put_change(self, change: Change) -> None:
        self._execute_many("INSERT OR REPLACE INTO changes VALUES (?, ?, ?, ?, ?, ?, ?)", with_checksums([change]))

    def _put_request(self, change: int, request: Request) -> None:
        row = change, request.to_json()
        self._execute_many("INSERT OR REPLACE INTO requests VALUES (?, ?, ?)", with_checksums([row]))

    def _delete_undone(self) -> None:
        """A row that another change's request names stays dormant, and from now on goes with the bank's creation."""
        requests = self.requests().values()
        for table in ROW_TABLES:
            named = json.dumps(list(set().union(*(request.named_in(table) for request in requests))))
            self._execute(f"UPDATE {table} SET change = 1 WHERE change {_UNDONE} AND +number {LISTED}", [named])
        for table in ("gains", "old_annotations"):
            self._execute(f"DELETE FROM {table} WHERE example IN (SELECT number FROM examples WHERE change {_UNDONE})")
        self._execute(f"DELETE FROM gains WHERE change {_UNDONE} AND example IS NULL")
        for table in (*ROW_TABLES, "old_annotations", "weights", "requests"):
            self._execute(f"DELETE FROM {table} WHERE change {_UNDONE}")
        self._execute("DELETE FROM undone")
        self.stamps.delete_unused()
        self.delete_unused_files()


def new_token() -> str:
    return secrets.token_hex(8)


def checksum_of(row: AnyRow) -> int:
    return checksum(*row[1:-2], row.file) if isinstance(row, Row) else checksum(*row[1:])


def _sound(row: _AnyRow, stored_checksum: int) -> _AnyRow:
    if checksum_of(row) != stored_checksum:
        raise DamageError
    return row


def _in_force(removed_too: bool) -> str:
    return "" if removed_too else "AND removed IS NULL"
