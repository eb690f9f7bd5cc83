"""MO-Reinforce: adapting a translator to a classifier that reads its translations.

This is Algorithm 1 of Tebbifakhr, Negri and Turchi, "Machine-oriented NMT Adaptation for Zero-shot NLP tasks:
Comparing the Usefulness of Close and Distant Languages", and its update, for any translator that is a `Policy`.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from sstc.learning.classifier import CachedClassifier, Floats, Labelled

K = 5
BATCH = 20  # Texts of one step.

State = Mapping[str, NDArray[Any]]
Method = Callable[[Floats], Floats]  # From the samples' rewards, by text and sample, to their weights in the step.
Parameters_co = TypeVar("Parameters_co", covariant=True)


class Samples(NamedTuple):
    """Translations that were drawn from a policy as it is now: those of one source after those of another."""

    texts: list[str]
    reinforce: Callable[[Floats], None]  # Steps along the gradient of each one's log-probability, times its weight.


class Policy(Protocol[Parameters_co]):
    """A translator with a distribution over the translations of a text."""

    def translate(self, texts: Sequence[str]) -> list[str]:
        """The likeliest translation of each."""

    def sample(self, texts: Sequence[str], count: int, random: np.random.Generator) -> Samples:
        """So many independent draws for each."""

    def state(self) -> State:
        """A copy of all that steps change, the optimiser's part included."""

    def restore(self, state: State) -> None: ...

    def parameters(self) -> Parameters_co:
        """In the form in which a profile is stored."""


def mo_reinforce(rewards: Floats) -> Floats:
    """Line 16 of Algorithm 1: only the sample with the highest reward counts, by that reward.

    Samples that tie share it. On average that is the step of any one of them, with less noise.
    """
    best = rewards == rewards.max(1, keepdims=True)
    return np.asarray(rewards * best / best.sum(1, keepdims=True))


def reinforce(rewards: Floats) -> Floats:
    """Equation 4, the paper's starting point: every sample counts by its reward. It asks about as many of them."""
    return np.asarray(rewards / rewards.shape[1])


METHODS: Mapping[str, Method] = {"mo-reinforce": mo_reinforce, "reinforce": reinforce}


def step(
    policy: Policy[object],
    classifier: CachedClassifier,
    batch: Sequence[Labelled],
    method: Method,
    random: np.random.Generator,
) -> None:
    """A sample's reward is the probability that the classifier gives to the true class."""
    samples = policy.sample([row.text for row in batch], K, random)
    rewards = classifier.rewards([row.label for row in batch for _ in range(K)], samples.texts)
    samples.reinforce(method(rewards.reshape(-1, K)))
