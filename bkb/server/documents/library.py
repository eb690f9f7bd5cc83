"""The served bank's documents: their store, and their files as segments, of which the latest stay in memory."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import PurePath

from fastapi import HTTPException

from bkb.formats.files import File
from bkb.formats.segments import Segment, segments_of
from bkb.server import limits, uploads
from bkb.server.documents import layout, schemas
from bkb.server.service import Service
from sstc import InputError
from sstc.bank.starter import is_starter
from sstc.folders import default_bank
from sstc.store.documents import Document, DocumentRow, Documents, DocumentStore

_PARSED_FILES = 4


class Library:
    def __init__(self, service: Service) -> None:
        self.service, self.languages = service, (service.bank.source_lang, service.bank.target_lang)
        self.parsed = lru_cache(_PARSED_FILES)(self._parsed)
        self._segments = lru_cache(_PARSED_FILES)(self._stored_segments)

    @property
    def store(self) -> DocumentStore:
        """The first correction to the starter makes the default bank, and the documents are beside it by then."""
        bank = self.service.bank
        return DocumentStore(default_bank() if is_starter(bank) else bank.path)

    @contextmanager
    def reading(self, document: str) -> Iterator[tuple[Documents, Document]]:
        with self.store.reading() as documents:
            yield documents, self._found(documents, document)

    @contextmanager
    def changing(self, document: str) -> Iterator[tuple[Documents, Document]]:
        with self.store.changing() as documents:
            yield documents, self._found(documents, document)

    def file(self, document: str) -> File:
        """A catalog stands in for one that was erased."""
        with self.reading(document) as (documents, found):
            if content := documents.content(document):
                return File.holding(content, found.name)
            return File.holding(layout.catalog_of(documents.sources(document)), f"{PurePath(found.name).stem}.po")

    def segments(self, document: str) -> Sequence[Segment]:
        """One for each row."""
        with self.reading(document) as (_, found):
            digest = found.digest
        return self._segments(document, digest)

    def numbered(self, document: str, rows: Sequence[int]) -> list[Segment]:
        segments = self.segments(document)
        if strays := [row for row in rows if not 0 <= row < len(segments)]:
            raise InputError(f"there is no row {strays[0]}. They are numbered from 0 to {len(segments) - 1}.")
        return [segments[row] for row in rows]

    def delete(self, document: str) -> None:
        with self.store.changing() as documents:
            documents.delete(document)
        self.parsed.cache_clear()
        self._segments.cache_clear()

    def summaries(self) -> list[schemas.Summary]:
        with self.store.reading() as documents:
            own = (document for document in documents.all() if document.source_lang == self.languages[0])
            return [summary_of(documents, document) for document in own]

    def changes(self, document: str, since: int) -> schemas.Changes:
        segments = self.segments(document)
        with self.reading(document) as (documents, found):
            rows, stale = documents.rows(document, since), len(documents.stale(document))
        return changes_of(found, rows, segments, stale)

    def _found(self, documents: Documents, document: str) -> Document:
        found = documents.get(document)
        if not found or found.source_lang != self.languages[0]:
            raise HTTPException(404, "there is no such document. It may have been deleted.")
        return found

    def _parsed(self, name: str, content: bytes) -> tuple[list[Segment], list[str]]:
        """A file's segments, and its warnings."""
        file, segments = uploads.file_of(name, content, self.languages), list[Segment]()

        def note(segment: Segment) -> None:
            uploads.check_row(len(segments) + 1, segment.source, segment.context, segment.target or "")
            segments.append(segment)

        with uploads.within_limits(file):
            warnings = segments_of(file, self.languages, note)
        return segments, list(map(uploads.printable, warnings))

    def _stored_segments(self, document: str, digest: str) -> list[Segment]:
        """Another release may divide the file otherwise. The rows are then made again, with all that was typed."""
        file = self.file(document)
        segments, _ = self.parsed(file.path, file.content())
        with self.reading(document) as (documents, _):
            texts = documents.sources(document)
        if texts != [(segment.source, segment.context) for segment in segments]:
            with self.changing(document) as (documents, found):
                rows, lost = layout.rows_for(segments, map(layout.as_kept, documents.rows(document)))
                content = documents.content(document)
                documents.delete(document)
                documents.add(found._replace(warnings=[*found.warnings, *lost]), content, rows)
        return segments


def summary_of(documents: Documents, document: Document) -> schemas.Summary:
    return schemas.Summary(
        id=document.id, title=document.title, time=document.time, **documents.tally(document.id)._asdict()
    )


def changes_of(
    document: Document, rows: Sequence[DocumentRow], segments: Sequence[Segment], stale: int
) -> schemas.Changes:
    shown = [_shown(row, segments[row.number]) for row in rows]
    return schemas.Changes(revision=document.revision, rows=shown, stale=stale)


def _shown(row: DocumentRow, segment: Segment) -> schemas.Row:
    known = segment.unit.known
    return schemas.Row(
        **{name: value for name, value in row._asdict().items() if name in schemas.Row.model_fields},
        **row.assessment,
        plain_source=segment.plain_source,
        notes=[uploads.printable(note[: limits.TEXT_CHARACTERS]) for note in known.notes],
        accelerator=segment.accelerator.mark if segment.accelerator else "",
        multiline=segment.is_multiline,
        locked=known.locked,
        learned=bool(row.correction),
    )
