"""Loading a pretrained BERT, and the states that a frozen one gives to sentences."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from torch import Tensor
from transformers import AutoModel, AutoTokenizer
from transformers.utils import logging

from sstc.errors import InputError
from sstc.folders import bert_states_folder
from sstc.neural.device import ATTENTION, DEVICE, QUICK_TYPE, in_groups, padded
from sstc.neural.files import reading, save_tensors, writing
from sstc.neural.recipe import MAX_PIECES
from sstc.progress import Progress

_PIECES = 2000  # Pieces that BERT reads at once.
_SHARD = 5000  # Sentences whose states share a file.


def pretrained(kind: Any, name: str, new: tuple[str, ...], **settings: Any) -> tuple[Any, Any]:
    """A model of one of transformers' classes, and its tokeniser. Pickles and a model's own code are refused.

    Only the layers whose names have one of `new` may be missing from it, and get random weights.
    """
    advice = "Give a model's name on the Hugging Face Hub, or a folder with its safetensors and its tokeniser."
    settings |= {"dtype": torch.float32, "attn_implementation": ATTENTION, "output_loading_info": True}
    try:
        with quietly():
            model, report = kind.from_pretrained(name, use_safetensors=True, trust_remote_code=False, **settings)
            tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
    except Exception as error:  # The Hub's client, safetensors and transformers each have errors of their own.
        problem = "holds no BERT" if Path(name).is_dir() else "is no folder, and cannot be downloaded"
        reason = str(error).partition("\n")[0].rstrip(".")
        raise InputError(f"{name} {problem}: {reason}. {advice}") from error
    if missing := [key for key in report["missing_keys"] if not any(part in key for part in new)]:
        raise InputError(f"{name} has no weights for {min(missing)}, so it is another kind of model. {advice}")
    if len(tokenizer) <= len(tokenizer.all_special_tokens):
        raise InputError(f"{name} has no tokeniser. {advice}")
    return model, tokenizer


class FrozenBert:
    def __init__(self, name: str) -> None:
        model, self._tokenizer = pretrained(AutoModel, name, new=("pooler",))
        self.width: int = model.config.hidden_size
        self.max_pieces: int = min(MAX_PIECES, model.config.max_position_embeddings, self._tokenizer.model_max_length)
        self.digest = _digest(model, self._tokenizer.get_vocab())
        self.model = model.requires_grad_(False).eval().to(DEVICE, QUICK_TYPE)

    def split(self, texts: list[str]) -> list[list[int]]:
        """BERT's own pieces, between [CLS] and [SEP]."""
        return list(self._tokenizer(texts, split_special_tokens=True, verbose=False)["input_ids"]) if texts else []

    def rows(self, sentences: list[list[int]]) -> list[Tensor]:
        """For each sentence, the last layer's state of each piece."""

        def states(group: list[int]) -> Tensor:
            pieces, mask = padded([torch.tensor(sentences[index]) for index in group])
            last: Tensor = self.model(input_ids=pieces, attention_mask=mask).last_hidden_state
            return last.to("cpu", torch.bfloat16)

        return [row[: len(own)] for row, own in zip(in_groups(sentences, _PIECES, states), sentences, strict=True)]

    def kept_rows(self, sentences: list[list[int]], progress: Progress) -> list[Tensor]:
        """The same, computed once for all epochs, forms and resumed trainings, and mapped from the cache folder."""
        rows: list[Tensor] = []
        folder = _states_folder()
        for start in range(0, len(sentences), _SHARD):
            progress("Reading with BERT", start, len(sentences))
            shard = sentences[start : start + _SHARD]
            name = hashlib.sha256(f"{self.digest} {shard}".encode()).hexdigest()[:32]
            if not (path := folder / f"{name}.safetensors").exists():
                save_tensors(path, {"states": torch.cat(self.rows(shard))})
            with reading(path, "Delete it, and it will be made again."):
                rows += load_file(path)["states"].split(list(map(len, shard)))
        return rows


def _states_folder() -> Path:
    """The user's alone: a text can be recovered from its states, and those of all banks are kept together."""
    folder = bert_states_folder()
    with writing(folder):
        folder.mkdir(0o700, parents=True, exist_ok=True)
        folder.chmod(0o700)
    return folder


def _digest(model: torch.nn.Module, vocabulary: dict[str, int]) -> str:
    """Of its pieces and the start of each parameter. A pooler is unused, and may be made up."""
    starts = (value.detach().flatten()[:1000] for name, value in model.named_parameters() if "pooler" not in name)
    pieces = "\n".join(sorted(vocabulary, key=vocabulary.__getitem__))
    return hashlib.sha256(torch.cat(list(starts)).numpy().tobytes() + pieces.encode()).hexdigest()[:32]


@contextmanager
def quietly() -> Iterator[None]:
    """Without transformers' progress bars, and its report of the pretraining heads that go unused."""
    verbosity, bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if bars:
            logging.enable_progress_bar()
