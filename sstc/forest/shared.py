"""The shared forest of a bank at one moment: the folded arrays, and the overlay of what has changed since."""

from __future__ import annotations

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from sstc.annotation.counts import ANYTHING, LinkCounts
from sstc.forest import capitals, element_scores, origins, snodes, word_index
from sstc.forest.arrays import (
    CORRECTION,
    DICTIONARY,
    ENTRY,
    EXAMPLE,
    LEXEME,
    OCCURRENCE,
    ORIGIN_SHARE,
    RECENT,
    TERM,
    WORD,
    Forest,
    Forms,
    Markers,
    Models,
    with_capacity,
)
from sstc.forest.encoding import EncodedRows, encode_rows, example_of
from sstc.forest.folder import MARKER_ARRAYS, Arrays
from sstc.forest.forms import RECIPE, forms_among
from sstc.forest.fragments import FRAGMENT
from sstc.forest.frequent import STRETCH
from sstc.forest.layers import ONE_BANK, Layers
from sstc.forest.markers import MARKER
from sstc.forest.parsing.training import ParserModel
from sstc.forest.substitutions import Substitution, in_force
from sstc.kernel import Array
from sstc.model import Example
from sstc.store.rows import Row
from sstc.store.transactions import Element
from sstc.text.corpus import Vocabulary

# A file does not say that its records are aligned, and a kernel would be compiled again for those that may not be.
_RECORDS = {
    **{"words": WORD, "examples": EXAMPLE, "lexicon": LEXEME},
    **{"snodes": snodes.SNODE, "frequent": STRETCH, "fragments": FRAGMENT, "recipes": RECIPE},
    **dict.fromkeys(("source_markers", "target_markers"), MARKER),
    **dict.fromkeys(("folded", "recent", "dictionary", "insertion_examples"), OCCURRENCE),
}


@dataclass(frozen=True)
class SharedForest:
    """Adding to a forest gives a new one and leaves the old one true, but only the newest may be added to."""

    arrays: Forest
    models: Models
    parser: ParserModel
    vocabulary: Vocabulary
    counts: LinkCounts
    languages: tuple[str, str]  # The base languages of the sources and the targets.
    capitals_muted: bool  # Whether the sources' are passed over.
    size: int  # How many of `arrays.examples` are in use.
    texts: Array  # Of the examples, as lines of JSON.
    origin_numbers: dict[str, int]  # By name. Like the vocabulary, it grows with the overlay.
    origins: Array  # Those whose preferences the corrections are compared with.
    agreements: Array
    corrections: int = 0  # How many have been learned from.
    substitutions: Mapping[Substitution, float] = field(default_factory=dict)  # As `in_force` gives them.
    recent_suffixes: Array | None = None  # Of the recent index, once something has been added to it.
    layers: Layers = ONE_BANK

    @classmethod
    def of(cls, stored: Arrays, languages: tuple[str, str], layers: Layers = ONE_BANK) -> SharedForest:
        folded = stored | {name: stored[name].view(dtype) for name, dtype in _RECORDS.items()}
        markers = [folded.pop(name) for name in MARKER_ARRAYS]
        arrays = Forest(
            source_markers=Markers(*markers[:2]),
            target_markers=Markers(*markers[2:]),
            forms=Forms(folded.pop("forms"), folded["recipes"]),
            indexes=(folded["folded"], folded["recent"], folded["dictionary"]),
            all_live=True,
            likeness=np.zeros(0, ORIGIN_SHARE),
            element_scores=element_scores.no_scores(),
            first_trusted=np.iinfo(np.int32).max,
            **{name: folded[name] for name in Forest._fields if name in folded},
        )
        return cls(
            arrays,
            Models(*(folded[name] for name in Models._fields)),
            ParserModel(folded["parser"], folded["given"]),
            Vocabulary(folded["vocabulary"].tobytes().decode().split("\0")),
            LinkCounts(folded["link_codes"], folded["link_counts"], np.zeros(0, np.int64)),
            languages,
            bool(folded["capitals_muted"][0]),
            int(arrays.examples["live"].sum()),
            folded["texts"],
            json.loads(folded["origin_numbers"].tobytes()),
            folded["origins"],
            np.zeros(len(folded["origins"]) + 1, np.int64),
            layers=layers,
        )

    @property
    def english(self) -> bool:
        """Whether the sources are."""
        return self.languages[0] == "en"

    def example(self, index: int) -> Example:
        """The texts of an example, without its annotation."""
        start, size = self.arrays.examples[["text", "text_size"]][index]
        return example_of(self.texts[start : start + size].tobytes(), self.layers)

    def sides(self, index: int) -> tuple[Array, Array]:
        """The source words and the target words of an example."""
        source, target, end = self.arrays.examples[["source", "target", "end"]][index]
        return self.arrays.words[source : target - 1], self.arrays.words[target:end]

    def times_seen(self, key: str) -> tuple[int, int]:
        """How often the sources of the examples have a word, and their targets. That of a folded word may lag."""
        if (number := self.vocabulary.numbers.get(key)) is None:
            return 0, 0
        seen = self._folded_counts[number].tolist() if number < len(self._folded_counts) else (0, 0)
        if seen[0] or not self._has_recent_words:
            return seen[0], seen[1]
        return int(self.counts.between(number, ANYTHING)), int(self.counts.between(ANYTHING, number))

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

    @cached_property
    def has_given_trees(self) -> bool:
        examples = self.arrays.examples[: self.size]
        return bool((examples["given"] & examples["live"]).any())

    def without(self, numbers: Sequence[int]) -> SharedForest:
        """Removed examples yield no fragments, though they stay in the counts until the next fold."""
        if not numbers:
            return self
        examples = self.arrays.examples.copy()
        examples["live"] &= ~np.isin(examples["number"], numbers)
        return replace(self, arrays=self.arrays._replace(examples=examples, all_live=False))

    def adding(self, rows: Sequence[Row]) -> SharedForest:
        if not rows:
            return self
        known = len(self.vocabulary)
        markers = self.arrays.source_markers, self.arrays.target_markers
        encoded = encode_rows(rows, self.vocabulary, self.origin_numbers, self.english, markers)
        encoded.weigh(self.counts, self.arrays.lexicon, counted=False)
        if self.capitals_muted:
            capitals.mute(encoded.words, encoded.in_source())
        position, text = self._used()
        new_snodes = snodes.snodes_in(encoded, position, self.size)
        for name, offset in {"source": position, "target": position, "end": position, "text": text}.items():
            encoded.examples[name] += offset
        words = _written(self.arrays.words, position, encoded.words)
        keys = _written(self.arrays.keys, position, encoded.words["key"])
        examples = _written(self.arrays.examples, self.size, encoded.examples)
        indexes, suffixes = self._indexed(keys, examples, encoded)
        return replace(
            self,
            arrays=self.arrays._replace(
                words=words,
                keys=keys,
                examples=examples,
                indexes=indexes,
                forms=self._forms_with(encoded, known),
                snodes=snodes.joined(self.arrays.snodes, new_snodes),
            ),
            counts=self.counts.adding(encoded.link_codes()),
            size=self.size + len(rows),
            texts=_written(self.texts, text, encoded.texts),
            recent_suffixes=suffixes,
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
        preferences = self.models.origin_preferences
        agreements = self.agreements + origins.agreement(preferences, self.origins, gains[gains["gain"] > 0])
        arrays = self.arrays._replace(
            element_scores=element_scores.with_gains(self.arrays.element_scores, gains),
            likeness=origins.likeness(self.origins, agreements),
        )
        count = self.corrections + len(corrections)
        substitutions = in_force(self.substitutions, corrections, self.corrections + 1)
        return replace(self, arrays=arrays, agreements=agreements, corrections=count, substitutions=substitutions)

    def _forms_with(self, new: EncodedRows, known: int) -> Forms:
        """So many keys were known before the new examples."""
        rows = forms_among(new.words["key"][~new.in_source()], known, self.vocabulary, self.languages[1])
        return self.arrays.forms._replace(keys=_written(self.arrays.forms.keys, known, rows))

    def _used(self) -> tuple[int, int]:
        """How many words and how many bytes of text are in use."""
        if not self.size:
            return 0, 0
        last = self.arrays.examples[self.size - 1]
        return int(last["end"]) + 1, int(last["text"] + last["text_size"])

    def _indexed(self, keys: Array, examples: Array, new: EncodedRows) -> tuple[tuple[Array, Array, Array], Array]:
        """The word index with the new examples in it, and the suffixes of its recent part."""
        folded, recent, dictionary = self.arrays.indexes
        suffixes = word_index.suffixes(keys, recent) if self.recent_suffixes is None else self.recent_suffixes
        sentences = word_index.occurrences_in(examples, self.size + np.flatnonzero(new.is_sentence()))
        recent, suffixes = word_index.insert(keys, recent, suffixes, sentences)
        if len(entries := self.size + np.flatnonzero(new.examples["kind"] == ENTRY)):
            headwords = word_index.occurrences_in(examples, entries, whole=True)
            dictionary, _ = word_index.insert(keys, dictionary, word_index.suffixes(keys, dictionary), headwords)
        return (folded, recent, dictionary), suffixes

    @cached_property
    def _folded_counts(self) -> Array:
        lexicon = self.arrays.lexicon
        return np.stack([lexicon["high"] - lexicon["low"], lexicon["in_targets"]], 1)

    @property
    def _has_recent_words(self) -> bool:
        return bool(len(self.arrays.indexes[RECENT]))

    @cached_property
    def _headwords(self) -> frozenset[int]:
        entries = self.arrays.examples[self.arrays.indexes[DICTIONARY]["example"]]
        single = entries[entries["live"] & (entries["target"] - entries["source"] == 2)]
        return frozenset(self.arrays.words["key"][single["source"]].tolist())


def _written(array: Array, used: int, new: Array) -> Array:
    if used + len(new) > len(array):
        array = with_capacity(np.resize(array, (used + len(new), *array.shape[1:])).view(array.dtype))
    array[used : used + len(new)] = new
    return array
