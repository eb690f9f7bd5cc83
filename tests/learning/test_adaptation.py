import json
import math
from collections import Counter

import numpy as np
import pytest

from sstc import InputError, Translator
from sstc.engine.features import NAMES, as_vector
from sstc.engine.merge.derivation import texts_of
from sstc.engine.merge.distribution import Distribution
from sstc.engine.transfer.profile_bias import elements_of
from sstc.forest.arrays import NONE
from sstc.learning.classifier import CachedClassifier
from sstc.learning.policy import TEMPERATURE, Draw, Search
from sstc.learning.reinforce import PATIENCE, K, best_epochs
from sstc.text.tokens import tokenise
from tests.engines import engine_of
from tests.oracles.search import derivations
from tests.toy import GARAGE, Topics, linked

NOUNS = {"nova": "new", "vecchia": "old", "lunga": "long"}
ITALIAN = [
    *(linked(f"traccia/0 {word}/1", f"{english}/1 trace/0") for word, english in NOUNS.items()),
    linked("traccia/0 qui/1", "track/0 here/1"),
    linked("posta/0 qui/1", "mail/0 here/1"),
]
OLD_LAMP = tokenise("old lamp")
LABELLED = [("media", "traccia"), ("mail", "posta"), ("media", "traccia zorbo")] * 5


@pytest.fixture
def italian(bank_of):
    return Translator(bank_of(ITALIAN, "it", "en"))


@pytest.fixture
def engine():
    return engine_of([*GARAGE, linked("old/0 lamp/1", "pelita/1 usang/0")])[0]


@pytest.fixture
def graph(engine):
    return engine.search(engine.analyse([OLD_LAMP]), as_vector({}), 1000)


def drawn(edges, item, choices):
    if item == NONE:
        return ()
    edge = int(choices[item])
    return (edge, *drawn(edges, edges["first"][edge], choices), *drawn(edges, edges["second"][edge], choices))


def chances(graph, scores):
    odds = {edges: math.exp(scores[list(edges)].sum()) for edges in derivations(graph.edges, graph.goals[0])}
    return {edges: odd / sum(odds.values()) for edges, odd in odds.items()}


def test_sampling_follows_the_exact_distribution(graph):
    scores = graph.edges["score"].astype(float) / 6
    exact, distribution, random = chances(graph, scores), Distribution.of(graph, scores), np.random.default_rng(0)
    seen = Counter(drawn(graph.edges, graph.goals[0], distribution.draw(random)) for _ in range(20_000))
    assert sum(chance > 0.02 for chance in exact.values()) >= 5
    assert {edges: seen[edges] / 20_000 for edges in exact} == pytest.approx(exact, abs=0.012)


def test_the_best_derivation_of_the_distribution_is_the_translation(engine, graph):
    sharp = Distribution.of(graph, 1000 * graph.edges["score"])
    selection = sharp.selection(sharp.draw(np.random.default_rng(0)))
    assert texts_of(engine.forest, graph, selection, [OLD_LAMP])[0] == ["pelita usang"]


def test_the_gradient_agrees_with_finite_differences(engine, graph):
    weights, scale = as_vector({}).astype(float) / 4, 2.0 * (np.arange(len(NAMES)) % 5 > 0)
    features, rules, elements = graph.features(), graph.grammar.size, elements_of(engine.forest.arrays, graph.grammar)
    distribution = Distribution.of(graph, features @ (weights * scale) / TEMPERATURE)
    choices, steering = distribution.draw(np.random.default_rng(1)), np.sin(np.arange(rules))
    draw = Draw(Search(graph, features, elements, steering), scale, distribution, choices)
    (*by_weight, by_steering), by_element = draw.gradient()

    def slope(by_weights, by_rules):
        def log_chance(step):
            scores = features @ ((weights + step * by_weights) * scale) + step * by_rules[graph.edges["rule"]]
            return math.log(chances(graph, scores / TEMPERATURE)[drawn(graph.edges, graph.goals[0], choices)])

        return (log_chance(1e-4) - log_chance(-1e-4)) / 2e-4

    assert by_weight == pytest.approx([slope(nudge, np.zeros(rules)) for nudge in np.eye(len(weights))], abs=1e-4)
    assert by_steering == pytest.approx(slope(0, steering), abs=1e-4) and abs(by_steering) > 0.01
    assert np.abs(by_weight).max() > 0.1 and len(by_element) >= 4
    for (source, target), wanted in by_element.items():
        having = elements["rule"][(elements["source"] == source) & (elements["target"] == target)]
        assert slope(0, np.bincount(having, minlength=rules)) == pytest.approx(wanted, abs=1e-4)


def test_the_best_of_k_samples_is_reinforced_by_its_reward_and_no_text_is_classified_twice():
    class Sample(str):
        text = property(str)

    class Fixed:
        reinforced = ()

        def translate(self, texts):
            return ["mail"] * len(texts)

        def sample(self, texts, count):
            assert count == K
            return [list(map(Sample, ["mail", "trace", "track", "mail", "other"]))] * len(texts)

        def reinforce(self, rewarded):
            self.reinforced += tuple(rewarded)

        def checkpoint(self):
            return len(self.reinforced)

    policy, classifier, rows = Fixed(), Topics(), [("media", "a"), ("media", "b")]
    bests = list(best_epochs(policy, CachedClassifier(classifier, ["media"]), rows, rows, 50, 0))
    assert policy.reinforced == (("track", 0.9),) * 2 * PATIENCE
    assert (bests[-1].number, bests[-1].checkpoint) == (0, 0)
    assert classifier.calls == [["mail"], ["trace", "track", "other"]]


def test_macro_f1_is_the_mean_over_the_classes():
    f1 = CachedClassifier(Topics(), []).macro_f1(["media", "media", "mail"], ["track", "mail", "mail"])
    assert f1 == pytest.approx(200 / 3)


@pytest.mark.parametrize("dropout", [False, True])
def test_a_profile_helps_the_classifier_and_changes_nothing_without_it(italian, dropout):
    before = italian.translate("traccia").to_dict()
    result = italian.adapt(LABELLED, LABELLED, Topics(), profile="topics", dropout=dropout)
    assert result.before < result.after == 100
    assert Translator(italian.bank.path, profile="topics").translate("traccia").text == "track"
    assert before["text"] == "trace" and italian.translate("traccia").to_dict() == before
    italian.bank.undo()
    with pytest.raises(InputError, match="no profile 'topics'"):
        Translator(italian.bank, profile="topics")


def test_a_word_follows_the_class_of_its_sentence_though_no_labelled_text_had_it(bank_of):
    kinds = {"media": ["suono", "volume"], "mail": ["lettera", "mittente"]}
    rows = [(label, f"brano {clue} {n}") for n in range(10) for label, clues in kinds.items() for clue in clues]
    choices = [("brano", "trace"), ("brano", "track"), ("pista", "track"), *[("pista", "trace")] * 2]
    bank = bank_of([linked(f"{s}/0 a{n}/1", f"{t}/0 b{n}/1") for n, (s, t) in enumerate(choices)], "it", "en")
    Translator(bank).adapt(rows, rows, Topics(), profile="topics")
    generic, adapted = Translator(bank), Translator(bank, profile="topics")
    texts = ["pista suono", "pista lettera"]
    assert ["track" in generic.translate(text).text for text in texts] == [False, False]
    assert ["track" in adapted.translate(text).text for text in texts] == [True, False]


def test_a_profile_is_exported_whole_and_can_be_removed(italian):
    bank = italian.bank
    italian.adapt(LABELLED, LABELLED, Topics(), profile="topics")
    exported = json.loads(json.dumps(bank.profile("topics")))
    assert exported["telling"]["track"] == pytest.approx([-math.log(6), math.log(6)], abs=0.001)
    bank.add_profile("copy", exported)
    bank.remove_profile("topics")
    assert bank.stats()["profiles"] == ["copy"] and bank.profile("copy") == exported
    bank.undo()
    assert bank.profile("topics") == exported


@pytest.mark.parametrize("fault", [{"pulls": {"a": [1]}}, {"telling": []}, {"telling": {"a": ["1"]}}])
def test_a_profile_with_faulty_topics_is_refused(italian, fault):
    sound = {"source_lang": "it", "target_lang": "en", "weights": {}, "scores": [], "telling": {"track": [-1, 1]}}
    italian.bank.add_profile("sound", sound)
    with pytest.raises(InputError, match="not a profile"):
        italian.bank.add_profile("faulty", sound | fault)


def test_one_seed_gives_one_profile(italian):
    for name, seed in [("a", 1), ("b", 1), ("c", 2)]:
        italian.adapt(LABELLED, LABELLED, Topics(), profile=name, seed=seed)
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
    italian.adapt(LABELLED, LABELLED, Topics(), profile="topics")
    pairs = [("pista audio", "track audio"), ("buen audio", "good track"), ("la carta", "the mail"), ("carta", "mail")]
    spanish = bank_of(pairs, "es", "en")
    spanish.add_profile("topics", italian.bank.profile("topics"))
    pulls = spanish.profile("topics")["pulls"]
    assert pulls["audio"][1] > 0 > pulls["carta"][1]


def test_an_interruption_before_any_gain_leaves_the_old_profile(italian):
    def interrupt(stage, done, total):
        if stage == "Adapting":
            raise KeyboardInterrupt

    italian.adapt(np.array(LABELLED), LABELLED, Topics(), profile="topics")
    history = italian.bank.history()
    with pytest.raises(KeyboardInterrupt):
        italian.adapt(LABELLED, LABELLED, Topics(), profile="topics", progress=interrupt)
    assert italian.bank.history() == history


def test_an_interruption_keeps_the_best_epoch_so_far(italian):
    def interrupt(stage, done, total):
        if (stage, done) == ("Adapting", PATIENCE):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        italian.adapt(LABELLED, LABELLED, Topics(), profile="topics", progress=interrupt)
    assert Translator(italian.bank, profile="topics").translate("traccia").text == "track"


@pytest.mark.parametrize(
    ("label", "answer", "message"),
    [
        ("books", None, "does not know the label 'books'"),
        ("mail", lambda texts: 1 / 0, "failed: ZeroDivisionError"),
        ("mail", lambda texts: [0] * len(texts), "no probabilities"),
        ("mail", lambda texts: [[0, 0]] * len(texts), "no probabilities"),
        ("mail", lambda texts: [[-2.0, 2.0]] * len(texts), "no probabilities"),
        ("mail", lambda texts: [[math.nan, 1.0]] * len(texts), "no probabilities"),
    ],
)
def test_a_bad_label_or_classifier_changes_nothing(italian, label, answer, message):
    classifier, history = Topics(), italian.bank.history()
    classifier.predict_proba = answer
    with pytest.raises(InputError, match=message):
        italian.adapt([(label, "posta")], LABELLED, classifier, profile="topics")
    assert italian.bank.history() == history
