"""Filling a catalog that holds sources and translations together: what its format implements, and the release.

The output is the input, with the translations of the last release and with drafts. A format's `fill(job)` is
`bilingual.fill(job, ThatCatalog)`.
"""

from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import ClassVar, Generic, NamedTuple, Protocol, Self, TypeVar

from bkb.formats.catalogs import read_back, record, releases
from bkb.formats.catalogs.record import Entry, Record, hash_of
from bkb.formats.drafts import Draft
from bkb.formats.files import File
from bkb.formats.job import Job


class Message(NamedTuple):
    line: int
    source: str  # Its forms, a line each.
    forms: tuple[str, ...]  # Of its translation.
    markup: str  # The translation as the file spells it, with its mark for review.
    marked: bool = False
    is_guess: bool = False  # The file says that the translation is of an earlier source.

    @property
    def target(self) -> str:
        return "\n".join(self.forms).strip()


Changes = Mapping[str, str | None]  # By key, the markup of a translation. None empties it.


class Catalog(Protocol):
    marks_drafts: ClassVar[bool]  # If not, the record does.
    messages: dict[str, Message]  # What there is to translate, by key and in order.
    obsolete: dict[str, Message]

    def __init__(self, file: File, job: Job) -> None:
        """Refuses a file for other languages than the job's."""

    def check_replaces(self, earlier: Self) -> None:
        """Refuse an earlier output that holds something which this file has no place for."""

    def draft(self, job: Job, key: str) -> Draft | None:
        """Its `markup` is that of the whole translation."""

    def written(self, changes: Changes, earlier: Self | None, retired: Collection[str]) -> bytes:
        """This file with the changes and, if it has room for them, the `retired` translations of the earlier one."""


_Kind = TypeVar("_Kind", bound=Catalog)


def fill(job: Job, kind: type[_Kind]) -> bytes:
    return _Release(job, kind).content()


class _Release(Generic[_Kind]):
    def __init__(self, job: Job, kind: type[_Kind]) -> None:
        self._job, self._kind, self._input = job, kind, kind(job.file, job)
        self._earlier = job.last_release(self._read_earlier)
        self._record = record.read(job.output) if job.output and (self._earlier or job.in_place) else Record()
        self._own = self._as_recorded(self._input.messages, record.read(job.file.path) if job.output else Record())
        old = {**self._earlier.obsolete, **self._earlier.messages} if self._earlier else {}
        self._old = {key: message for key, message in self._as_recorded(old, self._record).items() if message.target}
        self._old_keys = releases.matched(
            {key: message.source for key, message in self._input.messages.items()},
            {key: message.source for key, message in self._old.items()},
        )
        in_use = {*self._own, *self._old_keys.values()}
        self._retired = [key for key in self._old if key not in in_use]

    def content(self) -> bytes:
        job, changes, drafts, marked = self._job, dict[str, str | None](), dict[str, Draft](), set[str]()
        reworded = self._reworded()
        for key, own in self._own.items():
            best = self._best(key)
            is_stale = best.is_guess if best else bool(own.target) or key in self._old or key in reworded
            if best is not own and (best or own.target):
                changes[key] = best and best.markup
            if best and best.marked:
                marked.add(key)
            standing = releases.standing_of(translated=bool(best), stale=is_stale, marked=key in marked)
            if releases.needs_draft(job, standing) and (found := self._input.draft(job, key)):
                drafts[key] = found
        job.report.obsolete += sum(key in self._earlier.messages for key in self._retired) if self._earlier else 0

        def written() -> bytes:
            markups = changes | {key: found.markup for key, found in drafts.items()}
            return self._input.written(markups, self._earlier, self._retired)

        @lru_cache(maxsize=1)
        def catalog_in(content: bytes) -> _Kind:
            return self._kind(File.holding(content, job.file.path), job)

        def forms_in(content: bytes) -> dict[str, tuple[str, ...]]:
            return {key: message.forms for key, message in catalog_in(content).messages.items()}

        content = read_back.checked(job, drafts, written, forms_in)
        if job.output and not job.is_rehearsal:
            record.keep(job, self._record, self._next_record(catalog_in(content), marked | drafts.keys()))
        return content

    def _read_earlier(self, file: File) -> _Kind:
        earlier = self._kind(file, self._job)
        translated = {message.source: message.source for message in earlier.messages.values() if message.target}
        releases.check_related_texts(
            file, {its.source: its.source for its in self._input.messages.values()}, translated
        )
        self._input.check_replaces(earlier)
        return earlier

    def _as_recorded(self, messages: Mapping[str, Message], known: Record) -> dict[str, Message]:
        """With the marks that the file has no room for. A translation that has outlived its source has none."""
        found, marks = {}, Record() if self._kind.marks_drafts else known
        is_left_over = marks.outliving(message.source for message in messages.values())
        for key, message in messages.items():
            texts = message.source, message.target
            source = "" if known.has_outlived(key, *texts) or is_left_over(*texts) else message.source
            found[key] = message._replace(source=source, marked=message.marked or marks.has_draft(*texts))
        return found

    def _best(self, key: str) -> Message | None:
        """A message's translation: an approved one before a draft, and the output's before the input's."""
        own, old = self._own[key], self._old[self._old_keys[key]] if key in self._old_keys else None
        is_left_over = old is None and key in self._old and self._old[key].target == own.target
        found = [each for each in (old, own) if each and each.target and each.source and not is_left_over]
        if len({each.target for each in found if not each.marked}) > 1:
            releases.note_conflict(self._job, own.line)
        return min(found, key=lambda each: (each.marked, each.is_guess), default=None)

    def _reworded(self) -> set[str]:
        added = {
            key: own.source for key, own in self._own.items() if key not in self._old and key not in self._old_keys
        }
        return releases.reworded(added, [self._old[key].source for key in self._retired])

    def _next_record(self, written: _Kind, drafts: Collection[str]) -> Record:
        entries = {
            key: Entry(hash_of(message.source), **{"draft" if key in drafts else "approved": hash_of(message.target)})
            for key, message in written.messages.items()
            if message.target
        }
        texts = {message.target for message in (*written.messages.values(), *written.obsolete.values())}
        waiting = {key: text for key, text in self._record.replaced.items() if not entries.get(key, Entry()).approved}
        displaced = {
            key: message.target
            for key, message in (*self._own.items(), *self._old.items())
            if message.target and message.target not in texts and not self._record.is_draft(key, message.target)
        }
        return Record(self._job.source_lang or "en", entries, waiting | displaced)
