"""Keeping this bank's word where both banks have corrected its translation, in different sentences.

A word follows the last correction that had it, and a merged correction comes last however old it is.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from sstc.bank.reversed_store import OTHER_DIRECTION
from sstc.forest.element_scores import CHOSEN, NEW
from sstc.forest.substitutions import Phrase, substitutions_among
from sstc.model.example import Gains
from sstc.store.transactions import Element


class Disagreement(NamedTuple):
    source: str
    ours: str
    theirs: str


class WordChoices:
    """Those of some corrections of this bank's, which are given by their gains, oldest first."""

    def __init__(self, corrections: Iterable[Mapping[Element, float]]) -> None:
        self.disagreements: set[Disagreement] = set()
        self._chosen = {
            (OTHER_DIRECTION in gains, source): target
            for gains in corrections
            for source, target in _choices_among(gains, CHOSEN).items()
        }

    def respected_by(self, gains: Gains) -> Gains:
        """The gains of one of the other bank's corrections, but for the words that it would translate otherwise."""
        by_element, disputed = {(source, target): gain for source, target, gain in gains}, set[str]()
        for source, theirs in _choices_among(by_element, NEW).items():
            if (ours := self._chosen.get((OTHER_DIRECTION in by_element, source), theirs)) != theirs:
                self.disagreements.add(Disagreement(*map(" ".join, (source, ours, theirs))))
                disputed |= {" ".join(source), *source}
        return tuple(gain for gain in gains if gain[0] not in disputed)


def _choices_among(gains: Mapping[Element, float], least: float) -> dict[Phrase, Phrase]:
    """What a correction put in, by its source. A substitution speaks for all its words."""
    substitutions = substitutions_among(gains)
    phrases = {own.source: own.new for own, gain in substitutions.items() if gain > 0}
    others = {own.as_element() for own in substitutions}
    words: defaultdict[Phrase, Phrase] = defaultdict(tuple)
    for (source, target), gain in gains.items():
        if gain >= least and (source, target) not in others and not any(source in phrase for phrase in phrases):
            words[source,] += (target,)
    return words | phrases
