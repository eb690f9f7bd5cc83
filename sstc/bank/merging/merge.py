"""Merging another bank, or a file of its changes, as one change."""

from __future__ import annotations

import logging
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from operator import itemgetter
from pathlib import Path

from sstc.bank import storing
from sstc.bank.backend import Backend
from sstc.bank.compaction import MAX_OVERLAY
from sstc.bank.importing import displaced_starter
from sstc.bank.merging import changes_file
from sstc.bank.merging.changes import Changes, Entry, changes_beyond
from sstc.bank.merging.plan import OWN, Choose, Conflict, Plan, examples_of, plan_for
from sstc.bank.merging.three_way import Keep
from sstc.bank.merging.word_choices import Disagreement
from sstc.errors import BankError, InputError
from sstc.languages.codes import base_language
from sstc.model import Example
from sstc.progress import Progress
from sstc.store.file import Store
from sstc.store.requests import Role
from sstc.store.rows import MonolingualRow, Row
from sstc.store.stamps import MERGE, Event, Knowledge
from sstc.store.transactions import Reader, Writer
from sstc.wording import counted

log = logging.getLogger(__name__)

Choice = str | Callable[[Conflict], str | None] | None  # "ours", "theirs" or "both", or None to leave a conflict open.


@dataclass(frozen=True, slots=True, repr=False)
class Merged:
    """What a merge did. An edit adds the new version and removes the old."""

    added: tuple[Example, ...]
    removed: tuple[Example, ...]
    sentences_added: int  # Monolingual ones.
    sentences_removed: int
    resolved: int
    conflicts: tuple[Conflict, ...]  # Those that are still open.
    disagreements: tuple[Disagreement, ...]  # Words that both have corrected. This bank's translation stays.

    def __repr__(self) -> str:
        conflicts = counted(len(self.conflicts), "conflict")
        return f"<Merged: {len(self.added):,} added, {len(self.removed):,} removed, {conflicts}>"


def changes_since(backend: Backend, number: int) -> bytes:
    with backend.store.reading() as reader:
        if not 0 < number <= max(change.number for change in (*reader.undone(), *reader.history())):
            raise InputError(f"{backend.store.path}: there is no change {number}. `bkb history` lists their numbers.")
        return changes_file.packed(changes_beyond(reader, reader.stamps.knowledge(as_of=number), is_for_file=True))


def merge(backend: Backend, other: Path | bytes, keep: Choice, dry_run: bool, progress: Progress) -> Merged:
    choose, name = _chooser(keep), "the changes" if isinstance(other, bytes) else str(other)
    changes = _changes_in(other, name, backend.store)
    if tuple(map(base_language, changes.languages)) != backend.languages:
        own = f"{backend.store.path} is from {backend.store.source_lang} to {backend.store.target_lang}"
        raise InputError(f"{name}: it is from {' to '.join(changes.languages)}, but {own}. Merge banks of one pair.")
    if dry_run:
        with backend.store.reading() as reader:
            return _outcome_of(_plan(reader, changes, name, choose))
    with backend.store.changing() as writer:
        plan = _plan(writer, changes, name, choose)
        if plan.to_add or plan.to_remove or plan.resolved or plan.has_news:
            learned = changes.knowledge.without(plan.pending).beyond(writer.stamps.knowledge())
            fold = _write(writer, plan, learned)
            backend.record(writer, MERGE, _summary_of(writer), fold, progress)
    return _outcome_of(plan)


def _chooser(keep: Choice) -> Choose:
    def checked(answer: str | None) -> Keep | None:
        if answer not in (None, *Keep):
            raise InputError(f"{answer!r:.60} does not say what to keep. Give one of: {', '.join(Keep)}.")
        return Keep(answer) if answer else None

    if callable(keep):
        return lambda conflict: checked(keep(conflict))
    answer = checked(keep)
    return lambda _: answer


def _changes_in(other: Path | bytes, name: str, own: Store) -> Changes:
    """A bank is opened by SQLite alone, since closing it otherwise would release this process's locks on it."""
    if isinstance(other, bytes):
        return changes_file.unpacked(other, name)
    if not other.is_file():
        raise InputError(f"{name}: there is no such file. Give another copy of the bank, or a file of changes.")
    if other.samefile(own.path):
        raise InputError(f"{name}: this is the bank itself. Give another copy, or name the bank with --bank.")
    try:
        store = Store(other, read_only=True)
    except BankError:
        if content := changes_file.content_of(other):
            return changes_file.unpacked(content, name)
        raise
    with own.reading() as reader:
        known, settings = reader.stamps.knowledge(), _settings_of(reader)
    with closing(store), store.reading() as reader:
        if left := [what for what, value in _settings_of(reader).items() if value != settings.get(what)]:
            log.warning("A merge takes no tuning or profile, so it leaves %s of %s.", " and ".join(left), name)
        return changes_beyond(reader, known)


def _settings_of(reader: Reader) -> dict[str, object]:
    tuning = {"the tuning": weights} if (weights := reader.weights()) else {}
    return {**tuning, **{f"the profile {name}": reader.profile(name) for name in reader.profiles()}}


def _plan(reader: Reader, changes: Changes, name: str, choose: Choose) -> Plan:
    known = reader.stamps.knowledge()
    if missing := sum(event not in known for event in changes.unchanged):
        raise InputError(
            f"{name}: it leaves out {counted(missing, 'earlier example')} that this bank has not taken over. "
            "Merge the earlier changes first, or have them exported again with a lower --since."
        )
    return plan_for(reader, known, changes, choose)


def _write(writer: Writer, plan: Plan, learned: Knowledge) -> bool:
    """Returns whether so much has changed that the arrays are to be made at once."""
    new = [entry for _, entry in sorted(plan.to_add, key=itemgetter(0))]
    displaced = displaced_starter(writer, list(examples_of(new)))
    writer.remove([*(entry.key for entry in plan.to_remove if entry.key > 0), *displaced])
    writer.request.examples[Role.EDITED] = [entry.key for entry in plan.to_remove if entry.edited]
    writer.remove_monolingual(-entry.key for entry in plan.to_remove if entry.key < 0)
    stamp = writer.stamps.of_change(writer.number)
    events = plan.to_stamp | _add(writer, new)
    writer.stamps.put(writer.number, {key: Event(stamp, key) if each == OWN else each for key, each in events.items()})
    writer.stamps.learn(writer.number, learned)
    changed = [*new, *plan.to_remove]
    is_much = len(changed) + len(displaced) >= min(MAX_OVERLAY, 1 + writer.size() // 10)
    return is_much or any(entry.key < 0 for entry in changed)


def _summary_of(writer: Writer) -> str:
    """It quotes no more than an erasure knows to rewrite."""
    summary, request = storing.summary_of(writer.changed_by(writer.number)), writer.request
    has_added = request.examples[Role.ADDED] or request.sentences[Role.ADDED]
    return summary if has_added else f"removed {summary}" if summary else "nothing new"


def _add(writer: Writer, entries: Sequence[Entry]) -> dict[int, Event]:
    """Returns the event that each came from, by its new key."""
    examples, sentences = [e for e in entries if e.key > 0], [e for e in entries if e.key < 0]
    events = {}
    for number, entry in enumerate(examples, writer.add(e.row for e in examples if isinstance(e.row, Row))):
        writer.add_gains({(source, target): gain for source, target, gain in entry.gains}, number)
        events[number] = entry.added
    writer.add_monolingual(e.row.monolingual_text() for e in sentences if isinstance(e.row, MonolingualRow))
    numbers = writer.request.sentences[Role.ADDED]
    return events | {-number: entry.added for number, entry in zip(numbers, sentences, strict=True)}


def _outcome_of(plan: Plan) -> Merged:
    """A row that is only stored again, to come last, is neither added nor removed."""
    new, old = [entry for _, entry in plan.to_add], plan.to_remove
    moved = {entry.version for entry in new} & {entry.version for entry in old}
    added, removed = ([entry for entry in entries if entry.version not in moved] for entries in (new, old))
    gained, lost = (len({entry.wording for entry in entries if entry.key < 0}) for entries in (added, removed))
    left = tuple(plan.conflicts), tuple(plan.disagreements)
    return Merged(examples_of(added), examples_of(removed), gained, lost, plan.resolved, *left)
