"""What the forest's models expect of a sentence: which words change places, and where a word is inserted."""

import math
from typing import NamedTuple

import numpy as np

from sstc.engine.analysis.constraints import keep_order
from sstc.engine.analysis.sentence import NO_TERM, Sentence
from sstc.forest import head_order, insertion, word_order
from sstc.forest.arrays import Models
from sstc.forest.linear import swap_odds
from sstc.forest.trees import NODE, extent, is_contiguous, list_family
from sstc.kernel import Array, subkernel
from sstc.text.tokens import Sort

# What is known of two words. The log-odds that they change places are given BY_WORDS, by the word-order model; BY_HEAD,
# if they are a head and its dependent or two dependents of one; and BY_PHRASE, as their share of those odds for the two
# phrases that they are in. They may be too DISTANT for the first model, or BANNED from changing places.
BY_WORDS, BY_HEAD, BY_PHRASE, DISTANT, BANNED = _COLUMNS = range(5)

_DISTANT_ODDS = -3.0  # Of members of a family that are too far apart for their model.


class Odds(NamedTuple):
    """A workspace, which holds those of one sentence."""

    pairs: Array  # By a word and a later one.
    sums: Array  # By two places: the sums over the pairs before them, as far as their words are usually linked.
    phrases: Array  # By start and end: whether a stretch is adjacent members of one family, as a whole STREE is.
    insertions: Array  # By word, and by the word that may be inserted before its translation.
    units: Array  # The words that the word-order model sees,
    unit_words: Array  # and which word of the input each is.
    members: Array
    features: Array

    @classmethod
    def for_(cls, words: int) -> "Odds":
        return cls(
            np.empty((words, words, len(_COLUMNS)), np.float32),
            np.zeros((words + 1, words + 1, len(_COLUMNS)), np.float64),
            np.empty((words + 1, words + 1), np.bool_),
            np.empty((words, insertion.WORDS), np.float32),
            np.empty(words, NODE),
            np.empty(words, np.int64),
            np.empty(words, np.int64),
            np.empty(max(word_order.FEATURES, head_order.FEATURES, insertion.FEATURES), np.int64),
        )


@subkernel
def estimate_odds(models: Models, sentence: Sentence, odds: Odds) -> None:
    for left in range(sentence.length):
        for right in range(left + 1, sentence.length):
            for column in range(BANNED):
                odds.pairs[left, right, column] = 0
            odds.pairs[left, right, BANNED] = keep_order(sentence.tokens[left], sentence.tokens[right])
        insertion.find_features(sentence.tree, left, odds.features)
        insertion.find_log_odds(models.insertion, odds.features, odds.insertions[left])
    _by_words(models.word_order, sentence, odds)
    odds.phrases[: sentence.length + 1, : sentence.length + 1] = False
    for head in range(sentence.length):
        family = odds.members[: list_family(sentence.tree, head, odds.members)]
        _mark_phrases(sentence.tree, head, family, odds.phrases)
        _by_tree(models.head_order, sentence.tree, head, family, odds)
    _add_up(sentence.places[:-1], odds.pairs, odds.sums)


@subkernel
def between(sums: Array, start: int, middle: int, end: int, column: int) -> float:
    """The sum over the pairs of a word from `start` up to `middle`, and one from there up to `end`."""
    up_to_end = sums[middle, end, column] - sums[start, end, column]
    return float(up_to_end - (sums[middle, middle, column] - sums[start, middle, column]))


@subkernel
def _add_up(places: Array, pairs: Array, sums: Array) -> None:
    for left in range(len(places)):
        for column in range(BANNED + 1):
            sums[left + 1, left + 1, column] = sums[left, left + 1, column]
            row = 0.0
            for right in range(left + 1, len(places)):
                share = 1 if column == BANNED else places[left].linked * places[right].linked
                row += share * pairs[left, right, column]
                sums[left + 1, right + 1, column] = sums[left, right + 1, column] + row


@subkernel
def _by_words(weights: Array, sentence: Sentence, odds: Odds) -> None:
    """The model sees a term as its last word alone, and sees no tags. What it does not see has no say."""
    places, count = sentence.places, 0
    for word in range(sentence.length + 1):
        in_term = word < sentence.length and places[word + 1].term != NO_TERM and not places[word + 1].term_end
        if not (in_term or (sentence.tokens[word].sort == Sort.LITERAL and sentence.tokens[word].nesting != 0)):
            odds.units[count] = sentence.tree[word]
            odds.unit_words[count], count = word, count + 1
    for left in range(count - 1):
        for right in range(left + 1, count - 1):
            pair = odds.pairs[odds.unit_words[left], odds.unit_words[right]]
            if right - left > word_order.REACH:
                pair[DISTANT] = 1
            else:
                word_order.find_features(odds.units[:count], left, right, odds.features)
                pair[BY_WORDS] = swap_odds(weights, odds.features[: word_order.FEATURES])


@subkernel
def _mark_phrases(tree: Array, head: int, family: Array, phrases: Array) -> None:
    for first in range(len(family)):
        start = end = extent(tree, head, family[first])[0]
        for member in family[first:]:
            if extent(tree, head, member)[0] != end or not (member == head or is_contiguous(tree[member])):
                break
            end = extent(tree, head, member)[1]
            phrases[start, end] = True


@subkernel
def _by_tree(weights: Array, tree: Array, head: int, family: Array, odds: Odds) -> None:
    for first in range(len(family)):
        for second in range(first + 1, len(family)):
            log_odds = _DISTANT_ODDS
            if second - first <= head_order.REACH:
                head_order.find_features(tree, head, family[first : second + 1], odds.features)
                log_odds = swap_odds(weights, odds.features[: head_order.FEATURES])
            odds.pairs[family[first], family[second], BY_HEAD] = log_odds
            left_start, left_end = extent(tree, head, family[first])
            right_start, right_end = extent(tree, head, family[second])
            share = log_odds / math.sqrt((left_end - left_start) * (right_end - right_start))
            for left in range(left_start, left_end):
                for right in range(right_start, right_end):
                    odds.pairs[left, right, BY_PHRASE] = share
