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
from safetensors.torch import load_file, save_file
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
            _write(self._recipe, lambda draft: draft.write_text(text, encoding="utf-8"))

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
            _write(self._pieces, lambda draft: learn().tokenizer.save(str(draft)))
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
    _write(path, lambda draft: save_file(dict(tensors), draft))


def load_tensors(path: Path, take: Callable[[Weights], object]) -> None:
    with reading(path):
        take(load_file(path))


@contextmanager
def reading(path: Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # tokenizers raises nothing more exact.
        raise InputError(
            f"{path}: the file is missing or damaged ({error!s:.100}). Restore it, or train anew."
        ) from error


def _write(path: Path, write: Callable[[Path], object]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        write(draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
