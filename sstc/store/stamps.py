"""What lets two copies of a bank tell which of each other's changes they have seen.

Each change has a random stamp that never changes. An event is the adding or the removal of one row by one change, in
whichever copy. A bank that knows the event that added a row, and lacks the row, has dropped it: by removing, editing,
undoing or erasing. So no trace of an erased text is needed to keep it out. This is the set of Bieniusa and others,
"An Optimized Conflict-free Replicated Set". An undo in either copy can make a row new again, so the events of erased
rows are kept as well.
"""

from __future__ import annotations

import json
import secrets
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

MERGE = "merge"  # The action, in the history.

# A row's `key` is the number of an example, or minus that of a monolingual sentence.
_ROWS = """(
    SELECT number AS key, digest, change, removed FROM examples
    UNION ALL SELECT -number, text, change, removed FROM monolingual)"""
_OWN = "pending IS NULL AND NOT by_undo"  # Of the stamp of a change that this bank made.
_ERASED = 0  # The `key` in `row_stamps` of the events of all erased rows.
_IN_FORCE = "(by_undo OR change IN (SELECT number FROM changes))"


class Event(NamedTuple):
    stamp: str
    key: int  # Of the row, in the copy that made the stamp.


class Life(NamedTuple):
    """How a row came into force, and how it left."""

    key: int
    digest: int | str  # The same for the rows of one source, or of one monolingual sentence.
    added: Event
    aliases: tuple[Event, ...]  # What `added` was before.
    in_force: bool
    removed: Event | None  # None too if a merge removed it, since that was another copy's doing.


@dataclass(frozen=True, slots=True)
class Knowledge:
    """The events that a bank has seen: all those of each stamp, but for the keys that a conflict has left pending."""

    pending: Mapping[str, frozenset[int]]

    def __contains__(self, event: Event) -> bool:
        return event.stamp in self.pending and event.key not in self.pending[event.stamp]

    def without(self, events: Iterable[Event]) -> Knowledge:
        pending = {stamp: set(keys) for stamp, keys in self.pending.items()}
        for stamp, key in events:
            pending.get(stamp, set()).add(key)
        return Knowledge({stamp: frozenset(keys) for stamp, keys in pending.items()})

    def beyond(self, other: Knowledge) -> Knowledge:
        """The stamps of which it knows more than the other."""
        known = other.pending
        return Knowledge({s: keys for s, keys in self.pending.items() if s not in known or known[s] - keys})


class Stamps:
    """The tables `stamps` and `row_stamps`, within a transaction."""

    def __init__(self, execute: Callable[..., Any], execute_many: Callable[..., Any]) -> None:
        self._execute, self._execute_many = execute, execute_many

    def knowledge(self, as_of: int | None = None) -> Knowledge:
        """Today's, or that of the changes up to a number. What a merge taught is forgotten if it is undone."""
        chosen = f"(pending IS NULL OR {_IN_FORCE}) AND (?1 IS NULL OR change <= ?1)"
        known: dict[str, frozenset[int]] = {}
        for stamp, pending in self._execute(f"SELECT stamp, pending FROM stamps WHERE {chosen}", [as_of]):
            keys = frozenset(json.loads(pending) if pending else ())
            known[stamp] = known.get(stamp, keys) & keys
        return Knowledge(known)

    def lives(self) -> Iterator[Life]:
        """Of all the rows, be they in force, removed or dormant."""
        stamps = dict(self._execute(f"SELECT change, stamp FROM stamps WHERE {_OWN}"))
        merges = {number for (number,) in self._execute("SELECT number FROM changes WHERE action = ?", [MERGE])}
        later: dict[int, tuple[Event, ...]] = {}
        for key, *event in self._execute(
            f"SELECT key, stamp, old_key FROM row_stamps WHERE {_IN_FORCE} ORDER BY rowid"
        ):
            later[key] = (*later.get(key, ()), Event(*event))
        for key, digest, change, removed in self._execute(f"SELECT * FROM {_ROWS}"):
            events = (Event(stamps[change], key), *later.get(key, ()))
            removal = Event(stamps[removed], key) if removed and removed not in merges else None
            yield Life(key, digest, events[-1], events[:-1], removed is None, removal)

    def of_change(self, change: int) -> str:
        """The stamp of a change that is being made. It is drawn when it is first asked for."""
        query = f"SELECT stamp FROM stamps WHERE change = ? AND {_OWN}"
        found = self._execute(query, [change]).fetchone()
        return str(found[0]) if found else self._draw(change, by_undo=False)

    def learn(self, merge: int, knowledge: Knowledge) -> None:
        rows = ((stamp, merge, json.dumps(sorted(keys))) for stamp, keys in knowledge.pending.items())
        self._execute_many("INSERT INTO stamps VALUES (?, ?, FALSE, ?)", rows)

    def put(self, change: int, events: Mapping[int, Event], by_undo: bool = False) -> None:
        """Say, by key, which events the rows are to count as added by."""
        rows = ((key, change, by_undo, *event) for key, event in events.items())
        self._execute_many("INSERT INTO row_stamps VALUES (?, ?, ?, ?, ?)", rows)

    def erased(self) -> set[Event]:
        rows = self._execute("SELECT stamp, old_key FROM row_stamps WHERE key = ?", [_ERASED])
        return {Event(*row) for row in rows}

    def keep_as_erased(self, keys: Iterable[int]) -> None:
        """Every event that some rows have counted as added by, before they are deleted."""
        own = f"SELECT key, stamp, key AS old_key FROM {_ROWS} JOIN stamps USING (change) WHERE {_OWN}"
        events = f"({own} UNION ALL SELECT key, stamp, old_key FROM row_stamps)"
        chosen = f"SELECT ?, 0, TRUE, stamp, old_key FROM {events} WHERE key IN (SELECT value FROM json_each(?))"
        self._execute(f"INSERT INTO row_stamps {chosen}", [_ERASED, json.dumps(list(keys))])

    @contextmanager
    def renewing(self, since: int, next_change: int) -> Iterator[None]:
        """What an undo or a redo brings into force is new again to a copy that has seen it go.

        In the block, the changes from a number on are made again.
        """
        in_force = f"SELECT key, change FROM {_ROWS} WHERE removed IS NULL AND change >= ?"
        before = set(self._execute(in_force, [since]))
        removed = f"SELECT key FROM {_ROWS} WHERE removed >= ?1 AND change < ?1"
        were_removed = set(self._execute(removed, [since]))
        yield
        restored = were_removed - set(self._execute(removed, [since]))
        if keys := [key for key, *_ in (*restored, *set(self._execute(in_force, [since])) - before)]:
            stamp = self._draw(next_change, by_undo=True)
            self.put(next_change, {key: Event(stamp, key) for key in keys}, by_undo=True)

    def delete_unused(self) -> None:
        """The numbers of deleted rows may be used again. The bank's own stamps stay for good."""
        exists = "EXISTS (SELECT 1 FROM {} WHERE number = {})"
        has_row = f"{exists.format('examples', 'key')} OR {exists.format('monolingual', '-key')}"
        self._execute(f"DELETE FROM row_stamps WHERE key != ? AND NOT ({_IN_FORCE} AND ({has_row}))", [_ERASED])
        self._execute(f"DELETE FROM stamps WHERE pending IS NOT NULL AND NOT {_IN_FORCE}")

    def _draw(self, change: int, by_undo: bool) -> str:
        stamp = secrets.token_hex(8)
        self._execute("INSERT INTO stamps VALUES (?, ?, ?, NULL)", [stamp, change, by_undo])
        return stamp
