"""The routes for documents."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Depends, Request

from bkb.server import api
from bkb.server.documents import delivery, drafting, editing, opening, schemas
from bkb.server.documents.library import Library
from bkb.server.schemas import Draft

router = APIRouter(prefix="/api/documents", tags=["Documents"], dependencies=api.router.dependencies)


async def _library_of(request: Request) -> Library:
    library: Library = request.app.state.library
    return library


_Library = Annotated[Library, Depends(_library_of)]


@router.get("")
async def list_documents(library: _Library) -> list[schemas.Summary]:
    """List the documents, the one that was edited last first."""
    return await library.service.read(library.summaries)


@router.post("")
async def open_document(asked: schemas.Opening, library: _Library) -> schemas.Summary:
    """Make a document of a file. If there is one of this very file, that is returned instead, with its own id."""
    return await library.service.read_urgently(opening.open_file, library, asked)


@router.get("/{document}")
async def get_document(document: str, library: _Library) -> schemas.Document:
    """Give a document with all its rows."""
    return await library.service.read_urgently(opening.whole, library, document)


@router.delete("/{document}", status_code=204)
async def delete_document(document: str, library: _Library) -> None:
    """Delete a document for good. What the bank has learned from it stays."""
    await library.service.read(library.delete, document)


@router.get("/{document}/original")
async def get_original(document: str, library: _Library) -> schemas.File:
    """Give the file as it was opened."""
    return await library.service.read(opening.original, library, document)


@router.get("/{document}/quote")
async def quote_document(document: str, library: _Library) -> schemas.Quote:
    """Count the words of the rows that are not confirmed, by how much of them the bank has."""
    return await asyncio.to_thread(opening.quote, library, document)  # It takes too long for a reader's turn.


@router.get("/{document}/rows/{row}")
async def explain_row(document: str, row: int, library: _Library) -> Draft:
    """Give the engine's draft of a row, with its links, evidence and alternatives."""
    return await library.service.read_urgently(drafting.details, library, document, row)


@router.post("/{document}/drafts")
async def draft_rows(document: str, asked: schemas.Drafting, library: _Library) -> schemas.Changes:
    """Draft some of the rows that are new, or that a change to the bank may have touched. Ask until none is stale."""
    return await library.service.read(drafting.draft_some, library, document, asked)


@router.post("/{document}/edits")
async def edit_rows(document: str, asked: schemas.Edits, library: _Library) -> schemas.Changes:
    """Save texts. They are on disk when the answer comes, and the bank learns nothing."""
    return await library.service.read_urgently(editing.edit, library, document, asked)


@router.post("/{document}/confirmations")
async def confirm_row(document: str, asked: schemas.Confirmation, library: _Library) -> schemas.Changes:
    """Save a row's text, confirm it and learn it. One that would break the file or a rule is only saved, with 400."""
    service = library.service
    run = service.read if service.settings.read_only else service.change
    with service.priority.taken():
        return await run(editing.confirm, library, document, asked)


@router.post("/{document}/download")
async def download_document(document: str, asked: schemas.Since, library: _Library) -> schemas.Delivery:
    """Give the file with its rows' texts. Those that are not confirmed are marked for review, where the format can."""
    return await library.service.read_urgently(delivery.deliver, library, document, asked.since)
