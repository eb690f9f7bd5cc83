"""The workbench's own routes."""

from typing import Annotated

from fastapi import APIRouter, Depends, Path, Query, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from bkb.server import batching, changes, completions, examples, limits, outlines, schemas
from bkb.server.languages import name_of
from bkb.server.service import Served, Service
from sstc.bank.concordance import SideName
from sstc.bank.starter import is_starter
from sstc.text.case import fold

_BEARER = HTTPBearer(auto_error=False, description="The server's API key.")
_TOTAL = "X-Total-Count"

Limit = Annotated[int, Query(ge=1, le=limits.LISTED)]
Offset = Annotated[int, Query(ge=0, description="How many to pass over.")]
Number = Annotated[int, Path(ge=1, lt=1 << 63)]


async def _check_key(service: Served, bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)]) -> None:
    service.check_key(bearer.credentials if bearer else None)


router = APIRouter(prefix="/api", tags=["Workbench"], dependencies=[Depends(_check_key)])


@router.get("/bank")
async def describe_bank(service: Served) -> schemas.Bank:
    """Tell which bank this is."""
    return await service.read(_description, service)


@router.post("/drafts")
async def draft(drafting: schemas.Drafting, service: Served) -> list[schemas.Draft]:
    """Translate rows, each with its links, evidence and confidence."""
    limits.check_batch([row.source for row in drafting.rows])
    texts = [(row.source, row.context or "") for row in drafting.rows]
    return await batching.answers(service, texts, drafting.alternatives, outlines.draft_of)


@router.post("/completions")
async def complete(typing: completions.Typing, service: Served) -> completions.Completion:
    """Translate a row so that the text starts with what has been typed."""
    return await service.read_urgently(completions.completion_of, service.translator, typing)


@router.post("/corrections")
async def learn(correction: schemas.Correction, service: Served) -> schemas.Learned:
    """Learn a translation, and its annotation if that is given. It is on disk when the answer comes."""
    return await service.change(changes.learn, service.translator, correction)


@router.post("/trees")
async def build_trees(outline: schemas.Outline, service: Served) -> schemas.Trees:
    """Work out an outline's S-SSTC, or explain why it is ill-formed. Nothing is learned."""
    return await service.read(outlines.trees_of, outline)


@router.get("/concordance")
async def search(
    q: str, service: Served, response: Response, side: SideName | None = None, offset: Offset = 0, limit: Limit = 50
) -> list[examples.Hit]:
    """List the examples that have these words, shortest first. The header `X-Total-Count` counts them all."""
    hits, total = await service.read(examples.search, service.bank, q, side, slice(offset, offset + limit))
    response.headers[_TOTAL] = str(total)
    return hits


@router.put("/examples/{number}")
async def edit_example(number: Number, new: schemas.Correction, service: Served) -> examples.Edited:
    """Replace an example's texts and context, and its annotation if that is given."""
    return await service.change(examples.edit, service.bank, number, new)


@router.delete("/examples/{number}", status_code=204)
async def remove_example(number: Number, service: Served) -> None:
    """Take an example out of the bank. That can be undone."""
    await service.change(examples.remove, service.bank, number)


@router.get("/terms", response_model_exclude_defaults=True)
async def list_terms(service: Served) -> list[schemas.TermInForce]:
    """List the terms that are in force, in alphabetical order."""
    in_force = {(fold(term.source), term.context): term for term in await service.read(service.bank.terms)}
    first = service.bank.name
    return [
        schemas.TermInForce(source=t.source, target=t.target, context=t.context, lower_bank=t.bank * (t.bank != first))
        for _, t in sorted(in_force.items())
    ]


@router.post("/terms", status_code=204)
async def add_term(term: schemas.NewTerm, service: Served) -> None:
    """Always translate a word or phrase so. A term that is its own target is left untranslated."""
    await service.change(changes.add_term, service.translator, term)


@router.delete("/terms", status_code=204)
async def remove_term(source: Annotated[schemas.Text, Query()], service: Served, context: str | None = None) -> None:
    """Take a term out of the glossary: in one context, or else in all."""
    await service.change(changes.remove_term, service.bank, source, context)


@router.get("/history")
async def list_changes(
    service: Served, response: Response, offset: Offset = 0, limit: Limit = limits.LISTED
) -> list[schemas.Change]:
    """List the changes that can be undone, newest first. The header `X-Total-Count` counts them all."""
    listed, total = await service.read(changes.history, service.bank, slice(offset, offset + limit))
    response.headers[_TOTAL] = str(total)
    return listed


@router.get("/history/undone")
async def list_undone(service: Served) -> list[schemas.Change]:
    """List the changes that can be redone, the next first."""
    return await service.read(changes.undone, service.bank)


@router.post("/undo")
async def undo(named: schemas.NamedChange, service: Served) -> schemas.Change:
    """Take back a change, and return it. The later ones stay, with new tokens."""
    return await service.change(changes.undo, service.bank, named.token)


@router.post("/redo")
async def redo(named: schemas.NamedChange, service: Served) -> schemas.Change:
    """Bring back the change that was undone last, and return it."""
    return await service.change(changes.redo, service.bank, named.token)


def _description(service: Service) -> schemas.Bank:
    bank = service.bank
    return schemas.Bank(
        id=bank.history()[0].token,
        name="Starter bank" if is_starter(bank) else bank.path.name.encode(errors="replace").decode(),
        source_lang=bank.source_lang,
        target_lang=bank.target_lang,
        source_name=name_of(bank.source_lang),
        target_name=name_of(bank.target_lang),
        examples=bank.stats()["examples"],
        over=[layer.name for layer in bank.layers[1:]],
        starter=is_starter(bank),
        read_only=service.settings.read_only,
    )
