"""Letter case. Words match without regard to it, and get it back afterwards."""

from enum import IntEnum

from sstc.text.normalisation import is_blank, plain


class Case(IntEnum):
    LOWER = 0  # Also whatever has no letters.
    TITLE = 1
    UPPER = 2


def case_of(word: str) -> Case:
    if not word[:1].isupper():
        return Case.LOWER
    return Case.UPPER if word[1:2].isupper() else Case.TITLE


def capitalise(word: str) -> str:
    return word[:1].title() + word[1:]


def fold(text: str) -> str:
    """The form in which two spellings of one text are equal: `Don’t  Save` gives `don't save`, and a blank text ""."""
    if text.isascii() and text.isalpha():
        return text.lower()
    folded = " ".join(plain(text).lower().split())
    return folded if folded.isprintable() or not is_blank(folded) else ""
