"""The changes that the workbench makes to a bank. They run one at a time."""

from fastapi import HTTPException

from bkb.server import outlines, schemas
from sstc import Bank, Example, Translator
from sstc.bank.bank import backend_of
from sstc.bank.effects import substitutions_taught, term_conflicts
from sstc.bank.starter import is_starter
from sstc.checks.screening import refuse
from sstc.model import Annotation
from sstc.translator import view_of


def history(bank: Bank, limit: int) -> list[schemas.Change]:
    """What can be undone, newest first: not the bank's creation, nor anything in the starter."""
    changes = [] if is_starter(bank) else bank.history()[1:]
    return [schemas.Change.model_validate(change) for change in changes[::-1][:limit]]


def learn(translator: Translator, correction: schemas.Correction) -> schemas.Learned:
    source, target = correction.source, correction.target
    annotation = Annotation.of(outlines.pair_of(correction.outline)) if correction.outline else None
    example = Example(source, target, context=correction.context, annotation=annotation)
    translator.learn_many([example], force=correction.force, leave_out=refuse)
    backend = backend_of(view_of(translator))
    notes = term_conflicts(backend.cache.current().engine, example) + substitutions_taught(backend, [example])
    return schemas.Learned(change=history(translator.bank, 1)[0], notes=notes)


def add_term(translator: Translator, term: schemas.NewTerm) -> None:
    translator.add_term(term.source, term.target, term.context, force=term.force, replace=term.replace)


def undo(bank: Bank, token: str) -> schemas.Change:
    latest = history(bank, 1)
    if not latest:
        raise HTTPException(409, "there is no change to undo.")
    if latest[0].token != token:
        raise HTTPException(409, "that is no longer the last change, so nothing was undone. Look at the history again.")
    bank.undo(latest[0].number)  # Another program may have made a change meanwhile.
    return latest[0]


def remove_term(bank: Bank, source: str, context: str | None) -> None:
    if is_starter(bank) or not bank.remove(term=source, context=context):
        raise HTTPException(404, f'the glossary has no term "{source:.100}".')
