"""What is asked for, and whether the words of an element are that."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sstc.errors import InputError
from sstc.kernel import Array, subkernel
from sstc.text.tokens import Token, tokenise

MAX_WORDS = 60  # Each has a bit of an integer.

_MAX_CHARACTERS = 1000
_GAP = re.compile(r"(?:…|\.\.\.)(?=.*\w)|(?<!\S)(?:…|\.\.\.)")  # The dots of `Save as…` are part of the text.


class Query(NamedTuple):
    """`pick … up` has two tokens, and the `gaps` 0b010: a bit for the place before each, and one for the end."""

    tokens: tuple[Token, ...]
    gaps: int

    @classmethod
    def of(cls, text: str) -> Query:
        tokens: list[Token] = []
        gaps = 0
        for number, part in enumerate(_GAP.split(text[:_MAX_CHARACTERS])):
            gaps |= bool(number) << len(tokens)
            tokens += tokenise(part.strip())
        if not 0 < len(tokens) <= MAX_WORDS or len(text) > _MAX_CHARACTERS:
            raise InputError(f"give from 1 to {MAX_WORDS} words to look up, in up to {_MAX_CHARACTERS:,} characters.")
        return cls(tuple(tokens), gaps)


@subkernel
def matches(words: Iterable[int], fits: Array | Sequence[int], length: int, gaps: int) -> bool:
    """Whether the words at some positions spell a query. Each word `fits` some places of the query, as bits.

    It is the shift-and search of Baeza-Yates and Gonnet, "A New Approach to Text Searching". A gap takes any words.
    """
    reached = 1
    for word in words:
        reached = (reached & fits[word]) << 1 | reached & gaps
    return bool(reached >> length & 1)
