"""A model's folder. Nothing in it is pickled.

recipe.json                 how it is made
pieces.json                 its BPE
weights.safetensors         once it is trained
training.safetensors        until then: the weights, the optimiser and the step
profiles/NAME.safetensors   adapted weights
profiles/NAME.npz           until then: the checkpoint of adapting
"""

import json
import os
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path

import regex
from tokenizers import Tokenizer

from sstc.errors import InputError
from sstc.neural.files import Weights, make_folder, reading, restrict, save_tensors, write
from sstc.neural.pieces import Pieces
from sstc.neural.recipe import Form, Recipe, Size

FORMAT = 1

_PROFILE_NAME = regex.compile(r"\w[\w .-]{0,49}")


class ModelFolder:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        self.weights = self.path / "weights.safetensors"
        self.checkpoint = self.path / "training.safetensors"
        self._recipe, self._pieces = self.path / "recipe.json", self.path / "pieces.json"
        self._profiles = self.path / "profiles"

    def claim(self, recipe: Recipe, banks: Sequence[Path]) -> None:
        """For training: the folder must be new, empty, or begun with this recipe. It gets as private as the banks."""
        if self._recipe.exists():
            if differences := [name for name, value in vars(self.recipe()).items() if value != vars(recipe)[name]]:
                what = ", ".join(name.removesuffix("_digest").replace("_", " ") for name in differences)
                raise InputError(f"{self.path}: the model here differs in its {what}. Train in another folder.")
            for path in self._paths():
                restrict(path, banks)
        elif self.path.is_file() or (self.path.exists() and any(self.path.glob("[!.]*"))):
            raise InputError(f"{self.path}: this is neither a model nor an empty folder. Train in another.")
        else:
            make_folder(self.path, banks)
            text = json.dumps({"format": FORMAT, **asdict(recipe)}, indent=2) + "\n"
            write(self._recipe, text.encode())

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
            write(self._pieces, learn().tokenizer.to_str().encode())
        with reading(self._pieces):
            return Pieces(Tokenizer.from_file(str(self._pieces)))

    def profile(self, name: str) -> Path:
        if not _PROFILE_NAME.fullmatch(name):
            raise InputError(f"{name!r:.60} cannot name a model's profile. Give up to 50 letters, digits and hyphens.")
        return self._profiles / f"{name}.safetensors"

    def adapting(self, name: str) -> Path:
        """The checkpoint of a profile's run. An earlier profile may outlast that, so it is made private too."""
        make_folder(self._profiles, [self.path, self.weights])
        if self.profile(name).exists():
            restrict(self.profile(name), [self._profiles])
        return self.profile(name).with_suffix(".npz")

    def save_profile(self, name: str, weights: Weights) -> None:
        make_folder(self._profiles, [self.path, self.weights])
        save_tensors(self.profile(name), weights)

    def weights_of(self, profile: str | None) -> Path:
        if not self.weights.exists():
            raise InputError(f"{self.path}: the model's training is not finished. Run `bkb neural train` again.")
        if profile is not None and not self.profile(profile).exists():
            names = sorted(path.stem for path in self._profiles.glob("*.safetensors"))
            advice = f"It has: {', '.join(names)}." if names else "`bkb adapt --model` makes one."
            raise InputError(f"{self.path}: there is no profile {profile!r}. {advice}")
        return self.weights if profile is None else self.profile(profile)

    def _paths(self) -> list[Path]:
        """The folder and what the model has in it, but nothing that the user put there."""
        own = [self.path, self._recipe, self._pieces, self.weights, self.checkpoint, self._profiles]
        adapted = [path for suffix in ("safetensors", "npz") for path in self._profiles.glob(f"*.{suffix}")]
        return [path for path in own if path.exists()] + adapted
