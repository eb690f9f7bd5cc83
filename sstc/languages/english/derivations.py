"""From a derived English word to those that it may be made of."""

from collections.abc import Iterator
from enum import IntEnum

import regex

from sstc.languages.english.lexicon import classify


class Derivation(IntEnum):
    NONE = 0  # Only an inflection, such as a plural.
    COMPARATIVE = 1
    SUPERLATIVE = 2
    MANNER = 3
    ABLE = 4
    OPPOSITE = 5
    WITHOUT = 6
    AGAIN = 7
    PROCESS = 8
    AGENT = 9
    QUALITY = 10
    HAVING = 11


_VERB, _ADJECTIVE, _ANY = ("verb", "noun_or_verb", "unchanging"), ("adjective", "verb_or_adjective"), ("",)
_NOUN = ("noun", "verb_or_noun")

# An affix; what the base may have in its place; and how the kind of the base must start.
_AFFIXES = [
    (r"iest$", ["y"], _ANY, Derivation.SUPERLATIVE),
    (r"est$", ["", "e", "-"], _ADJECTIVE, Derivation.SUPERLATIVE),
    (r"ier$", ["y"], _ADJECTIVE, Derivation.COMPARATIVE),
    (r"er$", ["", "e", "-"], _ADJECTIVE, Derivation.COMPARATIVE),
    (r"[eo]rs?$", ["e", "", "-"], _VERB, Derivation.AGENT),
    (r"ily$", ["y"], _ANY, Derivation.MANNER),
    (r"ally$", ["al", ""], _ANY, Derivation.MANNER),
    (r"ly$", ["", "le"], _ANY, Derivation.MANNER),
    (r"(?<!^un.*)iable$", ["y"], _VERB, Derivation.ABLE),
    (r"(?<!^un.*)[ai]ble$", ["", "e", "-"], _VERB, Derivation.ABLE),
    (r"iness$", ["y"], _ANY, Derivation.QUALITY),
    (r"ness$", [""], _ANY, Derivation.QUALITY),
    (r"ity$", ["", "e"], _ADJECTIVE, Derivation.QUALITY),
    (r"less$", [""], _ANY, Derivation.WITHOUT),
    (r"(?:ful|ous|ed|y)$", ["", "e", "-"], _NOUN, Derivation.HAVING),
    (r"ations?$", ["ate", "e", ""], _ANY, Derivation.PROCESS),
    (r"ions?$", ["", "e"], _VERB, Derivation.PROCESS),
    (r"ments?$", [""], _VERB, Derivation.PROCESS),
    (r"^non-?", [""], _ANY, Derivation.OPPOSITE),
    (r"^un-?", [""], ("adjective", "ed", "participle"), Derivation.OPPOSITE),
    (r"^re-?", [""], (*_VERB, "ed", "ing", "participle"), Derivation.AGAIN),
]
_COMPILED = [(regex.compile(affix), endings, kinds, derivation) for affix, endings, kinds, derivation in _AFFIXES]
_OWN_KINDS = {Derivation.HAVING: ("adjective", "ed")}  # "Policy" has the affix, and is no adjective.
_SHORTEST_BASE = 3
_ONLY_SEEMINGLY = regex.compile(
    r"(?:hard|late|near|short|bare|like|high|scarce)ly|(?:tire|price|count|ruth|regard|end|list)less|(?:busi|wit)ness"
    r"|busy|early|pretty|(?:hand|mouth|spoon|cup|room)ful"
    r"|re(?:sent|sign|cover|pair|press|serve|solve|sort|search|place|move|turn|tire|lease|form|fuse|mark|call|treat)\w*"
)


def bases_of(word: str) -> Iterator[tuple[str, Derivation]]:
    """The likeliest first. `-` in place of an affix takes off a doubled letter, as in `bigger`."""
    for affix, replacements, kinds, derivation in () if _ONLY_SEEMINGLY.fullmatch(word) else _COMPILED:
        if (found := affix.search(word)) and classify(word).kind.startswith(_OWN_KINDS.get(derivation, _ANY)):
            rest = word[: found.start()] + word[found.end() :]
            bases = (rest + own if own != "-" else rest[:-1] * (rest[-1:] == rest[-2:-1]) for own in replacements)
            for base in bases:
                if len(base) >= _SHORTEST_BASE and classify(base).kind.startswith(kinds):
                    yield base, derivation
