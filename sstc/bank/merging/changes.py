"""What one bank tells another of its changes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sstc import starter
from sstc.bank import editing
from sstc.bank.reversed_store import OTHER_DIRECTION
from sstc.model import Kind
from sstc.model.example import Gains, flat_gains
from sstc.store.rows import AnyRow, Row
from sstc.store.stamps import Event, Knowledge, Life
from sstc.store.transactions import Reader


class Entry(NamedTuple):
    """A row of either bank. Its last three properties each tell more rows apart than the one before."""

    row: AnyRow
    added: Event
    gains: Gains = ()
    removed: Event | None = None
    edited: bool = False  # Whether it was removed in favour of a new version.
    aliases: tuple[Event, ...] = ()  # What `added` was before.

    @property
    def key(self) -> int:
        return key_of(self.row)

    @property
    def is_ranked(self) -> bool:
        """Of several corrections or terms, the last holds."""
        return self.row.kind in (Kind.CORRECTION, Kind.TERM)

    @property
    def wording(self) -> tuple[object, ...]:
        return *self.row.identity, any(gain[:2] == OTHER_DIRECTION for gain in self.gains)

    @property
    def held_as(self) -> tuple[object, ...]:
        return *self.wording, self.row.origin, self.row.file

    @property
    def version(self) -> tuple[object, ...]:
        """Whether a row is a revision depends on the history, which may differ."""
        return *self.wording, *(self.row._replace(revised=False) if isinstance(self.row, Row) else self.row)[1:]


@dataclass(frozen=True, slots=True)
class Changes:
    languages: tuple[str, str]
    knowledge: Knowledge
    entries: list[Entry]  # For each source that has changed, the rows in force and those removed meanwhile.
    unchanged: set[Event]  # The events that added all other rows in force.
    removals: dict[Event, Event]  # Those made meanwhile, each by the event that had added its row.


def changes_beyond(reader: Reader, known: Knowledge, is_for_file: bool = False) -> Changes:
    """For a bank that knows at least so much. A file tells no text of a source that has only come and gone since."""
    lives = lives_in(reader)
    held = [life for life in lives if life.in_force]
    removed = [life for life in lives if life.removed and life.removed not in known]
    changed = {life.digest for life in held if life.added not in known}
    changed |= {life.digest for life in removed if life.added in known or not is_for_file}
    entries = entries_of(reader, [life for life in (*held, *removed) if life.digest in changed])
    earlier = editing.edited_away(reader)
    edited = {entry.key for entry in entries if isinstance(entry.row, Row) and editing.key_of(entry.row) in earlier}
    return Changes(
        reader.languages(),
        reader.stamps.knowledge(),
        [entry._replace(edited=entry.key in edited) for entry in entries],
        {life.added for life in held if life.digest not in changed},
        {life.added: life.removed for life in removed if life.removed},
    )


def lives_in(reader: Reader) -> list[Life]:
    """The starter's examples are nobody's work, and are never merged."""
    rows = (row for row in reader.from_origin(starter.ORIGIN, removed_too=True) if isinstance(row, Row))
    of_starter = {row.number for row in rows if starter.holds(row.example(annotated=False))}
    return [life for life in reader.stamps.lives() if life.key not in of_starter]


def entries_of(reader: Reader, lives: Sequence[Life]) -> list[Entry]:
    """Oldest first."""
    by_key, gains = {life.key: life for life in lives}, reader.gains(0)
    rows: list[AnyRow] = [*reader.numbered(by_key, removed_too=True)]
    rows += reader.sentences_numbered((-key for key in by_key), removed_too=True)
    return [
        Entry(row, life.added, flat_gains(gains.get(life.key, {})), life.removed, aliases=life.aliases)
        for row in rows
        for life in [by_key[key_of(row)]]
    ]


def key_of(row: AnyRow) -> int:
    return row.number if isinstance(row, Row) else -row.number
