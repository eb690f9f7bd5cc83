"""The route that completes a translation as it is typed."""

from typing import Annotated

from pydantic import Field

from bkb.server import limits, schemas
from sstc import Result, Translator
from sstc.result import Evidence


class Typing(schemas.Row):
    prefix: Annotated[str, Field(max_length=limits.TEXT_CHARACTERS, description="It may end inside a word.")]


class Reason(schemas.Schema):
    """A piece of a completion: some words of the source, what they became, and the example that has them so."""

    source: str
    target: str
    example: schemas.Example | None = Field(description="None if the words were copied, or no example has them so.")


class Completion(schemas.Schema):
    text: str = Field(description="It starts with the prefix.")
    reason: Reason | None = Field(description="That of the first word after the prefix, or of the one that it ends in.")


def completion_of(translator: Translator, typing: Typing) -> Completion:
    result = translator.complete(typing.source, typing.prefix, typing.context)
    piece = _piece_after(result, len(typing.prefix))
    if piece is None:
        return Completion(text=result.text, reason=None)
    pair = result.pairs[piece.sentence]
    reason = Reason(
        source=pair.source.sentence.substring(piece.source),
        target=pair.target.sentence.substring(piece.target),
        example=schemas.Example.model_validate(piece.example) if piece.example else None,
    )
    return Completion(text=result.text, reason=reason)


def _piece_after(result: Result, typed: int) -> Evidence | None:
    """That of the first word that ends after so many characters."""
    end = 0
    for sentence, pair in enumerate(result.pairs):
        for position, word in enumerate(pair.target.words):
            if (end := result.text.index(word, end) + len(word)) > typed:
                return next(own for own in result.evidence if own.sentence == sentence and position in own.target)
    return None
