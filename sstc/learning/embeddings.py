"""Embeddings, by which the choice of a target word depends on the whole source text, as in a neural translator.

A text's embedding is the sum of its clues', over the root of their number. A target word's score is the dot product
of its own embedding with the text's. With two dimensions, for the five clues of `traccia audio`:

    clues["audio"]  [2.2, 0]       The other four have none, so the text's is [1, 0].
    words["track"]  [1.5, 0.3]     It gains 1.5,
    words["trace"]  [-0.5, 0.9]    and this loses 0.5.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from sstc.kernel import Array
from sstc.learning.clues import clues_of

Vectors = Mapping[str, Array]


class Embeddings(NamedTuple):
    words: Vectors  # By target word.
    clues: Vectors

    def of_text(self, text: str) -> Array | None:
        """None if none of its clues has one."""
        clues = clues_of(text)
        known = [self.clues[clue] for clue in clues if clue in self.clues]
        return np.sum(known, 0) / np.sqrt(len(clues)) if known and self.words else None


NO_EMBEDDINGS = Embeddings({}, {})


def width_of(vectors: Vectors) -> int:
    return len(next(iter(vectors.values()), ()))


class ClueIndex:
    """The clues of some texts, each with a place."""

    def __init__(self, texts: Iterable[str]) -> None:
        self.places: dict[str, int] = {}
        self._by_text = {
            text: [self.places.setdefault(clue, len(self.places)) for clue in clues_of(text)] for text in texts
        }

    def shares(self, texts: Sequence[str]) -> Array:
        """By text and clue: how much the clue's embedding counts in the text's."""
        shares = np.zeros((len(texts), len(self.places)))
        for row, text in zip(shares, texts, strict=True):
            own = self._by_text[text]
            row[own] = 1 / np.sqrt(len(own) or 1)
        return shares
