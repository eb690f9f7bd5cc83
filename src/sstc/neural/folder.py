"""A model's folder. Nothing in it is pickled, and each file appears whole or not at all.

recipe.json                 how it is made
pieces.json                 its BPE
weights.safetensors         once it is trained
training.safetensors        until then: the weights, the optimiser and the step
profiles/NAME.safetensors   adapted weights
"""

import json
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

import regex
import torch
from filelock import FileLock
from safetensors.torch import load_file, save
from tokenizers import Tokenizer
from torch import Tensor

from sstc.errors import InputError
from sstc.neural.pieces import Pieces
from sstc.neural.recipe import Form, Recipe, Size

FORMAT = 1

Weights = Mapping[str, Tensor]

_PROFILE_NAME = regex.compile(r"\w[\w .-]{0,49}")


class ModelFolder:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        self.weights = self.path / "weights.safetensors"
        self.checkpoint = self.path / "training.safetensors"
        self._recipe, self._pieces = self.path / "recipe.json", self.path / "pieces.json"

    def claim(self, recipe: Recipe) -> None:
        """For training: the folder must be new, empty, or begun with this recipe."""
        if self._recipe.exists():
            if differences := [name for name, value in vars(self.recipe()).items() if value != vars(recipe)[name]]:
                what = ", ".join(name.removesuffix("_digest").replace("_", " ") for name in differences)
                raise InputError(f"{self.path}: the model here differs in its {what}. Train in another folder.")
        elif self.path.is_file() or (self.path.exists() and any(self.path.glob("[!.]*"))):
            raise InputError(f"{self.path}: this is neither a model nor an empty folder. Train in another.")
        else:
            text = json.dumps({"format": FORMAT, **asdict(recipe)}, indent=2) + "\n"
            _write(self._recipe, text.encode())

    def recipe(self) -> Recipe:
        if not self._recipe.exists():
            raise InputError(f"{self.path}: this is not a model's folder. Give one that `bkb neural train` made.")
        with reading(self._recipe):
            fields = json.loads(self._recipe.read_bytes())
            if (version := fields.pop("format")) <= FORMAT:
                return Recipe(**fields | {"form": Form(fields["form"]), "size": Size(**fields["size"])})
        raise InputError(f"{self.path}: the model has the later format {version}. Upgrade sstc-mt to read it.")

    def pieces(self, learn: Callable[[], Pieces] | None = None) -> Pieces:
        if learn and not self._pieces.exists():
            _write(self._pieces, learn().tokenizer.to_str().encode())
        with reading(self._pieces):
            return Pieces(Tokenizer.from_file(str(self._pieces)))

    def profile(self, name: str) -> Path:
        if not _PROFILE_NAME.fullmatch(name):
            raise InputError(f"{name!r:.60} cannot name a model's profile. Give up to 50 letters, digits and hyphens.")
        return self.path / "profiles" / f"{name}.safetensors"

    def weights_of(self, profile: str | None) -> Path:
        if not self.weights.exists():
            raise InputError(f"{self.path}: the model's training is not finished. Run `bkb neural train` again.")
        if profile is not None and not self.profile(profile).exists():
            names = sorted(path.stem for path in self.path.glob("profiles/*.safetensors"))
            advice = f"It has: {', '.join(names)}." if names else "`bkb adapt --model` makes one."
            raise InputError(f"{self.path}: there is no profile {profile!r}. {advice}")
        return self.weights if profile is None else self.profile(profile)


def save_tensors(path: Path, tensors: Weights) -> None:
    _write(path, save(dict(tensors)))


def load_tensors(path: Path, take: Callable[[Weights], object]) -> None:
    with reading(path):
        take(load_file(path))


@contextmanager
def reading(path: Path, advice: str = "Restore it, or train in a new folder.") -> Iterator[None]:
    try:
        yield
    except torch.OutOfMemoryError:
        raise
    except Exception as error:  # tokenizers raises nothing more exact.
        raise InputError(f"{path}: the file is missing or damaged ({error!s:.100}). {advice}") from error


def _write(path: Path, content: bytes) -> None:
    """Writers of one file take turns at one draft, so a killed one leaves nothing for long."""
    draft = path.with_name(f".{path.name}.draft")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_name(".lock")):
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise InputError(f"{path}: cannot write the file: {error.strerror}. Check the folder and the disk.") from error
