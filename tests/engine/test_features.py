"""Each feature of each rule against plain Python, on a bank that gives them all a say."""

import math

import pytest

from sstc import Example, InputError, Kind
from sstc.engine.features import NAMES, NEIGHBOUR_BIGRAMS, as_vector
from sstc.engine.transfer.transfer import transfer
from sstc.store.rows import PARTS_OF_SPEECH
from sstc.text.tokens import tokenise
from tests.engines import engine_of, rules_of
from tests.oracles.analysis import Analysis, Side
from tests.oracles.features import UNKNOWABLE, features_of
from tests.oracles.models import Models
from tests.toy import linked

EXAMPLES = [
    linked("he/0 turns/1 the/2 old/3 lamp/4 off/1", "dia/0 memadamkan/1 lampu/4 yang lama/3 itu/2", origin="home"),
    linked("she/0 turns/1 left/2", "dia/0 membelok/1 ke/2 kiri/2", origin="home"),
    linked("the power/0 is off/1", "kuasa/0 terputus/1", origin="home"),
    linked("we/0 opened/1 a big/2 box/3 today/4", "kami/0 membuka/1 kotak/3 yang besar/2 hari/4 ini/4", origin="home"),
    linked("open/0 the red/1 water/2 pump/3 now/4", "buka/0 pam/3 air/2 yang merah/1 sekarang/4", origin="farm"),
    linked("please move/0 it/1 to/2 the old/3 shed/4", "alihkan/0 ia/1 ke/2 bangsal/4 yang usang/3", origin="farm"),
    linked("a red/0 lamp/1 is here/2", "lampu/1 yang merah/0 ada di/2 sini/2", origin="farm"),
    linked("the big/0 lamp/1", "pelita/1 besar/0", origin="farm", kind=Kind.CORRECTION),
    linked("a new/0 box/1", "peti/1 baharu/0", origin="farm", kind=Kind.CORRECTION),
    Example("kettle", "cerek", kind=Kind.ENTRY),
]
GAINS = [
    {("lamp", "pelita"): 2.0, ("lamp", "lampu"): -1.0, ("big", "besar"): 0.3},
    {("box", "peti"): 1.0, ("box", "kotak"): -1.0},
]
SENTENCES = [
    "she turns the big water pump off",
    "we open the red kettle today",
    "please move a big zorbo box to the new shed",
    "the lamp is here",
    "we lamp the open",
    "we water the open box",
    "he turns off the power",
    "big old red new water power lamp pump box today",
]
# These have tests of their own, but for the language model, which `test_kernels` has.
APART = {"language_model", "neighbour_bigrams", "copied_capital", "lowered", "untranslated", "compound_swaps"}
APART |= {"inflected", "unseen_form", "derived", "clitics", "inserted_content"}


@pytest.fixture(scope="module")
def bank():
    return engine_of(EXAMPLES, gains=GAINS)


def plain_analysis(rows, text, tree):
    pos = [PARTS_OF_SPEECH[number] for number in tree["pos"][:-1]]
    return Analysis(rows, GAINS, Side(text.split(), tree["head"][:-1].tolist(), pos))


@pytest.fixture(scope="module")
def rules(bank):
    """Each with its sentence, and the features that it should have."""
    (engine, rows), found = bank, []
    for text in SENTENCES:
        analysis = engine.analyse([tokenise(text)])
        plain, models = plain_analysis(rows, text, analysis.nodes), Models(engine.forest, analysis.nodes)
        own = rules_of(transfer(analysis, engine.forest))
        found += [(text, rule, features_of(rule, plain, models)) for rule in own if not rule.is_guess]
    return found


@pytest.mark.parametrize("name", [name for name in NAMES if name not in APART])
def test_each_rule_has_the_value_that_a_feature_means(rules, name):
    known = [(text, rule, wanted.get(name, 0)) for text, rule, wanted in rules if wanted.get(name, 0) is not UNKNOWABLE]
    for text, rule, wanted in known:
        assert rule.features[name] == pytest.approx(float(wanted), abs=0.002), (text, rule[:-1])
    assert any(abs(wanted) > 0.05 for _, _, wanted in known)


def values(engine, text, name):
    """The stretch and the value of each rule that has a feature."""
    tokens = engine.lookup.split_compounds(tokenise(text))
    rules = rules_of(transfer(engine.analyse([tokens]), engine.forest))
    return {(rule.start, rule.end, round(rule.features[name], 2)) for rule in rules if rule.features[name]}


@pytest.mark.parametrize(
    ("name", "text", "wanted"),
    [
        ("copied_capital", "the old Lamp is Zorbo here", {(2, 3, 1)}),
        ("lowered", "Big Kettle", set()),
        ("lowered", "water Kettle power", {(1, 2, 1)}),
        ("compound_swaps", "water-pump", {(0, 2, 1)}),
        ("derived", "the biggest", {(1, 2, 1)}),
        ("inflected", "the box was moved", {(3, 4, 1)}),
        ("unseen_form", "the box was moved", {(3, 4, round(math.log(2 + 9) / 12, 2))}),  # Of nine sentences.
    ],
)
def test_a_feature_that_few_rules_have_is_on_just_those(bank, name, text, wanted):
    assert values(bank[0], text, name) == wanted


def test_a_word_that_is_seldom_kept_counts_as_untranslated_and_a_rare_loose_one_as_inserted_content():
    translated = [linked(f"lamp/0 {number}/1", f"lampu/0 {number}/1") for number in range(200)]
    engine, _ = engine_of([*translated, linked("a lamp/0", "lamp/0"), linked("box/0", "kotak/0 ajaib")], folded=202)
    assert values(engine, "a lamp", "untranslated") == {(0, 2, 1), (1, 2, 1)}
    assert values(engine, "box", "inserted_content") == {(0, 1, round(math.log(204 / (50 * 2)), 2))}


@pytest.mark.parametrize("text", SENTENCES)
def test_each_pair_of_target_words_counts_as_the_closest_example_that_has_it(bank, text):
    engine, rows = bank
    plain = plain_analysis(rows, text, engine.analyse([tokenise(text)]).nodes)
    ((targets, features),) = engine.k_best([tokenise(text)], as_vector({}), 12, 10)
    wanted = [plain.neighbour_bigrams(target.split()) for target in targets]
    assert features[:, NEIGHBOUR_BIGRAMS] == pytest.approx(wanted, abs=0.002) and any(wanted)


def test_a_weight_of_no_feature_is_refused():
    with pytest.raises(InputError, match="no feature echo_pairs"):
        as_vector({"echo_pairs": 1})
