import json
import math
import shutil
from collections import Counter
from itertools import permutations

import numpy as np
import pytest
import torch

from sstc import InputError
from sstc.learning.classifier import CachedClassifier, Labelled
from sstc.learning.reinforce import mo_reinforce, step
from sstc.neural import BertClassifier, NeuralTranslator, policy, train
from sstc.neural.folder import ModelFolder
from sstc.neural.model import Model
from sstc.neural.pieces import Pieces
from sstc.neural.policy import NeuralPolicy

ROWS = [Labelled("wet", f"{thing} {colour}") for thing in ("via", "luma") for colour in ("ruba", "azu")] * 5


class Boats:
    """It takes a text for `wet` if it has a boat, which no true translation of the rows has."""

    classes_ = ("dry", "wet")

    def predict_proba(self, texts):
        return [[0.1, 0.9] if "boat" in text else [0.99, 0.01] for text in texts]


@pytest.fixture
def bold_steps(monkeypatch):
    monkeypatch.setattr(policy, "RATE", 1e-3)


def test_a_reloaded_model_gives_the_same_output(banks, bert, form, tmp_path, monkeypatch):
    networks = []
    monkeypatch.setattr("sstc.neural.descent.Descent.run", lambda self, *_: networks.append(self._network.eval()))
    train(banks, tmp_path / "model", form=form, bert=bert)  # Its weights stay random, so no other would agree.
    reloaded = Model.load(ModelFolder(shutil.move(tmp_path / "model", tmp_path / "moved")), None)
    sources = reloaded.sources(["via ruba", "lyk gron weg"])
    targets = networks[0].search(sources, 2)
    assert reloaded.search(sources, 2) == targets
    assert torch.equal(reloaded.losses(sources, targets), networks[0].losses(sources, reloaded.pieces.rows(targets)))


def test_lines_and_outer_spaces_are_kept(trained):
    translator = NeuralTranslator(trained())
    assert translator.translate("  via ruba\r\n\nlyk blo\tbot rot ").text == "  red road\r\n\nblue lamp\tred boat "
    assert [(r.text, r.confidence) for r in translator.translate_many(["", " "])] == [("", 1), (" ", 1)]


@pytest.mark.parametrize("text", ["naïve 猫 🙂", "<s>old</s> <pad>", "%1$s: {n}"])
def test_any_text_comes_back_from_its_pieces(text):
    pieces = Pieces.learned(["some other text"], 300)
    assert pieces.join(pieces.split([text])[0]) == text


def test_a_sentence_that_is_too_long_is_refused(trained, form):
    with pytest.raises(InputError, match=r"has \d+ pieces, and the model takes (256|40)\. Split it"):
        NeuralTranslator(trained(form)).translate("qxzqxz " * 90)


def test_a_translation_that_never_ends_is_cut_off_aloud(trained, caplog):
    translator = NeuralTranslator(trained(), beam=1)
    translator._model.network.marian.final_logits_bias[0, 50] = 100
    translator.translate("via ruba")
    assert 'The translation of "via ruba" ran on without an end' in caplog.text


def test_samples_follow_the_model_s_distribution_unless_dropout_is_on(trained):
    model = Model.load(ModelFolder(trained()), None)
    plain, noisy = (NeuralPolicy(model, ["via ruba"], 1, dropout) for dropout in (False, True))
    with torch.no_grad():
        text, count = Counter(plain.sample(["via ruba"], 1000, np.random.default_rng(0)).texts).most_common(1)[0]
        chance = math.exp(-model.losses(model.sources(["via ruba"]), model.pieces.split([text])))
    assert chance < 0.9 and count / 1000 == pytest.approx(chance, abs=0.05) and not model.network.training
    noisy.sample(["via ruba"], 1, np.random.default_rng(0))
    assert model.network.training


@pytest.mark.parametrize("dropout", [False, True])
def test_each_text_gets_its_own_samples(trained, dropout):
    wanted = {"via ruba": "red road", "lyk blo\nbot rot": "blue lamp\nred boat"}
    learner = NeuralPolicy(Model.load(ModelFolder(trained()), None), wanted, 1, dropout)
    samples = np.reshape(learner.sample(list(wanted), 100, np.random.default_rng(0)).texts, (2, 100))
    for own, (translation, other) in zip(samples, permutations(wanted.values()), strict=True):
        assert Counter(own).most_common(1)[0][0] == translation and other not in own


def test_a_sample_that_was_drawn_twice_counts_by_both_its_weights(trained):
    def after(weights):
        learner = NeuralPolicy(Model.load(ModelFolder(trained()), None), ["via ruba"], 1, False)
        samples, by_sample = learner.sample(["via ruba"], 20, np.random.default_rng(0)), np.zeros((1, 20))
        by_sample[0, np.flatnonzero(np.array(samples.texts) == "red road")[:2]] = weights
        samples.reinforce(by_sample)
        return learner.state()["adam/0/exp_avg"]

    assert after([0.25, 0.75]) == pytest.approx(2 * after([0.5, 0])) and after([0.5, 0]).any()


@pytest.mark.parametrize("dropout", [False, True])
def test_mo_reinforce_raises_the_reward(trained, form, dropout, bold_steps):
    texts, random = [row.text for row in ROWS], np.random.default_rng(0)
    learner = NeuralPolicy(Model.load(ModelFolder(trained(form, epochs=25)), None), texts, 1, dropout)
    classifier = CachedClassifier(Boats(), {"wet"}, "")

    def reward():
        return classifier.rewards(["wet"] * 100, learner.sample(texts, 5, random).texts).mean()

    before = reward()
    for _ in range(8):
        step(learner, classifier, ROWS, mo_reinforce, random)
    assert reward() > before + 0.3


def test_adapting_adds_a_profile_leaves_the_generic_model_and_can_be_resumed(trained, bold_steps):
    def interrupt(stage, done, total):
        if done == 1:
            raise KeyboardInterrupt

    def adapt(profile, **options):
        rows = [*ROWS[1:4] * 6, ("dry", "tur swar")], [ROWS[0], ("dry", "")]
        return translator.adapt(*rows, classify, profile=profile, epochs=3, **options)

    def classify(texts):
        return ["wet" if len(text) > 10 else "dry" for text in texts]

    folder = trained(epochs=25)  # So early on, it says next to nothing.
    translator, generic = NeuralTranslator(folder, beam=1), (folder / "weights.safetensors").read_bytes()
    result = adapt("boats", force=True)
    with pytest.raises(KeyboardInterrupt):
        adapt("resumed", progress=interrupt)
    assert result.before < result.after == 100 and adapt("resumed").curve == result.curve
    texts = [own.translate("via ruba").text for own in (translator, NeuralTranslator(folder, beam=1, profile="boats"))]
    assert classify(texts) == ["dry", "wet"]
    assert (folder / "weights.safetensors").read_bytes() == generic
    with pytest.raises(InputError, match=r"no profile 'ships'\. It has: boats"):
        NeuralTranslator(folder, profile="ships")
    with pytest.raises(InputError, match="cannot name a model's profile"):
        translator.adapt(ROWS, ROWS, Boats(), profile="../weights")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("recipe.json", None, "not a model's folder"),
        ("recipe.json", "[1]", "recipe.json: the file is missing or damaged"),
        ("recipe.json", '{"format": 2}', "the later format 2"),
        ("pieces.json", None, "pieces.json: the file is missing or damaged"),
        ("weights.safetensors", "cut", "weights.safetensors: the file is missing or damaged"),
    ],
)
def test_a_folder_that_is_no_model_gets_a_message(trained, name, content, message):
    path = trained() / name
    path.write_text(content) if content else path.unlink()
    with pytest.raises(InputError, match=message):
        NeuralTranslator(path.parent)


def test_another_bert_in_the_same_place_is_noticed(trained, make_bert):
    recipe = trained("bert-encoder") / "recipe.json"
    recipe.write_text(json.dumps(json.loads(recipe.read_text()) | {"bert": str(make_bert(2))}))
    with pytest.raises(InputError, match="is not the BERT that"):
        NeuralTranslator(recipe.parent)


def test_a_classifier_learns_english_labels_and_then_a_few_more(bert, pairs, tmp_path):
    english = [("wet" if "boat" in target else "dry", target) for _, target in pairs]
    foreign = [(label, source) for (label, _), (source, _) in zip(english, pairs, strict=True)]

    def errors(classifier, rows):
        said = classifier.predict_proba([text for _, text in rows]).argmax(1)
        return sum(classifier.classes_[best] != label for best, (label, _) in zip(said, rows, strict=True))

    BertClassifier.untrained(["wet", "dry"], bert).fit(english, epochs=30, rate=1e-2).save(tmp_path / "saved")
    classifier = BertClassifier(tmp_path / "saved")
    assert errors(classifier, english) == 0 < errors(classifier, foreign)
    assert errors(classifier.fit(foreign, epochs=150, rate=1e-2), foreign) == 0
    with pytest.raises(InputError, match="'damp' is not among the classes"):
        classifier.fit([("damp", "red boat")])
