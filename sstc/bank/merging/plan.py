"""Working out a merge, source by source, before anything is written."""

from __future__ import annotations

import math
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain

from sstc.bank.merging import three_way
from sstc.bank.merging.changes import Changes, Entry, entries_of, lives_in
from sstc.bank.merging.three_way import Holding, Keep
from sstc.bank.merging.word_choices import Disagreement, WordChoices
from sstc.engine.analysis.glossary import term_key
from sstc.model import Example, Kind
from sstc.store.rows import AnyRow, Row, digest
from sstc.store.stamps import Event, Knowledge, Life
from sstc.store.transactions import Reader
from sstc.text.normalisation import plain


@dataclass(frozen=True, slots=True)
class Conflict:
    """A source or a term that both banks have changed, with what each holds for it, oldest first."""

    source: str
    context: str
    ours: tuple[Example, ...]
    theirs: tuple[Example, ...]


Choose = Callable[[Conflict], Keep | None]

OWN = Event("", 0)  # Stands for an event of the merge itself.


@dataclass
class Plan:
    to_add: list[tuple[int, Entry]] = field(default_factory=list)  # Each after a number to sort it by.
    to_remove: list[Entry] = field(default_factory=list)
    to_stamp: dict[int, Event] = field(default_factory=dict)  # By key.
    conflicts: list[Conflict] = field(default_factory=list)
    pending: list[Event] = field(default_factory=list)  # The other bank's that are not taken over, as in a conflict.
    disagreements: list[Disagreement] = field(default_factory=list)
    resolved: int = 0
    has_news: bool = False  # Whether the other bank has done anything else that this one has not seen.

    def settle(self, ours: Holding, theirs: Holding, choose: Choose) -> None:
        """A choice is a change of this bank's own, which the other will take over in its turn."""
        events = (event for entry in (*theirs.held, *theirs.removed) for event in (entry.added, entry.removed))
        news = [event for event in events if event and event not in ours.knowledge]
        if (wanted := three_way.merged(ours, theirs)) is not None:
            self._hold(wanted, ours, theirs)
            self.has_news |= bool(news)
        elif keep := choose(conflict := _conflict(ours, theirs)):
            self._hold([entry._replace(added=OWN) for entry in three_way.chosen(keep, ours, theirs)], ours, theirs)
            self.to_stamp |= {entry.key: OWN for entry in ours.removed}
            self.resolved += 1
        else:
            self.conflicts.append(conflict)
            self.pending += news

    def keep_words(self, choices: WordChoices, known: Knowledge) -> None:
        """A correction that the user chose in a conflict teaches all that it taught, as does one that only moves."""
        for index, (place, entry) in enumerate(self.to_add):
            if entry.added != OWN and entry.added not in known:
                self.to_add[index] = place, entry._replace(gains=choices.respected_by(entry.gains))
        self.disagreements = sorted(choices.disagreements)

    def _hold(self, wanted: list[Entry], ours: Holding, theirs: Holding) -> None:
        """Rows stay where they can. A correction or a term that is to come after a newer one is stored again."""
        spare: defaultdict[object, deque[Entry]] = defaultdict(deque)
        for entry in ours.held:
            spare[entry.version].append(entry)
        newest, place = 0.0, 0
        for entry in wanted:
            same = spare[entry.version]
            twin = next((own for own in same if not own.is_ranked or own.key > newest), None)
            if entry.is_ranked:
                newest = twin.key if twin else math.inf
            if twin is None:
                place = max(place, entry.row.number)
                self.to_add.append((place, entry))
                continue
            same.remove(twin)
            if twin.added != entry.added:
                self.to_stamp[twin.key] = entry.added
        edited = {entry.held_as for entry in theirs.removed if entry.edited}
        self.to_remove += (e._replace(edited=e.held_as in edited) for rest in spare.values() for e in rest)


def plan_for(reader: Reader, known: Knowledge, changes: Changes, choose: Choose) -> Plan:
    """The removal of a row whose text is not told is left pending, since this bank may have come by the same pair."""
    told = {entry.added for entry in changes.entries}
    untold = (
        (added, removed) for added, removed in changes.removals.items() if added not in known and added not in told
    )
    plan = Plan(pending=list(chain.from_iterable(untold)))
    lives, erased = lives_in(reader), reader.stamps.erased()
    own = _OwnRows(reader, lives, changes)
    sides: defaultdict[object, tuple[Holding, Holding]] = defaultdict(
        lambda: (Holding(known), Holding(changes.knowledge))
    )
    for entry in own.entries.values():
        if entry.key in own.in_force:
            sides[_rivalry(entry.row)][0].held.append(entry)
        elif entry.removed and entry.removed not in changes.knowledge:
            sides[_rivalry(entry.row)][0].removed.append(entry)
    for entry in own.as_the_other_has_them():
        if not entry.removed:
            sides[_rivalry(entry.row)][1].held.append(entry)
            if entry.added not in known and not erased.isdisjoint([entry.added, *entry.aliases]):
                sides[_rivalry(entry.row)][0].erased.append(entry)
        elif entry.removed not in known:
            sides[_rivalry(entry.row)][1].removed.append(entry)
    for ours, theirs in sides.values():
        plan.settle(ours, theirs, choose)
    unseen = {life.key for life in lives if life.added not in changes.knowledge} - {e.key for e in plan.to_remove}
    plan.keep_words(WordChoices(gains for key, gains in reader.gains(0).items() if key in unseen), known)
    return plan


class _OwnRows:
    """This bank's rows of each source that the other has changed, or of which it has dropped a row."""

    def __init__(self, reader: Reader, lives: Sequence[Life], changes: Changes) -> None:
        self._changes, lives = changes, sorted(lives, key=lambda life: life.in_force)
        still_held = changes.unchanged | {entry.added for entry in changes.entries if not entry.removed}
        shared = (life for life in lives if life.added in changes.knowledge and life.added not in still_held)
        digests = {_digest_of(entry.row) for entry in changes.entries}
        digests |= {
            life.digest for life in shared if life.in_force or (life.removed and life.removed not in changes.knowledge)
        }
        lives = [life for life in lives if life.digest in digests]
        self.entries = {entry.key: entry for entry in entries_of(reader, lives)}
        self.in_force = {life.key for life in lives if life.in_force}
        self._by_event = {event: self.entries[life.key] for life in lives for event in (*life.aliases, life.added)}

    def as_the_other_has_them(self) -> Iterator[Entry]:
        """A row that both have is read from this bank, since either may have guessed its trees again."""
        changes, told = self._changes, {entry.added for entry in self._changes.entries}
        for event, entry in sorted(self._by_event.items(), key=lambda item: item[1].row.number):
            if event not in told and (event in changes.unchanged or event in changes.removals):
                yield entry._replace(added=event, removed=changes.removals.get(event))
        for entry in changes.entries:
            yield entry._replace(row=self._by_event.get(entry.added, entry).row)


def examples_of(entries: Sequence[Entry]) -> tuple[Example, ...]:
    """Without their annotation, and each once, however many origins brought it."""
    rows = {entry.row.identity: entry.row for entry in reversed(entries) if isinstance(entry.row, Row)}
    return tuple(row.example(annotated=False) for row in reversed(rows.values()))


def _conflict(ours: Holding, theirs: Holding) -> Conflict:
    (example, *_) = examples_of([*ours.held, *theirs.held])
    return Conflict(example.source, example.context, examples_of(ours.held), examples_of(theirs.held))


def _digest_of(row: AnyRow) -> int | str:
    return digest(row.source) if isinstance(row, Row) else row.text


def _rivalry(row: AnyRow) -> tuple[str, ...]:
    """A correction is the rival of the examples of its source. Terms and entries are only rivals of their own kind."""
    if not isinstance(row, Row):
        return row.identity
    kind = Kind.EXAMPLE if row.kind == Kind.CORRECTION else row.kind
    return kind, (term_key if kind == Kind.TERM else plain)(row.source), row.context
