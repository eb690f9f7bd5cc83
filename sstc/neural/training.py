"""Training one translator on the examples of several banks."""

import hashlib
import json
import logging
import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import torch

from sstc.bank.bank import Bank
from sstc.errors import InputError
from sstc.languages.codes import base_language
from sstc.neural.bert import FrozenBert
from sstc.neural.descent import Descent
from sstc.neural.files import save_tensors
from sstc.neural.folder import ModelFolder
from sstc.neural.network import Network
from sstc.neural.pieces import Pieces
from sstc.neural.recipe import MULTILINGUAL_BERT, SIZES, Form, Recipe
from sstc.progress import Progress, silent
from sstc.wording import counted

log = logging.getLogger(__name__)


def train(
    banks: Iterable[Bank],
    folder: str | os.PathLike[str],
    *,
    form: str = "transformer",
    size: str = "small",
    epochs: int | None = None,
    bert: str | os.PathLike[str] | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> None:
    """Train a translator from the banks' source languages into their one target language, and keep it in a folder.

    The folder is no more readable than the most private of the banks.
    After an interruption or a kill, the same call goes on from the last checkpoint.
    """
    if form not in list(Form) or size not in SIZES or (epochs is not None and epochs < 1):
        raise InputError(f"ask for a form ({', '.join(Form)}), a size ({', '.join(SIZES)}), and 1 epoch or more.")
    banks = list(banks)
    sources, targets = _pairs_of(banks)
    bert = str(Path(bert).resolve() if bert and Path(bert).is_dir() else bert or MULTILINGUAL_BERT)
    frozen = None if form == Form.TRANSFORMER else FrozenBert(bert)
    recipe = Recipe(
        Form(form),
        replace(SIZES[size], epochs=epochs or SIZES[size].epochs),
        seed,
        source_langs=sorted({bank.source_lang for bank in banks}),
        target_lang=banks[0].target_lang,
        pairs_digest=hashlib.sha256(json.dumps([sources, targets]).encode()).hexdigest()[:32],
        bert=bert if frozen else None,
        bert_digest=frozen.digest if frozen else None,
    )
    model = ModelFolder(folder)
    model.claim(recipe, [bank.path for bank in banks])
    if model.weights.exists():
        log.warning("%s is trained already.", model.path)
        return

    sides = [targets] if frozen else [sources, targets]  # The Transformer's two sides share their pieces.
    pieces = model.pieces(lambda: Pieces.learned((t for side in sides for t in side), recipe.size.pieces * len(sides)))
    reader = frozen or pieces
    split_sources, split_targets = _short_enough(reader.split(sources), pieces.split(targets), reader.max_pieces)
    rows = frozen.kept_rows(split_sources, progress) if frozen else pieces.rows(split_sources)

    torch.manual_seed(hash(seed))
    network = Network(recipe.form, recipe.size, len(pieces), frozen.width if frozen else 0)
    Descent(network, rows, pieces.rows(split_targets), recipe.size).run(seed, model.checkpoint, progress)
    save_tensors(model.weights, network.weights())
    model.checkpoint.unlink(missing_ok=True)


def _pairs_of(banks: list[Bank]) -> tuple[list[str], list[str]]:
    if len(languages := sorted({base_language(bank.target_lang) for bank in banks})) > 1:
        raise InputError(f"the banks translate into {' and '.join(languages)}. Give banks with one target language.")
    examples = [example for bank in banks for example in bank.examples(annotated=False)]
    if not examples:
        raise InputError("there are no examples to train on. Give a bank that has some.")
    return [example.source.strip() for example in examples], [example.target.strip() for example in examples]


def _short_enough(
    sources: list[list[int]], targets: list[list[int]], longest: int
) -> tuple[list[list[int]], list[list[int]]]:
    kept = [pair for pair in zip(sources, targets, strict=True) if max(map(len, pair)) <= longest]
    if not kept:
        raise InputError(f"every example has a side of over {longest} pieces. Give a bank of single sentences.")
    if left_out := len(sources) - len(kept):
        log.warning("Left out %s with a side of over %d pieces.", counted(left_out, "example"), longest)
    return [source for source, _ in kept], [target for _, target in kept]
