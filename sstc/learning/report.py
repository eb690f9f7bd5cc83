"""What adapting has done, and whether that is more than noise.

Both tests are paired approximate randomisation: the two translations of each development text are swapped at random.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from sstc.learning.classifier import Floats, Labelled

CHANCE = 0.05  # The most that a win may have of being luck.

_TRIALS = 2000


class Epoch(NamedTuple):
    number: int  # 0 is the unadapted start.
    calls: int  # Texts that the classifier had been asked about by its end.
    f1: float  # Macro-F1 on the development texts,
    reward: float  # and their mean reward.


class Outcome(NamedTuple):
    translation: str
    label: str  # What the classifier takes it for.


class Change(NamedTuple):
    """A development text that the best epoch translates otherwise."""

    label: str
    source: str
    generic: Outcome
    adapted: Outcome

    @property
    def gain(self) -> int:
        """1 if the classifier is now right, -1 if it no longer is, or else 0."""
        return (self.adapted.label == self.label) - (self.generic.label == self.label)


@dataclass(frozen=True, slots=True)
class Adaptation:
    """All its figures are of the development texts."""

    curve: Sequence[Epoch]
    best: Epoch
    noise: float  # The standard error of the best epoch's gain in macro-F1.
    p_value: float  # The chance that luck would give some epoch as clear a gain in reward.
    forced: bool  # Whether the best epoch is kept even if it does not win.
    changes: Sequence[Change]
    chrf: tuple[float, float]  # Of the start and the best epoch: against the references, or else against the start.
    has_references: bool
    texts: int
    left_out: int  # Further rows, whose text is among those to adapt to, or in an earlier row.
    calls: int

    @property
    def doubt(self) -> str | None:
        """Why the best epoch does not win, unless it does."""
        if (gain := self.best.f1 - self.before) <= 0:
            return "no epoch beat the start"
        if gain <= self.noise:
            return f"the gain of {gain:.1f} in macro-F1 is within the noise, which is {self.noise:.1f}"
        if self.p_value > CHANCE:
            return f"the gain in reward may be luck (p = {self.p_value:.2f}, and at most {CHANCE} is needed)"
        return None

    @property
    def epoch(self) -> int:
        """The one that was kept, or 0 for none."""
        return self.best.number if self.forced or not self.doubt else 0

    @property
    def before(self) -> float:
        return self.curve[0].f1

    @property
    def after(self) -> float:
        return self.curve[self.epoch].f1


def macro_f1(true: ArrayLike, said: ArrayLike) -> float:
    """In percent, over the classes that are true or said of any text."""
    classes = np.union1d(true, said)[:, None]
    are, seem = classes == np.asarray(true), classes == np.asarray(said)
    return float(np.mean(200 * (are & seem).sum(1) / (are.sum(1) + seem.sum(1))))


def noise_of(true: Sequence[str], before: Sequence[str], after: Sequence[str]) -> float:
    """The standard deviation of the gain in macro-F1, if it were luck which of its two labels each text had first."""
    truth, old, new = np.unique([true, before, after], return_inverse=True)[1].reshape(3, -1)
    swaps = np.random.default_rng(0).random((_TRIALS // 10, len(true))) < 0.5
    return float(
        np.std([macro_f1(truth, np.where(s, old, new)) - macro_f1(truth, np.where(s, new, old)) for s in swaps])
    )


def p_value_of(rewards: Floats, best: int) -> float:
    """From the rewards by epoch and text. Luck gets as many epochs to choose from as the run had."""
    gains = rewards - rewards[0]
    gains /= np.linalg.norm(gains, axis=1, keepdims=True) + 1e-12
    signs = np.random.default_rng(0).choice(np.array([-1, 1], np.int8), (_TRIALS, rewards.shape[1]))
    by_luck = (signs @ gains.T).max(1)
    return float((1 + (by_luck >= gains[best].sum() - 1e-9).sum()) / (1 + _TRIALS))


def chrf_of(dev: Sequence[Labelled], generic: list[str], adapted: list[str]) -> tuple[float, float]:
    from sacrebleu.metrics.chrf import CHRF

    references = [row.reference for row in dev]
    metric = CHRF(references=[references if all(references) else generic])
    return metric.corpus_score(generic, None).score, metric.corpus_score(adapted, None).score
