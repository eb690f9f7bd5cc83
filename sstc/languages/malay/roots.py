"""From a Malay or Indonesian word to its root."""

import re
from functools import cache, lru_cache

from sstc.languages.lists import word_lists

_SHORTEST_LISTED, _SHORTEST_GUESSED = 3, 4

# A nasal prefix swallows the first letter of some roots: me + tulis = menulis. Each group is named after the letters
# that the root may start with, the likeliest first.
_PREFIX = re.compile(
    r"""[mp]e(?:(?P<s_ny>ny)(?=[aeiou])|(?P<_k>ng)(?=[aeiou])|(?P<p_m>m)(?=[aeiou]|r)|(?P<t_n>n)(?=[aeiou])
    |ng(?=[ghk])|m(?=[bfpv])|n(?=[cdjstz])|(?=[lwy]))|(?P<_r>[btp]er)|me(?=r)|bel(?=ajar)|be(?=ker)|di|ke|pe|se""",
    re.VERBOSE,
)
_CLITICS = ("nya", "lah", "kah", "ku", "mu")
_WITH_I = re.compile(r"(?:[^aeiou]*[aeiou]){2}(?:ng|[^aeiou])i")  # Most roots have two syllables.
_ONSET = re.compile(r"[^aeiou]?[aeiou]|n[gy]|[bfgkpt][lr]|s[kpty]|kh")


@lru_cache(maxsize=1 << 12)
def root_of(word: str, pos: str = "") -> str:
    """`tulis` for `menuliskannya`, and `buku` for `buku-buku`. A name, and a word that is listed, stay whole."""
    if pos == "PROPN" or word in _roots():
        return word
    if "-" in word:
        return _root_of_hyphenated(word, pos)
    bare = without_clitic(word)
    return _listed_root(word) or (bare != word and _listed_root(bare)) or _guessed_root(word, pos)


@cache
def _roots() -> frozenset[str]:
    lists = [*word_lists("malay/roots.toml").values(), *word_lists("malay/words.toml").values()]
    return frozenset(word for words in lists for word in words)


def _root_of_hyphenated(word: str, pos: str) -> str:
    first, _, rest = word.partition("-")
    if rest in _CLITICS:
        return root_of(first, pos)
    root = root_of(first, pos)
    return root if len(root) >= _SHORTEST_LISTED and root[1:] in rest else word


def without_clitic(word: str) -> str:
    return word[: -2 if word[-1] == "u" else -3] if word.endswith(_CLITICS) else word


def without_prefix(word: str) -> list[str]:
    """What the word may be without its first prefix, the likeliest first. Nothing, if it has none."""
    if not (prefix := _PREFIX.match(word)):
        return []
    rest = word[prefix.end() :]
    if prefix.lastgroup == "_k" and rest[0] == "e":  # menge- goes before a root of one syllable.
        return [rest, "k" + rest, rest[1:]]
    return [start + rest for start in prefix.lastgroup.split("_")] if prefix.lastgroup else [rest]


def _listed_root(word: str, prefixes: int = 2) -> str:
    """The listed root that is left without a suffix and up to so many prefixes, or "" if none is."""
    roots = _roots()
    if word in roots:
        return word
    for suffix in ("kan", "an", "i") if word.endswith(("an", "i")) else ():
        if (root := word.removesuffix(suffix)) in roots and len(root) >= _SHORTEST_LISTED:
            return root
    for rest in without_prefix(word) if prefixes else ():
        if len(rest) >= _SHORTEST_LISTED and (root := _listed_root(rest, prefixes - 1)):
            return root
    return ""


def _guessed_root(word: str, pos: str) -> str:
    """Only affixes that a root seldom seems to have are taken off: those of verbs, and a noun's two together."""
    word = _shortened(word, "nya")
    if word.startswith(("pe", "ke")) and word.endswith("an"):
        stem = _shortened(word, "an")
    elif pos != "NOUN" and word.startswith(("me", "di", "ber", "ter")):
        stem = _shortened(word, "kan")
    else:
        return word if pos == "NOUN" else _shortened(word, "kan")
    rest = next(iter(without_prefix(stem)), "")
    if len(rest) < _SHORTEST_GUESSED or not _ONSET.match(rest):
        return word
    return rest[:-1] if stem == word and _WITH_I.fullmatch(rest) else rest


def _shortened(word: str, suffix: str) -> str:
    return word.removesuffix(suffix) if len(word) - len(suffix) >= _SHORTEST_GUESSED else word
