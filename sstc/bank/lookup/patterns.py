"""From a query to the words of a forest that it stands for: each word as it is, and the forms whose lemma it is."""

import threading
from collections import defaultdict
from weakref import WeakKeyDictionary

import numpy as np

from sstc.annotation.labels import derived_lemma
from sstc.bank.lookup.outlines import Pattern
from sstc.bank.lookup.query import Query
from sstc.forest.shared import SharedForest
from sstc.kernel import Array
from sstc.store.rows import PARTS_OF_SPEECH
from sstc.text.corpus import Vocabulary
from sstc.text.tokens import Sort


class _LemmaIndex:
    """The key and the class of each inflected source word of a forest, by its lemma. It grows with the overlay."""

    def __init__(self) -> None:
        self.forms: defaultdict[str, set[tuple[int, int]]] = defaultdict(set)
        self._examples = 0  # So many have been read.

    def read(self, forest: SharedForest) -> None:
        if not len(new := forest.arrays.examples[self._examples : forest.size]):
            return
        lengths = np.stack([new["target"] - new["source"], new["end"] + 1 - new["target"]], 1).ravel()
        words = forest.arrays.words[new[0]["source"] : new[-1]["end"] + 1]
        in_source = np.tile([True, False], len(new)).repeat(lengths)
        seen = np.zeros((len(forest.vocabulary), len(PARTS_OF_SPEECH)), np.bool_)
        seen[words["key"][in_source], words["pos"][in_source]] = True
        for key, pos in np.argwhere(seen).tolist():
            word = forest.vocabulary.strings[key]
            if (lemma := derived_lemma(word, PARTS_OF_SPEECH[pos], forest.languages[0])) != word:
                self.forms[lemma].add((key, pos))
        self._examples = forest.size


_indexes: WeakKeyDictionary[Vocabulary, _LemmaIndex] = WeakKeyDictionary()
_lock = threading.Lock()


def pattern_of(query: Query, forest: SharedForest) -> tuple[Pattern, Array]:
    """Also, for each key, the places of the query that a word with that key may fit."""
    numbers = forest.vocabulary.numbers
    fits: defaultdict[int, Array] = defaultdict(lambda: np.zeros(len(PARTS_OF_SPEECH), np.int64))
    by_key = np.zeros(len(forest.vocabulary), np.int64)
    with _lock:
        (index := _indexes.setdefault(forest.vocabulary, _LemmaIndex())).read(forest)
        forms = [list(index.forms.get(token.key, ())) for token in query.tokens]
    for place, token in enumerate(query.tokens):
        string = numbers.get(token.spelling if token.sort is Sort.LITERAL else token.key)
        if string is not None and token.key in numbers:
            fits[string] |= 1 << place
            by_key[numbers[token.key]] |= 1 << place
        for key, pos in forms[place]:
            fits[key][pos] |= 1 << place
            by_key[key] |= 1 << place
    rows = np.zeros(len(by_key), np.int32)
    rows[list(fits)] = np.arange(len(fits)) + 1
    table = np.stack([np.zeros(len(PARTS_OF_SPEECH), np.int64), *fits.values()])
    return Pattern(rows, table, len(query.tokens), query.gaps), by_key
