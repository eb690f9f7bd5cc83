"""From an inflected English word to its dictionary form."""

import re
from functools import cache

from sstc.languages.lists import word_lists

_FILE = "english/inflections.toml"
_IRREGULAR = {"VERB": "verbs", "AUX": "verbs", "NOUN": "nouns", "ADJ": "adjectives", "ADV": "adjectives"}
_VARIANTS = {"an": "a", "n't": "not"}

_VOWEL = re.compile("[aeiouy]")
_DOUBLED = re.compile(r"([bdgmnprt])\1$|[eo]ll$")
_LOST_ITS_E = re.compile(
    r"""(?:[cvu]|[^zt]z|[^s]s|[^ng]g|[bcdfgkpstyz]l|[^aeo]at|[^aeiou](?:[aeiouy][bdk]|[aiou]m|[iu][nl]|[aiu]r|[aiuy]p|[ou]t)
    |quir|^[^aeiou]+[aeiou][^aeiouwxy])$""",
    re.VERBOSE,
)


def uninflected(word: str, pos: str) -> str:
    """`copy` for `copies`, and `leave` for the verb `left`. A word of no class is taken for a verb or a noun."""
    if pos and pos not in _IRREGULAR:
        return _VARIANTS.get(word, word)
    if lemma := irregular(_IRREGULAR[pos]).get(word) if pos else _irregular_of_any_class().get(word):
        return lemma
    if word in _listed("lemmas"):
        return word
    if pos in ("ADJ", "ADV"):
        return _positive(word)
    if word.endswith("s"):
        return _without_s(word)
    return _infinitive(word) if pos != "NOUN" and word.endswith(("ed", "ing")) else word


@cache
def irregular(kind: str) -> dict[str, str]:
    """The lemma of each irregular form of "verbs", "nouns" or "adjectives"."""
    entries = [*_entries(f"irregular_{kind}"), *(principal_parts() if kind == "verbs" else ())]
    return {form: lemma for lemma, *forms in entries for form in forms}


def principal_parts() -> list[list[str]]:
    """Each irregular verb with its past and its participle."""
    return _entries("principal_parts")


def _entries(title: str) -> list[list[str]]:
    return [re.split("[:,]", entry) for entry in word_lists(_FILE)[title]]


@cache
def _irregular_of_any_class() -> dict[str, str]:
    return irregular("adjectives") | irregular("nouns") | irregular("verbs")


@cache
def _listed(title: str) -> frozenset[str]:
    return frozenset(word_lists(_FILE)[title])


def _without_s(word: str) -> str:
    lemmas = _listed("lemmas")
    if word[:-1] in lemmas:
        return word[:-1]
    if len(word) < 4 or word.endswith(("ss", "us", "is", "'s")):
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    takes_es = word.endswith(("sses", "xes", "zzes", "ches", "shes", "oes"))
    return word[:-2] if takes_es or (word[-2] == "e" and word[:-2] in lemmas) else word[:-1]


def _infinitive(word: str) -> str:
    stem, lemmas = word[:-2] if word.endswith("ed") else word[:-3], _listed("lemmas")
    if word.endswith("eed") or not _VOWEL.search(stem):
        return word
    if word.endswith("ied"):
        return stem[:-1] + "y"
    if stem + "e" in lemmas:
        return stem + "e"
    if stem in lemmas:
        return stem
    if _DOUBLED.search(stem):
        return stem[:-1]
    return stem + "e" if _LOST_ITS_E.search(stem) else stem


def _positive(word: str) -> str:
    stem = word[:-2] if word.endswith("er") else word[:-3] if word.endswith("est") else ""
    return next((base for base in (stem, stem + "e", stem[:-1], stem[:-1] + "y") if base in _listed("gradable")), word)
