"""The words that corrections have put in place of others.

A substitution is stored among its correction's gains, and so comes and goes with that correction:

    source      target                      gain
    password    kata laluan → katalaluan    2
"""

import math
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from sstc.store.transactions import Element

Phrase = tuple[str, ...]  # The keys of its words.

# The gain of a substitution that holds until it is withdrawn, of one that holds for a while, and of its withdrawal.
LASTING, PROVISIONAL, WITHDRAWN = 2.0, 1.0, -1.0

_TRIAL = 30  # Corrections.
_ARROW = " → "


class Substitution(NamedTuple):
    """Where the `source` is translated by the `old` phrase, it is to have the `new` one."""

    source: Phrase
    old: Phrase
    new: Phrase

    def as_element(self) -> Element:
        return " ".join(self.source), " ".join(self.old) + _ARROW + " ".join(self.new)


def substitutions_among(gains: Mapping[Element, float]) -> dict[Substitution, float]:
    parts = {(source, *target.split(_ARROW, 1)): gain for (source, target), gain in gains.items() if _ARROW in target}
    found = {Substitution(*(tuple(part.split()) for part in own)): gain for own, gain in parts.items()}
    return {substitution: gain for substitution, gain in found.items() if all(substitution)}


def in_force(
    earlier: Mapping[Substitution, float], corrections: Iterable[Mapping[Element, float]], first: int
) -> dict[Substitution, float]:
    """Those that hold after some more corrections, which are numbered from `first`.

    They come oldest first, each with the number of the last correction after which it still holds.
    """
    expiries, number = dict(earlier), first
    for number, gains in enumerate(corrections, first):
        for substitution, gain in substitutions_among(gains).items():
            expiry = expiries.pop(substitution, 0)
            if gain > 0:
                expiries[substitution] = max(expiry, math.inf if gain >= LASTING else number + _TRIAL)
    return {substitution: expiry for substitution, expiry in expiries.items() if expiry >= number}
