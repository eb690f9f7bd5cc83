"""A model that a release stored opens whole. `tests/promises` has each format's files, and its weights' shapes."""

import json
from pathlib import Path

import pytest
import torch
from safetensors.torch import save_file

from sstc.neural.folder import FORMAT, ModelFolder
from sstc.neural.model import Model

PROMISES = Path(__file__).parents[1] / "promises"


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_every_stored_weight_finds_its_place(version, tmp_path):
    stored = json.loads((PROMISES / f"model-{version}.json").read_text(encoding="utf-8"))
    for name in ("recipe.json", "pieces.json"):
        (tmp_path / name).write_text(json.dumps(stored[name]))
    weights = {name: torch.full(shape, n / 100) for n, (name, shape) in enumerate(stored["shapes"].items())}
    save_file(weights, tmp_path / "weights.safetensors")

    model = Model.load(ModelFolder(tmp_path), None)
    torch.testing.assert_close(model.network.weights(), weights)
    assert (model.recipe.source_langs, model.recipe.target_lang) == (["it"], "en")
    assert model.pieces.join(model.pieces.split(["a door"])[0]) == "a door"
