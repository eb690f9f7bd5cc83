"""Two made-up languages that name colours and things, their English, and a BERT of a few thousand random weights."""

import shutil
from itertools import product

import pytest
import torch
from transformers import BertConfig, BertModel, BertTokenizer

from sstc import Bank
from sstc.neural import train
from sstc.neural.recipe import SIZES, Form, Size

ENGLISH = ["red", "green", "blue", "black"], ["boat", "door", "lamp", "road"]
SOURCES = {
    "qaa": (["ruba", "vira", "azu", "nero"], ["barka", "porta", "luma", "via"]),
    "qab": (["rot", "gron", "blo", "swar"], ["bot", "tur", "lyk", "weg"]),
}
TINY = Size(1, 1, 128, 64, 4, pieces=400, batch=300, peak_rate=2e-3, warm_up=40, cool_down=0.3, epochs=200)


def _pairs(language):
    """The source has the thing first, so it takes more than a word list to translate."""
    colours, things = (list(zip(*both, strict=True)) for both in zip(SOURCES[language], ENGLISH, strict=True))
    return [(f"{thing[0]} {colour[0]}", f"{colour[1]} {thing[1]}") for colour, thing in product(colours, things)]


@pytest.fixture(scope="session", autouse=True)
def tiny_size():
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(SIZES, "small", TINY)
        torch.set_num_threads(1)
        yield


@pytest.fixture(scope="session")
def pairs():
    return [pair for language in SOURCES for pair in _pairs(language)]


@pytest.fixture(scope="session")
def banks(tmp_path_factory):
    folder = tmp_path_factory.mktemp("banks")
    banks = [Bank.create(folder / f"{language}.bkb", language, "en") for language in SOURCES]
    for bank in banks:
        bank.add(_pairs(bank.source_lang))
    return banks


@pytest.fixture(scope="session")
def make_bert(tmp_path_factory):
    def make(seed):
        folder = tmp_path_factory.mktemp("bert")
        words = [word for sides in (ENGLISH, *SOURCES.values()) for side in sides for word in side]
        vocabulary = {word: n for n, word in enumerate(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words])}
        BertTokenizer(vocabulary).save_pretrained(folder)
        torch.manual_seed(seed)
        shape = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
        model = BertModel(BertConfig(vocab_size=len(vocabulary), max_position_embeddings=40, **shape))
        torch.nn.init.normal_(model.get_input_embeddings().weight)  # So that words differ more than places do.
        model.save_pretrained(folder)
        return folder

    return make


@pytest.fixture(scope="session")
def bert(make_bert):
    return make_bert(0)


@pytest.fixture(scope="session")
def trained(tiny_size, banks, bert, tmp_path_factory):
    """Gives a copy of a form's model, which is trained once."""
    originals = tmp_path_factory.mktemp("models")

    def copy(form="transformer", epochs=None):
        if not (original := originals / f"{form}-{epochs}").exists():
            train(banks, original, form=form, bert=bert, epochs=epochs)
        return shutil.copytree(original, tmp_path_factory.mktemp("copy") / "model")

    return copy


@pytest.fixture(params=list(map(str, Form)))
def form(request):
    return request.param
