"""What a neural translator is made of, and how it is trained."""

from dataclasses import dataclass
from enum import StrEnum

MULTILINGUAL_BERT = "google-bert/bert-base-multilingual-cased"
MAX_PIECES = 256  # Of a sentence, on either side.


class Form(StrEnum):
    TRANSFORMER = "transformer"  # Trained from scratch.
    BERT_ENCODER = "bert-encoder"  # Frozen BERT is the encoder.
    BERT_EMBEDDING = "bert-embedding"  # Its output feeds a trained encoder.


@dataclass(frozen=True)
class Size:
    encoder_layers: int
    decoder_layers: int
    width: int
    inner_width: int
    heads: int
    pieces: int  # Of BPE, for each side that has them.
    batch: int  # Pieces of one step, counting each pair's longer side.
    peak_rate: float
    warm_up: int  # Steps, after which the rate falls with their square root.
    cool_down: float  # The share of the steps over which the rate then goes to nothing.
    epochs: int


SIZES = {
    "tiny": Size(1, 1, 128, 256, 4, pieces=1500, batch=700, peak_rate=2e-3, warm_up=200, cool_down=0.4, epochs=8),
    "small": Size(3, 2, 256, 768, 4, pieces=4000, batch=2000, peak_rate=2e-3, warm_up=400, cool_down=0.4, epochs=5),
    # The base model of Vaswani et al., "Attention Is All You Need".
    "paper": Size(
        6, 6, 512, 2048, 8, pieces=32_000, batch=25_000, peak_rate=7e-4, warm_up=4000, cool_down=0, epochs=20
    ),
}


@dataclass(frozen=True)
class Recipe:
    """Equal recipes train the same model, so only an equal one may resume a training."""

    form: Form
    size: Size
    seed: int
    source_langs: list[str]
    target_lang: str
    pairs_digest: str
    bert: str | None  # A name on the Hugging Face Hub, or a folder.
    bert_digest: str | None
