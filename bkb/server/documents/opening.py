"""Making a document of a file, and what is told of it on opening."""

import base64
import hashlib
import time
from itertools import islice

from fastapi import HTTPException

from bkb.server.documents import layout, schemas
from bkb.server.documents.library import Library, summary_of
from sstc import InputError
from sstc.store.documents import Document, Documents, State
from sstc.tools.quote import quotes_for


def open_file(library: Library, opening: schemas.Opening) -> schemas.Summary:
    """The new document; or the one that there is of this very file, that it was downloaded from, or with this id."""
    try:
        content = base64.b64decode(opening.content, validate=True)
    except ValueError:
        raise InputError("content: this is not Base64. Encode the file's bytes so.") from None
    digest, language = hashlib.sha256(content).hexdigest(), library.languages[0]
    with library.store.reading() as documents:
        makers = [each for each in documents.all() if (each.delivered, each.source_lang) == (digest, language)]
        if makers and not opening.again:
            return summary_of(documents, makers[0])
        spared = _spared_rows(documents, opening.name, language)
    segments, warnings = library.parsed(opening.name, content)
    if not segments:
        raise InputError(
            f"{opening.name}: there is no text to translate in this file. If it is a translation, open its source."
        )
    texts = {(segment.source, segment.context) for segment in segments}
    rows, lost = layout.rows_for(
        segments, opening.kept or [row for row in spared if (row.source, row.context) in texts]
    )
    new = Document(opening.id, opening.title or opening.name, opening.name, digest, language, [*warnings, *lost])
    with library.store.changing() as documents:
        twins = [each for each in documents.all() if (each.digest, each.source_lang) == (digest, language)]
        found = documents.get(new.id) or (twins[0] if twins and not opening.again else None)
        if found and found not in twins:
            raise HTTPException(409, "another document has this id. Choose a new one.")
        if not found:
            # Revisions start from the clock, so that they still rise if the document is deleted and made again.
            documents.add(new._replace(revision=time.time_ns() // 1_000_000), content, rows)
        return summary_of(documents, found or documents.get(new.id) or new)


def _spared_rows(documents: Documents, name: str, language: str) -> list[schemas.KeptRow]:
    """Those that the latest erasure of a file of this name has left."""
    remains = (each for each in documents.all() if (each.digest, each.name, each.source_lang) == ("", name, language))
    return [layout.as_kept(row) for each in islice(remains, 1) for row in documents.rows(each.id)]


def whole(library: Library, document: str) -> schemas.Document:
    changes = library.changes(document, since=0)
    with library.reading(document) as (_, found):
        return schemas.Document(**dict(changes), id=found.id, title=found.title, warnings=list(found.warnings))


def quote(library: Library, document: str) -> schemas.Quote:
    """For the rows that are not confirmed."""
    segments = library.segments(document)
    with library.reading(document) as (documents, _):
        waiting = [segments[row.number] for row in documents.rows(document) if row.state is not State.CONFIRMED]
    texts = [(segment.plain_source, segment.context) for segment in waiting]
    (found,) = quotes_for([texts], library.service.translator, library.service.priority.give_way)
    return schemas.Quote.model_validate(found.to_dict())


def original(library: Library, document: str) -> schemas.File:
    file = library.file(document)
    return schemas.File(name=file.path, content=base64.b64encode(file.content()).decode())
