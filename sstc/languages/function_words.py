"""Telling function words from content words, in the languages that list theirs."""

from functools import cache

from sstc.languages.codes import word_lists_of
from sstc.languages.lists import word_lists


def is_function_word(word: str, language: str) -> bool:
    """Whether a folded word is in a closed class."""
    return word in _listed(word_lists_of(language))


@cache
def _listed(language: str) -> frozenset[str]:
    lists = word_lists("malay/words.toml") if language == "ms" else {}
    return frozenset(word for words in lists.values() for word in words)
