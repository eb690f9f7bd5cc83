"""Letting Python ask the language model, and finish words. They are apart so that little makes them compile again."""

from sstc.engine.merge.finish import finish
from sstc.engine.transfer.scoring import append_word
from sstc.forest.arrays import Forest
from sstc.forest.language_model import score_alone, score_meeting, state_of
from sstc.kernel import Array, kernel


@kernel
def score_parts(ngrams: Array, bigrams: Array, keys: Array, bounds: Array, parts: Array, features: Array) -> None:
    """Give each of some rules just the keys between its four `bounds`, as its three parts."""
    for rule in range(len(bounds)):
        own = features[rule]
        own.words = own.language_model = own.neighbour_bigrams = 0
        for number in range(3):
            part = parts[rule, number]
            part.first = part.last = 0
            for key in keys[bounds[rule, number] : bounds[rule, number + 1]]:
                append_word(ngrams, bigrams, part, own, key)


@kernel
def score_next(ngrams: Array, context: int, keys: Array, scores: Array) -> None:
    """Score each key as the word after a state."""
    for number in range(len(keys)):
        word = state_of(keys[number])
        scores[number] = score_alone(ngrams, word) + score_meeting(ngrams, context, word)


@kernel
def finish_words(forest: Forest, sentence: Array, words: Array, whole_case: int) -> None:
    finish(forest, sentence, words, whole_case)
