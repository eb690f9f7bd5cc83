import logging
import shutil
from dataclasses import replace

import pytest
import torch
from safetensors.torch import load_file

from sstc import InputError
from sstc.neural import BertClassifier, NeuralTranslator, descent, train, training
from sstc.neural.bert import FrozenBert
from sstc.neural.network import Network
from sstc.neural.recipe import SIZES, Form


def test_each_form_learns_to_translate_two_languages(trained, form, pairs):
    sources, targets = zip(*pairs, strict=True)
    assert tuple(result.text for result in NeuralTranslator(trained(form)).translate_many(sources)) == targets


def test_a_folder_has_only_json_and_safetensors(trained):
    assert sorted(path.name for path in trained().glob("[!.]*")) == [
        "pieces.json",
        "recipe.json",
        "weights.safetensors",
    ]


@pytest.mark.parametrize("form", ["bert-encoder", "bert-embedding"])
def test_bert_stays_frozen_and_reads_each_sentence_once(banks, make_bert, form, tmp_path, monkeypatch):
    monkeypatch.setenv("SSTC_CACHE", str(tmp_path / "cache"))
    frozen, read = FrozenBert(str(bert := make_bert(1))), []
    monkeypatch.setattr(training, "FrozenBert", lambda name: frozen)
    frozen.model.register_forward_hook(lambda module, inputs, output: read.append(len(output[0])))
    before = {name: value.clone() for name, value in frozen.model.state_dict().items()}
    for folder in ("first", "second"):
        train(banks, tmp_path / folder, form=form, bert=bert, epochs=3)
    assert sum(read) == sum(map(len, banks))
    assert all(torch.equal(value, before[name]) for name, value in frozen.model.state_dict().items())
    assert all(value.grad is None for value in frozen.model.parameters())


def test_only_the_embedding_form_trains_an_encoder_on_bert(trained):
    names = {form: load_file(trained(form) / "weights.safetensors") for form in ("bert-encoder", "bert-embedding")}
    assert [any(".encoder." in name for name in own) for own in names.values()] == [False, True]


def test_the_paper_s_size_is_the_base_transformer():
    with torch.device("meta"), pytest.MonkeyPatch.context() as patch:
        patch.setattr("sstc.neural.network.DEVICE", "meta")
        weights = Network(Form.TRANSFORMER, SIZES["paper"], 37_000).trained()
    attention, feeding, norm = 4 * (512 * 512 + 512), 2 * 512 * 2048 + 2048 + 512, 2 * 512
    layers = 6 * (attention + feeding + 2 * norm) + 6 * (2 * attention + feeding + 3 * norm)
    assert sum(value.numel() for value in weights.values()) == layers + 37_000 * 512


@pytest.mark.parametrize("step", [1, 2000, 4000, 90_000])
def test_the_paper_s_learning_rate_is_the_original(step):
    original = 512**-0.5 * min(step**-0.5, step * 4000**-1.5)
    assert descent.rate(SIZES["paper"], step, 100_000) == pytest.approx(original, rel=0.01)


def test_a_killed_training_resumes_to_the_same_weights(banks, tmp_path, monkeypatch):
    def dying(stage, done, total):
        if done == 5:
            raise SystemExit

    monkeypatch.setattr(descent, "SAVING_SECONDS", 0)
    with pytest.raises(SystemExit):
        train(banks, tmp_path / "resumed", epochs=6, progress=dying)
    with pytest.raises(InputError, match="training is not finished"):
        NeuralTranslator(tmp_path / "resumed")
    steps = []
    train(banks, tmp_path / "resumed", epochs=6, progress=lambda stage, done, total: steps.append(done))
    train(banks, tmp_path / "whole", epochs=6)
    resumed, whole = ((tmp_path / name / "weights.safetensors").read_bytes() for name in ("resumed", "whole"))
    assert steps[0] == 5 and resumed == whole


def test_a_model_is_never_trained_over(trained, banks, caplog):
    folder = trained()
    before = (folder / "weights.safetensors").stat()
    with pytest.raises(InputError, match="differs in its source langs, pairs"):
        train(banks[:1], folder)
    with caplog.at_level(logging.WARNING):
        train(banks, folder)
    assert "trained already" in caplog.text and (folder / "weights.safetensors").stat() == before


def test_a_pair_that_is_too_long_is_left_out_aloud(bank_of, tmp_path, caplog, monkeypatch):
    monkeypatch.setitem(SIZES, "small", replace(SIZES["small"], epochs=1))
    train([bank_of([("via " * 300, "road"), ("via", "road")], "qaa", "en")], tmp_path / "model")
    assert "Left out 1 example with a side of over 256 pieces" in caplog.text


def test_half_a_bert_is_refused(banks, bert, tmp_path):
    shutil.copytree(bert, tmp_path / "half", ignore=shutil.ignore_patterns("token*", "vocab*"))
    with pytest.raises(InputError, match="has no tokeniser"):
        train(banks, tmp_path / "model", form="bert-encoder", bert=tmp_path / "half")
    with pytest.raises(InputError, match="has no weights for classifier"):
        BertClassifier(bert)


def test_what_cannot_be_trained_is_refused_and_leaves_nothing(banks, bank_of, tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    model, other = tmp_path / "model", bank_of([("via", "jalan")], "qaa", "ms")
    for arguments, settings, message in [
        (([*banks, other], model), {}, "translate into en and ms"),
        (([bank_of([])], model), {}, "no examples"),
        ((banks, model), {"form": "lstm"}, "ask for a form"),
        ((banks, model), {"form": "bert-encoder", "bert": tmp_path}, "holds no BERT"),
        ((banks, model), {"form": "bert-encoder", "bert": "absent/bert"}, "is no folder, and cannot be downloaded"),
        ((banks, tmp_path), {}, "neither a model nor an empty folder"),
    ]:
        with pytest.raises(InputError, match=message):
            train(*arguments, **settings)
        assert not model.exists()
