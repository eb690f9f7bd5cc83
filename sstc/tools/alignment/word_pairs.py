"""Which words of two documents translate one another: by the bank, by their spelling, and by where they stand."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Indel

from sstc.annotation.single import COGNATE
from sstc.batches import in_batches
from sstc.kernel import Array
from sstc.tools.alignment.text import Text
from sstc.tools.lexicon import Lexicon

_TWIN = 0.8  # The chance that a word which the bank lacks, and the other document has, is copied.
_SHORTEST_COGNATE = 5  # Letters.
_LEAST_DICE = 0.25
_ELSEWHERE = 500  # The bank's frequencies count as those of a document of so many words.


class WordPairs(NamedTuple):
    """The chance that a word of a type in `sources` gets one of that in `targets`. They are sorted by the former."""

    sources: Array
    targets: Array
    chances: Array

    @classmethod
    def of(cls, sources: Array, targets: Array, chances: Array) -> "WordPairs":
        """A pair that is given twice has its higher chance. No word's chances add up to more than 1."""
        order = np.argsort(-chances, kind="stable")
        codes, firsts = np.unique(
            sources[order].astype(np.int64) << 32 | targets[order].astype(np.int64), return_index=True
        )
        sources, chances = codes >> 32, chances[order][firsts]
        return cls(sources, codes & 0xFFFFFFFF, chances / np.bincount(sources, chances).clip(min=1)[sources])

    def joined(self, other: "WordPairs") -> "WordPairs":
        return WordPairs.of(*map(np.append, self, other))

    def reversed(self, frequencies: Sequence[Array]) -> "WordPairs":
        """By Bayes' rule."""
        odds = frequencies[0][self.sources] / frequencies[1][self.targets]
        return WordPairs.of(self.targets, self.sources, self.chances * odds)


def frequencies_of(text: Text, lexicon: Lexicon, side: int) -> Array:
    """Of each type. In a short document any word would seem frequent, so the bank's counts are mixed in."""
    seen = np.array([lexicon.times_seen(spelling)[side] for spelling in text.spellings])
    elsewhere = _ELSEWHERE * (seen + 0.5) / (lexicon.words + 10 * _ELSEWHERE)
    return np.asarray((np.bincount(text.words, minlength=len(seen)) + elsewhere) / (len(text.words) + _ELSEWHERE))


def known_pairs(source: Text, target: Text, lexicon: Lexicon) -> WordPairs:
    """Those that the bank has linked, and those that are spelt alike."""
    numbers, found = {own: number for number, own in enumerate(target.types)}, list(_cognates(source, target))
    for number, word in enumerate(source.types):
        shares, seen = lexicon.translations(word)
        found += (
            (number, numbers[own], share * seen / (seen + 0.5)) for own, share in shares.items() if own in numbers
        )
        if (twin := numbers.get(lexicon.stem(word))) is not None:
            found.append((number, twin, _TWIN / (1 + seen / 10)))
    return WordPairs.of(*np.array(found).reshape(-1, 3).T)


def learned_pairs(paired: Sequence[tuple[Array, Array]]) -> WordPairs:
    """By Dice's coefficient, in paired sentences. One meeting is not counted, lest a pair vouch for itself."""
    sides = [[np.unique(pair[side]) for pair in paired] for side in (0, 1)]
    meetings = [
        np.zeros(0, np.int64),
        *((own[:, None] << 32 | other).ravel() for own, other in zip(*sides, strict=True)),
    ]
    codes, together = np.unique(np.concatenate(meetings), return_counts=True)
    types = codes >> 32, codes & 0xFFFFFFFF
    seen = [np.bincount(np.concatenate([meetings[0], *side]))[own] for side, own in zip(sides, types, strict=True)]
    dice = 2 * (together - 1) / (seen[0] + seen[1])
    by_chance = seen[0] * seen[1] / max(len(paired), 1)
    kept = (dice >= _LEAST_DICE) & (together > 2 * by_chance)
    return WordPairs.of(types[0][kept], types[1][kept], dice[kept] ** 2)


def _cognates(source: Text, target: Text) -> Iterator[tuple[int, int, float]]:
    ours, theirs = (
        [number for number, word in enumerate(side.spellings) if len(word) >= _SHORTEST_COGNATE and word.isalpha()]
        for side in (source, target)
    )
    others = [target.spellings[number] for number in theirs]
    for batch in in_batches(ours if theirs else (), 1000):
        words = [source.spellings[number] for number in batch]
        likeness = process.cdist(words, others, scorer=Indel.normalized_similarity, score_cutoff=COGNATE)
        for number, best, alike in zip(batch, likeness.argmax(1).tolist(), likeness.max(1).tolist(), strict=True):
            if 0 < alike < 1:
                yield number, theirs[best], alike**3 / 2
