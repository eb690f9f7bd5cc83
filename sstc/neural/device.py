"""Where networks run, and how precisely."""

from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from random import Random
from typing import TypeVar

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

_Answer = TypeVar("_Answer")

DEVICE = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
ATTENTION = "eager"  # For short sentences on a CPU, it trains several times as fast as the fused kind.


def _has_bfloat16() -> bool:
    if DEVICE.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return DEVICE.type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))


QUICK_TYPE = torch.bfloat16 if _has_bfloat16() else torch.float32


def quick_arithmetic() -> torch.autocast:
    """Products in bfloat16 on hardware that has it, where they are about three times as fast."""
    return torch.autocast(DEVICE.type, torch.bfloat16, enabled=QUICK_TYPE is torch.bfloat16)


def padded(rows: Sequence[Tensor]) -> tuple[Tensor, Tensor]:
    """One tensor on the device, with zeros after the shorter rows, and the mask of what is not padding."""
    lengths = torch.tensor([len(row) for row in rows])
    mask = torch.arange(int(lengths.max())) < lengths[:, None]
    return pad_sequence(list(rows), batch_first=True).to(DEVICE), mask.to(DEVICE)


def by_length(lengths: Sequence[int], pieces: int, generator: Random | None = None) -> Iterator[list[int]]:
    """The indices of rows, in groups of like length that each fit in so many pieces once they are padded.

    With a generator, rows of equal length come in a random order.
    """
    indices = range(len(lengths))
    group: list[int] = []
    for index in sorted(generator.sample(indices, len(indices)) if generator else indices, key=lengths.__getitem__):
        if group and (len(group) + 1) * lengths[index] > pieces:
            yield group
            group = []
        group.append(index)
    if group:
        yield group


def in_groups(rows: Sequence[Sized], pieces: int, answer: Callable[[list[int]], Iterable[_Answer]]) -> list[_Answer]:
    """An answer for each row, in order. They are asked for by the indices of rows of like length."""
    answers: dict[int, _Answer] = {}
    for group in by_length(list(map(len, rows)), pieces):
        answers.update(zip(group, answer(group), strict=True))
    return [answers[index] for index in range(len(rows))]
