"""A profile while it is learned: its parameters as arrays, the bias that they give to rules, and its gradient."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, compress
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from sstc.annotation.counts import NOTHING
from sstc.engine.engine import Engine, Sentences
from sstc.engine.segments import Segment
from sstc.engine.transfer.grammar import Grammar
from sstc.engine.transfer.profile_bias import elements_of
from sstc.engine.transfer.transfer import transfer
from sstc.kernel import Array
from sstc.learning.adagrad import Parameter
from sstc.learning.embeddings import NO_EMBEDDINGS, ClueIndex, Embeddings, Vectors
from sstc.learning.profiles import Profile, by_key
from sstc.learning.reinforce import BATCH, State
from sstc.learning.topics import NO_STEERING, Steering

Part = TypeVar("Part")

_DIMENSIONS = 16
_FIRST_SPREAD = 0.35  # Of the words' embeddings. The clues' start at 0, so the start translates as the bank does.
_NEGLIGIBLE = 0.01  # A smaller score or embedding is not stored.


class Parts(NamedTuple, Generic[Part]):
    scores: Part  # Of target words and translation elements.
    words: Part  # The embeddings of target words,
    clues: Part  # and of clues.
    steering: Part  # Its weight, alone in an array.


_RATES = Parts(scores=0.25, words=0.5, clues=0.2, steering=1.4)


class RuleElements(NamedTuple):
    """Those of the rules for a batch of texts."""

    rules: int  # How many there are.
    scored: Array  # For each time that a rule has a target word or an element, a column: the rule, and its score.
    embedded: Array  # For each time that it has a target word: the rule, the word, and the rule's text.
    shares: Array  # By text and clue.
    steering: Array  # That feature, by rule.

    def bias(self, values: Parts[Array]) -> Array:
        """By rule."""
        (rules, places), (word_rules, words, texts) = self.scored, self.embedded
        products = self.shares @ values.clues @ values.words.T
        bias = np.bincount(rules, values.scores[places], self.rules) + values.steering * self.steering
        return np.asarray(bias + np.bincount(word_rules, products[texts, words], self.rules))

    def gradient(self, values: Parts[Array], by_rule: Array) -> Parts[Array]:
        """By the parameters, from that by the rules' bias."""
        (rules, places), (word_rules, words, texts) = self.scored, self.embedded
        by_product = np.zeros((len(self.shares), len(values.words)))
        np.add.at(by_product, (texts, words), by_rule[word_rules])
        return Parts(
            np.bincount(places, by_rule[rules], len(values.scores)),
            by_product.T @ (self.shares @ values.clues),
            self.shares.T @ (by_product @ values.words),
            np.array([by_rule @ self.steering]),
        )


class ProfileModel:
    """It has parameters for all that the rules for the `labelled` texts have."""

    def __init__(self, engine: Engine, labelled: Mapping[str, list[Segment]], steering: Steering, seed: int) -> None:
        self._forest, self._steering = engine.forest, steering
        self._telling = by_key(steering.topics.telling, engine.forest)
        sentences = [segment.tokens for segments in labelled.values() for segment in segments if not segment.matches]
        self._codes = self._all_codes(engine, sentences)
        sources, targets = np.divmod(self._codes, len(self._forest.vocabulary))
        self._words = targets[sources == NOTHING]
        self._clues = ClueIndex(labelled)
        words = np.random.default_rng(seed).normal(0, _FIRST_SPREAD, (len(self._words), _DIMENSIONS))
        clues = np.zeros((len(self._clues.places), _DIMENSIONS))
        self._parameters = Parts(*map(Parameter, (np.zeros(len(self._codes)), words, clues, np.zeros(1)), _RATES))

    def elements_in(self, grammar: Grammar, texts: Sequence[str], owners: Array) -> RuleElements:
        """`owners` has the place among the `texts` of each of the grammar's sentences."""
        elements = elements_of(self._forest.arrays, grammar)
        words = elements[elements["source"] == NOTHING]
        word_texts = owners[np.searchsorted(grammar.starts, words["rule"], "right") - 1]
        steering = (self._telling[words["target"]] * self._steering.shifts_of(texts)[word_texts]).sum(1)
        return RuleElements(
            grammar.size,
            np.array([elements["rule"], np.searchsorted(self._codes, self._codes_of(elements))]),
            np.array([words["rule"], np.searchsorted(self._words, words["target"]), word_texts]),
            self._clues.shares(texts),
            np.bincount(words["rule"], steering, grammar.size),
        )

    def bias(self, elements: RuleElements) -> Array:
        return elements.bias(self._values)

    def ascend(self, elements: RuleElements, by_rule: Array) -> None:
        """Take a step, given the gradient by the rules' bias."""
        for parameter, gradient in zip(self._parameters, elements.gradient(self._values, by_rule), strict=True):
            parameter.ascend(gradient)

    def state(self) -> State:
        """The codes are in it since they say what the scores are of."""
        parts = self._parameters._asdict().items()
        return {"codes": self._codes} | {f"{p}.{name}": x for p, own in parts for name, x in own.state().items()}

    def restore(self, state: State) -> None:
        for part, parameter in self._parameters._asdict().items():
            parameter.restore({name: state[f"{part}.{name}"] for name in parameter.state()})

    def profile(self) -> Profile:
        means, strings = Parts(*(each.mean for each in self._parameters)), self._forest.vocabulary.strings
        kept = np.abs(means.scores) >= _NEGLIGIBLE
        elements = np.transpose(np.divmod(self._codes[kept], len(self._forest.vocabulary))).tolist()
        scores = {(strings[s], strings[t]): x for (s, t), x in zip(elements, means.scores[kept].tolist(), strict=True)}
        words = _vectors((strings[key] for key in self._words), means.words)
        clues = _vectors(self._clues.places, means.clues)
        embeddings, steering = Embeddings(words, clues) if clues else NO_EMBEDDINGS, means.steering.item()
        return Profile({}, scores, embeddings, (self._steering if steering else NO_STEERING).topics, steering)

    @property
    def _values(self) -> Parts[Array]:
        return Parts(*(parameter.value for parameter in self._parameters))

    def _all_codes(self, engine: Engine, sentences: Sentences) -> Array:
        """In order, of the elements that any rule for them has."""
        batches = (sentences[start : start + BATCH] for start in range(0, len(sentences), BATCH))
        grammars = (transfer(engine.analyse(batch), self._forest) for batch in batches)
        codes = (self._codes_of(elements_of(self._forest.arrays, grammar)).tolist() for grammar in grammars)
        return np.array(sorted(set(chain.from_iterable(codes))), np.int64)

    def _codes_of(self, elements: Array) -> Array:
        return np.asarray(elements["source"].astype(np.int64) * len(self._forest.vocabulary) + elements["target"])


def _vectors(names: Iterable[str], rows: Array) -> Vectors:
    """Sorted, since in their first order the clues would spell out the labelled texts."""
    kept = np.abs(rows).max(1) >= _NEGLIGIBLE
    return dict(sorted(compress(zip(names, rows.round(3), strict=True), kept)))
