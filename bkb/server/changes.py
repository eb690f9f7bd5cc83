"""The changes that the workbench makes to a bank. They run one at a time."""

from fastapi import HTTPException

from bkb.server import outlines, schemas
from sstc import Bank, Example, Translator
from sstc.bank.bank import backend_of
from sstc.bank.effects import substitutions_taught, term_conflicts
from sstc.bank.starter import is_starter
from sstc.checks.screening import refuse
from sstc.model import Annotation
from sstc.store.transactions import Change
from sstc.translator import view_of


def history(bank: Bank, page: slice) -> tuple[list[schemas.Change], int]:
    """Some of the changes that can be undone, and how many there are."""
    changes = _undoable(bank)
    return [schemas.Change.model_validate(change) for change in changes[page]], len(changes)


def learn(translator: Translator, correction: schemas.Correction) -> schemas.Learned:
    source, target = correction.source, correction.target
    annotation = Annotation.of(outlines.pair_of(correction.outline)) if correction.outline else None
    example = Example(source, target, context=correction.context, annotation=annotation)
    translator.learn_many([example], force=correction.force, leave_out=refuse)
    backend = backend_of(view_of(translator))
    notes = term_conflicts(backend.cache.current().engine, example) + substitutions_taught(backend, [example])
    return schemas.Learned(change=schemas.Change.model_validate(_undoable(translator.bank)[0]), notes=notes)


def add_term(translator: Translator, term: schemas.NewTerm) -> None:
    translator.add_term(term.source, term.target, term.context, force=term.force, replace=term.replace)


def undo(bank: Bank, token: str) -> schemas.Change:
    change = next((change for change in _undoable(bank) if change.token == token), None)
    if change is None:
        raise HTTPException(409, "the history no longer has that change, so nothing was undone. Look at it again.")
    return schemas.Change.model_validate(bank.undo(change.number))


def undone(bank: Bank) -> list[schemas.Change]:
    return [schemas.Change.model_validate(change) for change in bank.undone()]


def redo(bank: Bank, token: str) -> schemas.Change:
    if token not in [change.token for change in bank.undone()[:1]]:
        raise HTTPException(409, "that is not the next change to redo, so nothing was redone. Look at the history.")
    return schemas.Change.model_validate(bank.redo())


def remove_term(bank: Bank, source: str, context: str | None) -> None:
    if is_starter(bank) or not bank.remove(term=source, context=context):
        raise HTTPException(404, f'the glossary has no term "{source:.100}".')


def _undoable(bank: Bank) -> list[Change]:
    """Newest first: not the bank's creation, nor anything in the starter."""
    return [] if is_starter(bank) else bank.history()[:0:-1]
