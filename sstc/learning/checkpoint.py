"""Where a run of adapting stands after an epoch, and the file from which it is resumed. Nothing in that is pickled."""

import json
import logging
from dataclasses import dataclass
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from sstc.errors import InputError
from sstc.learning.reinforce import State
from sstc.learning.report import Epoch
from sstc.leftovers import part_file
from sstc.permissions import copy_permissions

log = logging.getLogger(__name__)

Answers = dict[int, list[float]]  # The classifier's, by the digest of a text.


@dataclass(frozen=True)
class Checkpoint:
    run: str  # A digest of all that decides how the run goes.
    curve: list[Epoch]  # From the start, which is epoch 0.
    rewards: list[list[float]]  # By epoch and development text.
    last: State
    best: State

    @property
    def best_epoch(self) -> Epoch:
        """The earliest, of those that tie."""
        return max(self.curve, key=lambda epoch: epoch.f1)

    def after(self, epoch: Epoch, rewards: list[float], state: State) -> "Checkpoint":
        best = state if epoch.f1 > self.best_epoch.f1 else self.best
        return Checkpoint(self.run, [*self.curve, epoch], [*self.rewards, rewards], state, best)


def save(path: Path, checkpoint: Checkpoint, answers: Answers, original: Path) -> None:
    """It appears whole or not at all, with the permissions of the `original`."""
    arrays = {f"{part}/{name}": array for part in ("last", "best") for name, array in vars(checkpoint)[part].items()}
    arrays["header"] = np.array(json.dumps([checkpoint.run, checkpoint.curve]))
    arrays["rewards"] = np.array(checkpoint.rewards)
    arrays["digests"], arrays["answers"] = np.array(list(answers), np.int64), np.array(list(answers.values()))
    try:
        if not path.parent.exists():
            path.parent.mkdir(0o700, parents=True, exist_ok=True)
            copy_permissions(original.stat(), path.parent)
        with part_file(path.parent) as (part, stream):
            with stream:
                np.savez(stream, **arrays)
            copy_permissions(original.stat(), part)
            part.replace(path)
    except OSError as error:
        raise InputError(f"{path}: cannot write there: {error.strerror}. Check the folder and the disk.") from error


def load(path: Path, run: str) -> tuple[Checkpoint, Answers] | None:
    """None unless it is of this very run."""
    try:
        with path.open("rb") as stream, np.load(stream) as arrays:
            stored_run, curve = json.loads(arrays["header"].item())
            if stored_run != run:
                log.warning("An unfinished run had other texts, settings or translations, so this one starts afresh.")
                return None
            last, best = (
                {name.removeprefix(part): arrays[name] for name in arrays if name.startswith(part)}
                for part in ("last/", "best/")
            )
            checkpoint = Checkpoint(run, list(map(Epoch._make, curve)), arrays["rewards"].tolist(), last, best)
            return checkpoint, dict(zip(arrays["digests"].tolist(), arrays["answers"].tolist(), strict=True))
    except FileNotFoundError:
        return None
    except (OSError, ValueError, KeyError, EOFError, BadZipFile):
        log.warning("%s is damaged, so the run starts afresh.", path)
        return None
