"""A document's file, with the texts and the states that its rows have at one moment."""

import base64
import hashlib
from contextlib import suppress
from pathlib import PurePath

from bkb.formats import kinds
from bkb.formats.files import File
from bkb.formats.job import Given
from bkb.formats.segments import Segment, filled
from bkb.server import uploads
from bkb.server.documents import drafting, schemas
from bkb.server.documents.library import Library, changes_of
from sstc import BankError
from sstc.store.documents import DocumentRow, State


def deliver(library: Library, document: str, since: int) -> schemas.Delivery:
    """Rows that have no text yet are drafted first. None is drafted again, since the client is showing it."""
    with library.reading(document) as (documents, _):
        undrafted = documents.undrafted(document)
    drafting.draft_all(library, document, undrafted)
    file, segments = library.file(document), library.segments(document)
    with library.reading(document) as (documents, found):
        rows = documents.rows(document)
    targets, left = {}, []
    for row, segment in zip(rows, segments, strict=True):
        if fault := _fault(row, segment):
            left.append(schemas.Left(row=row.number, cause=fault))
        else:
            targets[segment.key] = Given(row.text or "", row.state is State.CONFIRMED)
    content, warnings = filled(file, library.languages, targets, uploads.linker(library.service.translator))
    _remember(library, document, file, content)
    changed = [row for row in rows if row.revision > since]
    return schemas.Delivery(
        name=_translated_name(file.path, library.languages[1]),
        content=base64.b64encode(content).decode(),
        left=left,
        warnings=[warning for warning in map(uploads.printable, warnings) if warning not in found.warnings],
        changes=changes_of(found, changed, segments, sum(row.stale for row in rows)),
    )


def _remember(library: Library, document: str, file: File, content: bytes) -> None:
    """Opening a download that lacks its sources, or its marks for review, leads back to its document."""
    if (module := kinds.module_for(file, None, library.languages)) not in kinds.BILINGUAL or module in kinds.UNMARKED:
        with suppress(BankError), library.changing(document) as (documents, _):  # A full disk stops no download.
            documents.note_delivered(document, hashlib.sha256(content).hexdigest())


def _fault(row: DocumentRow, segment: Segment) -> str | None:
    """What the file has already is not written, and so cannot fail."""
    is_held = row.text == segment.target and (row.state is State.CONFIRMED) == segment.approved
    return None if is_held or segment.unit.known.locked else segment.fault(row.text or "")


def _translated_name(name: str, language: str) -> str:
    """``menus.ms.po`` for ``menus.pot``, and for ``menus.ms.po`` too."""
    path = PurePath(name)
    stem = path.stem if f".{path.stem}".endswith(f".{language}") else f"{path.stem}.{language}"
    return stem + (".po" if path.suffix.lower() == ".pot" else path.suffix)
