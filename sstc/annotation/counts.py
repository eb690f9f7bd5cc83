"""How often each source word has been linked to each target word."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

import numpy as np

from sstc.kernel import Array
from sstc.text.corpus import BOUNDARY, Corpus

NOTHING = 0  # Counted with a word each time that it is unlinked.
ANYTHING = BOUNDARY  # Counted with a word each time that it occurs.

_LONGEST_PHRASE = 16  # Words.


class LinkCounts(NamedTuple):
    """A code is two keys in one integer. Those of the overlay are in `recent`, once for each time seen."""

    codes: Array
    counts: Array
    recent: Array

    @classmethod
    def of(cls, parts: Iterable[Array]) -> LinkCounts:
        """Those of some arrays of codes. The last code is above all others, so that a search always finds a place."""
        counted = [np.unique(codes, return_counts=True) for codes in chain(parts, [np.array([np.iinfo(np.int64).max])])]
        codes, counts = map(np.concatenate, zip(*counted, strict=True))
        distinct, places = np.unique(codes, return_inverse=True)
        return cls(distinct, np.bincount(places, counts).astype(np.int32), distinct[:0])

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
    """The positions in the corpus of every source word and target word that share a link.

    In a link that is far longer than a phrase, a word is paired only with the first and the last of the other side.
    """
    groups, in_source = corpus.for_tokens(np.arange(corpus.size) << 16) | links, corpus.in_source()
    sources, targets = (np.flatnonzero((links >= 0) & side).astype(np.int32) for side in (in_source, ~in_source))
    targets, own = targets[groups[targets].argsort(kind="stable")], groups[sources]
    firsts, ends = (groups[targets].searchsorted(own, side) for side in ("left", "right"))
    sizes, steps = ends - firsts, np.ones_like(firsts)
    long = np.flatnonzero(sizes > _LONGEST_PHRASE)
    outer = [words[np.unique(own[words], return_index=True)[1]] for words in (long, long[::-1])]
    inner = np.setdiff1d(long, outer)
    steps[inner], sizes[inner] = sizes[inner] - 1, 2
    ranks = np.arange(sizes.sum()) - (sizes.cumsum() - sizes).repeat(sizes)
    return sources.repeat(sizes), targets[firsts.repeat(sizes) + ranks * steps.repeat(sizes)]


def codes_of(corpus: Corpus, sources: Array, targets: Array, counted: Array) -> Array:
    """What the tokens that are `counted` add to the counts, given the positions of linked words."""
    keys, is_target = corpus.tokens["key"], ~corpus.in_source()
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
