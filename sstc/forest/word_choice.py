"""The word-choice models: how much likelier the rest of the source makes one translation of a word than is usual.

They learn to tell a word's translation from the one that the same word has in another example, picked at random. The
first sees the words around it. The second sees its class, head and dependents, and learns what the first leaves over.
A feature is one context of the word, with the translation itself or with its affixes: "be" speaks for Malay `di-`.
"""

import numpy as np

from sstc.forest.arrays import NONE
from sstc.forest.linear import UNIT, ascend, feature, new_weights, packed, sigmoid, stored
from sstc.forest.table import extend
from sstc.kernel import Array, kernel, prefetch, record, subkernel
from sstc.text.tags import Tag

_WINDOW = 8  # Words on either side.
_DEPENDENTS = 6
CONTEXTS = 12 + 2 * _WINDOW  # The most that a word has, in either model.

# A source word, the tree that it is in, and a target word that it is linked to, whose key is 0 if there is none.
CHOICE = record(word="i4", start="i4", end="i4", target="i4", affixes="i4")

_Both = tuple[Array, Array]

_LINE_BITS, _SCATTER = 6, np.uint64(0x9E3779B97F4A7C15)
_PASSES = 8  # At most.
_ENOUGH = 2_500_000  # Choices, over all passes.


def train(nodes: Array, choices: Array, keys: Array) -> _Both:
    """The weights of both models, from an array of `NODE`, its `CHOICE`s, and the source key of each."""
    weights = new_weights(64 * len(choices), 22), new_weights(32 * len(choices), 21)
    squares = np.zeros_like(weights[0]), np.zeros_like(weights[1])
    by_key = keys.argsort(kind="stable")
    firsts, ends = keys[by_key].searchsorted(keys), keys[by_key].searchsorted(keys, "right")
    random, contexts = np.random.default_rng(0), np.zeros(CONTEXTS, np.int64)
    for _ in range(min(2 + _ENOUGH // (len(choices) + 1), _PASSES)):
        rivals = by_key[random.integers(firsts, ends)]
        order = random.permutation(np.flatnonzero(choices["target"] != choices["target"][rivals]))
        _learn(nodes, choices[order], choices[rivals[order]], weights, squares, contexts)
    return stored(weights[0]), stored(weights[1])


@kernel
def _learn(nodes: Array, choices: Array, rivals: Array, models: _Both, squares: _Both, contexts: Array) -> None:
    for number in range(len(choices)):
        right, wrong, lead = choices[number], rivals[number], 0.0
        tree, word = nodes[right.start : right.end], right.word - right.start
        for model in range(2):
            weights = models[model]
            own = contexts[: tree_contexts(tree, word, contexts) if model else word_contexts(tree, word, contexts)]
            lead += preference(weights, own, right.target, right.affixes)
            lead -= preference(weights, own, wrong.target, wrong.affixes)
            slope = sigmoid(-lead)
            for context in own:
                ascend(weights, squares[model], _place_of(weights, context, right.target, right.affixes), slope)
                ascend(weights, squares[model], _place_of(weights, context, wrong.target, wrong.affixes), -slope)


@subkernel
def preference(weights: Array, contexts: Array, target: int, affixes: int) -> float:
    total = np.float32(0)
    for context in contexts:
        total += weights[_place_of(weights, context, target, affixes)]
    return float(total / UNIT)


@subkernel
def prefetch_weights(weights: Array, contexts: Array) -> None:
    for context in contexts:
        prefetch(weights, _start_of(weights, context))


@subkernel
def _place_of(weights: Array, context: int, target: int, affixes: int) -> int:
    scattered = np.uint64(context | 1) * np.uint64(1 + (affixes if context & 1 else target)) * _SCATTER
    return int(_start_of(weights, context) + np.int64(scattered >> np.uint64(64 - _LINE_BITS)))


@subkernel
def _start_of(weights: Array, context: int) -> int:
    """A context's weights share a line of the cache, so those of all translations cost little more to read than one."""
    return context >> 1 << _LINE_BITS & (len(weights) - 1)


@subkernel
def _for_target(template: int, first: int, second: int) -> int:
    return feature(template, first, second) & ~1


@subkernel
def _for_affixes(template: int, first: int, second: int) -> int:
    return feature(template, first, second) | 1


@subkernel
def word_contexts(tree: Array, word: int, contexts: Array) -> int:
    """Put in `contexts` those that the words around a word give it. Returns how many."""
    length, form, tag = len(tree) - 1, tree[word].form, tree[word].tag
    earlier, before, after, later = tree[max(word - 2, -1)], tree[word - 1], tree[word + 1], tree[min(word + 2, length)]
    contexts[0] = _for_target(0, form, before.form)
    contexts[1] = _for_target(1, form, after.form)
    contexts[2] = _for_target(2, form, before.tag)
    contexts[3] = _for_target(3, form, after.tag)
    contexts[4] = _for_target(4, form, packed(0, before.tag, earlier.tag))
    contexts[5] = _for_target(5, form, packed(0, after.tag, later.tag))
    contexts[6] = _for_affixes(6, tag, before.form)
    contexts[7] = _for_affixes(7, tag, after.form)
    contexts[8] = _for_affixes(8, tag, packed(0, before.tag, after.tag))
    contexts[9] = _for_affixes(9, tag, packed(earlier.form, before.tag, 0))
    contexts[10] = _for_affixes(10, tag, packed(0, min(word, 2), tree[length - 1].tag))
    contexts[11] = _for_affixes(11, tag, tree[0].form)
    count = 12
    for other in range(max(word - _WINDOW, 0), min(word + _WINDOW + 1, length)):
        if other != word:
            contexts[count], count = _for_target(12, form, tree[other].form), count + 1
    return count


@subkernel
def tree_contexts(tree: Array, word: int, contexts: Array) -> int:
    """Put in `contexts` those that its place in its tree gives a word. Returns how many."""
    node = tree[word]
    head, classes = tree[node.head], packed(0, node.pos, node.tag)
    role = packed(node.pos, head.pos, node.head < word)
    dependent, count, frame = node.first, 14, 0  # The frame stands for the kinds of dependent on each side.
    while dependent != NONE and count < 14 + 2 * _DEPENDENTS:
        below, side = tree[dependent], dependent < word
        kind = packed(below.form if below.tag < Tag.NOUN else tree[below.start].tag < Tag.NOUN, below.pos, side)
        contexts[count] = _for_target(14, node.lemma, packed(below.lemma, 0, side))
        contexts[count + 1] = _for_affixes(15, classes, kind)
        frame |= 1 << (2 * min(below.tag, Tag.NOUN.value) + side) if below.tag != Tag.PUNCT else 0
        dependent, count = below.next, count + 2
    contexts[0] = _for_target(0, node.form, node.pos)
    contexts[1] = _for_target(1, node.form, role)
    contexts[2] = _for_target(2, node.lemma, head.lemma)
    contexts[3] = _for_target(3, node.form, packed(head.tag, tree[head.head].pos, head.head < node.head))
    contexts[4] = _for_target(4, node.form, tree[head.head].lemma)
    contexts[5] = _for_target(5, node.form, frame)
    contexts[6] = _for_target(6, packed(0, node.tag, word == 0), packed(tree[len(tree) - 2].form, 0, node.pos))
    contexts[7] = _for_affixes(7, classes, role)
    contexts[8] = _for_affixes(8, classes, frame)
    contexts[9] = _for_affixes(9, classes, extend(role, frame))
    contexts[10] = _for_affixes(10, classes, head.lemma)
    contexts[11] = _for_affixes(11, classes, packed(tree[head.start].form, head.pos, tree[node.start].tag))
    contexts[12] = _for_affixes(12, node.function, role)
    contexts[13] = _for_affixes(13, node.function, node.lemma)
    return count
