import json
import math
import stat

import numpy as np
import pytest

from sstc import InputError, Translator
from sstc.learning.classifier import ClassifierError
from tests.toy import Topics, linked

NOUNS = {"nova": "new", "vecchia": "old", "lunga": "long"}
ITALIAN = [
    *(linked(f"traccia/0 {word}/1", f"{english}/1 trace/0") for word, english in NOUNS.items()),
    linked("traccia/0 qui/1", "track/0 here/1"),
    linked("posta/0 qui/1", "mail/0 here/1"),
]
KINDS = {"media": "traccia", "mail": "posta"}
TRAIN, DEV = ([(label, f"{word} {n}") for n in range(at, at + 10) for label, word in KINDS.items()] for at in (0, 10))


@pytest.fixture
def italian(bank_of):
    return Translator(bank_of(ITALIAN, "it", "en"))


def adapt(translator, classifier=None, train=TRAIN, dev=DEV, **options):
    return translator.adapt(train, dev, classifier or Topics(), **{"profile": "topics", "epochs": 8} | options)


def adapted(translator, text="traccia"):
    return Translator(translator.bank, profile="topics").translate(text).text


def asked(classifier):
    return [text for texts in classifier.calls for text in texts]


def failing_after(calls, error):
    class Failing(Topics):
        def predict_proba(self, texts):
            if len(self.calls) == calls:
                raise error
            return super().predict_proba(texts)

    return Failing()


def interrupt_after(epoch):
    def progress(stage, done, total):
        if (stage, done) == ("Adapting", epoch):
            raise KeyboardInterrupt

    return progress


@pytest.mark.parametrize("options", [{}, {"dropout": True}, {"method": "reinforce", "epochs": 20}])
def test_a_profile_helps_the_classifier_and_changes_nothing_without_it(italian, options):
    before = italian.translate("traccia").to_dict()
    result = adapt(italian, **options)
    assert (result.before, result.after, result.doubt) == (pytest.approx(100 / 3), 100, None)
    assert adapted(italian) == "track"
    assert before["text"] == "trace" and italian.translate("traccia").to_dict() == before
    italian.bank.undo()
    with pytest.raises(InputError, match="no profile 'topics'"):
        adapted(italian)


def test_a_classifier_that_gives_only_labels_is_served_too(italian):
    assert adapt(italian, lambda texts: ["media" if "track" in text else "mail" for text in texts]).after == 100


def test_the_result_has_the_curve_the_changes_and_their_cost(italian):
    dev = [(label, text, italian.translate(text).text) for label, text in DEV]
    result = adapt(italian, classifier := Topics(), dev=[*dev, ("mail", " POSTA  0"), TRAIN[0]])
    assert [epoch.number for epoch in result.curve] == list(range(9)) and result.curve[0].reward == pytest.approx(0.5)
    assert result.calls == result.curve[-1].calls == len(asked(classifier)) == len(set(asked(classifier)))
    assert (result.texts, result.left_out, sum(change.gain for change in result.changes)) == (20, 2, 10)
    assert result.changes[0] == ("media", "traccia 10", ("10 trace", "mail"), ("10 track", "media"))
    assert result.has_references and result.chrf[0] == 100 > result.chrf[1]


def test_a_gain_that_may_be_luck_is_kept_only_by_force(italian):
    result = adapt(italian, dev=DEV[:6])
    assert (result.best.f1, result.epoch, result.after) == (100, 0, result.before) and "may be luck" in result.doubt
    assert adapted(italian) == "trace"
    assert adapt(italian, dev=DEV[:6], force=True).after == 100 and adapted(italian) == "track"


def test_repeating_a_development_text_proves_no_gain(italian):
    result = adapt(italian, dev=DEV[:2] * 10, epochs=3)
    assert (result.best.f1, result.epoch, result.texts, result.left_out) == (100, 0, 2, 18)


def test_a_steered_run_that_does_not_win_stores_no_word_of_the_texts(italian):
    assert adapt(italian, dev=DEV[:2], epochs=1, steering=True).doubt
    profile = italian.bank.profile("topics")
    assert not any(profile[field] for field in ("scores", "word_embeddings", "clue_embeddings", "telling", "pulls"))


def test_a_run_that_does_not_win_leaves_the_earlier_profile(italian):
    adapt(italian)
    history = italian.bank.history()
    assert adapt(italian, lambda texts: ["mail"] * len(texts), epochs=1).doubt == "no epoch beat the start"
    assert italian.bank.history() == history and adapted(italian) == "track"


@pytest.mark.parametrize("steering", [False, True])
def test_the_classifier_is_asked_about_no_more_than_the_budget(italian, steering):
    train = [(label, f"{word} vecchia lunga {n}") for n in range(100) for label, word in KINDS.items()]
    result = adapt(italian, classifier := Topics(), train, budget=300, steering=steering)
    assert 300 - 5 * 20 - len(DEV) < len(asked(classifier)) == result.calls <= 300 and len(result.curve) == 2


@pytest.mark.parametrize("calls", [2, 3])
def test_after_a_failure_the_run_goes_on_to_the_same_profile_and_repeats_no_sample(italian, calls):
    whole, history = adapt(italian, profile="whole"), italian.bank.history()
    with pytest.raises(ClassifierError, match=r"failed: OSError: it is down\nRun it again to go on after epoch"):
        adapt(italian, first := failing_after(calls, OSError("it is down")))
    assert italian.bank.history() == history
    assert adapt(italian, second := Topics()).curve == whole.curve
    assert italian.bank.profile("topics") == italian.bank.profile("whole")
    assert set(asked(first)) & set(asked(second)) == {*first.calls[0], *first.calls[1]}  # Those of DEV, as a check.


def test_an_interruption_keeps_the_best_epoch_so_far_and_is_resumed(italian, caplog):
    adapt(italian, profile="whole", epochs=9)
    with pytest.raises(KeyboardInterrupt, match="was kept as the profile"):
        adapt(italian, progress=interrupt_after(7))
    assert adapted(italian) == "track"
    done = []
    adapt(italian, epochs=9, progress=lambda stage, epoch, total: done.append(epoch))
    assert done == [7, 8, 9] and italian.bank.profile("topics") == italian.bank.profile("whole")
    assert "after epoch 7" in caplog.text and not list(italian.bank.path.parent.rglob("adapting/*"))


def test_an_interruption_before_any_gain_leaves_the_old_profile(italian):
    adapt(italian, train=np.array(TRAIN))
    history = italian.bank.history()
    with pytest.raises(KeyboardInterrupt):
        adapt(italian, progress=interrupt_after(0))
    assert italian.bank.history() == history


@pytest.mark.parametrize("change", ["seed", "texts", "classifier", "bank", "damage"])
def test_a_run_that_differs_starts_afresh(italian, caplog, change):
    with pytest.raises(KeyboardInterrupt):
        adapt(italian, progress=interrupt_after(1))
    other = Topics()
    other.predict_proba = lambda texts: [[0.5, 0.5]] * len(texts)
    if change == "bank":
        italian.bank.add([linked("traccia/0 mia/1", "my/1 path/0")])
    if change == "damage":
        next(italian.bank.path.parent.rglob("adapting/*")).write_bytes(b"PK\3\4")
    options = {"seed": {"seed": 1}, "texts": {"train": TRAIN[2:]}, "classifier": {"classifier": other}}
    adapt(italian, epochs=1, **options.get(change, {}))
    assert "starts afresh" in caplog.text and "Going on" not in caplog.text


@pytest.mark.parametrize(("steering", "message"), [(False, "Going on"), (True, "starts afresh")])
def test_the_budget_may_change_unless_steering_was_made_within_it(italian, caplog, steering, message):
    with pytest.raises(KeyboardInterrupt):
        adapt(italian, steering=steering, budget=150, progress=interrupt_after(0))
    adapt(italian, steering=steering, epochs=1)
    assert message in caplog.text


def test_a_checkpoint_is_private_holds_no_text_and_is_erased_with_examples(italian):
    with pytest.raises(KeyboardInterrupt):
        adapt(italian, progress=interrupt_after(1))
    (path,) = italian.bank.path.parent.rglob("adapting/*")
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert not any("trac".encode(encoding) in path.read_bytes() for encoding in ("utf-8", "utf-32-le"))
    italian.bank.erase(source="posta qui")
    assert not path.exists()


def test_the_rest_of_a_text_decides_a_word_that_the_classes_want_translated_differently(bank_of):
    kinds = {"media": "suono", "mail": "lettera"}
    rows = [(label, f"brano {n}. {clue}") for n in range(20) for label, clue in kinds.items()]
    bank = bank_of([linked(f"brano/0 {word}s/1", f"{word}/0 b/1") for word in ("trace", "track")], "it", "en")
    adapt(generic := Translator(bank), train=rows[:20], dev=rows[20:], epochs=20)
    texts = ["brano 99. suono", "brano 99. lettera"]
    assert len({"track" in generic.translate(text).text for text in texts}) == 1
    assert ["track" in adapted(generic, text) for text in texts] == [True, False]


def test_a_word_gains_the_product_of_its_embedding_and_the_text_s(italian):
    profile = {"source_lang": "it", "target_lang": "en", "weights": {}, "scores": []}
    clues = {"suono ": [9, 0], "lette": [-9, 0], "zorbo ": [0, 9]}
    italian.bank.add_profile("topics", profile | {"word_embeddings": {"track": [9, 0]}, "clue_embeddings": clues})
    texts = {"traccia": False, "traccia suono": True, "traccia suono lettere": False, "traccia zorbo": False}
    assert {text: "track" in adapted(italian, text) for text in texts} == texts
    together = Translator(italian.bank, profile="topics").translate_many(texts)
    assert ["track" in result.text for result in together] == [*texts.values()]


def test_steering_follows_the_class_of_a_sentence_for_a_word_that_no_labelled_text_had(bank_of):
    kinds = {"media": ["suono", "volume"], "mail": ["lettera", "mittente"]}
    rows = [(label, f"brano {clue} {n}") for n in range(20) for label, clues in kinds.items() for clue in clues]
    choices = [("brano", "trace"), ("brano", "track"), ("pista", "track"), *[("pista", "trace")] * 2]
    bank = bank_of([linked(f"{s}/0 a{n}/1", f"{t}/0 b{n}/1") for n, (s, t) in enumerate(choices)], "it", "en")
    adapt(generic := Translator(bank), train=rows[:40], dev=rows[40:], steering=True)
    texts = ["pista suono", "pista lettera"]
    assert ["track" in generic.translate(text).text for text in texts] == [False, False]
    assert ["track" in adapted(generic, text) for text in texts] == [True, False]


def test_a_profile_is_exported_whole_and_can_be_removed(italian):
    bank = italian.bank
    adapt(italian, steering=True)
    exported = json.loads(json.dumps(bank.profile("topics")))
    assert exported["telling"]["track"] == pytest.approx([-math.log(6), math.log(6)], abs=0.001)
    bank.add_profile("copy", exported)
    bank.remove_profile("topics")
    assert bank.stats()["profiles"] == ["copy"] and bank.profile("copy") == exported
    bank.undo()
    assert bank.profile("topics") == exported


@pytest.mark.parametrize(
    "fault",
    [
        {"pulls": {"a": [1]}},
        {"telling": []},
        {"telling": {"a": ["1"]}},
        {"word_embeddings": {"a": [1]}, "clue_embeddings": {"a": [1, 2]}},
        {"clue_embeddings": {"a": [math.nan]}},
    ],
)
def test_a_profile_with_faulty_vectors_is_refused(italian, fault):
    sound = {"source_lang": "it", "target_lang": "en", "weights": {}, "scores": [], "telling": {"track": [-1, 1]}}
    italian.bank.add_profile("sound", sound)
    with pytest.raises(InputError, match="not a profile"):
        italian.bank.add_profile("faulty", sound | fault)


def test_one_seed_gives_one_profile(italian):
    for name, seed in [("a", 1), ("b", 1), ("c", 2)]:
        adapt(italian, profile=name, seed=seed)
    assert italian.bank.profile("a") == italian.bank.profile("b") != italian.bank.profile("c")


def test_a_profile_reaches_another_language_through_target_words_and_cognates(italian, bank_of):
    scores = [["", "track", 0.1], ["traccia", "track", 10]]
    italian.bank.add_profile("topics", {"source_lang": "it", "target_lang": "en", "weights": {}, "scores": scores})
    examples = [linked("tracia/0 a/1", "trace/0 b/1"), linked("tracia/0 c/1", "track/0 d/1")]
    spanish = bank_of([*examples, linked("pista/0 e/1", "track/0 f/1"), linked("tracia/0", "trace/0")], "es", "en")
    spanish.add_profile("topics", italian.bank.profile("topics"))
    scores = {(source, target) for source, target, _ in spanish.profile("topics")["scores"]}
    assert {("", "track"), ("tracia", "track")} <= scores and ("pista", "track") not in scores
    texts = [Translator(spanish, profile=name).translate("tracia zorbo").text for name in (None, "topics")]
    assert ["track" in text for text in texts] == [False, True]
    with pytest.raises(InputError, match="into en, and this bank's are into ms"):
        bank_of([]).add_profile("topics", italian.bank.profile("topics"))


def test_another_language_is_steered_by_its_own_examples(italian, bank_of):
    adapt(italian, steering=True)
    pairs = [("pista audio", "track audio"), ("buen audio", "good track"), ("la carta", "the mail"), ("carta", "mail")]
    spanish = bank_of(pairs, "es", "en")
    spanish.add_profile("topics", italian.bank.profile("topics"))
    pulls = spanish.profile("topics")["pulls"]
    assert pulls["audio"][1] > 0 > pulls["carta"][1]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"train": [*TRAIN, ("books", "libro")]}, "does not know the label 'books'"),
        ({"train": TRAIN[::2]}, "the texts to adapt to all have the label 'media'"),
        ({"dev": DEV[1::2]}, "the development texts all have the label 'mail'"),
        ({"dev": TRAIN}, "every development text is also among"),
        ({"budget": 140}, "allows no step. Give 141 or more"),
        ({"method": "ppo"}, "no method 'ppo'"),
        ({"timeout": 0}, "a timeout"),
    ],
)
def test_what_cannot_work_is_refused_before_the_classifier_is_asked(italian, options, message):
    with pytest.raises(InputError, match=message):
        adapt(italian, classifier := Topics(), **options)
    assert not classifier.calls
