"""Adapting a bank's translations to a classifier, and keeping the result as a profile."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sstc.bank.bank import Bank, check_profile_name
from sstc.engine.segments import segments_of
from sstc.errors import InputError
from sstc.learning.judge import Classifier, Judge, Labelled
from sstc.learning.policy import EnginePolicy
from sstc.learning.reinforce import EPOCHS, best_epochs
from sstc.progress import Progress


@dataclass(frozen=True, slots=True)
class Adaptation:
    """The epoch that was kept, of which 0 is the start, and macro-F1 on the development texts before and after."""

    epoch: int
    before: float
    after: float


def adapt(
    bank: Bank,
    labelled: Iterable[Sequence[object]],
    dev: Iterable[Sequence[object]],
    classifier: Classifier,
    name: str,
    dropout: bool,
    epochs: int,
    seed: int,
    progress: Progress,
) -> Adaptation:
    check_profile_name(name)
    if not 1 <= epochs <= EPOCHS or seed < 0:
        raise InputError(f"ask for 1 to {EPOCHS} epochs, and a seed of 0 or more.")
    train, held_out = _labelled(labelled, "adapt to"), _labelled(dev, "choose the best epoch by")
    judge = Judge(classifier, (label for label, _ in train + held_out))
    with bank._store.reading() as reader:
        _, engine, weights = bank._keeper.state(reader)
        texts = {text: list(segments_of(text, "", engine, reader.with_source)) for _, text in train + held_out}

    bests = best_epochs(EnginePolicy(engine, weights, texts, dropout, seed), judge, train, held_out, epochs, seed)
    start = best = next(bests)
    try:
        progress("Adapting", 0, epochs)
        for done, best in enumerate(bests, 1):  # noqa: B007
            progress("Adapting", done, epochs)
    except KeyboardInterrupt as interruption:
        bank._put_profile(name, best.checkpoint, "adapt", f"epoch {best.number}, before an interruption")
        interruption.add_note(f"The best epoch so far, {best.number}, was kept as the profile {name}.")
        raise
    bank._put_profile(name, best.checkpoint, "adapt", f"macro-F1 {start.f1:.1f} to {best.f1:.1f}")
    return Adaptation(best.number, start.f1, best.f1)


def _labelled(rows: Iterable[Sequence[object]], purpose: str) -> list[Labelled]:
    labelled = []
    for row in rows:
        match row:
            case [label, str(text), *_]:
                labelled.append((str(label), text))
            case _:
                raise InputError(f"{row!r:.60} is not a labelled text. Give a list such as [(label, text)].")
    if not labelled:
        raise InputError(f"there are no labelled texts to {purpose}.")
    return labelled
