"""What looking up needs besides a forest: its words by their lemmas, and the links as they are stored."""

from __future__ import annotations

import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakKeyDictionary

import numpy as np

from sstc.annotation.labels import derived_lemma
from sstc.bank.lookup.outlines import ARCS, Pattern, find_holders, hash_texts
from sstc.bank.lookup.query import Query
from sstc.forest.shared import SharedForest
from sstc.kernel import Array
from sstc.store.rows import PARTS_OF_SPEECH, STORED_WORD
from sstc.store.transactions import Reader
from sstc.text.corpus import Vocabulary
from sstc.text.tokens import Sort

_UNREAD, _OUTLINE, _OTHER = range(3)


class Index:
    """It grows with the overlay. The forest adds to the stored links, so those are read as queries need them."""

    def __init__(self) -> None:
        self.arcs = np.zeros(0, ARCS)  # For each of the forest's words.
        self.hashes = np.zeros(0, np.uint64)  # For each example, of its texts.
        self.forms: defaultdict[str, set[tuple[int, int]]] = defaultdict(set)  # Keys with their classes, by lemma.
        self._states = np.zeros(0, np.uint8)
        self._lock = threading.Lock()

    def pattern_of(self, query: Query, forest: SharedForest) -> tuple[Pattern, Array]:
        """Also the places of the examples that may have all its words, each as it is or as a lemma."""
        numbers = forest.vocabulary.numbers
        fits: defaultdict[int, Array] = defaultdict(lambda: np.zeros(len(PARTS_OF_SPEECH), np.int64))
        by_key = np.zeros(len(forest.vocabulary), np.int64)
        for place, token in enumerate(query.tokens):
            string = numbers.get(token.spelling if token.sort is Sort.LITERAL else token.key)
            if string is not None and token.key in numbers:
                fits[string] |= 1 << place
                by_key[numbers[token.key]] |= 1 << place
            for key, pos in self.forms.get(token.key, ()):
                fits[key][pos] |= 1 << place
                by_key[key] |= 1 << place
        rows, holds = np.zeros(len(by_key), np.int32), np.zeros(forest.size, np.bool_)
        rows[list(fits)] = np.arange(len(fits)) + 1
        table = np.stack([np.zeros(len(PARTS_OF_SPEECH), np.int64), *fits.values()])
        find_holders(forest.arrays.keys, forest.arrays.examples, by_key, len(query.tokens), holds)
        return Pattern(rows, table, len(query.tokens), query.gaps), np.flatnonzero(holds)

    def are_outlines(self, places: Array, forest: SharedForest, reader: Reader) -> Array:
        """Whether each example is stored as an outline of the very words that the forest has. If so, it has `arcs`."""
        if len(unread := places[self._states[places] == _UNREAD]):
            self._read(unread[forest.arrays.examples["number"][unread].argsort()], forest, reader)
        return np.asarray(self._states[places] == _OUTLINE)

    def _read(self, places: Array, forest: SharedForest, reader: Reader) -> None:
        examples = forest.arrays.examples[places]
        *sides, are_whole = zip(*reader.words_of(examples["number"].tolist()), strict=True)
        is_outline = np.array(are_whole, np.bool_)
        bounds = (examples["source"], examples["target"] - 1), (examples["target"], examples["end"])
        for stored, (starts, ends) in zip(sides, bounds, strict=True):
            sizes = np.array(list(map(len, stored))) // STORED_WORD.itemsize
            is_outline &= sizes == ends - starts
            words, kept = np.frombuffer(b"".join(stored), STORED_WORD), is_outline.repeat(sizes)
            positions = (np.arange(len(words)) + (starts - sizes.cumsum() + sizes).repeat(sizes))[kept]
            self.arcs["head"][positions] = np.minimum(words["head"], sizes.repeat(sizes) - 1)[kept]
            self.arcs["link"][positions] = words["link"][kept]
        hash_texts(forest.arrays.words, examples, hashes := np.zeros(len(places), np.uint64))
        self.hashes[places], self._states[places] = hashes, np.where(is_outline, _OUTLINE, _OTHER)

    def _extend(self, forest: SharedForest) -> None:
        if not len(new := forest.arrays.examples[len(self._states) : forest.size]):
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
        self.arcs = np.concatenate([self.arcs, np.zeros(len(words), ARCS)], dtype=ARCS)
        self.hashes, self._states = np.pad(self.hashes, (0, len(new))), np.pad(self._states, (0, len(new)))


_indexes: WeakKeyDictionary[Vocabulary, Index] = WeakKeyDictionary()  # Forests that extend one another share one.


@contextmanager
def index_of(forest: SharedForest) -> Iterator[Index]:
    """Lends it to one thread at a time."""
    index = _indexes.setdefault(forest.vocabulary, Index())
    with index._lock:
        index._extend(forest)
        yield index
