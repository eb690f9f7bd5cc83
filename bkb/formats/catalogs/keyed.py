"""Filling a catalog that has a file a language, joined by key. A record tells what each message was made from.

A format of this kind implements `Catalog`, and its `fill(job)` is `keyed.fill(job, ThatCatalog)`.
"""

from collections.abc import Collection, Mapping
from dataclasses import replace
from enum import Enum, auto
from functools import lru_cache
from typing import ClassVar, Generic, NamedTuple, Protocol, Self, TypeVar

from bkb.formats.catalogs import read_back, record, releases
from bkb.formats.catalogs.record import Entry, Record, hash_of
from bkb.formats.drafts import Draft
from bkb.formats.files import File
from bkb.formats.job import Job


class Message(NamedTuple):
    forms: tuple[str, ...]  # One, or one for each plural form, as `drafts.text_of` gives them.
    markup: str  # As the file spells them.
    marked: bool = False  # For review, by the file itself.
    is_plural: bool = False

    @property
    def text(self) -> str:
        return "\n".join(self.forms)


class Target(NamedTuple):
    """A translation to be written."""

    markup: str
    marked: bool


class Left(Enum):
    """Why a message gets no translation. Any that it has is stale, and must go."""

    DOUBTFUL = auto()
    AS_SOURCE = auto()  # It cannot be translated safely, or has nothing to translate any longer.


Changes = Mapping[str, Target | Left]  # By key.


class Catalog(Protocol):
    """One language's file."""

    marks_drafts: ClassVar[bool]  # If not, the record does.
    messages: Mapping[str, Message]  # By key, in order, without the blank ones.

    def __init__(self, file: File, encoding: str | None) -> None: ...

    @classmethod
    def of_output(cls, file: File, encoding: str | None) -> Self:
        """A file that may have been written from a source in that encoding."""

    @property
    def sources(self) -> Mapping[str, Message]:
        """What there is to translate."""

    def untranslatable(self) -> Collection[str]:
        """The keys of its other messages, such as blank ones."""

    def finished(self) -> Collection[str]:
        """The keys of the sources whose messages are plainly translations already."""

    def check_shape(self, earlier: Self) -> None:
        """Refuse a file that cannot be updated from this one."""

    def draft(self, job: Job, key: str) -> Draft | None:
        """Its `markup` is that of the whole message."""

    def translated(self, job: Job, changes: Changes) -> bytes:
        """This file, as a translation of itself."""

    def updated(self, job: Job, earlier: Self, changes: Changes) -> bytes:
        """An earlier translation of this file, with the changes."""


_Kind = TypeVar("_Kind", bound=Catalog)


def fill(job: Job, kind: type[_Kind]) -> bytes:
    return _Release(job, kind).content()


class _Release(Generic[_Kind]):
    """One source file, and the last translation of it if there is one."""

    def __init__(self, job: Job, kind: type[_Kind]) -> None:
        self._job, self._kind, self._language = job, kind, job.source_lang or "en"
        self._source = kind(job.file, job.encoding)
        self._earlier = job.last_release(self._read_earlier)
        self._record = record.read(job.output) if job.output else Record()
        self._old = self._earlier.messages if self._earlier else {}
        self._finished = self._translated_in_input()
        sources = self._source.sources
        self._hashes = {key: hash_of(message.text) for key, message in sources.items() if key not in self._finished}
        made_from = {key: found for key in self._old if (found := self._made_from(key))}
        self._translated = made_from.keys()
        self._same = releases.matched(
            {key: (found, sources[key].is_plural) for key, found in self._hashes.items()},
            {key: (found, self._old[key].is_plural) for key, found in made_from.items()},
        )

    def content(self) -> bytes:
        job, changes, drafts = self._job, dict[str, Target | Left](), dict[str, Draft]()
        for key in self._source.sources:
            if key in self._finished:  # Its source is not at hand, so it cannot be drafted again.
                releases.needs_draft(replace(job, redraft=False), self._standing(key))
                message = self._source.messages[key]
                changes |= {key: Target(message.markup, message.marked)} if self._earlier else {}
            elif releases.needs_draft(job, self._standing(key)):
                doubtful = job.report.doubtful
                if found := self._source.draft(job, key):
                    drafts[key] = found
                changes[key] = Left.DOUBTFUL if job.report.doubtful > doubtful else Left.AS_SOURCE
            elif (old_key := self._same[key]) != key:
                changes[key] = Target(self._old[old_key].markup, self._is_marked(old_key))
        made = self._old.keys() & {
            key for key in self._source.untranslatable() if self._record.source_of(key, self._language)
        }
        changes |= dict.fromkeys(made, Left.AS_SOURCE)
        job.report.obsolete += len(self._old.keys() - self._source.sources.keys() - set(self._same.values()))

        def all_changes() -> Changes:
            return changes | {key: Target(draft.markup, not draft.approved) for key, draft in drafts.items()}

        @lru_cache(maxsize=1)
        def messages_in(content: bytes) -> Mapping[str, Message]:
            return self._kind.of_output(job.translation(content), job.encoding).messages

        def forms_in(content: bytes) -> dict[str, tuple[str, ...]]:
            return {key: message.forms for key, message in messages_in(content).items()}

        content = read_back.checked(job, drafts, lambda: self._written(all_changes()), forms_in)
        if job.output and not job.is_rehearsal:
            record.keep(job, self._record, self._next_record(messages_in(content), all_changes()))
        return content

    def _read_earlier(self, file: File) -> _Kind:
        earlier = self._kind.of_output(file, self._job.encoding)
        self._source.check_shape(earlier)
        return earlier

    def _translated_in_input(self) -> set[str]:
        """The input may be an unfinished translation, as one that was translated in place is."""
        job, messages, found = self._job, self._source.messages, set(self._source.finished())
        if job.in_place:
            found |= {key for key in messages.keys() & self._record.entries if not self._is_left(key, messages[key])}
        if job.original:
            originals = self._kind(job.original, job.encoding).messages
            found |= {key for key in messages.keys() & originals if messages[key].forms != originals[key].forms}
        return found - self._old.keys()

    def _made_from(self, key: str) -> str:
        """A translation that the record does not know is taken to be of today's source."""
        if self._is_left(key, self._old[key]):
            return ""
        return self._record.source_of(key, self._language) or self._hashes.get(key, "")

    def _is_left(self, key: str, message: Message) -> bool:
        """Whether a message only stands in for a translation, as a copy of its source does."""
        return self._record.is_draft(key, message.text) and not self._record.entries[key].source

    def _is_marked(self, key: str) -> bool:
        message = self._old.get(key) or self._source.messages[key]
        return message.marked or self._record.is_draft(key, message.text)

    def _standing(self, key: str) -> releases.Standing:
        old_key = key if key in self._finished else self._same.get(key)
        return releases.standing_of(
            translated=old_key is not None,
            stale=old_key is None and key in self._translated,
            marked=old_key is not None and self._is_marked(old_key),
        )

    def _written(self, changes: Changes) -> bytes:
        if self._earlier:
            return self._source.updated(self._job, self._earlier, changes)
        return self._source.translated(self._job, changes)

    def _next_record(self, written: Mapping[str, Message], changes: Changes) -> Record:
        entries, approved = {}, set()
        for key, message in written.items():
            change = changes.get(key)
            if isinstance(change, Left):
                entries[key] = Entry(draft=hash_of(message.text))
            elif key in self._hashes:
                is_draft = change.marked if change else self._is_marked(key)
                needs_hash = is_draft and not self._kind.marks_drafts
                entries[key] = Entry(self._hashes[key], hash_of(message.text) if needs_hash else "")
                approved |= set() if is_draft or change else {key}
            elif key in self._record.entries:
                entries[key] = self._record.entries[key]
        waiting = {key: text for key, text in self._record.replaced.items() if key not in approved}
        return Record(self._language, entries, waiting | self._displaced(written, waiting))

    def _displaced(self, written: Mapping[str, Message], waiting: Collection[str]) -> dict[str, str]:
        """What a person may have written, and is no longer in the file. A draft does not push out what it replaced."""
        texts = {message.text for message in written.values()}
        return {
            key: message.text
            for key, message in self._old.items()
            if message.text not in texts
            and not self._record.is_draft(key, message.text)
            and not (message.marked and key in waiting)
        }
