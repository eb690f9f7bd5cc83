"""Translating a request's texts together, in batches small enough that other clients' sentences do not wait long."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from bkb.server.service import Service
from sstc import Result, Translator
from sstc.bank.contexts import by_context
from sstc.batches import BATCH, in_batches
from sstc.translator import view_of

_TURN = 25  # So many texts are translated before the next client has its turn.

_Answer = TypeVar("_Answer")


async def answers(
    service: Service, texts: Sequence[tuple[str, str]], alternatives: int, answer_of: Callable[[Result], _Answer]
) -> list[_Answer]:
    """What `answer_of` makes of the translation of each text in its context."""

    def answer(batch: list[tuple[str, str]]) -> list[_Answer]:
        results = dict(translate_each(service.translator, batch, alternatives))
        return [answer_of(results[place]) for place in range(len(batch))]

    return [each for batch in in_batches(texts, _TURN) for each in await service.read(answer, batch)]


def translate_each(
    translator: Translator, texts: Sequence[tuple[str, str]], alternatives: int = 0
) -> Iterator[tuple[int, Result]]:
    """Each result with the place of its text."""
    for context, group in by_context(view_of(translator), texts).items():
        for places in in_batches(group, BATCH):
            batch = [texts[place][0] for place in places]
            yield from zip(places, translator.translate_many(batch, context, alternatives=alternatives), strict=True)
