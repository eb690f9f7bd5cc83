"""What a catalog has no room to say of its translations. ``.ms.json.drafts`` tells of ``ms.json``, a line a message."""

import hashlib
import json
import os
import zipfile
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import IO, NamedTuple

from bkb.formats import kinds
from bkb.formats.files import File
from bkb.formats.intake import Intake, Skip, tidy
from bkb.formats.job import Job
from bkb.formats.languages import same_language
from bkb.formats.output import Output
from sstc.model.example import Review

FORMAT = 2

_HASH_DIGITS = 12


class Entry(NamedTuple):
    """Hashes. Each is empty if there is no such text."""

    source: str = ""  # Of the text that the translation was made from.
    draft: str = ""  # Of what the engine wrote, unless the catalog has a file a language and marks its drafts itself.
    approved: str = ""  # Of a draft that a person has approved as it is; in a bilingual file, of all but the drafts.


@dataclass(frozen=True)
class Record:
    source_lang: str = "en"
    entries: Mapping[str, Entry] = field(default_factory=dict)  # By key.
    replaced: Mapping[str, str] = field(default_factory=dict)  # By key, the translations that gave way to drafts.

    def is_draft(self, key: str, translation: str) -> bool:
        return key in self.entries and self.entries[key].draft == hash_of(translation)

    def is_approved(self, key: str, translation: str) -> bool:
        return key in self.entries and self.entries[key].approved == hash_of(translation)

    def source_of(self, key: str, language: str) -> str:
        """The hash of the text that a translation was made from, if that is known and was in this language."""
        is_comparable = language == self.source_lang or same_language(language, self.source_lang)
        return self.entries[key].source if key in self.entries and is_comparable else ""

    def is_stale(self, key: str, source: str, language: str) -> bool:
        return self.source_of(key, language) not in ("", hash_of(source))

    def has_draft(self, source: str, translation: str) -> bool:
        """Under any key, since the rows of a table may be sorted."""
        return bool(self._drafts) and (hash_of(source), hash_of(translation)) in self._drafts

    def has_outlived(self, key: str, source: str, translation: str) -> bool:
        """Whether a translation is as it was last seen, while the source beside it has changed."""
        is_unchanged = self.is_draft(key, translation) or self.is_approved(key, translation)
        return is_unchanged and self.is_stale(key, source, self.source_lang)

    def outliving(self, texts: Iterable[str]) -> Callable[[str, str], bool]:
        """Where no key can tell: a test of whether a source is new, and its translation that of one which has gone.

        `texts` hold all of today's sources.
        """
        sources = {entry.source for entry in self.entries.values()}
        gone = sources and sources - set(map(hash_of, texts))
        orphans = {entry.draft or entry.approved for entry in self.entries.values() if entry.source in gone}
        return lambda source, target: bool(orphans) and hash_of(target) in orphans and hash_of(source) not in sources

    @cached_property
    def _drafts(self) -> set[tuple[str, str]]:
        return {(entry.source, entry.draft) for entry in self.entries.values() if entry.draft}

    def content(self) -> bytes:
        """Sorted, with a line for each key, so that version control can merge it."""
        entries = {
            key: {name: its for name, its in entry._asdict().items() if its} for key, entry in self.entries.items()
        }
        members = {"messages": entries, "replaced": self.replaced}
        lines = [f'"format": {FORMAT}', f'"from": {json.dumps(self.source_lang)}']
        lines += [f'"{name}": {_by_line(mapping)}' for name, mapping in members.items()]
        return ("{\n  " + ",\n  ".join(lines) + "\n}\n").encode(errors="backslashreplace")


def hash_of(text: str) -> str:
    """Of the text as an example would have it, so that an editor's trimming is no edit."""
    return hashlib.sha256(tidy(text).encode(errors="surrogatepass")).hexdigest()[:_HASH_DIGITS]


def path_beside(catalog: str | Path) -> Path:
    """A record stays with the real file, by whichever link that is reached."""
    real = Path(os.path.realpath(catalog))
    return real.with_name(f".{real.name.removesuffix('.gz')}.drafts")


def read(catalog: str | Path) -> Record:
    """The record beside a catalog in a folder or a zip. It is empty if there is none."""
    if (file := _file_at(path_beside(catalog))) is None:
        return Record()
    match _parsed(file.content()):
        case {"format": int(number)} if number > FORMAT:
            raise file.error("a newer version of this program wrote this record of drafts. Upgrade to use it.")
        case {"format": 1, "drafts": dict(drafts)} if all(_has_strings(each, "target") for each in drafts.values()):
            return Record(entries={key: Entry(draft=each.get("target", "")) for key, each in drafts.items()})
        case {"format": 2, "from": str(language), "messages": dict(entries), "replaced": dict(replaced)}:
            if _has_strings(replaced) and all(_has_strings(each, *Entry._fields) for each in entries.values()):
                return Record(language, {key: Entry(**each) for key, each in entries.items()}, replaced)
    raise file.error(
        f"this record of the translations in {Path(catalog).name} is damaged. Restore it, as from version control. "
        "If you delete it instead, they will all count as a person's, and as up to date."
    )


def keep(job: Job, old: Record, new: Record) -> None:
    """Have a record written beside a job's output, if it tells anything new."""
    if job.output and (new.entries, new.replaced) != (old.entries, old.replaced):
        job.records[path_beside(job.output)] = new.content()


def approve(catalog: Path, keys: Collection[str]) -> int:
    """Note that drafts stand as they are: those under the keys, or all if none is given. Gives how many there were."""
    if kinds.BY_SUFFIX.get((file := File.at(catalog)).suffix) not in kinds.UNMARKED:
        raise file.error("this kind of file has no drafts that are approved so. If it marks them, take the marks off.")
    file.content()  # A wrong path is no catalog without drafts.
    old = read(catalog)
    if unknown := [key for key in keys if key not in old.entries]:
        raise file.error(f'no message has the key "{unknown[0]}". Join nested keys with dots. Nothing was approved.')
    drafts = {key for key, entry in old.entries.items() if entry.draft}
    drafts &= set(keys) or {key for key in drafts if old.entries[key].source}  # Not the sources that were left.
    if drafts:
        entries = {
            key: Entry(entry.source, approved=entry.draft) if key in drafts else entry
            for key, entry in old.entries.items()
        }
        with Output(path_beside(catalog), force=True).open() as stream:
            stream.write(replace(old, entries=entries).content())
    return len(drafts)


def has_stale(records: tuple[Record, Record], key: str, texts: tuple[str, str], languages: tuple[str, str]) -> bool:
    """Whether either of two files' messages was made from another text than the other file now has."""
    return records[1].is_stale(key, texts[0], languages[0]) or records[0].is_stale(key, texts[1], languages[1])


def review_of(records: tuple[Record, Record], key: str, texts: tuple[str, str], intake: Intake) -> Review | None:
    """How two files' messages stand as an example. None, and tallied, if one is stale or an unedited draft."""
    if has_stale(records, key, texts, intake.options.languages):
        intake.skip(Skip.OBSOLETE)
        return None
    if not intake.takes(
        Skip.DRAFT if records[0].is_draft(key, texts[0]) or records[1].is_draft(key, texts[1]) else None
    ):
        return None
    return Review.APPROVED if records[1].is_approved(key, texts[1]) else Review.UNMARKED


def _file_at(path: Path) -> File | None:
    if os.path.lexists(path):
        return File.at(path)
    archive = next((folder for folder in path.parents if folder.is_file()), None)
    if archive is None or not zipfile.is_zipfile(archive):
        return None
    member = path.relative_to(archive).as_posix()

    @contextmanager
    def opened() -> Iterator[IO[bytes]]:
        with zipfile.ZipFile(archive) as packed, packed.open(member) as stream:
            yield stream

    with zipfile.ZipFile(archive) as packed:
        return File(str(path), opened) if member in packed.namelist() else None


def _parsed(content: bytes) -> object:
    try:
        return json.loads(content)
    except (ValueError, RecursionError):
        return None


def _has_strings(mapping: object, *keys: str) -> bool:
    """Whether it is a mapping to strings, and from no other keys than these if any are given."""
    return isinstance(mapping, dict) and all(
        isinstance(value, str) and (not keys or key in keys) for key, value in mapping.items()
    )


def _by_line(mapping: Mapping[str, object]) -> str:
    members = (json.dumps({key: mapping[key]}, ensure_ascii=False)[1:-1] for key in sorted(mapping))
    return "{\n    " + ",\n    ".join(members) + "\n  }" if mapping else "{}"
