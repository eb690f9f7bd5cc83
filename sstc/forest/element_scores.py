"""What the corrections have taught about translation elements, as a hash table.

After `old lamp` was corrected from `lampu lama` to `pelita lama`, in the bank's third correction:

                      gain   had  latest
    ()                  .     .     3
    (lamp)              .     .     3
    (lamp, lampu)     -1.0    0     0
    (lamp, pelita)     1.0    1     3
"""

import numpy as np

from sstc.forest.table import enlarged, extend, place_of
from sstc.kernel import Array, Record, kernel, record, subkernel

NEW, CHOSEN = 1.0, 2.0  # The gains of an element that a correction puts in, among other changes or alone.

# `had` counts the corrections that had the element. It is `insisted` on from when one puts it in, and `chosen` from
# when one does nothing else, until one replaces it. A word follows its `latest` correction, counting from 1, and so
# the elements with the same `latest`. While it is `insisted` on, a correction that only keeps another does not count.
ELEMENT_SCORE = record(code="i8", gain="f4", had="i4", latest="i4", insisted="?", chosen="?")

# What one correction adds to the score of a pair of keys.
GAIN = record(correction="i4", source="i4", target="i4", gain="f4")


def no_scores() -> Array:
    return np.zeros(1, ELEMENT_SCORE)


def with_gains(scores: Array, gains: Array) -> Array:
    """A new table. The gains come oldest first."""
    table = enlarged(scores, 2 * len(gains) + 1)
    _add(table, gains)
    return table


@subkernel
def score_of(scores: Array, source: int, target: int) -> Record:
    return scores[place_of(scores, extend(extend(0, source), target))]


@subkernel
def latest_with(scores: Array, source: int) -> int:
    """The last correction that had a source word, or 0. Every correction counts as having the key 0."""
    return int(scores[place_of(scores, extend(0, source))].latest)


@kernel
def _add(scores: Array, gains: Array) -> None:
    for gain in gains:
        score = _claim(scores, extend(extend(0, gain.source), gain.target))
        word = _claim(scores, extend(0, gain.source))
        is_followed = score.latest == word.latest
        score.gain += gain.gain
        score.chosen = gain.gain >= CHOSEN or (score.chosen and gain.gain > 0)
        score.insisted = gain.gain >= NEW or (score.insisted and gain.gain > 0)
        if gain.gain > 0:
            score.had += 1
            _claim(scores, extend(0, 0)).latest = gain.correction
            if gain.gain >= NEW or is_followed or word.latest == gain.correction or not word.insisted:
                word.insisted = score.insisted or (word.insisted and word.latest == gain.correction)
                score.latest = word.latest = gain.correction
        elif is_followed:
            word.insisted = False


@subkernel
def _claim(scores: Array, code: int) -> Record:
    score = scores[place_of(scores, code)]
    score.code = code
    return score
