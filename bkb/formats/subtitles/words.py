"""The classes of words, by which sentences are found and lines are broken. English and Malay have them."""

from functools import lru_cache

from sstc.languages.codes import base_language, word_lists_of
from sstc.languages.english.lexicon import classify, is_listed, tag_name
from sstc.languages.malay.classes import class_by_form
from sstc.text.sentences import sentence_spans

_UNIVERSAL = {"OF": "ADP", "TO": "ADP", "BE": "AUX", "NOT": "PART"}  # For the classes that only English has.
_NEVER_NAMES = {"PRON", "DET", "ADP", "ADP_OR_SCONJ", "SCONJ", "CCONJ", "AUX", "PART", "ADV", "DEMONSTRATIVE"}


@lru_cache(maxsize=1 << 14)
def class_of(word: str, language: str) -> str:
    """Such as ``ADP``, or nothing if it is not known."""
    if word.isdecimal():
        return "NUM"
    match word_lists_of(base_language(language)):
        case "ms":
            return class_by_form(word.lower())[0]
        case "en" if is_listed(word.lower()):
            return _UNIVERSAL.get(name := tag_name(classify(word.lower()).kind), name)
    return ""


def is_title(word: str) -> bool:
    """Whether it ends in a full stop that ends no sentence, as "Dr." does."""
    return word.endswith(".") and len(word) > 2 and word[:-1].isalpha() and len(sentence_spans(f"{word} Name")) == 1


def starts_sentence(word: str, language: str) -> bool:
    """Whether a word has a capital that it would not have inside a sentence, as "The" has, unlike "Paris"."""
    return word.istitle() and word != "I" and class_of(word, language) in _NEVER_NAMES
