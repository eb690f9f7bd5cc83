"""The shared forest of a bank at one moment: the folded arrays, and the overlay of what has changed since."""

from __future__ import annotations

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from sstc.annotation.counts import ANYTHING, LinkCounts
from sstc.forest import capitals, element_scores, origins, word_index
from sstc.forest.arrays import BUCKET, CORRECTION, ENTRY, EXAMPLE, LEXEME, OCCURRENCE, ORIGINS, TERM, WORD, Forest
from sstc.forest.building import with_capacity
from sstc.forest.encoding import EncodedRows, encode_rows
from sstc.forest.folder import Arrays
from sstc.kernel import Array
from sstc.model import Example
from sstc.store.rows import Row
from sstc.store.transactions import Element
from sstc.text.corpus import Vocabulary


@dataclass(frozen=True)
class SharedForest:
    """Adding to a forest gives a new one and leaves the old one true, but only the newest may be added to."""

    arrays: Forest
    vocabulary: Vocabulary
    counts: LinkCounts
    english: bool  # Whether the sources are.
    capitals_muted: bool  # Whether theirs are passed over.
    size: int  # How many of `arrays.examples` are in use.
    notes: Array  # The texts of the folded examples, as lines of JSON.
    origins: Array  # Those whose habits the corrections are compared with.
    agreements: Array
    corrections: int = 0  # How many have been learned from.
    overlay: tuple[Row, ...] = ()
    headings: Array | None = None  # Of the recent shelf, once something has been added to it.

    @classmethod
    def of(cls, folded: Arrays, english: bool) -> SharedForest:
        examples = folded["examples"].view(EXAMPLE)
        indexes = (folded[name].view(OCCURRENCE) for name in ("folded", "recent", "dictionary"))
        arrays = Forest(
            folded["words"].view(WORD),
            examples,
            (next(indexes), next(indexes), next(indexes)),
            folded["lexicon"].view(LEXEME),
            folded["ngrams"].view(BUCKET),
            folded["order"],
            folded["choice"],
            folded["habits"].view(BUCKET),
            np.zeros(ORIGINS, np.float32),
            element_scores.no_lessons(),
        )
        vocabulary = Vocabulary(folded["vocabulary"].tobytes().decode().split("\0"))
        counts = LinkCounts(folded["link_codes"], folded["link_counts"], np.zeros(0, np.int64))
        return cls(
            arrays,
            vocabulary,
            counts,
            english,
            bool(folded["capitals_muted"][0]),
            int(examples["live"].sum()),
            folded["notes"],
            folded["origins"],
            np.zeros(ORIGINS + 1, np.int64),
        )

    def example(self, index: int) -> Example:
        """The texts of an example, without its annotation."""
        if (recent := index - self.size + len(self.overlay)) >= 0:
            return self.overlay[recent].example(annotated=False)
        start, end = self.arrays.examples["note"][index : index + 2]
        kind, *texts, seen, annotator = json.loads(self.notes[start : end if recent < -1 else None].tobytes())
        return Example(*texts, kind, seen, annotator, number=int(self.arrays.examples[index]["number"]))  # type: ignore[call-arg, misc]

    def sides(self, index: int) -> tuple[Array, Array]:
        """The source words and the target words of an example."""
        source, target, end = self.arrays.examples[["source", "target", "end"]][index]
        return self.arrays.words[source : target - 1], self.arrays.words[target:end]

    def times_in_sources(self, key: str) -> int:
        number = self.vocabulary.numbers.get(key)
        return 0 if number is None else int(self.counts.between(number, ANYTHING))

    def has_entry(self, key: str) -> bool:
        """Whether the dictionary has this word on its own."""
        return self.vocabulary.numbers.get(key) in self._headwords

    def terms(self) -> list[int]:
        examples = self.arrays.examples[: self.size]
        terms: list[int] = np.flatnonzero((examples["kind"] == TERM) & examples["live"]).tolist()
        return terms

    @cached_property
    def longest_correction(self) -> int:
        """In words of its source."""
        examples = self.arrays.examples[: self.size]
        return int((examples["target"] - examples["source"])[examples["kind"] == CORRECTION].max(initial=0))

    def without(self, numbers: Sequence[int]) -> SharedForest:
        """Removed examples yield no fragments, though they stay in the counts until the next fold."""
        if not numbers:
            return self
        examples = self.arrays.examples.copy()
        examples["live"] &= ~np.isin(examples["number"], numbers)
        return replace(self, arrays=self.arrays._replace(examples=examples))

    def adding(self, rows: Sequence[Row]) -> SharedForest:
        if not rows:
            return self
        encoded = encode_rows(rows, self.vocabulary, self.english)
        encoded.weigh(self.counts, self.arrays.lexicon, counted=False)
        if self.capitals_muted:
            capitals.mute(encoded.words, encoded.in_source())
        used = int(self.arrays.examples[self.size - 1]["end"]) + 1 if self.size else 0
        for field in ("source", "target", "end"):
            encoded.examples[field] += used
        words = _written(self.arrays.words, used, encoded.words)
        examples = _written(self.arrays.examples, self.size, encoded.examples)
        indexes, headings = self._shelve(words, examples, encoded)
        return replace(
            self,
            arrays=self.arrays._replace(words=words, examples=examples, indexes=indexes),
            counts=self.counts.adding(encoded.link_codes()),
            size=self.size + len(rows),
            overlay=(*self.overlay, *rows),
            headings=headings,
        )

    def gaining(self, corrections: Collection[Mapping[Element, float]]) -> SharedForest:
        """Add each correction's gains to the learned scores of the translation elements."""
        if not corrections:
            return self
        numbers = self.vocabulary.numbers
        known = [
            (correction, numbers[source], numbers[target], gain)
            for correction, gains in enumerate(corrections, self.corrections + 1)
            for (source, target), gain in gains.items()
            if source in numbers and target in numbers
        ]
        gains = np.array(known, element_scores.GAIN)
        agreements = self.agreements + origins.agreement(self.arrays.habits, self.origins, gains[gains["gain"] > 0])
        arrays = self.arrays._replace(
            element_scores=element_scores.with_gains(self.arrays.element_scores, gains),
            likeness=origins.likeness(agreements),
        )
        return replace(self, arrays=arrays, agreements=agreements, corrections=self.corrections + len(corrections))

    def _shelve(self, words: Array, examples: Array, new: EncodedRows) -> tuple[tuple[Array, Array, Array], Array]:
        folded, recent, dictionary = self.arrays.indexes
        headings = word_index.headings(words, recent) if self.headings is None else self.headings
        sentences = word_index.occurrences_in(examples, self.size + np.flatnonzero(new.is_sentence()))
        recent, headings = word_index.shelve(words, recent, headings, sentences)
        if len(entries := self.size + np.flatnonzero(new.examples["kind"] == ENTRY)):
            filed = word_index.headings(words, dictionary)
            dictionary, _ = word_index.shelve(
                words, dictionary, filed, word_index.occurrences_in(examples, entries, True)
            )
        return (folded, recent, dictionary), headings

    @cached_property
    def _headwords(self) -> frozenset[int]:
        entries = self.arrays.examples[self.arrays.indexes[2]["example"]]
        single = entries[entries["live"] & (entries["target"] - entries["source"] == 2)]
        return frozenset(self.arrays.words["key"][single["source"]].tolist())


def _written(array: Array, used: int, new: Array) -> Array:
    if used + len(new) > len(array):
        array = with_capacity(np.resize(array, used + len(new)).view(array.dtype))
    array[used : used + len(new)] = new
    return array
