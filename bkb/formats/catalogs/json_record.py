"""Which values of a catalog the engine wrote. JSON has no comments, so ``.ms.json.drafts`` tells of ``ms.json``."""

import hashlib
import json
import os
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from bkb.formats.files import File
from bkb.formats.intake import tidy

FORMAT = 1

_HASH_DIGITS = 12


@dataclass(frozen=True, slots=True)
class Record:
    # {"menu.open": {"target": "5d41402abc4b"}}
    entries: Mapping[str, Mapping[str, str]] = field(default_factory=dict)

    def is_draft(self, key: str, text: str) -> bool:
        return key in self.entries and self.entries[key]["target"] == _hash_of(text)

    def updated(self, messages: Mapping[str, str], drafted: Mapping[str, bool]) -> "Record":
        """The record of a catalog's messages, given for each that was just written whether it is a draft."""
        kept = {
            key: self.entries[key] for key, text in messages.items() if key not in drafted and self.is_draft(key, text)
        }
        added = {key: {"target": _hash_of(text)} for key, text in messages.items() if text and drafted.get(key)}
        return Record(kept | added)

    def content(self) -> bytes:
        return (json.dumps({"drafts": self.entries, "format": FORMAT}, indent=2, sort_keys=True) + "\n").encode()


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
        case {"format": int(), "drafts": dict(entries)} if all(map(_is_entry, entries.values())):
            return Record(entries)
    raise file.error(
        f"this record of the drafts in {Path(catalog).name} is damaged. Restore it, as from version control. "
        "If you delete it instead, those drafts will count as a person's translations."
    )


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


def _is_entry(entry: object) -> bool:
    return isinstance(entry, dict) and isinstance(entry.get("target"), str)


def _hash_of(text: str) -> str:
    """Of the text as an example would have it, so that an editor's trimming is no edit."""
    return hashlib.sha256(tidy(text).encode(errors="surrogatepass")).hexdigest()[:_HASH_DIGITS]
