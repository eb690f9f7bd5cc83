"""Noticing that unlabelled texts are the wrong way round, which can be told where one language is English."""

import re
from collections.abc import Iterable

from bkb.formats.languages import same_language

SAMPLE = 200  # So many rows or lines are enough to tell.

_ENGLISH = re.compile(
    r"\b(?:the|of|and|to|is|it|you|your|with|this|that|from|not|are|be|have|cannot|please|what|we|they)\b",
    re.IGNORECASE,
)
_LEAST_WORDS = 3
_LEAST_RATIO = 4  # Other languages quote English, and have such words as "to" and "is" of their own.


def is_reversed(sources: Iterable[str], targets: Iterable[str], languages: tuple[str, str]) -> bool:
    """Whether the English is plainly on the side where the other language should be."""
    in_sources, in_targets = (sum(len(_ENGLISH.findall(text)) for text in side) for side in (sources, targets))
    fewer, more = sorted((in_sources, in_targets))
    if more < max(_LEAST_WORDS, _LEAST_RATIO * fewer):
        return False
    english, other = languages if in_sources > in_targets else languages[::-1]
    return same_language(other, "en") and not same_language(english, "en")
