"""A trained network with what stands between it and text."""

from __future__ import annotations

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from pathlib import Path

import torch
from torch import Tensor

from sstc.errors import InputError
from sstc.neural.bert import FrozenBert
from sstc.neural.device import in_groups
from sstc.neural.files import load_tensors, reading
from sstc.neural.folder import ModelFolder
from sstc.neural.network import Network
from sstc.neural.pieces import Pieces
from sstc.neural.recipe import Recipe

BEAM = 4

_PIECES = 2000  # Source pieces that are decoded at once, counting each hypothesis.


@dataclass(frozen=True)
class Model:
    recipe: Recipe
    pieces: Pieces
    reader: Pieces | FrozenBert  # Of sources.
    network: Network

    @classmethod
    def load(cls, folder: ModelFolder, profile: str | None) -> Model:
        recipe = folder.recipe()
        weights, pieces = folder.weights_of(profile), folder.pieces()
        bert = FrozenBert(recipe.bert) if recipe.bert else None
        if bert and bert.digest != recipe.bert_digest:
            raise InputError(f"{recipe.bert} is not the BERT that {folder.path} was trained with. Restore that one.")
        with reading(folder.path / "recipe.json"):
            network = Network(recipe.form, recipe.size, len(pieces), bert.width if bert else 0)
        load_tensors(weights, network.take)
        return cls(recipe, pieces, bert or pieces, network.eval())

    def with_weights(self, path: Path) -> Model:
        network = deepcopy(self.network)
        load_tensors(path, network.take)
        return replace(self, network=network)

    def sources(self, sentences: list[str]) -> list[Tensor]:
        """The sentences as the network takes them."""
        split = self.reader.split(sentences)
        for sentence, pieces in zip(sentences, split, strict=True):
            if len(pieces) > self.reader.max_pieces:
                raise InputError(
                    f'the sentence "{sentence:.60}…" has {len(pieces):,} pieces, '
                    f"and the model takes {self.reader.max_pieces}. Split it."
                )
        return self.reader.rows(split)

    def search(self, sources: Sequence[Tensor], beam: int) -> list[list[int]]:
        return in_groups(sources, _PIECES // beam, lambda group: self.network.search([sources[n] for n in group], beam))

    def sample(self, sources: Sequence[Tensor], count: int) -> list[list[list[int]]]:
        return in_groups(
            sources, _PIECES // count, lambda group: self.network.sample([sources[n] for n in group], count)
        )

    def losses(self, sources: Sequence[Tensor], targets: Sequence[list[int]]) -> Tensor:
        """The negative log-probability of each target."""

        def of_group(group: list[int]) -> Tensor:
            return self.network.losses([sources[n] for n in group], self.pieces.rows([targets[n] for n in group]))

        losses = in_groups(sources, _PIECES // 4, of_group)
        return torch.stack(losses) if losses else torch.zeros(0)
