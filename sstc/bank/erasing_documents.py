"""What an erasure does to the workbench's documents, which hold whole files and drafts made from the examples."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from sstc.model import Kind
from sstc.store.documents import Document, DocumentRow, Documents, DocumentStore
from sstc.store.rows import Row
from sstc.text.case import fold

log = logging.getLogger(__name__)


class Erased(NamedTuple):
    examples: Sequence[Row]
    source: str | None  # If they were named by it.
    origin: str | None

    def takes(self, document: Document, rows: Sequence[DocumentRow]) -> bool:
        """A file cannot lose just one text. It goes if it was named, or if the bank learned an erased text from it."""
        named = _sources_of(rows) & {fold(self.source.strip())} if self.source else set()
        corrections = {text for row in self.examples if row.kind == Kind.CORRECTION for text in _texts_of(row)}
        taught = _sources_of([row for row in rows if row.correction]) & corrections
        return bool(named or taught) or document.name == self.origin


def to_erase(bank: Path, erased: Erased) -> list[Document]:
    with DocumentStore(bank).reading() as documents:
        return [document for document in documents.all() if erased.takes(document, documents.rows(document.id))]


def erase(bank: Path, erased: Erased) -> None:
    """Delete the documents that go with some examples."""
    store = DocumentStore(bank)
    if not store.path.exists():
        return
    with store.changing() as documents:
        notes = [_erase_from(documents, document, erased) for document in documents.all()]
    for note in filter(None, notes):
        log.warning("%s", note)


def drop_drafts(bank: Path) -> None:
    """This comes once the examples are gone, since until then a server may draft from them again."""
    store = DocumentStore(bank)
    if not store.path.exists():
        return
    with store.changing() as documents:
        for document in documents.all():
            rows = (row._replace(stale=True, previous=None, assessment={}) for row in documents.rows(document.id))
            documents.put(document.id, [row._replace(text=None) if row.machine else row for row in rows])
    store.vacuum()


def _erase_from(documents: Documents, document: Document, erased: Erased) -> str | None:
    rows = documents.rows(document.id)
    if erased.takes(document, rows):
        documents.delete(document.id)
        return f'Erased the workbench\'s document "{document.title}" for good.'
    if _sources_of(rows) & {text for row in erased.examples for text in _texts_of(row)}:
        kept = f'Kept the workbench\'s document "{document.title}", which has an erased source.'
        return f"{kept} Delete it there if need be."
    return None


def _sources_of(rows: Sequence[DocumentRow]) -> set[str]:
    return {fold(source) for row in rows for source in row.engine_sources}


def _texts_of(example: Row) -> tuple[str, str]:
    """Either is the source of a document in one direction."""
    return fold(example.source), fold(example.target)
