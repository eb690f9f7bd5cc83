"""The noun phrases of parsed sentences that could be terms, and their targets in a bank's examples."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from sstc.forest.arrays import FAR
from sstc.forest.shared import SharedForest
from sstc.kernel import Array
from sstc.languages.lemmas import lemma_of
from sstc.store.rows import PARTS_OF_SPEECH
from sstc.text.tags import Tag
from sstc.text.tokens import Sort

Phrase = tuple[str, ...]  # Folded words, the last in the singular.

_LONGEST, _LONGEST_TARGET = 6, 8  # Words.
_NOUNS = [PARTS_OF_SPEECH.index(pos) for pos in ("NOUN", "PROPN")]
_MODIFIERS = [*_NOUNS, PARTS_OF_SPEECH.index("ADJ")]


@dataclass
class Uses:
    """Of one phrase."""

    places: list[int] = field(default_factory=list)  # The number of the sentence, or the index of the example.
    forms: Counter[str] = field(default_factory=Counter)  # In small letters.
    spellings: Counter[str] = field(default_factory=Counter)  # Where no capital is owed to its place.
    targets: defaultdict[str, list[int]] = field(default_factory=lambda: defaultdict(list))  # With their examples.


def noun_phrases(tokens: Array, pos: Array, heads: Array) -> Iterator[tuple[int, Array]]:
    """Each length, with the places at which a noun and nouns or adjectives that hang on it start.

    Such a phrase is the noun's STREE less its other dependents. `heads` count through all the sentences.
    """
    is_content = (tokens["sort"] == Sort.WORD) & (tokens["tag"] >= Tag.NOUN) & (tokens["tag"] != Tag.NUM)
    is_noun, may_modify = is_content & np.isin(pos, _NOUNS), is_content & np.isin(pos, _MODIFIERS)
    for length in range(1, min(_LONGEST, len(tokens)) + 1):
        words = sliding_window_view(np.arange(len(tokens)), length)
        words = words[may_modify[words].all(axis=1) & is_noun[words].any(axis=1)]
        hangs_outside = (heads[words] < words[:, :1]) | (heads[words] > words[:, -1:])
        yield length, words[(hangs_outside.sum(axis=1) == 1) & (hangs_outside & is_noun[words]).any(axis=1), 0]


class Phrasing:
    """Collects the uses of phrases. A plural counts as its singular."""

    def __init__(self, language: str) -> None:
        self.uses: defaultdict[Phrase, Uses] = defaultdict(Uses)
        self._singular = cache(lambda word: lemma_of(word, "NOUN", language) if language == "en" else word)

    def note(self, spellings: list[str], is_initial: bool, place: int) -> Uses:
        *words, last = (spelling.lower() for spelling in spellings)
        uses = self.uses[*words, self._singular(last)]
        uses.places.append(place)
        uses.forms[" ".join(spellings).lower()] += 1
        uses.spellings[" ".join(spellings)] += not is_initial
        return uses


def uses_in_examples(forest: SharedForest, wanted: Array) -> dict[Phrase, Uses]:
    """In the examples for which `wanted` is true. A use has a target if the two are a STREE pair."""
    examples, strings = forest.arrays.examples[: forest.size], forest.vocabulary.strings
    words = forest.arrays.words[: int(examples["end"].max(initial=0))]
    owners = examples["source"].searchsorted(np.arange(len(words)), "right") - 1
    firsts, target_firsts = examples["source"][owners], examples["target"][owners]
    pos = np.where(wanted[owners] & (np.arange(len(words)) < target_firsts), words["pos"], 0)
    heads, spellings = np.where(words["head"] < 0, -1, firsts + words["head"]), words["spelling"].tolist()
    phrasing = Phrasing(forest.languages[0])
    for length, starts in noun_phrases(words, pos, heads):
        bounds = _targets(words, starts[:, None] + np.arange(length), firsts[starts], target_firsts[starts])
        columns = starts, owners[starts], words["initial"][starts], *bounds
        for start, example, is_initial, low, high in zip(*(column.tolist() for column in columns), strict=True):
            uses = phrasing.note([strings[own] for own in spellings[start : start + length]], is_initial, example)
            if low < high:
                uses.targets[" ".join([strings[own] for own in spellings[low:high]])].append(example)
    return phrasing.uses


def _targets(words: Array, phrases: Array, firsts: Array, target_firsts: Array) -> tuple[Array, Array]:
    """Where the target of each phrase lies. That is empty unless all its words are linked, and none to the outside."""
    lows, highs = words["low"][phrases].astype(int), words["high"][phrases].astype(int)
    low, high = target_firsts + lows.min(axis=1), target_firsts + highs.max(axis=1)
    is_paired = ((lows >= 0) & (lows < FAR)).all(axis=1) & (high - low <= _LONGEST_TARGET)
    for offset in range(_LONGEST_TARGET):
        word = words[np.where(is_paired, np.minimum(low + offset, high - 1), 0)]
        is_inside = (firsts + word["low"] >= phrases[:, 0]) & (firsts + word["high"] <= phrases[:, -1] + 1)
        is_paired &= (word["sort"] <= Sort.CHARACTER) & (is_inside | (word["low"] == FAR))
    return low, np.where(is_paired, high, low)
