"""The model of order in a tree: the odds that a head and a dependent, or two dependents of one head, change places.

It is a logistic regression over the bank's tree pairs. Its features go from the words down to their classes alone, so
every node has an order. Jehl, de Gispert, Hopkins and Byrne order siblings by pairs in "Source-side Preordering for
Translation using Logistic Regression and Depth-first Branch-and-Bound Search".
"""

import numpy as np

from sstc.forest.functions import has_subject
from sstc.forest.linear import feature, learn_swap, new_weights, packed, stored
from sstc.forest.trees import extent, list_family
from sstc.kernel import Array, Record, kernel, subkernel
from sstc.store.rows import PARTS_OF_SPEECH

REACH = 6  # Members of a family that are further apart than this are not compared.
FEATURES = 26

_NOUN, _FINITE_VERB = PARTS_OF_SPEECH.index("NOUN"), len(PARTS_OF_SPEECH)
_NOMINAL = sum(1 << PARTS_OF_SPEECH.index(pos) for pos in ("NOUN", "PROPN", "X"))
_ENOUGH = 1_200_000  # Words. A smaller bank is read several times.


def train(nodes: Array, starts: Array, ends: Array) -> Array:
    """The weights, from the trees that lie in `nodes` between these starts and ends."""
    size, longest = int((ends - starts).sum()), int((ends - starts).max(initial=0))
    weights, shuffle = new_weights(16 * size, 20), np.random.default_rng(0).permutation
    squares, features = np.zeros_like(weights), np.zeros(FEATURES, np.int64)
    for _ in range(min(1 + _ENOUGH // (size + 1), 8)):
        order = shuffle(len(starts))
        _learn(nodes, starts[order], ends[order], weights, squares, np.zeros(longest, np.int64), features)
    return stored(weights)


@kernel
def _learn(
    nodes: Array, starts: Array, ends: Array, weights: Array, squares: Array, members: Array, features: Array
) -> None:
    for sentence in range(len(starts)):
        tree = nodes[starts[sentence] : ends[sentence]]
        for head in range(len(tree) - 1):
            family = members[: list_family(tree, head, members)]
            for first in range(len(family)):
                for second in range(first + 1, min(first + REACH + 1, len(family))):
                    before, after = tree[family[first]].place, tree[family[second]].place
                    if before >= 0 and after >= 0 and before != after:
                        find_features(tree, head, family[first : second + 1], features)
                        learn_swap(weights, squares, features, before > after)


@subkernel
def find_features(tree: Array, head: int, members: Array, features: Array) -> None:
    """Those of the first and the last of some adjacent members of a head's family."""
    left, right = members[0], members[-1]
    one, other, above = tree[left], tree[right], tree[head]
    (left_start, left_end), (right_start, right_end) = extent(tree, head, left), extent(tree, head, right)
    sides = 3 * np.sign(left - head) + np.sign(right - head) + 4  # Which is the head, or on which side of it they are.
    left_class, right_class, head_class = _class_of(one), _class_of(other), _class_of(above)
    classes, tags = packed(left_class, right_class, sides), packed(one.tag, other.tag, sides)
    family = packed(classes, head_class, 0)
    first_tags, between = packed(0, tree[left_start].tag, tree[right_start].tag), 0
    for member in members[1:-1]:
        between |= 1 << _class_of(tree[member])
    features[0] = feature(0, sides, head_class)
    features[1] = feature(1, classes, 0)
    features[2] = feature(2, family, between)
    features[3] = feature(3, tags, head_class)
    features[4] = feature(4, family, packed(0, min(left_end - left_start, 4), min(right_end - right_start, 4)))
    features[5] = feature(5, packed(one.pos, head_class, sides), 0)
    features[6] = feature(6, packed(other.pos, head_class, sides), 0)
    features[7] = feature(7, packed(one.form, head_class, sides), 0)
    features[8] = feature(8, packed(other.form, head_class, sides), 0)
    features[9] = feature(9, family, one.form)
    features[10] = feature(10, family, other.form)
    features[11] = feature(11, packed(one.lemma, head_class, sides), other.lemma)
    features[12] = feature(12, family, above.lemma)
    features[13] = feature(13, family, tree[left_start].form)
    features[14] = feature(14, family, tree[right_start].form)
    features[15] = feature(15, family, tree[left_end - 1].form)
    features[16] = feature(16, family, packed(tree[left_start - 1].pos, tree[right_end].pos, 0))
    features[17] = feature(17, family, packed(tree[above.head].pos, above.head < head, tree[above.start].pos))
    features[18] = feature(18, packed(tags, head_class, len(members) > 2), first_tags)
    features[19] = feature(19, family, tree[left_start - 1].form)
    features[20] = feature(20, packed(one.tag, head_class, sides), tree[left_end - 1].tag)
    features[21] = feature(21, sides, between)
    features[22] = feature(22, family, packed(one.function, other.function, above.function))
    features[23] = feature(23, packed(classes, above.function, 0), tree[len(tree) - 2].form)
    features[24] = feature(24, packed(one.pos, other.pos, sides), above.pos)
    features[25] = feature(25, family, tree[left_end - 2].pos if left_end - left_start > 1 else 0)


@subkernel
def _class_of(node: Record) -> int:
    """All that can head a noun phrase are one class. A verb with a subject is apart, as it cannot be a participle."""
    return _NOUN if _NOMINAL >> node.pos & 1 else _FINITE_VERB if has_subject(node) else int(node.pos)
