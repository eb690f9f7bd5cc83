"""Tokenising a text once for its two uses in an import: annotating it, and building the arrays."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from sstc.text.tokens import Token, tokenise

_MOST_TEXTS = 250_000

_waiting: ContextVar[dict[str, list[Token]] | None] = ContextVar("waiting", default=None)


@contextmanager
def tokenising_once() -> Iterator[None]:
    """Meanwhile, in this thread, `tokens_of` keeps a text's tokens until it is asked for them again."""
    outer = _waiting.set({})
    try:
        yield
    finally:
        _waiting.reset(outer)


def tokens_of(text: str) -> list[Token]:
    if (waiting := _waiting.get()) is None:
        return tokenise(text)
    if text in waiting:
        return waiting.pop(text)
    tokens = tokenise(text)
    if len(waiting) < _MOST_TEXTS:
        waiting[text] = tokens
    return tokens
