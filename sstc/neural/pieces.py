"""Byte-pair encoding. It starts from bytes, so that any text has pieces and comes back from them unchanged."""

from collections.abc import Iterable

import torch
from tokenizers import Tokenizer, decoders, models, normalizers, pre_tokenizers, trainers
from torch import Tensor

from sstc.neural.recipe import MAX_PIECES

PAD, START, END = range(3)


class Pieces:
    max_pieces = MAX_PIECES

    def __init__(self, tokenizer: Tokenizer) -> None:
        self.tokenizer = tokenizer
        tokenizer.encode_special_tokens = True  # So "</s>" in a text is text.

    @classmethod
    def learned(cls, texts: Iterable[str], count: int) -> "Pieces":
        tokenizer = Tokenizer(models.BPE())
        tokenizer.normalizer = normalizers.NFC()
        tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=True)
        tokenizer.decoder = decoders.ByteLevel()
        trainer = trainers.BpeTrainer(
            vocab_size=count,
            min_frequency=2,
            special_tokens=["<pad>", "<s>", "</s>"],
            initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
            show_progress=False,
        )
        tokenizer.train_from_iterator(texts, trainer)
        return cls(tokenizer)

    def __len__(self) -> int:
        return int(self.tokenizer.get_vocab_size())

    def split(self, texts: list[str]) -> list[list[int]]:
        return [[*encoding.ids, END] for encoding in self.tokenizer.encode_batch(texts)]

    def rows(self, sentences: list[list[int]]) -> list[Tensor]:
        return list(map(torch.tensor, sentences))

    def join(self, pieces: list[int]) -> str:
        """On one line, whatever was generated."""
        return " ".join(self.tokenizer.decode(pieces).split())
