"""Whether two translations of a word are synonyms, or stand for two of its senses.

A word keeps one sense beside any one other word (Yarowsky, "One Sense per Collocation"). So `padam` and `hapus`, which
both translate "delete" before "file", are synonyms. `kanan` and `betul` never translate "right" beside the same word.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from sstc.forest.arrays import CORRECTION, FAR, FOLDED, NONE, RECENT
from sstc.forest.shared import SharedForest
from sstc.forest.substitutions import Phrase
from sstc.languages.analogy import citation_form
from sstc.text.tags import Tag

LONGEST = 4  # Words of a phrase.

_SAMPLE = 600  # Occurrences.
_SHARED = 0.25  # The least share of the rarer synonym's collocations that the other has too.
_EVIDENCE = 3  # Fewer collocations or examples than this show nothing.
_RARE = 0.1  # Beside the examples of another translation.


@dataclass
class Usage:
    """Where the examples translate a source in some way."""

    phrases: Counter[Phrase] = field(default_factory=Counter)
    collocations: set[int] = field(default_factory=set)  # The keys of the content words after it, or minus.

    @property
    def seen(self) -> int:
        return self.phrases.total()

    def is_synonym_of(self, other: "Usage") -> bool:
        fewer = min(len(self.collocations), len(other.collocations))
        return len(self.collocations & other.collocations) >= max(_EVIDENCE, _SHARED * fewer)

    def is_other_sense_than(self, other: "Usage") -> bool:
        """Without enough examples, two usages are neither this nor synonyms."""
        return min(self.seen, other.seen) >= _EVIDENCE and not self.is_synonym_of(other)

    def is_rare_beside(self, other: "Usage") -> bool:
        """Whether the examples have it too seldom for it to be a sense of its own."""
        return self.seen < _EVIDENCE and self.seen <= _RARE * other.seen


class Senses:
    """The translations that a bank's examples have for a source, without the corrections."""

    def __init__(self, forest: SharedForest, source: Phrase) -> None:
        self._language = forest.languages[1]
        self._usages: defaultdict[Phrase, Usage] = defaultdict(Usage)
        for phrase, collocations in _occurrences(forest, source):
            usage = self._usages[self._cited(phrase)]
            usage.phrases[phrase] += 1
            usage.collocations.update(collocations)

    def usage_of(self, phrases: Iterable[Phrase]) -> Usage:
        """Of them all together, in any form."""
        usages = [self._usages[cited] for cited in set(map(self._cited, phrases)) if cited in self._usages]
        return Usage(sum((u.phrases for u in usages), Counter()), set().union(*(u.collocations for u in usages)))

    def synonyms_of(self, usage: Usage) -> list[Phrase]:
        """Each in its commonest form."""
        return [own.phrases.most_common(1)[0][0] for own in self._others(usage) if own.is_synonym_of(usage)]

    def has_other_sense_than(self, usage: Usage) -> bool:
        return sum(own.seen for own in self._others(usage) if not own.is_synonym_of(usage)) > _RARE * usage.seen

    def _others(self, usage: Usage) -> list[Usage]:
        return [own for own in self._usages.values() if own.phrases.keys().isdisjoint(usage.phrases)]

    def _cited(self, phrase: Phrase) -> Phrase:
        return citation_form(phrase[0], self._language), *phrase[1:]


def _occurrences(forest: SharedForest, source: Phrase) -> Iterable[tuple[Phrase, list[int]]]:
    """A sample of those that are linked, each with its translation and its collocations."""
    arrays, strings = forest.arrays, forest.vocabulary.strings
    keys = [forest.vocabulary.numbers.get(key, NONE) for key in source]
    low, high = arrays.lexicon[["low", "high"]][keys[0]] if 0 <= keys[0] < len(arrays.lexicon) else (0, 0)
    folded, recent = arrays.indexes[FOLDED][low:high], arrays.indexes[RECENT]
    found = np.concatenate([folded, recent[arrays.keys[recent["position"]] == keys[0]]])
    for offset, key in enumerate(keys[1:], 1):
        found = found[arrays.keys[found["position"] + offset] == key]
    found = found[:: 1 + len(found) // _SAMPLE]
    examples, words = (
        arrays.examples[found["example"]],
        arrays.words[found["position"][:, None] + np.arange(-1, len(keys) + 1)],
    )
    lows, highs, around = words["low"][:, 1:-1].min(1), words["high"][:, 1:-1].max(1), words[:, [0, -1]]
    collocations = around["key"] * [-1, 1] * ((around["tag"] >= Tag.NOUN) & (around["tag"] < Tag.NUM))
    usable = (
        examples["live"] & (examples["kind"] != CORRECTION) & (lows >= 0) & (lows < FAR) & (highs - lows <= LONGEST)
    )
    columns = examples["target"] + lows, examples["target"] + highs, collocations
    for start, end, beside in zip(*(column[usable].tolist() for column in columns), strict=True):
        yield tuple([strings[key] for key in arrays.keys[start:end].tolist()]), list(filter(None, beside))
