"""How far the bank's corrections bear on a sentence."""

import math

from sstc.engine.analysis.sentence import Sentence
from sstc.forest.arrays import FOLDED, RECENT, Forest
from sstc.forest.element_scores import latest_with
from sstc.forest.linear import sigmoid
from sstc.forest.word_index import size_of
from sstc.kernel import Array, subkernel

_PRIOR_ODDS = 1.0  # The log-odds of following the corrections, before the input is seen.
_PRIOR_WORDS = 3_000  # The corrections' own word frequencies count for half once they have so many words.
_FRESH = 50  # For about so many further corrections, one is followed in any kind of text.


@subkernel
def weigh_corrections(forest: Forest, sentence: Sentence) -> None:
    trust = _trust(len(forest.indexes[FOLDED]), len(forest.indexes[RECENT]), sentence.matches[:-1])
    last = latest_with(forest.element_scores, 0)
    sentence.places[-1].trust = trust
    for word in range(sentence.length):
        place = sentence.places[word]
        place.latest = latest_with(forest.element_scores, sentence.tokens[word].key)
        place.trust = 1.0 if place.latest >= forest.first_trusted else trust
        place.freshness = math.exp((place.latest - last) / _FRESH)


@subkernel
def _trust(folded: int, recent: int, matches: Array) -> float:
    """The chance that the input is of the corrections' kind of text, by naive Bayes.

    A few corrections say little about their kind, and are followed everywhere.
    """
    odds = _PRIOR_ODDS
    for start in range(len(matches)):
        for length in range(1, 3):
            usual = size_of(matches[start, length, FOLDED]) + 0.5
            seen = size_of(matches[start, length, RECENT])
            if length == 1 or seen or usual > 1:
                odds += math.log((seen * (folded + 1) / usual + _PRIOR_WORDS) / (recent + _PRIOR_WORDS))
    return sigmoid(odds)
