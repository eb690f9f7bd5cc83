"""The rules by which two neighbouring phrases become one. Heads follow Universal Dependencies."""

from functools import cache

import numpy as np

from sstc.kernel import Array, record
from sstc.text.tags import Tag

RULE = record(priority="i2", head_is_left="?", result="u1")

# What a word is taken for, or a phrase has become.
_PHRASES = ["OPEN", "CLOSE", "START", "NP", "PP", "OFP", "AND_NP", "FINITE", "CLAUSE", "INFINITIVE", "SUB", "AND_VP"]
CATEGORIES = {name: number for number, name in enumerate([*Tag.__members__, *_PHRASES])}

_NOUN = "NOUN PLURAL NOUN_OR_VERB X NUM"
_NOMINAL = f"{_NOUN} NP PRON"
_VERB = "VERB ED ING"
_VERBAL = f"{_VERB} FINITE CLAUSE INFINITIVE"
_CONTENT = f"{_NOMINAL} {_VERBAL} ADJ ADV PP OFP SUB AND_NP AND_VP"
_ANY = " ".join(CATEGORIES)

# Readings that the word before settles: (word before, word, reading).
_READINGS = [
    ("START AUX NOT PRON ADV TO", "NOUN_OR_VERB", "VERB"),
    ("AUX NOT", "NOUN", "VERB"),
    ("DET ADJ OF GENITIVE", "VERB", "NOUN"),
    ("DET ADJ GENITIVE NOUN", "ING", "NOUN"),
    ("START DET ADJ OF ADP VERB GENITIVE", "ED", "ADJ"),
]

# From the first to apply to the last: (left, right, which is the head, what it becomes if that changes).
_RULES = [
    ("ADV", "ADJ ADV NUM", "right", ""),
    (f"{_NOUN} ADJ", "NOUN PLURAL NOUN_OR_VERB", "right", ""),
    ("NOUN NOUN_OR_VERB X", "X NUM", "left", ""),
    ("OPEN", _CONTENT, "right", ""),
    (_CONTENT, "CLOSE", "left", ""),
    (_NOMINAL, "GENITIVE", "left", "DET"),
    ("DET", f"{_NOUN} NP ADJ", "right", "NP"),
    ("ADV NOT", _VERB, "right", ""),
    ("OF", f"{_NOMINAL} DET ADJ", "right", "OFP"),
    ("ADP TO", f"{_NOMINAL} DET", "right", "PP"),
    ("CCONJ", f"{_NOMINAL} ADJ", "right", "AND_NP"),
    (f"{_NOMINAL} PP OFP AND_NP ADJ", "OFP", "left", ""),
    (f"{_NOMINAL} PP OFP ADJ", "AND_NP", "left", ""),
    ("NOT ADV", f"{_NOMINAL} ADJ FINITE", "right", ""),
    ("BE", f"{_VERB} {_NOMINAL} ADJ PP FINITE", "right", "FINITE"),
    ("AUX", f"{_VERB} FINITE", "right", "FINITE"),
    ("TO", f"{_VERB} FINITE", "right", "INFINITIVE"),
    (_NOMINAL, "FINITE", "right", "CLAUSE"),
    ("PRON", _VERB, "right", "CLAUSE"),
    ("AUX BE", "CLAUSE", "right", ""),
    ("AUX", _NOMINAL, "left", "FINITE"),
    (_VERBAL, f"{_NOMINAL} PP ADV ADJ", "left", ""),
    (f"{_NOMINAL} ADJ", "PP", "left", ""),
    (_NOMINAL, "VERB ED", "right", "CLAUSE"),
    (f"{_VERBAL} {_NOMINAL} ADJ", "INFINITIVE ING", "left", ""),
    ("SCONJ ADP OF", _VERBAL, "right", "SUB"),
    ("CCONJ", _VERBAL, "right", "AND_VP"),
    (f"{_VERBAL} SUB", "AND_VP", "left", ""),
    (_CONTENT, "SUB", "left", ""),
    ("PUNCT", _CONTENT, "right", ""),
    ("SUB PP ADV", _VERBAL, "right", ""),
    (_NOMINAL, "FINITE CLAUSE", "right", "CLAUSE"),
    (_CONTENT, _CONTENT, "left", ""),
    (_ANY, _CONTENT, "right", ""),
    ("PUNCT OPEN CLOSE", _ANY, "right", ""),
    (_ANY, _ANY, "left", ""),
]


@cache
def rules() -> Array:
    """The `RULE` for each left and right category. Priorities are even, to leave room for a tie to be broken."""
    table = np.zeros((len(CATEGORIES), len(CATEGORIES)), RULE)
    for priority, (lefts, rights, head, result) in enumerate(reversed(_RULES)):
        for left in _numbers(lefts):
            for right in _numbers(rights):
                unchanged = left if head == "left" else right
                table[left, right] = 2 * priority, head == "left", CATEGORIES.get(result, unchanged)
    return table


def categories(tokens: Array, starts: Array) -> Array:
    """The category of each token, given where sentences start."""
    found = tokens["tag"].copy()
    found[tokens["nesting"] > 0], found[tokens["nesting"] < 0] = CATEGORIES["OPEN"], CATEGORIES["CLOSE"]
    before = np.roll(found, 1)
    before[starts] = CATEGORIES["START"]
    readings: Array = _readings()[before, found]
    return readings


def tags_in_context(tokens: Array, starts: Array) -> Array:
    found = categories(tokens, starts)
    return np.where(found < len(Tag), found, tokens["tag"])


@cache
def _readings() -> Array:
    table = np.tile(np.arange(len(CATEGORIES), dtype=np.uint8), (len(CATEGORIES), 1))
    for befores, word, reading in _READINGS:
        table[_numbers(befores), CATEGORIES[word]] = CATEGORIES[reading]
    return table


def _numbers(names: str) -> list[int]:
    return [CATEGORIES[name] for name in names.split()]
