"""The other forms of an English word, to fall back on when the bank lacks the word itself."""

from collections.abc import Iterator
from functools import cache

from sstc.languages.english.inflections import irregular, principal_parts, uninflected

# An ending, what its stem may have ended with instead, and the forms of that stem that translate most alike.
_ENDINGS = {
    "ies": ("y",),
    "ves": ("f", "fe"),
    "es": ("e", ""),
    "s": ("",),
}
_SHORTEST_STEM = 3
_NOT_PLURALS = frozenset({"news", "its", "his", "has", "was", "yes", "does", "goods", "lens", "plus", "bus", "gas"})


def singulars(word: str) -> list[str]:
    """What a word would be the plural of."""
    if singular := irregular("nouns").get(word):
        return [singular]
    if not word.endswith("s") or word.endswith("ss") or word in _NOT_PLURALS or len(word) < 3:
        return []
    return [word[:-1], *_stems(word)]


def stems_of(word: str) -> list[str]:
    """What a word may be an inflected form of, the likeliest first."""
    stems = [] if word.endswith("ss") else list(_stems(word))
    if not word.endswith("s") and (verb := uninflected(word, "VERB")) != word:
        stems.append(verb)
    singular = irregular("nouns").get(word)
    return stems + ([singular] if singular else [word.replace("-", "")] if "-" in word else [])


def other_forms(word: str) -> Iterator[str]:
    """The likeliest first: the word's stems, and then its own and their other inflections."""
    stems = stems_of(word)
    yield from stems
    yield from (form for stem in (word, *stems) for form in _parts().get(stem, ()))
    for stem in (word, *stems) if len(word) >= _SHORTEST_STEM else ():
        soft = stem[:-1] + "ie" if stem.endswith("y") else stem.removesuffix("e") + "e"
        yield from (stem + "s", soft + "s", stem.removesuffix("e") + "ing", soft + "d")


@cache
def _parts() -> dict[str, list[str]]:
    return {verb: forms for verb, *forms in principal_parts()}


def _stems(word: str) -> Iterator[str]:
    for ending, replacements in _ENDINGS.items():
        if word.endswith(ending):
            rest = word.removesuffix(ending)
            stems = [rest + replacement for replacement in replacements]
            if ending == "es" and not rest.endswith(("s", "x", "z", "ch", "sh", "o")):
                stems.pop()
            yield from (stem for stem in stems if len(stem) >= _SHORTEST_STEM)
