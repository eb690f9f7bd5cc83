"""Following the bank: which rows its changes can have touched, and which rows' corrections it still has."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from bkb.formats.segments import Segment
from bkb.server import limits
from bkb.server.documents.library import Library
from sstc.bank.bank import Bank, backend_of
from sstc.languages.stems import stem
from sstc.store.documents import State
from sstc.store.transactions import Change, Reader
from sstc.text.case import fold

_ADDING = "learn", "import"
_OTHER_STATE = {State.CONFIRMED: State.EDITED, State.EDITED: State.CONFIRMED}

_stem = lru_cache(limits.DOCUMENT_ROWS)(stem)


def follow(library: Library, document: str) -> None:
    """Mark rows as stale. One whose correction was undone is no longer confirmed, and is again once that is redone."""
    bank = library.service.bank
    with library.reading(document) as (_, found):
        own, *lower = found.followed.split(" ")
    backend, latest = backend_of(bank), [_latest_token(layer) for layer in bank.layers]
    if latest == [own, *lower]:
        return
    with backend.store.reading() as reader:
        added = _sources_added_since(reader, own) if latest[1:] == lower else None
    touched = _touched(library.segments(document), added, backend.languages[0])
    with library.changing(document) as (documents, _):
        if not all(map(_has_change, bank.layers[1:], lower)):  # Erasing in a lower bank cannot reach these documents.
            documents.drop_drafts(document)
        # The history is read under this lock, so that it has every correction that a row names by now.
        rows = documents.disagreeing(document, map(fingerprint, bank.history()))
        documents.put(document, [row._replace(state=_OTHER_STATE[row.state]) for row in rows])
        documents.follow(document, " ".join(latest), touched)


def fingerprint(change: Change) -> str:
    """Stands for a change. Its token would not do, since undoing an earlier change gives it a new one."""
    return hashlib.sha256(repr((change.number, change.time, change.summary)).encode()).hexdigest()[:16]


def _latest_token(bank: Bank) -> str:
    with backend_of(bank).store.reading() as reader:
        return reader.latest().token


def _has_change(bank: Bank, token: str) -> bool:
    with backend_of(bank).store.reading() as reader:
        return bool(reader.changes_with([token]))


def _sources_added_since(reader: Reader, token: str) -> list[str] | None:
    """None if the bank has changed in any other way, as by an undo or a fold, which can touch every row."""
    for start in reader.changes_with([token]):
        later = reader.history(start.number + 1)
        if all(change.action in _ADDING and change.mark == start.mark for change in later):
            return [row.source for row in reader.added_since(start.number)]
    return None


def _touched(segments: Sequence[Segment], added: Iterable[str] | None, language: str) -> Iterable[int]:
    """An example or a term reaches a row only through a word that they share, in some form."""
    if added is None:
        return range(len(segments))
    stems = frozenset[str]().union(*(_stems(source, language) for source in added))
    return [number for number, segment in enumerate(segments) if stems & _stems(segment.plain_source, language)]


@lru_cache(maxsize=2 * limits.DOCUMENT_ROWS)
def _stems(text: str, language: str) -> frozenset[str]:
    return frozenset(_stem(word, language) for word in re.findall(r"[^\W\d_]+", fold(text))) or frozenset([text])
