"""What an erasure does to the workbench's documents, which hold whole files and drafts made from the examples."""

import logging
import secrets
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from sstc.model import Kind
from sstc.store.documents import Document, DocumentRow, Documents, DocumentStore
from sstc.store.rows import Row
from sstc.text.case import fold
from sstc.wording import counted

log = logging.getLogger(__name__)


class Erased(NamedTuple):
    examples: Sequence[Row]
    source: str | None  # If they were named by it.
    origin: str | None

    def takes(self, document: Document, rows: Sequence[DocumentRow]) -> set[int]:
        """The rows that go: all of a file that was named, and else those of a named source or an erased correction."""
        if document.name == self.origin:
            return {row.number for row in rows}
        named = {fold(self.source.strip())} if self.source else set()
        corrected = {text for row in self.examples if row.kind == Kind.CORRECTION for text in _texts_of(row)}
        either = named | corrected
        return {row.number for row in rows if _sources_of([row]) & (either if row.edited else named)}


def to_erase(bank: Path, erased: Erased) -> list[str]:
    """What would go, in words."""
    with DocumentStore(bank).reading() as documents:
        found = [(document, documents.rows(document.id)) for document in documents.all()]
    return [_loss(document, rows, taken) for document, rows in found if (taken := erased.takes(document, rows))]


def erase(bank: Path, erased: Erased) -> None:
    """Delete the rows that go with some examples, and the files that hold them."""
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
            documents.drop_drafts(document.id)
    store.vacuum()


def _erase_from(documents: Documents, document: Document, erased: Erased) -> str | None:
    rows = documents.rows(document.id)
    if taken := erased.takes(document, rows):
        documents.delete(document.id)
        note = f"Erased {_loss(document, rows, taken)} for good."
        if not (work := _work_among(rows, taken)):
            return note
        # A file cannot lose just one text, and a pasted one is titled by its first line.
        rest = Document(secrets.token_hex(8), f"Rows of {document.name}", document.name, "", document.source_lang, [])
        renumbered = [row._replace(number=number) for number, row in enumerate(work)]
        documents.add(rest._replace(revision=document.revision), b"", renumbered)
        return f'{note} "{rest.title}" keeps your work on {counted(len(work), "other row")}. Open the file to go on.'
    if _sources_of(rows) & {text for row in erased.examples for text in _texts_of(row)}:
        kept = f'Kept the workbench\'s document "{document.title}", which has an erased source.'
        return f"{kept} Delete it there if need be."
    return None


def _work_among(rows: Sequence[DocumentRow], taken: set[int]) -> list[DocumentRow]:
    return [row for row in rows if row.edited and not row.machine and row.number not in taken]


def _loss(document: Document, rows: Sequence[DocumentRow], taken: set[int]) -> str:
    part = f"{counted(len(taken), 'row')} and the file of " if _work_among(rows, taken) else ""
    return f'{part}the workbench\'s document "{document.title}"'


def _sources_of(rows: Sequence[DocumentRow]) -> set[str]:
    return {fold(source) for row in rows for source in row.engine_sources}


def _texts_of(example: Row) -> tuple[str, str]:
    """Either is the source of a document in one direction."""
    return fold(example.source), fold(example.target)
