"""The tagger, which gives each word its class, from left to right."""

import numpy as np

from sstc.forest.parsing.nodes import NONE, Sentences
from sstc.forest.parsing.perceptron import MAX_CHOICES, Perceptron, find_features, update
from sstc.kernel import Array, kernel, subkernel

_SLOTS = "before2 before this after after2"
_TEMPLATES = """
    this.key, this.shape, this.shape this.length, this.prefix1 this.shape, this.prefix2, this.prefix3
    this.suffix1, this.suffix2, this.suffix3, this.suffix4, this.prefix2 this.suffix2
    before.pos, before2.pos before.pos, before.pos this.key, before.pos this.shape after.shape
    before2.key, before.key, before.suffix3, after.key, after.suffix2, after.prefix2, after2.key
    this.guessed_pos, this.word_class before.pos, this.word_class after.guessed_pos, this.key after.guessed_pos
"""
_MARGIN = 80.0  # Training goes on until the right class is so far ahead.


def tagger_of(weights: Array, prior: float) -> Perceptron:
    return Perceptron.of(weights, prior, _SLOTS, _TEMPLATES)


@kernel
def tag(model: Perceptron, sentences: Sentences) -> None:
    """Fill in the `pos` and `pos_margin` of each word."""
    for sentence in range(len(sentences.starts) - 1):
        start, end = sentences.starts[sentence], sentences.starts[sentence + 1]
        for word in range(start, end):
            _choose(model, sentences, word, start, end)


@kernel
def learn(model: Perceptron, sentences: Sentences, chosen: Array, average: Array, remaining: float) -> None:
    """Learn the `true_pos` of those words that have one."""
    for sentence in chosen:
        start, end = sentences.starts[sentence], sentences.starts[sentence + 1]
        for word in range(start, end):
            _choose(model, sentences, word, start, end)
            right = sentences.nodes[word].true_pos
            rival = _best(model.scores, right)
            if right and model.scores[right] < model.scores[rival] + _MARGIN:
                update(model, right, 1.0, average, remaining)
                update(model, rival, -1.0, average, remaining)


@subkernel
def _choose(model: Perceptron, sentences: Sentences, word: int, start: int, end: int) -> None:
    for slot in range(len(model.window)):
        other = word + slot - len(model.window) // 2
        model.window[slot] = other if start <= other < end else NONE
    find_features(model, sentences.columns)
    node, scores = sentences.nodes[word], model.scores
    scores[:] = 0
    scores[node.guessed_pos] = model.prior
    for place in model.places:
        for pos in range(MAX_CHOICES):
            scores[pos] += model.weights[place + pos]
    node.pos = _best(scores, 0)
    node.pos_margin = scores[node.pos] - scores[_best(scores, node.pos)]


@subkernel
def _best(scores: Array, barred: int) -> int:
    """The best class but one. 0 is no class, and is never chosen."""
    best, highest = 0, -np.inf
    for pos in range(1, MAX_CHOICES):
        if pos != barred and scores[pos] > highest:
            best, highest = pos, scores[pos]
    return best
