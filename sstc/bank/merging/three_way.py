"""What is to become of the rows of one source or term, given what two banks hold and what they had in common."""

from dataclasses import dataclass, field
from enum import StrEnum

from sstc.bank.merging.changes import Entry
from sstc.store.rows import Row
from sstc.store.stamps import Knowledge

_Key = tuple[object, ...]


class Keep(StrEnum):
    """The answers to a conflict."""

    OURS = "ours"
    THEIRS = "theirs"
    BOTH = "both"


@dataclass(slots=True)
class Holding:
    """One bank's rows, oldest first."""

    knowledge: Knowledge
    held: list[Entry] = field(default_factory=list)
    removed: list[Entry] = field(default_factory=list)  # By removals that the other bank has not seen.
    erased: list[Entry] = field(default_factory=list)  # The other's that an undo has made new since they were erased.

    def wordings(self) -> set[_Key]:
        return {entry.wording for entry in self.held}

    def last(self) -> Entry | None:
        """The correction or the term that holds."""
        return next((entry for entry in reversed(self.held) if entry.is_ranked), None)


def merged(ours: Holding, theirs: Holding) -> list[Entry] | None:
    """The rows to hold, or None for a conflict. Monolingual text has none, as it contradicts nothing."""
    entries = [*ours.held, *ours.removed, *theirs.held, *theirs.removed]
    base = {e.version: e for e in entries if e.added in ours.knowledge and e.added in theirs.knowledge}
    we_changed, they_changed = _has_changed(ours, theirs, base), _has_changed(theirs, ours, base)
    if we_changed != they_changed:
        return ours.held if we_changed else theirs.held
    if we_changed and isinstance(entries[0].row, Row) and not _agree(ours, theirs, base):
        return None
    return _ending_with(ours.last(), _union(ours, theirs))


def chosen(keep: Keep, ours: Holding, theirs: Holding) -> list[Entry]:
    if keep is not Keep.BOTH:
        return ours.held if keep is Keep.OURS else theirs.held
    own = {entry.held_as for entry in ours.held}
    return _ending_with(ours.last(), [*ours.held, *(entry for entry in theirs.held if entry.held_as not in own)])


def _has_changed(side: Holding, other: Holding, base: dict[_Key, Entry]) -> bool:
    """It is a change too to have removed what the other has come by, or to have put an old correction in force."""
    if {entry.version for entry in side.held} != base.keys():
        return True
    if {entry.wording for entry in (*side.removed, *side.erased)} & (other.wordings() - side.wordings()):
        return True
    own, others = side.last(), other.last()
    if not (own and others) or own.wording == others.wording:
        return False
    is_dropped = others.added in side.knowledge and all(entry.added != others.added for entry in side.held)
    return own.added not in other.knowledge or is_dropped


def _agree(ours: Holding, theirs: Holding, base: dict[_Key, Entry]) -> bool:
    """Two annotations of one pair may differ, so long as both are guesses that nobody has edited."""
    own, others = ours.last(), theirs.last()
    if ours.wordings() != theirs.wordings() or (own and others and own.wording != others.wording):
        return False
    held = {entry.version for entry in (*ours.held, *theirs.held)}
    edited = {entry.wording for version, entry in base.items() if version not in held}
    new = {entry.wording: entry.row for entry in ours.held if entry.version not in base}
    rivals = ((e, new.get(e.wording)) for e in theirs.held if e.version not in base)
    return all(
        _annotation(entry.row) == _annotation(row)
        or (entry.wording not in edited and all(entry.row.guessers + row.guessers))
        for entry, row in rivals
        if isinstance(row, Row) and isinstance(entry.row, Row)
    )


def _union(ours: Holding, theirs: Holding) -> list[Entry]:
    """Ours but for what they have dropped, and what is new of theirs. What both have added is held once."""
    dropped = {entry.held_as for entry in (*ours.removed, *ours.erased)} - {entry.held_as for entry in ours.held}
    new = [entry for entry in theirs.held if entry.added not in ours.knowledge and entry.held_as not in dropped]
    still_theirs = {entry.held_as for entry in theirs.held if entry.added in ours.knowledge}
    kept = []
    for entry in ours.held:
        if entry.added not in theirs.knowledge:
            if twin := next((other for other in new if other.held_as == entry.held_as), None):
                new.remove(twin)
            kept.append(entry._replace(added=(twin or entry).added))
        elif entry.held_as in still_theirs:
            kept.append(entry)
    return kept + new


def _ending_with(last: Entry | None, entries: list[Entry]) -> list[Entry]:
    """In an order in which a correction or a term still holds."""
    places = [place for place, entry in enumerate(entries) if last and entry.wording == last.wording]
    return [*entries[: places[-1]], *entries[places[-1] + 1 :], entries[places[-1]]] if places else entries


def _annotation(row: Row) -> _Key:
    return row.source_words, row.target_words, row.given
