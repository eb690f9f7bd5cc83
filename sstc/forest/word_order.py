"""The word-order model: the odds that two source words change places in the target.

It is a logistic regression over the words, their classes and their neighbours, so it also orders compounds that no
example has. Tromble and Eisner score word order by pairs in "Learning Linear Ordering Problems for Better Translation".
"""

import math

import numpy as np

from sstc.forest.table import extend
from sstc.kernel import Array, kernel, subkernel
from sstc.text.tags import Tag

REACH = 7  # Words further apart than this have the odds `FAR_ODDS`.
FAR_ODDS = -3.0
CUES = 16

_RATE = 0.03
_ENOUGH = 600_000  # Words. A smaller bank is read several times.


def train(words: Array, starts: Array, ends: Array) -> Array:
    """The weights, from an array of `CUE_WORD` and the sentences in it."""
    size = int((ends - starts).sum())
    weights = np.zeros(1 << min(max(size * 16, 1024).bit_length(), 21), np.float32)
    shuffle = np.random.default_rng(0).permutation
    for _ in range(min(1 + _ENOUGH // (size + 1), 8)):
        order = shuffle(len(starts))
        _learn(words, starts[order], ends[order], weights, np.zeros(CUES, np.int64))
    return weights


@kernel
def _learn(words: Array, starts: Array, ends: Array, weights: Array, cues: Array) -> None:
    for sentence in range(len(starts)):
        for left in range(starts[sentence], ends[sentence]):
            for right in range(left + 1, min(left + REACH + 1, ends[sentence])):
                before, after = words[left].place, words[right].place
                if before >= 0 and after >= 0 and before != after:
                    odds = log_odds(weights, words, left, right, cues)
                    step = _RATE * ((before > after) - 1 / (1 + math.exp(-odds)))
                    for cue in cues[:CUES]:
                        weights[cue] += step


@subkernel
def log_odds(weights: Array, words: Array, left: int, right: int, cues: Array) -> float:
    """Leaves in `cues` the weights that it added up."""
    between = 0
    for word in range(left + 1, right):
        between |= 1 << words[word].tag
    one, other, before, after = words[left], words[right], words[left - 1], words[right + 1]
    distance = min(right - left, 5)
    gap = min(distance, 2) + 2 * (between & ((1 << Tag.NOUN.value) - 1) > 0)  # Are they apart? By function words?
    tags = (one.tag * 32 + other.tag) * 8 + gap
    cues[0], cues[1] = extend(tags, between), extend(tags, distance)
    cues[2], cues[3] = extend(other.tag * 8 + gap, one.form), extend(one.tag * 8 + gap, other.form)
    cues[4], cues[5] = extend(extend(gap, one.form), other.form), extend(tags, before.tag * 32 + after.tag)
    cues[6], cues[7] = extend(tags, before.form), extend(tags, after.form)
    cues[8], cues[9] = extend(before.tag * 8 + gap, one.form), extend(after.tag * 8 + gap, other.form)
    cues[10], cues[11] = extend(gap, words[left + 1].form), extend(gap, words[right - 1].form)
    cues[12], cues[13] = extend(gap, one.form), extend(gap, distance)
    kinds = (_kind(one.tag) * 32 + _kind(other.tag)) * 8 + gap
    cues[14], cues[15] = kinds, extend(kinds, _kind(after.tag))
    total = -1.0  # With nothing learned, words keep their order.
    for cue in range(CUES):
        cues[cue] = extend(cues[cue], cue) & (len(weights) - 1)
        total += weights[cues[cue]]
    return total


@subkernel
def _kind(tag: int) -> int:
    """The class of a word, with all that can head a noun phrase as one."""
    return Tag.NOUN.value if tag in (Tag.PLURAL.value, Tag.NOUN_OR_VERB.value, Tag.X.value) else int(tag)
