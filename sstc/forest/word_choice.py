"""The word-choice model: how much likelier the rest of the source makes one translation of a word than is usual.

It learns to tell a word's translation from the one that the same word has in another example, picked at random. The
whole sentence speaks for the word, and its neighbours for the word's affixes too, as "be" does for Malay `di-`.
"""

import math

import numpy as np

from sstc.forest.table import extend
from sstc.kernel import Array, kernel, record, subkernel

_WINDOW = 8  # Words on either side.
CUES = 12 + 2 * _WINDOW

# A source word, the sentence that it is in, and a target word that it is linked to, whose key is 0 if there is none.
CHOICE = record(word="i4", start="i4", end="i4", target="i4", affixes="i4")

_RATE = 0.035
_PASSES = 8  # At most.
_ENOUGH = 2_500_000  # Choices, over all passes.


def train(words: Array, choices: Array, keys: Array) -> Array:
    """The weights, from an array of `CUE_WORD`, its `CHOICE`s, and the source key of each."""
    weights = np.zeros(1 << min(max(len(choices) * 64, 1024).bit_length(), 22), np.float32)
    by_key = keys.argsort(kind="stable")
    firsts, ends = keys[by_key].searchsorted(keys), keys[by_key].searchsorted(keys, "right")
    random = np.random.default_rng(0)
    for _ in range(min(2 + _ENOUGH // (len(choices) + 1), _PASSES)):
        rivals = by_key[random.integers(firsts, ends)]
        order = random.permutation(np.flatnonzero(choices["target"] != choices["target"][rivals]))
        _learn(words, choices[order], choices[rivals[order]], weights, np.zeros((2, CUES), np.int64))
    return weights


@kernel
def _learn(words: Array, choices: Array, rivals: Array, weights: Array, cues: Array) -> None:
    for number in range(len(choices)):
        choice, rival = choices[number], rivals[number]
        sentence, word = words[choice.start - 1 : choice.end + 1], choice.word - choice.start + 1
        lead = 0.0
        for side in range(2):
            target = rival if side else choice
            lead += (1 - 2 * side) * preference(weights, sentence, word, target.target, target.affixes, cues[side])
        step = _RATE / (1 + math.exp(lead))
        for cue in range(CUES):
            weights[cues[0, cue]] += step
            weights[cues[1, cue]] -= step


@subkernel
def preference(weights: Array, sentence: Array, word: int, target: int, affixes: int, cues: Array) -> float:
    """For a word of a padded sentence. Leaves in `cues` the weights that it added up, and 0 for those unused."""
    before, after = sentence[word - 1], sentence[word + 1]
    earlier, later = sentence[max(word - 2, 0)], sentence[min(word + 2, len(sentence) - 1)]
    pair, shape = extend(sentence[word].form, target), extend(sentence[word].tag, affixes)
    cues[0], cues[1] = extend(pair, before.form), extend(pair, after.form)
    cues[2], cues[3] = extend(pair, before.tag), extend(pair, after.tag)
    cues[4], cues[5] = extend(pair, before.tag * 32 + earlier.tag), extend(pair, after.tag * 32 + later.tag)
    cues[6], cues[7] = extend(shape, before.form), extend(shape, after.form)
    cues[8], cues[9] = extend(shape, before.tag * 32 + after.tag), extend(extend(shape, before.tag), earlier.form)
    cues[10], cues[11] = extend(extend(shape, min(word, 3)), sentence[-2].tag), extend(shape, sentence[1].form)
    cues[12:] = 0
    total, count = 0.0, 12
    for other in range(max(word - _WINDOW, 1), min(word + _WINDOW + 1, len(sentence) - 1)):
        if other != word:
            cues[count] = extend(pair, sentence[other].form)
            count += 1
    for cue in range(count):
        cues[cue] = extend(cues[cue], min(cue, 12)) & (len(weights) - 1)
        total += weights[cues[cue]]
    return total
