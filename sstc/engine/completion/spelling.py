"""Finishing a word that none of a sentence's rules has, from the words of the bank's targets."""

from collections.abc import Collection
from itertools import compress, count, repeat

import numpy as np

from sstc.annotation.counts import ANYTHING
from sstc.engine.completion.counterparts import affinities
from sstc.engine.completion.kernels import score_next
from sstc.engine.completion.prefix import Prefix
from sstc.engine.completion.search import context_of
from sstc.text.case import fold
from sstc.text.normalisation import plain

_CANDIDATES = 60  # So many of those that the language model likes best are compared with the input's words.
_AFFINITY = 0.8  # Against the language model's log-probability.


def likeliest_word(prefix: Prefix, covered: Collection[int]) -> str:
    """The key that the unfinished word starts, by the words before it and those of the input that are left; or ""."""
    options, start = prefix.options, plain(prefix.tokens[-1].text).lower()
    forest, strings = options.forest, options.forest.vocabulary.strings
    keys = np.fromiter(compress(count(), map(str.startswith, strings, repeat(start))), np.int64)
    keys = keys[forest.counts.between(ANYTHING, keys) > 0]
    keys = keys[
        [forest.vocabulary.numbers[fold(strings[key])] == key and "_" not in strings[key] for key in keys.tolist()]
    ]
    if not len(keys):
        return ""
    score_next(forest.models.ngrams, context_of(prefix), keys, scores := np.empty(len(keys)))
    likely = np.argsort(-scores, kind="stable")[:_CANDIDATES]
    keys, scores = keys[likely], scores[likely]
    if words := [word for word in range(len(options.tokens)) if word not in covered]:
        scores += _AFFINITY * affinities(options, words, [strings[key] for key in keys], keys).max(0)
    return strings[int(keys[scores.argmax()])]


def rest_of(word: str, typed: str) -> str:
    """What a word has after the letters that are typed, in whatever case and spelling those are."""
    letters = plain(typed).lower()
    ends = (end for end in range(len(word) + 1) if plain(word[:end]).lower() == letters)
    rest = word[max(ends, default=len(word)) :]
    return rest.upper() if len(typed) > 1 and typed.isupper() else rest
