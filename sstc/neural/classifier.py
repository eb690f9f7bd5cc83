"""BERT fine-tuned to classify texts. In English it is the paper's downstream tool, and multilingual its baseline."""

import logging
import os
import random
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import cross_entropy
from transformers import AutoModelForSequenceClassification

from sstc.errors import InputError
from sstc.learning.adaptation import Rows, as_labelled
from sstc.neural.bert import pretrained, quietly
from sstc.neural.device import DEVICE, by_length, in_groups, padded, quick_arithmetic
from sstc.progress import Progress, silent
from sstc.wording import counted

log = logging.getLogger(__name__)

ENGLISH_BERT = "google-bert/bert-base-uncased"

_BATCH = 400  # Pieces of one step.
_PIECES = 2000  # Pieces that are classified at once.


class BertClassifier:
    """It opens any sequence classifier of transformers, by its name on the Hugging Face Hub or from a folder."""

    def __init__(self, model: str | os.PathLike[str]) -> None:
        self._open(model, new=())

    @classmethod
    def untrained(
        cls, classes: Iterable[object], bert: str | os.PathLike[str] = ENGLISH_BERT, *, seed: int = 0
    ) -> Self:
        """A pretrained BERT under a new layer with these classes, to be fitted."""
        torch.manual_seed(seed)
        classifier = cls.__new__(cls)
        names = sorted(set(map(str, classes)))
        labels = {"id2label": dict(enumerate(names)), "label2id": {name: n for n, name in enumerate(names)}}
        classifier._open(bert, new=("classifier", "pooler"), **labels)
        return classifier

    def fit(
        self, labelled: Rows, *, epochs: int = 2, rate: float = 5e-5, seed: int = 0, progress: Progress = silent
    ) -> Self:
        """Fine-tune, from the weights as they are, on pairs of a label and a text. The embeddings stay frozen."""
        labels, texts, _ = zip(*as_labelled(labelled, "fit"), strict=True)
        if strange := set(labels) - set(self.classes_):
            raise InputError(f"{min(strange)!r} is not among the classes, which are: {', '.join(self.classes_)}.")
        rows, wanted = self._rows(list(texts)), torch.tensor(list(map(self.classes_.index, labels)), device=DEVICE)
        steps = _steps(rows, epochs, random.Random(seed))
        self._model.train().get_input_embeddings().requires_grad_(False)
        optimiser = torch.optim.AdamW([p for p in self._model.parameters() if p.requires_grad], fused=True)
        torch.manual_seed(seed)
        for done, group in enumerate(steps):
            progress("Fine-tuning", done, len(steps))
            with quick_arithmetic():
                loss = cross_entropy(self._logits(rows, group), wanted[group])
            loss.backward()
            torch.nn.utils.clip_grad_norm_(self._model.parameters(), 1)
            optimiser.param_groups[0]["lr"] = rate * min(10 * (done + 1), len(steps) - done) / len(steps)
            optimiser.step()
            optimiser.zero_grad()
        self._model.eval()
        return self

    @torch.no_grad()
    def predict_proba(self, texts: list[str]) -> NDArray[np.float64]:
        rows = self._rows(list(texts))
        with quick_arithmetic():
            chances = in_groups(rows, _PIECES, lambda group: self._logits(rows, group).float().softmax(1).tolist())
        return np.array(chances).reshape(-1, len(self.classes_))

    def save(self, folder: str | os.PathLike[str]) -> None:
        Path(folder).mkdir(parents=True, exist_ok=True)  # Given a file, transformers would only log a line.
        with quietly():
            self._model.save_pretrained(folder)
            self._tokenizer.save_pretrained(folder)

    def _open(self, name: str | os.PathLike[str], new: tuple[str, ...], **settings: Any) -> None:
        model, self._tokenizer = pretrained(AutoModelForSequenceClassification, os.fspath(name), new, **settings)
        self._model = model.to(DEVICE).eval()
        self.classes_: list[str] = [label for _, label in sorted(model.config.id2label.items())]

    def _rows(self, texts: list[str]) -> list[Tensor]:
        """A text's start is enough to tell its class by."""
        most = min(self._model.config.max_position_embeddings, self._tokenizer.model_max_length)
        rows = self._tokenizer(texts, truncation=True, max_length=most)["input_ids"] if texts else []
        if cut := sum(len(row) == most for row in rows):
            log.warning("The classifier reads only the first %d pieces of %s.", most, counted(cut, "long text"))
        return list(map(torch.tensor, rows))

    def _logits(self, rows: list[Tensor], group: list[int]) -> Tensor:
        pieces, mask = padded([rows[index] for index in group])
        logits: Tensor = self._model(input_ids=pieces, attention_mask=mask).logits
        return logits


def _steps(rows: list[Tensor], epochs: int, generator: random.Random) -> list[list[int]]:
    lengths, steps = list(map(len, rows)), []
    for _ in range(epochs):
        groups = list(by_length(lengths, _BATCH, generator))
        steps += generator.sample(groups, len(groups))
    return steps
