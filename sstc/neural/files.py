"""Writing and reading a model's files. Each appears whole or not at all, and has the permissions of its folder."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import torch
from filelock import FileLock
from safetensors.torch import load_file, save
from torch import Tensor

from sstc.errors import InputError
from sstc.permissions import copy_permissions, create_private, most_private

Weights = Mapping[str, Tensor]


def make_folder(path: Path, originals: Sequence[Path]) -> None:
    """A folder for what is derived from some files, open only to those who may open them all."""
    with writing(path):
        if path.exists():
            restrict(path, originals)
        else:
            path.mkdir(0o700, parents=True, exist_ok=True)
            copy_permissions(most_private(originals), path)


def restrict(path: Path, originals: Sequence[Path]) -> None:
    """Take away the permissions that any of the originals lacks."""
    with writing(path):
        copy_permissions(most_private([path, *originals]), path)


def save_tensors(path: Path, tensors: Weights) -> None:
    write(path, save(dict(tensors)))


def load_tensors(path: Path, take: Callable[[Weights], object]) -> None:
    with reading(path):
        take(load_file(path))


def write(path: Path, content: bytes) -> None:
    """Writers of one file take turns at one draft, so a killed one leaves nothing for long."""
    draft = path.with_name(f".{path.name}.draft")
    with writing(path):
        folder = path.parent.stat()
        with FileLock(path.with_name(".lock"), mode=folder.st_mode & 0o666):
            draft.unlink(missing_ok=True)
            create_private(draft)
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            copy_permissions(folder, draft)
            draft.replace(path)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: cannot write there: {error.strerror}. Check the folder and the disk.") from error


@contextmanager
def reading(path: Path, advice: str = "Restore it, or train in a new folder.") -> Iterator[None]:
    try:
        yield
    except torch.OutOfMemoryError:
        raise
    except Exception as error:  # tokenizers raises nothing more exact.
        raise InputError(f"{path}: the file is missing or damaged ({error!s:.100}). {advice}") from error
