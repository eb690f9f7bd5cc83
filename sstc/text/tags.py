"""Word classes, from word lists, suffixes and shape. Only English has lists."""

import tomllib
from enum import IntEnum
from functools import cache
from importlib.resources import files


class Tag(IntEnum):
    """Universal Dependencies' parts of speech, with a few that only the context can settle."""

    PUNCT = 0
    DET = 1
    PRON = 2
    ADP = 3
    OF = 4
    TO = 5
    AUX = 6
    BE = 7
    NOT = 8
    CCONJ = 9
    SCONJ = 10
    GENITIVE = 11
    NOUN = 12  # From here on, content words.
    PLURAL = 13
    VERB = 14
    NOUN_OR_VERB = 15
    ED = 16
    ING = 17
    ADJ = 18
    ADV = 19
    NUM = 20
    X = 21

    @property
    def pos(self) -> str:
        """The nearest universal part of speech."""
        return _UNIVERSAL.get(self, self.name)


_UNIVERSAL = {
    Tag.OF: "ADP",
    Tag.TO: "PART",
    Tag.BE: "AUX",
    Tag.NOT: "PART",
    Tag.GENITIVE: "PART",
    Tag.PLURAL: "NOUN",
    Tag.NOUN_OR_VERB: "NOUN",
    Tag.ED: "VERB",
    Tag.ING: "VERB",
}
_SUFFIXES = {
    Tag.ED: ("ed",),
    Tag.ING: ("ing",),
    Tag.ADV: ("ly", "wards"),
    Tag.ADJ: ("able", "ible", "ous", "ful", "less", "ive", "ical", "ial", "ual", "onal", "tal", "ral", "ic", "est"),
    Tag.VERB: ("ize", "ise", "ify", "izes", "ises", "ifies"),
    Tag.NOUN: ("ss", "us", "is"),
    Tag.PLURAL: ("s",),
}


def english_tag(word: str) -> Tag:
    """The class of a folded English word, out of context."""
    listed = _listed()
    if word in listed:
        return listed[word]
    if word.endswith("s") and Tag.VERB in (listed.get(word[:-1]), listed.get(word.removesuffix("es"))):
        return Tag.VERB
    return next((tag for tag, suffixes in _SUFFIXES.items() if word[2:].endswith(suffixes)), Tag.NOUN)


@cache
def _listed() -> dict[str, Tag]:
    lists = tomllib.loads(files(__package__).joinpath("english.toml").read_text(encoding="utf-8"))
    return {word: Tag[name] for name, words in lists.items() for word in words.split()}
