"""Rough stems, which let the aligner pool what it learns about the forms of one word."""

import regex

# The affixes of Malay and Indonesian. A nasal prefix swallows the first letter of some roots: me + tulis = menulis.
_MALAY = regex.compile(
    r"(?:[mp]e(?:(?P<s>ny)(?=[aeiou])|ng|(?P<p>m)(?=[aeiou])|(?P<t>n)(?=[aeiou])|m|n|(?=[lrwy]))|di|[btp]er|ke(?=.{4,}an))?"
    r"(?P<root>.{3,}?)(?:kan|an)?(?:nya)?(?:-.*)?"
)
_ENGLISH = regex.compile(r"(?P<root>.{3,}?)(?:e|e?s|ed|ings?|ly|ions?|ers?|ment)?")
_AFFIXES = {"ms": _MALAY, "id": _MALAY, "en": _ENGLISH}


def stem(word: str, language: str) -> str:
    """A word without its commonest affixes, in a language that has rules here; otherwise the word itself."""
    found = _AFFIXES[language].fullmatch(word) if language in _AFFIXES else None
    if not found:
        return word
    swallowed = [letter for letter, nasal in found.groupdict().items() if nasal and letter != "root"]
    return "".join([*swallowed, found["root"]])
