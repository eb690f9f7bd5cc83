"""Word classes, from word lists, suffixes and shape. Only English has lists."""

from enum import IntEnum
from functools import cache

from sstc.languages.english.lexicon import classify, tag_name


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


def english_tag(word: str) -> Tag:
    """The class of a folded English word, out of context."""
    return _tag_of(classify(word).kind)


@cache
def _tag_of(kind: str) -> Tag:
    return Tag[tag_name(kind)]
