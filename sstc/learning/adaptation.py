"""One run of MO-Reinforce, from the rows that a user gives to the checkpoint that is kept."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from sstc.errors import InputError
from sstc.learning.classifier import CachedClassifier, Classifier, Labelled
from sstc.learning.reinforce import Checkpoint, Policy, S, best_epochs
from sstc.limits import MAX_EPOCHS
from sstc.progress import Progress

Rows = Iterable[Sequence[object]]  # Each starts with a label and a text.


@dataclass(frozen=True, slots=True)
class Adaptation:
    """The epoch that was kept, of which 0 is the start, and macro-F1 on the development texts before and after."""

    epoch: int
    before: float
    after: float


class AdaptationRun:
    """All is checked when it is made, before any time is spent."""

    def __init__(self, labelled: Rows, dev: Rows, classifier: Classifier, epochs: int, seed: int) -> None:
        if not 1 <= epochs <= MAX_EPOCHS or seed < 0:
            raise InputError(f"ask for 1 to {MAX_EPOCHS} epochs, and a seed of 0 or more.")
        self.train, self._dev = as_labelled(labelled, "adapt to"), as_labelled(dev, "choose the best epoch by")
        self._epochs, self.seed = epochs, seed
        self.classifier = CachedClassifier(classifier, (label for label, _ in self.train + self._dev))
        self.classifier.read([self._dev[0][1]])  # So that a classifier that fails does so now.
        self.texts = [text for _, text in self.train + self._dev]

    def fit(
        self, policy: Policy[S, Checkpoint], name: str, keep: Callable[[Checkpoint, str], None], progress: Progress
    ) -> Adaptation:
        """`keep` is given the best checkpoint and a few words about it, even after Ctrl+C if that beats the start."""
        bests = best_epochs(policy, self.classifier, self.train, self._dev, self._epochs, self.seed)
        start = best = next(bests)
        try:
            progress("Adapting", 0, self._epochs)
            for done, best in enumerate(bests, 1):  # noqa: B007
                progress("Adapting", done, self._epochs)
        except KeyboardInterrupt as interruption:
            if best.number:
                keep(best.checkpoint, f"epoch {best.number}, before an interruption")
                interruption.add_note(f"The best epoch so far, {best.number}, was kept as the profile {name}.")
            else:
                interruption.add_note("No epoch had beaten the start, so nothing was changed.")
            raise
        keep(best.checkpoint, f"macro-F1 {start.f1:.1f} to {best.f1:.1f}")
        return Adaptation(best.number, start.f1, best.f1)


def as_labelled(rows: Rows, purpose: str) -> list[Labelled]:
    labelled = []
    for row in rows:
        match row.tolist() if hasattr(row, "tolist") else row:
            case [label, str(text), *_]:
                labelled.append((str(label), text))
            case _:
                raise InputError(f"{row!r:.60} is not a labelled text. Give a list such as [(label, text)].")
    if not labelled:
        raise InputError(f"there are no labelled texts to {purpose}.")
    return labelled
