"""What an alignment is made of, and how far each part of it can be trusted."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

SURE = 0.9  # The least confidence of a pair that may be learned unread.

_NEAR = 2  # So many beads on each side tell whether a bead stands in a passage that was translated.
_MOST_SUPPORT = 2  # The log-odds that one of them gives at most, for or against.
_EXPECTED = 0.15  # Of the log-odds that are usual for its length. A pair with less shares words only by chance.
_PLAUSIBLE = 0.3


@dataclass(frozen=True, slots=True)
class Bead:
    """Some sentences and their translation. Either side is empty if its document lacks them."""

    source: str
    target: str
    confidence: float  # From 0 to 1.
    log_odds: float  # That it is a pair, by its own words and lengths alone.
    sentences: tuple[range, range]  # Their numbers in each document, from 0.
    paragraphs: tuple[int, int]  # And those of the paragraphs in which it starts, or would.

    @property
    def is_pair(self) -> bool:
        return bool(self.source and self.target)

    @property
    def is_sure(self) -> bool:
        return self.is_pair and self.confidence >= SURE


def in_their_surroundings(beads: Sequence[Bead]) -> Iterator[Bead]:
    """A pair that its own words do not prove needs proved ones on both sides. One with neither is taken apart."""
    odds, are_pairs = np.array([bead.log_odds for bead in beads], float), [bead.is_pair for bead in beads]
    lengths = np.array([len(bead.source) + len(bead.target) for bead in beads])
    odds -= _EXPECTED * lengths * np.median((odds / lengths)[are_pairs] if any(are_pairs) else 0).clip(min=0)
    support = np.where(are_pairs, odds.clip(-_MOST_SUPPORT, _MOST_SUPPORT), -1)
    sums = np.convolve(
        np.pad(support, _NEAR, constant_values=1), np.ones(_NEAR), "valid"
    )  # An end is as good as a pair.
    before, after = sums[: -_NEAR - 1], sums[_NEAR + 1 :]
    around = 2 * np.minimum(before, after)
    for bead, chance in zip(beads, ((1 + np.tanh((odds + around + 1) / 2)) / 2).tolist(), strict=True):
        if not bead.is_pair:
            yield bead
        elif chance >= _PLAUSIBLE:
            yield replace(bead, confidence=bead.confidence * chance)
        else:
            own, other = bead.sentences
            yield Bead(bead.source, "", 1 - chance, 0, (own, other[:0]), bead.paragraphs)
            yield Bead("", bead.target, 1 - chance, 0, (own[len(own) :], other), bead.paragraphs)
