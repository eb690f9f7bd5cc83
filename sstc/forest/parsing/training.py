"""Training the parser on a bounded sample of the bank's source trees. The same bank always gives the same model."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sstc.forest.arrays import CORRECTION, ENTRY, TERM, TOKEN_FIELDS
from sstc.forest.encoding import EncodedRows
from sstc.forest.parsing import attachment, tagger
from sstc.forest.parsing.nodes import NONE, Sentences, describe, letters_of
from sstc.forest.parsing.perceptron import SURE, Perceptron, learn
from sstc.kernel import Array
from sstc.text.corpus import TOKEN
from sstc.text.sentences import MAX_WORDS

_MAX_GIVEN, _MAX_GUESSED = 150_000, 60_000  # Words in the sample.
_OUTWEIGHED = 10  # Each given word takes the place of so many guessed ones.
_GIVEN_STEPS = 600_000  # Given words are read this often in all, but no more than `_GIVEN_EPOCHS` times each.
_GIVEN_EPOCHS, _GUESSED_EPOCHS = 20, 2
_MAX_WEIGHTS, _WEIGHTS_A_WORD = 1_000_000, 400
_TAGGER_SHARE = 4  # It has the first of so many parts of the weights.
_PRIORS = {True: SURE, False: SURE / 100}  # By whether the sources are English.


class ParserModel(NamedTuple):
    """What `train` makes, to be kept with the forest's arrays."""

    weights: Array  # There are none if the bank has nothing to teach.
    given: Array  # The places in the folded index of the words of given trees, in order.

    def parse(self, sentences: Sentences, english: bool) -> None:
        """Fill in the class and the head of each word, and their margins."""
        if len(self.weights):
            tagging, attaching = self.perceptrons(english)
            tagger.tag(tagging, sentences)
            attachment.attach(attaching, sentences)
        else:
            nodes = sentences.nodes
            nodes["pos"], nodes["head"] = nodes["guessed_pos"], nodes["guessed_head"]
            nodes["pos_margin"] = nodes["head_margin"] = _PRIORS[english]

    def perceptrons(self, english: bool) -> tuple[Perceptron, Perceptron]:
        """The tagger and the attachment model, each with a work space of its own."""
        split, prior = len(self.weights) // _TAGGER_SHARE, _PRIORS[english]
        return tagger.tagger_of(self.weights[:split], prior), attachment.attacher_of(self.weights[split:], prior)


def train(encoded: EncodedRows, index: Array, keys: Sequence[str], english: bool) -> ParserModel:
    """Learn from some examples, which `index` is the folded index of. `keys` is the vocabulary."""
    random, examples = np.random.default_rng(0), encoded.examples
    sample, given = examples[_sample(examples, random)], given_places(examples, index)
    if not (sample["given"].any() if english else len(sample)):  # The English grammar's own trees cannot better it.
        return ParserModel(np.zeros(0, np.float32), given)
    sentences = _sentences_of(encoded, sample, keys, english)
    size = min(_MAX_WEIGHTS, _WEIGHTS_A_WORD * len(sentences.nodes))
    model = ParserModel(np.zeros(size, np.float32), given)
    schedule = _schedule(sample, random)
    tagging, attaching = model.perceptrons(english)
    learn(tagging, tagger.learn, sentences, schedule, random)
    tagger.tag(tagging, sentences)
    learn(attaching, attachment.learn, sentences, schedule, random)
    return model


def given_places(examples: Array, index: Array) -> Array:
    """The places in an index of the words of given trees."""
    return np.flatnonzero(examples["given"][index["example"]]).astype(np.int32)


def _lengths(examples: Array) -> Array:
    return np.asarray(examples["target"] - 1 - examples["source"])


def _sample(examples: Array, random: np.random.Generator) -> Array:
    """Given trees come before guessed ones, and corrections before other examples."""
    lengths, kinds = _lengths(examples), examples["kind"]
    usable = examples["live"] & (kinds != TERM) & (kinds != ENTRY) & (lengths > 0) & (lengths <= MAX_WORDS)
    shuffled = random.permutation(np.flatnonzero(usable))
    given, guessed = shuffled[examples["given"][shuffled]], shuffled[~examples["given"][shuffled]]
    given = given[np.argsort(kinds[given] != CORRECTION, kind="stable")]
    given = given[lengths[given].cumsum() <= _MAX_GIVEN]
    guessed = guessed[lengths[guessed].cumsum() <= _MAX_GUESSED - _OUTWEIGHED * lengths[given].sum()]
    return np.concatenate([given, guessed])


def _sentences_of(encoded: EncodedRows, sample: Array, keys: Sequence[str], english: bool) -> Sentences:
    lengths = _lengths(sample)
    starts = np.append(0, lengths.cumsum())
    positions = np.arange(starts[-1]) + (sample["source"] - starts[:-1]).repeat(lengths)
    tokens, words = np.zeros(len(positions), TOKEN), encoded.words[positions]
    tokens[TOKEN_FIELDS], tokens["word_class"] = words[TOKEN_FIELDS], encoded.word_classes[positions]
    distinct, inverse = np.unique(tokens["key"], return_inverse=True)
    letters = np.array([letters_of(keys[key]) for key in distinct.tolist()], np.int64)[inverse]
    sentences = describe(tokens, letters, starts, english)
    sentences.nodes["true_pos"][:NONE] = words["pos"]
    sentences.nodes["true_head"][:NONE] = sentences.through_batch(words["head"])
    return sentences


def _schedule(sample: Array, random: np.random.Generator) -> Array:
    """The order in which sentences are learned: the given ones more often."""
    given_words = max(1, _lengths(sample)[sample["given"]].sum())
    epochs = np.where(sample["given"], min(_GIVEN_EPOCHS, _GIVEN_STEPS // given_words), _GUESSED_EPOCHS)
    numbers = np.arange(len(sample)).repeat(epochs)
    epoch = np.arange(len(numbers)) - (epochs.cumsum() - epochs)[numbers]
    return np.asarray(numbers[np.argsort((epoch + random.random(len(numbers))) / epochs[numbers], kind="stable")])
