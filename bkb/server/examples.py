"""Finding, editing and removing the bank's examples. A request names one by its number, so a repeat changes nothing."""

from fastapi import HTTPException
from pydantic import Field

from bkb.server import outlines, schemas
from sstc import Bank, Example, InputError
from sstc.bank import concordance
from sstc.bank.starter import is_starter
from sstc.model import Annotation


class Hit(schemas.Schema):
    """An example with the words sought on one side, and those linked to them on the other."""

    example: schemas.Example
    outline: schemas.Outline
    source: schemas.Words
    target: schemas.Words
    editable: bool = Field(description="Not if it is the starter's, or that of a bank which this one lies over.")


class Edited(schemas.Schema):
    """An example as the bank has it after an edit, which gives it a new number."""

    example: schemas.Example
    outline: schemas.Outline


def search(bank: Bank, text: str, side: concordance.SideName | None, page: slice) -> tuple[list[Hit], int]:
    """Some of the hits, and how many there are."""
    found, own = bank.concordance(text, side), set() if is_starter(bank) else {"", bank.name}
    return [_hit_of(hit, hit.example.bank in own) for hit in found[page]], len(found)


def edit(bank: Bank, number: int, new: schemas.Correction) -> Edited:
    annotation = Annotation.of(outlines.pair_of(new.outline)) if new.outline else None
    if not _has(bank, number):
        edited = _edited_before(bank, number, new, annotation)
    elif annotation:
        replacement = Example(new.source, new.target, annotation=annotation)
        edited = bank.edit(number, replacement, context=new.context, force=new.force)
    else:
        edited = bank.edit(number, source=new.source, target=new.target, context=new.context, force=new.force)
    return Edited(example=schemas.Example.model_validate(edited), outline=outlines.outline_of_example(edited))


def remove(bank: Bank, number: int) -> None:
    if not _has(bank, number):
        raise _gone(number)
    bank.remove(number)


def _hit_of(hit: concordance.Hit, editable: bool) -> Hit:
    example, outline = schemas.Example.model_validate(hit.example), outlines.outline_of_example(hit.example)
    return Hit(example=example, outline=outline, source=list(hit.source), target=list(hit.target), editable=editable)


def _has(bank: Bank, number: int) -> bool:
    try:
        return bool(bank.example(number)) and not is_starter(bank)
    except InputError:
        return False


def _edited_before(bank: Bank, number: int, new: schemas.Correction, annotation: Annotation | None) -> Example:
    """The later version that is just as the edit would make it. There is one if only the answer was lost."""
    for example in reversed(bank.layers[0].find(new.source, new.context)):
        has_texts = (example.source, example.target) == (new.source, new.target)
        if example.number > number and has_texts and annotation in (None, example.annotation):
            return example
    raise _gone(number)


def _gone(number: int) -> HTTPException:
    return HTTPException(404, f"there is no example {number} to change. It may have been edited or removed meanwhile.")
