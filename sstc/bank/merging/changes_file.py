"""A bank's changes as a small file: JSON, packed by gzip, whose checksum shows any damage."""

import gzip
import io
import json
import zlib
from collections import defaultdict
from contextlib import suppress
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

from sstc.bank.merging.changes import Changes, Entry
from sstc.errors import InputError, SSTCError
from sstc.store.rows import AnyRow, MonolingualRow, Row
from sstc.store.stamps import Event, Knowledge

FORMAT = 1

_GZIP = b"\x1f\x8b"  # How such a file starts.
_NAME = "sstc changes"
_MAX_BYTES = 500 * 10**6  # Unpacked.
_WORDS = "source_words", "target_words"


def packed(changes: Changes) -> bytes:
    """The keys of each stamp are given as differences, which pack to almost nothing."""
    unchanged = defaultdict(list)
    for stamp, key in sorted(changes.unchanged):
        unchanged[stamp].append(key)
    fields = {
        _NAME: FORMAT,
        "languages": changes.languages,
        "knowledge": {stamp: sorted(keys) for stamp, keys in changes.knowledge.pending.items()},
        "unchanged": {stamp: [b - a for a, b in pairwise([0, *keys])] for stamp, keys in unchanged.items()},
        "removals": list(changes.removals.items()),
        "entries": [entry._asdict() | {"row": _fields_of(entry.row)} for entry in changes.entries],
    }
    return gzip.compress(json.dumps(fields, ensure_ascii=False).encode(), mtime=0)


def content_of(path: Path) -> bytes | None:
    """None unless it can be read, and starts as a file of changes does."""
    with suppress(OSError), path.open("rb") as file:
        if file.read(len(_GZIP)) == _GZIP:
            return _GZIP + file.read()
    return None


def unpacked(content: bytes, name: str) -> Changes:
    """Every row is checked, since the file comes from elsewhere."""
    try:
        with gzip.open(io.BytesIO(content)) as stream:
            text = stream.read(_MAX_BYTES + 1)
        if len(text) > _MAX_BYTES:
            raise InputError(f"{name}: it unpacks to over {_MAX_BYTES // 10**6} MB. Merge the bank itself instead.")
        if (version := (fields := json.loads(text))[_NAME]) > FORMAT:
            raise InputError(f"{name}: it has format {version}, and this version reads up to {FORMAT}. Upgrade it.")
        return _changes_of(fields)
    except InputError:
        raise
    except (OSError, EOFError, zlib.error, ValueError, TypeError, LookupError, AttributeError, RecursionError):
        advice = "Give one that `bkb export --since` wrote, or a bank."
        raise InputError(f"{name}: this is no whole file of changes. {advice}") from None


def _changes_of(fields: dict[str, Any]) -> Changes:
    source, target = map(str, fields["languages"])
    return Changes(
        (source, target),
        Knowledge({stamp: frozenset(map(int, keys)) for stamp, keys in fields["knowledge"].items()}),
        list(map(_entry_of, fields["entries"])),
        {Event(stamp, key) for stamp, steps in fields["unchanged"].items() for key in accumulate(map(int, steps))},
        {_event_of(*added): _event_of(*removed) for added, removed in fields["removals"]},
    )


def _entry_of(fields: dict[str, Any]) -> Entry:
    gains = tuple((str(source), str(target), float(gain)) for source, target, gain in fields["gains"])
    removed = _event_of(*fields["removed"]) if fields["removed"] else None
    added, *aliases = (_event_of(*event) for event in (fields["added"], *fields["aliases"]))
    return Entry(_row_of(fields["row"]), added, gains, removed, bool(fields["edited"]), tuple(aliases))


def _event_of(stamp: str, key: int) -> Event:
    return Event(str(stamp), int(key))


def _fields_of(row: AnyRow) -> dict[str, Any]:
    return {name: value.hex() if name in _WORDS else value for name, value in row._asdict().items()}


def _row_of(fields: dict[str, Any]) -> AnyRow:
    try:
        if "text" in fields:
            (sentence := MonolingualRow(**fields)).monolingual_text()
            return sentence
        fields |= {name: bytes.fromhex(fields[name]) for name in _WORDS}
        (row := Row(**fields)).example()
    except SSTCError as error:
        raise ValueError from error
    return row
