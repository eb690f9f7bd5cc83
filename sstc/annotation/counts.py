"""How often each source word has been linked to each target word."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from sstc.kernel import Array
from sstc.text.corpus import BOUNDARY, Corpus

NOTHING = 0  # Counted with a word each time that it is unlinked.
ANYTHING = BOUNDARY  # Counted with a word each time that it occurs.


class LinkCounts(NamedTuple):
    """A code is two keys in one integer. Those of the overlay are in `recent`, once for each time seen."""

    codes: Array
    counts: Array
    recent: Array

    @classmethod
    def of(cls, codes: Array) -> LinkCounts:
        distinct, counts = np.unique(np.append(codes, np.iinfo(np.int64).max), return_counts=True)
        return cls(distinct, counts.astype(np.int32), codes[:0])

    def adding(self, codes: Array) -> LinkCounts:
        codes = np.sort(codes)
        return self._replace(recent=np.insert(self.recent, self.recent.searchsorted(codes), codes))

    def folded(self, sources: Array | int, targets: Array | int) -> Array:
        """The counts without the overlay. Keys are paired up by numpy's broadcasting."""
        codes = code(sources, targets)
        places = self.codes.searchsorted(codes)
        return np.where(self.codes[places] == codes, self.counts[places], 0)

    def pairs(self) -> list[tuple[int, int]]:
        """Each source key and target key that have been counted together."""
        return [divmod(code, 1 << 32) for code in np.union1d(self.codes[:-1], self.recent).tolist()]

    def between(self, sources: Array | int, targets: Array | int) -> Array:
        codes = code(sources, targets)
        recent: Array = self.recent.searchsorted(codes, "right") - self.recent.searchsorted(codes)
        return self.folded(sources, targets) + recent


def code(sources: Array | int, targets: Array | int) -> Array:
    return np.asarray(sources, np.int64) << 32 | targets


def linked_words(corpus: Corpus, links: Array) -> tuple[Array, Array]:
    """The positions in the corpus of every source word and target word that share a link."""
    sentences = corpus.sentence_numbers()
    groups = (sentences // 2).astype(np.int64) << 16 | links
    sources, targets = (np.flatnonzero((links >= 0) & (sentences % 2 == side)) for side in (0, 1))
    targets = targets[groups[targets].argsort(kind="stable")]
    firsts, ends = (groups[targets].searchsorted(groups[sources], side) for side in ("left", "right"))
    sizes = ends - firsts
    return sources.repeat(sizes), targets[np.arange(sizes.sum()) + (ends - sizes.cumsum()).repeat(sizes)]


def codes_of(corpus: Corpus, sources: Array, targets: Array, counted: Array) -> Array:
    """What the tokens that are `counted` add to the counts, given the positions of linked words."""
    keys, is_target = corpus.tokens["key"], corpus.sentence_numbers() % 2 == 1
    counted = counted & (keys != BOUNDARY)
    unlinked = counted.copy()
    unlinked[sources] = unlinked[targets] = False
    return np.concatenate(
        [
            code(keys[sources], keys[targets])[counted[sources]],
            code(keys[counted & ~is_target], ANYTHING),
            code(ANYTHING, keys[counted & is_target]),
            code(keys[unlinked & ~is_target], NOTHING),
            code(NOTHING, keys[unlinked & is_target]),
        ]
    )
