"""Letter case. Words match without regard to it, and get it back afterwards."""

import unicodedata
from enum import IntEnum

_PLAIN = str.maketrans({"’": "'", "‑": "-", "‐": "-", "\u00ad": None})


class Case(IntEnum):
    LOWER = 0  # Also whatever has no letters.
    TITLE = 1
    UPPER = 2


def case_of(word: str) -> Case:
    if not word[:1].isupper():
        return Case.LOWER
    return Case.UPPER if word[1:2].isupper() else Case.TITLE


def capitalise(word: str) -> str:
    return word[:1].upper() + word[1:]


def fold(text: str) -> str:
    """The form in which two spellings of one text are equal: `Don’t  Save` gives `don't save`."""
    return " ".join(unicodedata.normalize("NFC", text).lower().translate(_PLAIN).split())
