"""The lemma, the affixes and the class of a word, in whichever language."""

from collections.abc import Callable

from sstc.languages.codes import word_lists_of
from sstc.languages.english.inflections import uninflected
from sstc.languages.malay.classes import class_by_form
from sstc.languages.malay.roots import root_of

_RULES: dict[str, Callable[[str, str], str]] = {"en": uninflected, "ms": root_of, "id": root_of}


def lemma_of(word: str, pos: str, language: str) -> str:
    """The lemma of a folded word of a universal class, which may be "". `language` is a base language, such as `ms`.

    It is the dictionary form in English, the root in Malay and Indonesian, and the word itself in other languages.
    """
    return _RULES[language](word, pos) if language in _RULES else word


def affixes_of(word: str, language: str) -> str:
    """The letters that mark a word's form: `di-` for `ditutup`, `me-n` for `menuliskan`, and only `-` for `buka`."""
    lemma = lemma_of(word, "", language)
    return word and f"{'' if word[:2] == lemma[:2] else word[:2]}-{'' if word[-2:] == lemma[-2:] else word[-1]}"


def class_of(word: str, language: str) -> str:
    """NOUN, VERB or ADJ, where a word's form or a list says so; and otherwise ""."""
    pos = class_by_form(word)[0] if word.isalpha() and word_lists_of(language) == "ms" else ""
    return pos if pos in ("NOUN", "VERB", "ADJ") else ""
