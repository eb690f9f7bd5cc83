"""One run of MO-Reinforce, from the rows that a user gives to the profile that is kept."""

import hashlib
import json
import logging
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, NamedTuple, TypedDict, TypeVar

import numpy as np

from sstc.errors import InputError
from sstc.learning import checkpoint, report
from sstc.learning.checkpoint import Checkpoint
from sstc.learning.classifier import CachedClassifier, Classifier, ClassifierError, Labelled
from sstc.learning.reinforce import BATCH, METHODS, K, Policy, State, step
from sstc.learning.report import Adaptation, Change, Epoch, Outcome
from sstc.limits import CLASSIFIER_SECONDS, MAX_EPOCHS
from sstc.progress import Progress
from sstc.text.case import fold

log = logging.getLogger(__name__)

Rows = Iterable[Sequence[object]]  # Each starts with a label and a text, and may go on with its translation.
Parameters = TypeVar("Parameters")

_ALIKE = 0.9  # The share of its answers that a classifier must give again for its run to be resumed.


class Options(TypedDict, total=False):
    """`Settings`, as the keyword arguments of `adapt`."""

    method: str
    dropout: bool
    steering: bool
    epochs: int
    budget: int | None
    timeout: float
    seed: int
    force: bool


@dataclass(frozen=True)
class Settings:
    method: str = "mo-reinforce"
    dropout: bool = False
    steering: bool = False
    epochs: int = MAX_EPOCHS
    budget: int | None = None  # The most texts to ask the classifier about.
    timeout: float = CLASSIFIER_SECONDS
    seed: int = 0
    force: bool = False  # Whether to keep the best epoch even if it does not win by more than noise.

    def __post_init__(self) -> None:
        if not (1 <= self.epochs <= MAX_EPOCHS and self.seed >= 0 and 0 < self.timeout <= 86_400):
            raise InputError(f"ask for 1 to {MAX_EPOCHS} epochs, a seed of 0 or more, and a timeout of up to a day.")
        if self.method not in METHODS:
            raise InputError(f"there is no method {self.method!r:.60}. Ask for {' or '.join(METHODS)}.")


class Destination(NamedTuple, Generic[Parameters]):
    """Where a run keeps its checkpoint, and in the end its profile."""

    checkpoint: Path
    original: Path  # The checkpoint gets its permissions.
    has_profile: bool  # Whether there is one of that name already.
    keep: Callable[[Parameters, str], None]  # Takes a few words about the parameters too.


class AdaptationRun:
    """All is checked when it is made, before any time is spent."""

    def __init__(self, labelled: Rows, dev: Rows, classifier: Classifier, settings: Settings) -> None:
        self.settings, self.train = settings, as_labelled(labelled, "adapt to")
        self._dev, self._left_out = _unseen(as_labelled(dev, "choose the best epoch by"), self.train)
        for rows, which in (self.train, "texts to adapt to"), (self._dev, "development texts"):
            if len({row.label for row in rows}) == 1:
                raise InputError(f"the {which} all have the label {rows[0].label!r:.60}. Give two classes or more.")
        least = 1 + 2 * len(self._dev) + K * min(BATCH, len(self.train))
        if settings.budget is not None and settings.budget < least:
            raise InputError(f"a budget of {settings.budget:,} calls allows no step. Give {least:,} or more.")
        self.spare_calls = math.inf if settings.budget is None else settings.budget - least
        labels = {row.label for row in self.train + self._dev}
        self.classifier = CachedClassifier(classifier, labels, self._dev[0].text, settings.timeout)
        self.texts = [row.text for row in self.train + self._dev]

    def fit(self, policy: Policy[Parameters], destination: Destination[Parameters], progress: Progress) -> Adaptation:
        """A run that does not win leaves an earlier profile alone. If there is none, the start takes the name."""
        start, generic = policy.state(), self._translations(policy)
        now = self._resumed(destination.checkpoint, start, generic)
        policy.restore(now.last)

        def keep(summary: str) -> Adaptation:
            policy.restore(now.best)
            if (result := self._result(now, generic, self._translations(policy))).epoch:
                destination.keep(policy.parameters(), summary.format(result))
            return result

        try:
            progress("Adapting", len(now.curve) - 1, self.settings.epochs)
            while len(now.curve) <= self.settings.epochs and self._train(policy, len(now.curve)):
                now = now.after(*self._measured(len(now.curve), self._translations(policy)), policy.state())
                checkpoint.save(destination.checkpoint, now, self.classifier.answers, destination.original)
                progress("Adapting", len(now.curve) - 1, self.settings.epochs)
        except (ClassifierError, KeyboardInterrupt) as stop:
            checkpoint.save(destination.checkpoint, now, self.classifier.answers, destination.original)
            if isinstance(stop, KeyboardInterrupt) and keep("epoch {0.epoch}, before an interruption").epoch:
                stop.add_note(f"The best epoch so far, {now.best_epoch.number}, was kept as the profile.")
            stop.add_note(f"Run it again to go on after epoch {len(now.curve) - 1}.")
            raise
        result = keep("macro-F1 {0.before:.1f} to {0.after:.1f}")
        if not (result.epoch or destination.has_profile):
            policy.restore(start)
            destination.keep(policy.parameters(), "no gain, so it changes nothing")
        destination.checkpoint.unlink(missing_ok=True)
        return result

    def _train(self, policy: Policy[object], epoch: int) -> bool:
        """Take one epoch's steps, as far as the budget is sure to allow. Returns whether there were any."""
        random = np.random.default_rng([self.settings.seed, epoch])
        shuffled = [self.train[index] for index in random.permutation(len(self.train))]
        for start in range(0, len(shuffled), BATCH):
            batch, budget = shuffled[start : start + BATCH], self.settings.budget
            if budget is not None and self.classifier.calls + K * len(batch) + len(self._dev) > budget:
                return start > 0
            step(policy, self.classifier, batch, METHODS[self.settings.method], random)
        return True

    def _translations(self, policy: Policy[object]) -> list[str]:
        return policy.translate([row.text for row in self._dev])

    def _measured(self, epoch: int, translations: list[str]) -> tuple[Epoch, list[float]]:
        labels = [row.label for row in self._dev]
        rewards = self.classifier.rewards(labels, translations)
        f1 = report.macro_f1(labels, self.classifier.labels(translations))
        return Epoch(epoch, self.classifier.calls, f1, float(rewards.mean())), rewards.tolist()

    def _resumed(self, path: Path, start: State, generic: list[str]) -> Checkpoint:
        """The checkpoint of this very run, if it has one and the classifier answers as it did; or else the start."""
        settings = self.settings
        decisive = settings.method, settings.dropout, settings.steering, settings.seed, self.classifier.classes
        steering_budget = settings.steering and settings.budget  # It decides which words the classifier is asked about.
        digest = hashlib.sha256(json.dumps([self.train, self._dev, generic, decisive, steering_budget]).encode())
        for array in start.values():
            digest.update(array.tobytes())
        epoch, rewards = self._measured(0, generic)
        if stored := checkpoint.load(path, digest.hexdigest()):
            earlier, answers = stored
            if np.isclose(earlier.rewards[0], rewards, atol=0.02).mean() >= _ALIKE:
                log.warning("Going on after epoch %d of an unfinished run.", len(earlier.curve) - 1)
                self.classifier.answers |= answers
                return earlier
            log.warning("The classifier does not answer as it did in an unfinished run, so this one starts afresh.")
        return Checkpoint(digest.hexdigest(), [epoch], [rewards], start, start)

    def _result(self, now: Checkpoint, generic: list[str], adapted: list[str]) -> Adaptation:
        before, after = self.classifier.labels(generic), self.classifier.labels(adapted)
        outcomes = zip(self._dev, map(Outcome, generic, before), map(Outcome, adapted, after), strict=True)
        return Adaptation(
            now.curve,
            now.best_epoch,
            noise=report.noise_of([row.label for row in self._dev], before, after),
            p_value=report.p_value_of(np.array(now.rewards), now.best_epoch.number),
            forced=self.settings.force,
            changes=[Change(row.label, row.text, old, new) for row, old, new in outcomes if old != new],
            chrf=report.chrf_of(self._dev, generic, adapted),
            has_references=all(row.reference for row in self._dev),
            texts=len(self._dev),
            left_out=self._left_out,
            calls=self.classifier.calls,
        )


def as_labelled(rows: Rows, purpose: str) -> list[Labelled]:
    labelled = []
    for row in rows:
        match row.tolist() if hasattr(row, "tolist") else row:
            case [label, str(text), str(reference), *_]:
                labelled.append(Labelled(str(label), text, reference))
            case [label, str(text), *_]:
                labelled.append(Labelled(str(label), text))
            case _:
                raise InputError(f"{row!r:.60} is not a labelled text. Give a list such as [(label, text)].")
    if not labelled:
        raise InputError(f"there are no labelled texts to {purpose}.")
    return labelled


def _unseen(dev: list[Labelled], train: list[Labelled]) -> tuple[list[Labelled], int]:
    """The development rows whose text is new, in any case or spacing, and how many others there are.

    A text that is trained on proves nothing, and one that is repeated would pass for several proofs of a gain.
    """
    seen = {fold(row.text) for row in train}
    unseen: list[Labelled] = []
    for row in dev:
        if (text := fold(row.text)) not in seen:
            seen.add(text)
            unseen.append(row)
    if not unseen:
        raise InputError("every development text is also among the texts to adapt to. Give other ones.")
    return unseen, len(dev) - len(unseen)
