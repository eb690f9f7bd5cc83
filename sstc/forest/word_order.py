"""The word-order model: the odds that two source words change places in the target, whatever their tree.

It is a logistic regression over the words, their classes and their neighbours, so it also orders compounds that no
example has. Tromble and Eisner score word order by pairs in "Learning Linear Ordering Problems for Better Translation".
"""

import numpy as np

from sstc.forest.linear import feature, learn_swap, new_weights, packed, stored
from sstc.forest.table import extend
from sstc.kernel import Array, kernel, subkernel
from sstc.text.tags import Tag

REACH = 7  # Words that are further apart than this are not compared.
FEATURES = 16

_ENOUGH = 600_000  # Words. A smaller bank is read several times.


def train(nodes: Array, starts: Array, ends: Array) -> Array:
    """The weights, from the trees that lie in `nodes` between these starts and ends."""
    size = int((ends - starts).sum())
    weights, shuffle = new_weights(16 * size, 20), np.random.default_rng(0).permutation
    squares, features = np.zeros_like(weights), np.zeros(FEATURES, np.int64)
    for _ in range(min(1 + _ENOUGH // (size + 1), 8)):
        order = shuffle(len(starts))
        _learn(nodes, starts[order], ends[order], weights, squares, features)
    return stored(weights)


@kernel
def _learn(nodes: Array, starts: Array, ends: Array, weights: Array, squares: Array, features: Array) -> None:
    for sentence in range(len(starts)):
        words = nodes[starts[sentence] : ends[sentence]]
        for left in range(len(words) - 1):
            for right in range(left + 1, min(left + REACH + 1, len(words) - 1)):
                before, after = words[left].place, words[right].place
                if before >= 0 and after >= 0 and before != after:
                    find_features(words, left, right, features)
                    learn_swap(weights, squares, features, before > after)


@subkernel
def find_features(words: Array, left: int, right: int, features: Array) -> None:
    """Those of two of a sentence's `NODE`s."""
    between = 0
    for word in range(left + 1, right):
        between |= 1 << words[word].tag
    one, other, before, after = words[left], words[right], words[left - 1], words[right + 1]
    distance = min(right - left, 5)
    gap = min(distance, 2) + 2 * (between & ((1 << Tag.NOUN.value) - 1) > 0)  # Are they apart? By function words?
    tags, kinds = packed(one.tag, other.tag, gap), packed(_kind(one.tag), _kind(other.tag), gap)
    features[0] = feature(0, tags, between)
    features[1] = feature(1, tags, distance)
    features[2] = feature(2, packed(one.form, other.tag, gap), 0)
    features[3] = feature(3, packed(other.form, one.tag, gap), 0)
    features[4] = feature(4, extend(gap, one.form), other.form)
    features[5] = feature(5, tags, packed(0, before.tag, after.tag))
    features[6] = feature(6, tags, before.form)
    features[7] = feature(7, tags, after.form)
    features[8] = feature(8, packed(one.form, before.tag, gap), 0)
    features[9] = feature(9, packed(other.form, after.tag, gap), 0)
    features[10] = feature(10, gap, words[left + 1].form)
    features[11] = feature(11, gap, words[right - 1].form)
    features[12] = feature(12, gap, one.form)
    features[13] = feature(13, gap, distance)
    features[14] = feature(14, kinds, 0)
    features[15] = feature(15, kinds, _kind(after.tag))


@subkernel
def _kind(tag: int) -> int:
    """The class of a word, with all that can head a noun phrase as one."""
    return Tag.NOUN.value if tag in (Tag.PLURAL.value, Tag.NOUN_OR_VERB.value, Tag.X.value) else int(tag)
