"""A model is no more readable than the banks that it learned from."""

import os
import stat

import pytest

from sstc.neural import NeuralTranslator, descent, files, train
from tests.toy import topics

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs modes")

PRIVATE = {0o700, 0o600}


@pytest.fixture(autouse=True)
def open_umask():
    umask = os.umask(0)
    yield
    os.umask(umask)


@pytest.fixture
def model(tmp_path):
    return tmp_path / "model"


@pytest.fixture
def banks_with(bank_of):
    def make(*modes):
        banks = [bank_of([("via ruba", "red road")], "qaa", "en") for _ in modes]
        for bank, mode in zip(banks, modes, strict=True):
            bank.path.chmod(mode)
        return banks

    return make


def modes_in(folder):
    """Of the folder, and of all in it that is not empty."""
    statuses = [path.stat() for path in (folder, *folder.rglob("*"))]
    return {stat.S_IMODE(status.st_mode) for status in statuses if status.st_size or stat.S_ISDIR(status.st_mode)}


def adapt(model):
    labelled, dev = ([("mail", f"{thing} ruba"), ("media", f"{thing} azu")] for thing in ("via", "luma"))
    NeuralTranslator(model, beam=1).adapt(labelled, dev, topics, profile="topics", epochs=1)


@pytest.mark.parametrize(
    ("modes", "expected"),
    [
        ([0o644, 0o600], PRIVATE),
        ([0o664, 0o640], {0o750, 0o640}),
        ([0o640, 0o604], PRIVATE),
        ([0o444], {0o755, 0o644}),
    ],
)
def test_a_model_and_its_profile_have_the_permissions_that_all_its_banks_give(banks_with, model, modes, expected):
    train(banks_with(*modes), model, epochs=1)
    adapt(model)
    assert modes_in(model) == expected


@pytest.mark.skipif(os.name == "posix" and os.geteuid() != 0, reason="gives files to other groups")
@pytest.mark.parametrize(("other_mode", "expected"), [(0o640, PRIVATE), (0o644, {0o750, 0o640})])
def test_a_bank_s_group_reads_the_model_only_if_it_reads_the_other_banks(banks_with, model, other_mode, expected):
    banks = banks_with(other_mode, 0o640)
    os.chown(banks[1].path, -1, 4321)
    train(banks, model, epochs=1)
    assert modes_in(model) == expected
    assert {path.stat().st_gid for path in model.glob("[!.]*") if path.stat().st_mode & 0o070} <= {4321}


def test_drafts_and_checkpoints_are_private_as_they_are_written(banks_with, model, monkeypatch):
    model.mkdir()
    seen, banks = set(), banks_with(0o600)
    monkeypatch.setattr(descent, "SAVING_SECONDS", 0)
    monkeypatch.setattr(files.os, "fsync", lambda descriptor: seen.update(modes_in(model)))
    train(banks, model, epochs=2)
    assert seen == PRIVATE


def test_a_private_folder_is_not_opened_up(banks_with, model):
    model.mkdir(0o700)
    train(banks_with(0o644), model, epochs=1)
    assert modes_in(model) == PRIVATE


def test_training_again_follows_a_bank_that_was_made_private(banks_with, model):
    train(banks := banks_with(0o644), model, epochs=1)
    adapt(model)
    banks[0].path.chmod(0o600)
    train(banks, model, epochs=1)
    assert modes_in(model) == PRIVATE


@pytest.mark.parametrize(("name", "mode"), [(".", 0o700), ("weights.safetensors", 0o600)])
def test_a_profile_follows_a_model_that_was_made_private(banks_with, model, name, mode):
    train(banks_with(0o644), model, epochs=1)
    adapt(model)
    (model / name).chmod(mode)
    adapt(model)
    assert modes_in(model / "profiles") == PRIVATE


def test_bert_s_states_of_a_bank_s_texts_are_the_user_s_alone(banks_with, bert, model, tmp_path, monkeypatch):
    banks = banks_with(0o600)
    monkeypatch.setenv("SSTC_CACHE", str(tmp_path / "cache"))
    (states := tmp_path / "cache" / "bert-states").mkdir(parents=True)
    train(banks, model, form="bert-encoder", bert=bert, epochs=1)
    assert modes_in(states) == PRIVATE
