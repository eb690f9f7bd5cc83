"""The forms that a target word may be asked for, and what makes them in each language."""

from collections.abc import Callable, Sequence
from enum import IntEnum

from sstc.languages.codes import word_lists_of
from sstc.languages.english.derivations import Derivation
from sstc.languages.malay import inflections

# It gives a word's candidates for each `Form`, the likeliest first; or nothing, if the word has no forms.
FormsOf = Callable[[str], Sequence[Sequence[str]]]


class Form(IntEnum):
    AS_IT_IS = 0
    COMMAND = 1  # tulis
    ACTIVE = 2  # menulis
    PASSIVE = 3  # ditulis
    PROCESS = 4  # penulisan
    AGENT = 5  # penulis
    QUALITY = 6  # kebesaran


# What each way of deriving an English word does to the Malay of its base: a word before it, its form, and a word after.
_MALAY = {
    Derivation.COMPARATIVE: ("lebih", Form.AS_IT_IS, ""),
    Derivation.SUPERLATIVE: ("paling", Form.AS_IT_IS, ""),
    Derivation.MANNER: ("secara", Form.AS_IT_IS, ""),
    Derivation.ABLE: ("boleh", Form.PASSIVE, ""),
    Derivation.OPPOSITE: ("tidak", Form.AS_IT_IS, ""),
    Derivation.WITHOUT: ("tanpa", Form.AS_IT_IS, ""),
    Derivation.AGAIN: ("", Form.AS_IT_IS, "semula"),
    Derivation.PROCESS: ("", Form.PROCESS, ""),
    Derivation.AGENT: ("", Form.AGENT, ""),
    Derivation.QUALITY: ("", Form.QUALITY, ""),
}


def recipes_of(language: str) -> dict[Derivation, tuple[str, Form, str]]:
    return _MALAY if word_lists_of(language) == "ms" else {}


def inflector_of(language: str) -> FormsOf:
    return inflections.forms_of if word_lists_of(language) == "ms" else lambda _: ()
