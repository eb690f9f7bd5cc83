"""The forms that a target word may be asked for, and what makes them in each language."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import NamedTuple

from sstc.languages.codes import word_lists_of
from sstc.languages.english import spelling
from sstc.languages.english.derivations import Derivation
from sstc.languages.english.forms import other_forms
from sstc.languages.malay import inflections

# It gives a word's candidates for each `Form`, the likeliest first. The first is the guess where no text has any of
# them, unless it is "". A language without rules gives nothing.
FormsOf = Callable[[str], Sequence[Sequence[str]]]


class Form(IntEnum):
    AS_IT_IS = 0
    COMMAND = 1  # tulis
    ACTIVE = 2  # menulis
    PASSIVE = 3  # ditulis
    PROCESS = 4  # penulisan
    AGENT = 5  # penulis
    QUALITY = 6  # kebesaran
    HAVING = 7  # berwarna
    UTMOST = 8  # terbesar
    PLURAL = 9  # buku-buku
    SINGULAR = 10  # buku
    CLITIC = 11  # nya, of bukunya


class Recipe(NamedTuple):
    """What a way of deriving an English word does to the translation of its base."""

    before: str = ""
    form: Form = Form.AS_IT_IS
    after: str = ""
    instead: Form = Form.AS_IT_IS  # One that takes the place of all that, where a text has it.


_INFLECTIONS = (Form.SINGULAR, Form.COMMAND, Form.ACTIVE, Form.PASSIVE)
_MALAY = {
    Derivation.COMPARATIVE: Recipe("lebih"),
    Derivation.SUPERLATIVE: Recipe("paling", instead=Form.UTMOST),
    Derivation.MANNER: Recipe("secara"),
    Derivation.ABLE: Recipe("boleh", Form.PASSIVE),
    Derivation.OPPOSITE: Recipe("tidak"),
    Derivation.WITHOUT: Recipe("tanpa"),
    Derivation.AGAIN: Recipe(after="semula"),
    Derivation.PROCESS: Recipe(form=Form.PROCESS),
    Derivation.AGENT: Recipe(form=Form.AGENT),
    Derivation.QUALITY: Recipe(form=Form.QUALITY),
    Derivation.HAVING: Recipe(form=Form.HAVING),
}


def recipes_of(language: str) -> dict[Derivation, Recipe]:
    return _MALAY if word_lists_of(language) == "ms" else {}


def inflector_of(language: str) -> FormsOf:
    return inflections.forms_of if word_lists_of(language) == "ms" else lambda _: ()


def respeller_of(language: str) -> Callable[[list[str], list[str], list[bool]], None] | None:
    """What spells words for their neighbours, in a language that needs it."""
    return spelling.respell if language == "en" else None


def fallbacks_of(word: str, language: str) -> list[str]:
    """The other forms of a source word, nearest first, for a bank that lacks the word itself."""
    if language == "en":
        return list(other_forms(word))
    forms = inflector_of(language)(word)
    return [own for form in (_INFLECTIONS if forms else ()) for own in forms[form] if own]
