"""A profile: what adapting to a classifier has changed, in a form that any bank with its target language can use."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from sstc.annotation.counts import ANYTHING
from sstc.forest.shared import SharedForest
from sstc.kernel import Array
from sstc.learning.embeddings import Embeddings, Vectors, width_of
from sstc.learning.topics import Topics, counts_in, pulls_of
from sstc.store.transactions import Element


@dataclass(frozen=True)
class Profile:
    """Its `weights` are added to the bank's. The score of a target word on its own has the source word ""."""

    weights: Mapping[str, float]
    scores: Mapping[Element, float]
    embeddings: Embeddings
    topics: Topics
    steering: float  # The weight of the score that the topics give.

    def for_cognates(self, forest: SharedForest) -> Profile:
        """For a bank with another source language. An element's score passes to those that look like it there.

        The pulls are those of that bank's own examples, and meet the profile's halfway where a clue is in both.
        """
        from rapidfuzz.distance import Indel

        from sstc.annotation.single import COGNATE

        scores = {element: score for element, score in self.scores.items() if not element[0]}
        sources_of: dict[str, list[tuple[str, float]]] = {}
        for (source, target), score in self.scores.items():
            sources_of.setdefault(target, []).append((source, score))
        strings = forest.vocabulary.strings
        for own, target in ((strings[s], strings[t]) for s, t in forest.counts.pairs() if min(s, t) > ANYTHING):
            rivals = [(Indel.normalized_similarity(own, source), score) for source, score in sources_of.get(target, ())]
            likeness, score = max(rivals, default=(0, 0))
            if likeness >= COGNATE:
                scores[own, target] = score
        telling, foreign = self.topics
        pulls = pulls_of(counts_in(forest, telling))
        shared = {clue: (pulls[clue] + foreign[clue]) / 2 for clue in pulls if clue in foreign}
        return replace(self, scores=scores, topics=Topics(telling, {**pulls, **shared}))


def by_key(vectors: Vectors, forest: SharedForest) -> Array:
    """A row for each of the forest's keys."""
    numbers = forest.vocabulary.numbers
    rows = np.zeros((len(forest.vocabulary), width_of(vectors)))
    for word in vectors.keys() & numbers.keys():
        rows[numbers[word]] = vectors[word]
    return rows
