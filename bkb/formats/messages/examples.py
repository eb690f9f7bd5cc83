"""From a program's message and its translation to examples: without accelerators, and with ICU choices apart."""

from collections.abc import Iterator, Sequence

from bkb.formats.files import File
from bkb.formats.intake import Intake
from bkb.formats.messages import accelerators, icu
from bkb.formats.messages.inline import Mask, Piece
from sstc.model import Example
from sstc.model.example import MAX_CHARACTERS, Review
from sstc.text.messages.choices import ChoiceError, has_choice


def examples_of(
    intake: Intake,
    file: File,
    line: int | None,
    source: str,
    target: str,
    context: str,
    review: Review = Review.APPROVED,
) -> Iterator[Example]:
    if len(source) > MAX_CHARACTERS or len(target) > MAX_CHARACTERS:
        pairs = [(source, target)]  # To be refused.
    else:
        pairs = branches(source, target) or [accelerators.stripped(source, target)]
    for pair in pairs:
        yield from intake.examples(file, line, *pair, context, review=review)


def masked(source: str | Sequence[Piece], target: str | Sequence[Piece]) -> tuple[str, str]:
    """Both texts, with their codes as the engine sees them."""
    if isinstance(source, str) and isinstance(target, str):
        return source, target
    mask = Mask([source] if isinstance(source, str) else source)
    return mask.text, target if isinstance(target, str) else mask.show(target)


def branches(source: str, target: str) -> list[tuple[str, str]]:
    """The texts of a message with choices, each with its translation; or none."""
    try:
        return list(icu.pairs(source, target)) if has_choice(source) else []
    except ChoiceError:
        return []
