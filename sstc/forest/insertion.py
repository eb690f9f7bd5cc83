"""The model of inserted words: the odds that a word with no source of its own goes before a word's translation.

Malay puts `yang` before a clause or an adjective that depends on a noun, where English has nothing. The model is a
logistic regression over the phrase that the source word starts, and that phrase's head.
"""

import math

import numpy as np

from sstc.forest.arrays import FAR, NONE, OCCURRENCE
from sstc.forest.encoding import EncodedRows
from sstc.forest.linear import UNIT, feature, new_weights, packed, stored
from sstc.forest.trees import highest_from
from sstc.kernel import Array, kernel, subkernel
from sstc.store.rows import PARTS_OF_SPEECH
from sstc.text.tokens import Sort

WORDS = 8  # So many of the target words that are unlinked most often may be inserted.
FEATURES = 12

_KEPT = 16  # Occurrences, so that one is left when some examples are removed.
_LEAST = 3  # Times that a word must be unlinked.
_LEAST_SHARE = 0.12  # Of its occurrences. A word that nearly always has a source, like a negation, is never inserted.
_PRIOR_ODDS = -3.0
_RATE = 0.03 * UNIT
_ENOUGH = 1_200_000  # Words. A smaller bank is read several times.


def train(encoded: EncodedRows, nodes: Array) -> tuple[Array, Array, Array]:
    """The weights; the words' keys; and by word and class of phrase, a few `OCCURRENCE`s that have it inserted."""
    words, sentences = encoded.words, encoded.corpus.sentence_numbers()
    running = encoded.is_sentence()[sentences // 2]
    targets = words[["key", "low"]][encoded.in_running_target() & (words["sort"] == Sort.WORD)]
    counts = np.bincount(targets["key"], targets["low"] == FAR, WORDS)
    counts[counts < _LEAST_SHARE * np.bincount(targets["key"], minlength=WORDS)] = 0
    commonest = np.argsort(-counts, kind="stable")[:WORDS]
    keys = np.where(counts[commonest] >= _LEAST, commonest, NONE).astype(np.int32)

    examples = np.flatnonzero(encoded.is_sentence())
    size = int((running & encoded.in_source()).sum())
    weights, shuffle = new_weights(2 * size, 17, WORDS), np.random.default_rng(0).permutation
    occurrences = np.full((WORDS, len(PARTS_OF_SPEECH), _KEPT), np.array((NONE, NONE, 0), OCCURRENCE))
    features, odds = np.zeros(FEATURES, np.int64), np.zeros(WORDS, np.float32)
    for _ in range(min(1 + _ENOUGH // (size + 1), 8)):
        _learn(words, nodes, encoded.examples, shuffle(examples), keys, weights, occurrences, features, odds)
    return stored(weights), keys, occurrences


@kernel
def _learn(
    words: Array,
    nodes: Array,
    examples: Array,
    order: Array,
    keys: Array,
    weights: Array,
    occurrences: Array,
    features: Array,
    odds: Array,
) -> None:
    for number in order:
        example = examples[number]
        tree, target = nodes[example.source : example.target], words[example.target : example.end]
        for word in range(len(tree) - 1):
            if tree[word].place < 0 or target[tree[word].place].low != word:
                continue
            place = _inserted_at(target, tree[word].place, keys)
            inserted = NONE if place == NONE else rank_of(keys, target[place].key)
            find_features(tree, word, features)
            find_log_odds(weights, features, odds)
            _descend(weights, features, odds, inserted)
            if place != NONE and target[place].low == FAR:
                occurrence = occurrences[inserted, tree[highest_from(tree, word)].pos, number % _KEPT]
                occurrence.position, occurrence.example = example.target + place, number


@subkernel
def _inserted_at(target: Array, start: int, keys: Array) -> int:
    """Where a word is inserted before a translation that has this start, or NONE."""
    for place in range(max(start - 1, 0), start + 1):
        if is_inserted(target, place) and rank_of(keys, target[place].key) != NONE:
            return place
    return NONE


@subkernel
def _descend(weights: Array, features: Array, odds: Array, inserted: int) -> None:
    whole = 1.0
    for rank in range(WORDS):
        odds[rank] = math.exp(odds[rank])
        whole += odds[rank]
    for code in features:
        for rank in range(WORDS):
            weights[code & (len(weights) - 1), rank] += _RATE * ((rank == inserted) - odds[rank] / whole)


@subkernel
def is_inserted(target: Array, word: int) -> bool:
    """Whether a target word stands before a linked one, and has no link or only that one's."""
    following = target[word + 1].low if word + 1 < len(target) else FAR
    return bool(following != FAR and (target[word].low == FAR or target[word].low == following))


@subkernel
def rank_of(keys: Array, key: int) -> int:
    """Which of the words that may be inserted a key is, or NONE."""
    for rank in range(WORDS):
        if keys[rank] == key:
            return rank
    return NONE


@subkernel
def find_features(tree: Array, word: int, features: Array) -> None:
    top = highest_from(tree, word)
    own, phrase, head = tree[word], tree[top], tree[tree[top].head]
    role = packed(phrase.pos, head.pos, 2 * (phrase.head < top) + (phrase.start == word))
    features[0] = feature(0, 0, 0)
    features[1] = feature(1, role, 0)
    features[2] = feature(2, role, packed(phrase.tag, own.tag, top == word))
    features[3] = feature(3, role, own.form)
    features[4] = feature(4, role, phrase.form)
    features[5] = feature(5, role, head.lemma)
    features[6] = feature(6, own.form, 0)
    features[7] = feature(7, role, packed(phrase.tag, min(phrase.size, 4), min(head.size - phrase.size, 4)))
    features[8] = feature(8, role, tree[word - 1].form)
    features[9] = feature(9, role, packed(tree[word - 1].pos, own.pos, tree[word + 1].pos))
    features[10] = feature(10, role, packed(tree[head.start].form, phrase.tag, 0))
    features[11] = feature(11, packed(own.tag, word == 0, phrase.pos), tree[len(tree) - 2].form)


@subkernel
def find_log_odds(weights: Array, features: Array, odds: Array) -> None:
    """Those of each inserted word against none."""
    odds[:] = _PRIOR_ODDS
    for code in features[:FEATURES]:
        for rank in range(WORDS):
            odds[rank] += weights[code & (len(weights) - 1), rank] * np.float32(1 / UNIT)
