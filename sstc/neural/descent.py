"""Maximising the likelihood of pairs, in steps that can be resumed as if nothing had happened."""

import random
import time
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor

from sstc.neural.device import DEVICE, by_length, quick_arithmetic
from sstc.neural.files import Weights, load_tensors, save_tensors
from sstc.neural.network import Network
from sstc.neural.recipe import Size
from sstc.progress import Progress

SAVING_SECONDS = 60

_SMOOTHING = 0.1
_PIECES = 700 if DEVICE.type == "cpu" else 8000  # Pieces of one pass. A step adds up passes of different lengths.

Step = list[list[int]]  # The pairs of each pass.


class Descent:
    def __init__(self, network: Network, sources: Sequence[Tensor], targets: Sequence[Tensor], size: Size) -> None:
        self._network, self._sources, self._targets, self._size = network, sources, targets, size
        self._optimiser = torch.optim.Adam(network.trained().values(), betas=(0.9, 0.98), eps=1e-9, fused=True)
        self._done, self._pieces = 0, _PIECES  # Kept on another device, as it decides the steps.

    def run(self, seed: int, checkpoint: Path, progress: Progress) -> None:
        if checkpoint.exists():
            load_tensors(checkpoint, self._restore)
        generator, saved = random.Random(seed), time.monotonic()
        steps = [step for _ in range(self._size.epochs) for step in self._epoch(generator)]
        self._network.train()
        for step in steps[self._done :]:
            progress("Training", self._done, len(steps))
            torch.manual_seed(hash((seed, self._done)))  # For dropout.
            self._take(step, rate(self._size, self._done + 1, len(steps)))
            self._done += 1
            if time.monotonic() >= saved + SAVING_SECONDS:
                save_tensors(checkpoint, self._state())
                saved = time.monotonic()

    def _epoch(self, generator: random.Random) -> list[Step]:
        lengths = [max(len(source), len(target)) for source, target in zip(self._sources, self._targets, strict=True)]
        each = -(-self._size.batch // self._pieces)
        passes = list(by_length(lengths, self._size.batch // each, generator))
        generator.shuffle(passes)
        return [passes[start : start + each] for start in range(0, len(passes), each)]

    def _take(self, step: Step, rate: float) -> None:
        pieces = sum(len(self._targets[index]) for pairs in step for index in pairs)
        for pairs in step:
            sources, targets = ([side[index] for index in pairs] for side in (self._sources, self._targets))
            with quick_arithmetic():
                loss = self._network.losses(sources, targets, _SMOOTHING).sum() / pieces
            loss.backward()
        torch.nn.utils.clip_grad_norm_(self._network.parameters(), 1)
        self._optimiser.param_groups[0]["lr"] = rate
        self._optimiser.step()
        self._optimiser.zero_grad()

    def _state(self) -> Weights:
        counts = {"done": torch.tensor(self._done), "room": torch.tensor(self._pieces)}
        return {**self._network.weights(), **moments_of(self._optimiser), **counts}

    def _restore(self, state: Weights) -> None:
        restore_moments(self._optimiser, state)
        self._network.take(state)
        self._done, self._pieces = int(state["done"]), int(state["room"])


def moments_of(optimiser: torch.optim.Adam) -> Weights:
    """A copy of what it has gathered."""
    return {
        f"adam/{number}/{name}": value.to("cpu", copy=True)
        for number, moments in optimiser.state_dict()["state"].items()
        for name, value in moments.items()
    }


def restore_moments(optimiser: torch.optim.Adam, state: Weights) -> None:
    moments: dict[int, dict[str, Tensor]] = {}
    for key in filter(lambda key: key.startswith("adam/"), state):
        _, number, name = key.split("/")
        moments.setdefault(int(number), {})[name] = state[key].clone()
    optimiser.load_state_dict(optimiser.state_dict() | {"state": moments})


def rate(size: Size, step: int, steps: int) -> float:
    """For steps that count from 1. A short training spends at most a fifth of them warming up."""
    warm_up = min(size.warm_up, 1 + steps // 5)
    cooling = min(1, (steps - step + 1) / (size.cool_down * steps)) if size.cool_down else 1
    return float(size.peak_rate * min(step / warm_up, (warm_up / step) ** 0.5) * cooling)
