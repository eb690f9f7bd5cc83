"""Filling a catalog that has a file a language. The record beside it tells what each translation was made from."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Generic, TypeVar

from bkb.formats.catalogs import read_back, record, releases
from bkb.formats.catalogs.keyed import Catalog, Changes, Left, Message, Target
from bkb.formats.catalogs.paths import is_translation_of
from bkb.formats.catalogs.record import Entry, Record, hash_of
from bkb.formats.drafts import Draft
from bkb.formats.files import File
from bkb.formats.job import Job

_Kind = TypeVar("_Kind", bound=Catalog)


def fill(job: Job, kind: type[_Kind]) -> bytes:
    return _Release(job, kind).content()


class _Release(Generic[_Kind]):
    """One source file, and the last translation of it if there is one."""

    def __init__(self, job: Job, kind: type[_Kind]) -> None:
        self._job, self._kind, self._language = job, kind, job.source_lang or "en"
        self._source = kind(job.file, job.encoding)
        self._earlier = job.last_release(self._read_earlier)
        self._record = record.read(job.output) if job.output and (self._earlier or job.in_place) else Record()
        self._old = self._earlier.messages if self._earlier else {}
        sources, self._finished = self._source.sources, self._translated_in_input()
        # By key, the hashes of today's sources, and of those that the earlier translations were made from.
        self._hashes = {key: hash_of(message.text) for key, message in sources.items() if key not in self._finished}
        self._old_hashes = {key: found for key in self._old if (found := self._made_from(key))}
        self._old_keys = releases.matched(
            {key: (found, sources[key].is_plural) for key, found in self._hashes.items()},
            {key: (found, self._old[key].is_plural) for key, found in self._old_hashes.items()},
        )

    def content(self) -> bytes:
        job, (changes, drafts) = self._job, self._changes()
        job.report.obsolete += len(self._old.keys() - self._source.sources.keys() - set(self._old_keys.values()))
        if not self._record.entries and job.output:
            job.report.unrecorded = len(self._old_keys)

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

    def _changes(self) -> tuple[dict[str, Target | Left], dict[str, Draft]]:
        """What is to change, with each draft apart: its message is left, unless the draft proves sound."""
        job, changes, drafts = self._job, dict[str, Target | Left](), dict[str, Draft]()
        for key in self._source.sources:
            if key in self._finished:  # Its source is not at hand, so it cannot be drafted again.
                if job.editor:
                    job.remark(0, f'"{key}" is a translation already, and its source is not here. It stays as it is.')
                releases.needs_draft(replace(job, redraft=False), self._standing(key))
                if self._earlier:
                    changes[key] = Target(self._source.messages[key].markup, self._is_marked(key))
            elif releases.needs_draft(job, self._standing(key)):
                doubtful = job.report.doubtful
                if found := self._source.draft(job, key):
                    drafts[key] = found
                changes[key] = Left.DOUBTFUL if job.report.doubtful > doubtful else Left.AS_SOURCE
            elif (old_key := self._old_keys[key]) != key:
                changes[key] = Target(self._old[old_key].markup, self._is_marked(old_key))
        for key in self._source.untranslatable():
            if key in self._old and self._record.source_of(key, self._language):  # It had text in the last release.
                changes[key] = Left.AS_SOURCE
        return changes, drafts

    def _read_earlier(self, file: File) -> _Kind:
        earlier = self._kind.of_output(file, self._job.encoding)
        self._source.check_shape(earlier)
        if not is_translation_of(Path(file.path), Path(self._job.file.path), self._language, self._job.target_lang):
            sources, old = self._source.sources, earlier.messages
            hashes = {hash_of(message.text) for message in sources.values()}
            renamed = {key for key, entry in record.read(file.path).entries.items() if entry.source in hashes}
            releases.check_related(file, len(old.keys() & (sources.keys() | renamed)), len(sources), len(old))
        return earlier

    def _translated_in_input(self) -> set[str]:
        """The input may be an unfinished translation, as one that was translated in place is."""
        job, messages, found = self._job, self._source.messages, set(self._source.finished())
        if job.in_place:
            found |= {key for key in messages.keys() & self._record.entries if not self._is_left(key, messages[key])}
        if job.original:
            originals = self._kind(job.original, job.encoding).messages
            found |= {key for key in messages.keys() & originals if messages[key].forms != originals[key].forms}
        if job.editor:  # A person can revise a translation whose source is at hand.
            found -= {key for key, source in self._source.sources.items() if source != messages.get(key)}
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
        old_key = key if key in self._finished else self._old_keys.get(key)
        return releases.standing_of(
            translated=old_key is not None,
            stale=old_key is None and key in self._old_hashes,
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
                draft = hash_of(message.text) if is_draft and not self._kind.marks_drafts else ""
                old_key = self._old_keys.get(key, key)
                approval = hash_of(message.text) if self._record.is_approved(old_key, message.text) else ""
                entries[key] = Entry(self._hashes[key], draft, "" if is_draft else approval)
                if not (is_draft or change):
                    approved.add(key)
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
