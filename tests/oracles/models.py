"""The learned models, asked about one word or one pair at a time."""

import numpy as np

from sstc.annotation.counts import NOTHING
from sstc.forest import head_order, insertion, word_choice, word_order
from sstc.forest.forms import form_for
from sstc.forest.linear import swap_odds
from sstc.kernel import kernel


class Models:
    """For one sentence of the input, whose `NODE`s are the tree."""

    def __init__(self, forest, tree):
        self._forest, self._models, self._tree = forest, forest.models, tree

    def word_order(self, left, right):
        features = np.zeros(word_order.FEATURES, np.int64)
        return _word_order(self._models.word_order, self._tree, left, right, features)

    def head_order(self, head, members):
        features = np.zeros(head_order.FEATURES, np.int64)
        return _head_order(self._models.head_order, self._tree, head, np.array(members), features)

    def choice(self, word, target, by_tree):
        """`target` is "" for no translation."""
        key, contexts = self._key(target), np.zeros(word_choice.CONTEXTS, np.int64)
        weights = self._models.tree_choice if by_tree else self._models.word_choice
        return _choice(weights, self._tree, word, by_tree, key, self._forest.arrays.lexicon["affixes"][key], contexts)

    def function(self, word, target):
        return float(self._models.functions[self._key(target), self._tree["function"][word]])

    def form_for(self, word):
        return _form_for(self._tree, word)

    def insertion(self, word, target):
        """The log-odds that a target word goes before a word's translation, or 0 if it is never inserted."""
        odds = np.zeros(insertion.WORDS, np.float32)
        _insertion(self._models.insertion, self._tree, word, np.zeros(insertion.FEATURES, np.int64), odds)
        return float(odds[self._models.insertable == self._key(target)].sum())

    def _key(self, target):
        return self._forest.vocabulary.numbers[target] if target else NOTHING


@kernel
def _word_order(weights, tree, left, right, features):
    word_order.find_features(tree, left, right, features)
    return swap_odds(weights, features)


@kernel
def _head_order(weights, tree, head, members, features):
    head_order.find_features(tree, head, members, features)
    return swap_odds(weights, features)


@kernel
def _choice(weights, tree, word, by_tree, key, affixes, contexts):
    size = (
        word_choice.tree_contexts(tree, word, contexts) if by_tree else word_choice.word_contexts(tree, word, contexts)
    )
    return word_choice.preference(weights, contexts[:size], key, affixes)


@kernel
def _form_for(tree, word):
    return form_for(tree, word)


@kernel
def _insertion(weights, tree, word, features, odds):
    insertion.find_features(tree, word, features)
    insertion.find_log_odds(weights, features, odds)
