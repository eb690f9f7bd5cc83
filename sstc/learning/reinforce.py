"""MO-Reinforce: adapting a translator to a classifier that reads its translations.

This is Algorithm 1 of Tebbifakhr, Negri and Turchi, "Machine-oriented NMT Adaptation for Zero-shot NLP tasks:
Comparing the Usefulness of Close and Distant Languages", and its update, for any translator that is a `Policy`.
"""

import random
from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import Generic, NamedTuple, Protocol, TypeVar

from sstc.learning.classifier import CachedClassifier, Labelled

K = 5
PATIENCE = 5  # It stops after so many epochs that are no better than the best.

_BATCH = 20  # Texts, whose samples go to the classifier in one call.


class HasText(Protocol):
    @property
    def text(self) -> str: ...


S = TypeVar("S", bound=HasText)
Checkpoint = TypeVar("Checkpoint")
Checkpoint_co = TypeVar("Checkpoint_co", covariant=True)


class Policy(Protocol[S, Checkpoint_co]):
    """A translator with a distribution over the translations of a text."""

    def translate(self, texts: Sequence[str]) -> list[str]:
        """The likeliest translation of each."""

    def sample(self, texts: Sequence[str], count: int) -> list[list[S]]:
        """So many independent draws for each."""

    def reinforce(self, rewarded: Sequence[tuple[S, float]]) -> None:
        """Step along the gradient of each sample's log-probability, times its reward."""

    def checkpoint(self) -> Checkpoint_co:
        """The parameters as they are now, which later steps leave alone."""


class Epoch(NamedTuple, Generic[Checkpoint]):
    number: int  # 0 is the unadapted start.
    f1: float  # On the development set.
    checkpoint: Checkpoint


def best_epochs(
    policy: Policy[S, Checkpoint],
    classifier: CachedClassifier,
    train: Sequence[Labelled],
    dev: Sequence[Labelled],
    epochs: int,
    seed: int,
) -> Iterator[Epoch[Checkpoint]]:
    """The best epoch so far: at the start, and after each epoch."""

    def epoch(number: int) -> Epoch[Checkpoint]:
        labels, texts = zip(*dev, strict=True)
        return Epoch(number, classifier.macro_f1(labels, policy.translate(texts)), policy.checkpoint())

    generator = random.Random(seed)
    yield (best := epoch(0))
    for number in range(1, epochs + 1):
        shuffled = generator.sample(train, len(train))
        for start in range(0, len(shuffled), _BATCH):
            _reinforce_best(policy, classifier, shuffled[start : start + _BATCH])
        yield (best := max(best, epoch(number), key=lambda candidate: candidate.f1))
        if number - best.number >= PATIENCE:
            return


def _reinforce_best(policy: Policy[S, Checkpoint], classifier: CachedClassifier, batch: Sequence[Labelled]) -> None:
    """Algorithm 1: of K samples, the one that gives the true class the highest probability is reinforced by that."""
    labels, texts = zip(*batch, strict=True)
    candidates = policy.sample(texts, K)
    classifier.read([sample.text for samples in candidates for sample in samples])
    rewarded = [
        [(sample, classifier.probability(label, sample.text)) for sample in samples]
        for label, samples in zip(labels, candidates, strict=True)
    ]
    policy.reinforce([max(rivals, key=itemgetter(1)) for rivals in rewarded])
