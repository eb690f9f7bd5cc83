"""What a bank knows of how words are translated: its word links, its dictionary and its glossary."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from sstc.annotation.counts import ANYTHING, code
from sstc.forest.arrays import ENTRY, TERM
from sstc.forest.shared import SharedForest
from sstc.kernel import Array
from sstc.languages.forms import fallbacks_of
from sstc.languages.stems import stem
from sstc.text.corpus import LAST_CLASS

_LEAST_SHARE = 0.02  # A rarer translation is likely the aligner's mistake.
_ENOUGH = 20  # Sightings. A word with fewer borrows those of its other forms.
_DICTIONARY = 3  # All of a word's entries count as so many sightings.


class Translations(NamedTuple):
    """`invalid` has `Translations({"tidak": 0.9, "sah": 0.9, "salah": 0.05}, 700)`."""

    shares: dict[str, float]  # Of the sightings in which the word is linked to a target word with each stem.
    seen: float


class Lexicon:
    """Of some forests together, which may be none."""

    def __init__(self, forests: Sequence[SharedForest], languages: tuple[str, str]) -> None:
        self.languages = languages
        self._forests = list(map(_Links, forests))
        self.stem = cache(lambda word: stem(word, languages[1]))
        self.translations = cache(self._translations)

    @cached_property
    def words(self) -> int:
        """About how many each side of the examples has."""
        return sum(int(links.forest.arrays.lexicon["in_targets"].sum()) for links in self._forests)

    def times_seen(self, word: str) -> tuple[int, int]:
        """How often the sources of the examples have a folded word, and their targets."""
        seen = [links.forest.times_seen(word) for links in self._forests]
        return sum(own[0] for own in seen), sum(own[1] for own in seen)

    def _translations(self, word: str) -> Translations:
        counts, seen = defaultdict[str, float](float), 0.0
        for form in dict.fromkeys([word, *fallbacks_of(word, self.languages[0])]):
            for links in self._forests if seen < _ENOUGH else ():
                for targets, sightings in (links.linked_to(form), links.listed_for(form)):
                    seen += sightings
                    for target, count in targets.items():
                        counts[self.stem(target)] += count
        return Translations({own: min(n / seen, 1) for own, n in counts.items() if n >= _LEAST_SHARE * seen}, seen)


class _Links:
    """Each method gives the target words of a source word with their counts, and that word's own count."""

    def __init__(self, forest: SharedForest) -> None:
        self.forest = forest

    def linked_to(self, word: str) -> tuple[dict[str, float], float]:
        counts, vocabulary = self.forest.counts, self.forest.vocabulary
        if (key := vocabulary.numbers.get(word)) is None:
            return {}, 0
        bounds = code(np.array([key, key + 1]), np.array([LAST_CLASS + 1, 0]))
        codes = (own[slice(*own.searchsorted(bounds))] for own in (counts.codes, counts.recent))
        targets = np.union1d(*codes) & 0xFFFFFFFF
        linked, seen = counts.between(key, targets), int(counts.between(key, ANYTHING))
        usual = linked >= _LEAST_SHARE / 10 * seen  # Several such may have one stem.
        words = (vocabulary.strings[target] for target in targets[usual].tolist())
        return dict(zip(words, linked[usual].tolist(), strict=True)), seen

    def listed_for(self, word: str) -> tuple[dict[str, float], float]:
        (headwords, indexes), vocabulary = self._entries, self.forest.vocabulary
        key = vocabulary.numbers.get(word, 0)
        entries = indexes[slice(*headwords.searchsorted([key, key + 1]))].tolist()
        counts = Counter(target for entry in entries for target in self.forest.sides(entry)[1]["key"].tolist())
        shares = {vocabulary.strings[target]: _DICTIONARY * count / len(entries) for target, count in counts.items()}
        return shares, _DICTIONARY * bool(entries)

    @cached_property
    def _entries(self) -> tuple[Array, Array]:
        """The sorted keys of the entries and terms of one word, and the index of each."""
        examples = self.forest.arrays.examples[: self.forest.size]
        is_listed = np.isin(examples["kind"], (ENTRY, TERM)) & examples["live"]
        indexes = np.flatnonzero(is_listed & (examples["target"] - examples["source"] == 2))
        headwords = self.forest.arrays.keys[examples["source"][indexes]].astype(np.int64)
        order = headwords.argsort(kind="stable")
        return headwords[order], indexes[order]
