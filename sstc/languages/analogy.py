"""Putting one target word into the form that another has."""

from collections.abc import Iterator

from sstc.languages.codes import word_lists_of
from sstc.languages.english.lexicon import classify, tag_name
from sstc.languages.forms import Form, inflector_of
from sstc.languages.lemmas import lemma_of
from sstc.languages.malay.classes import class_by_form
from sstc.languages.stems import stem

_CLITICS = ("nya", "ku", "mu", "lah")
_OF_A_VERB = (Form.COMMAND, Form.ACTIVE, Form.PASSIVE, Form.PROCESS)
_CLOSED_IN_ENGLISH = ("DET", "PRON", "ADP", "OF", "TO", "AUX", "BE", "NOT", "CCONJ", "SCONJ", "GENITIVE")
_OPEN_IN_MALAY = ("", "NOUN", "VERB", "ADJ", "PLACE", "CLASSIFIER")


def citation_form(word: str, language: str) -> str:
    """The same for all the voices of a verb, but not for the nouns that are derived from it."""
    forms = inflector_of(language)(word)
    return lemma_of(word, "", language) if language == "en" or (forms and any(forms[Form.COMMAND])) else word


def are_forms_of_one(word: str, other: str, language: str) -> bool:
    """A guess, which takes regularly derived words for forms too."""
    return any(reduced(word, language) == reduced(other, language) for reduced in (stem, citation_form))


def closed_class_of(word: str, language: str) -> str:
    """That of a function word, such as PRON; or ""."""
    if language == "en":
        return tag if (tag := tag_name(classify(word).kind)) in _CLOSED_IN_ENGLISH else ""
    pos = class_by_form(word)[0] if word.isalpha() and word_lists_of(language) == "ms" else ""
    return "" if pos in _OPEN_IN_MALAY else pos


def verb_forms(old: str, new: str, language: str) -> Iterator[tuple[str, list[str]]]:
    """Each form of one verb, with the candidates for that form of another: `dipadam` with `dihapus`, `dihapuskan`."""
    forms_of = inflector_of(language)
    wanted = forms_of(new)
    for forms in filter(None, map(forms_of, (old, citation_form(old, language))) if wanted else ()):
        for form in _OF_A_VERB:
            if candidates := list(filter(None, wanted[form])):
                yield from ((word, candidates) for word in forms[form] if word)


def clitics_of(language: str) -> tuple[str, ...]:
    """What may be written onto the end of any word."""
    return _CLITICS if word_lists_of(language) == "ms" else ()
