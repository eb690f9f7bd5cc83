import pytest

from sstc import Example, Kind, Translator
from tests.toy import GARAGE, linked


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("red window", "jendela merah"),
        ("close the red windows", "jendela merah"),
        ("Red Window", "Jendela Merah"),
        ("RED WINDOW", "JENDELA MERAH"),
        ("Window", "Jendela"),
        ("the red window seat", "bangku anjung merah"),
        ("open the red Night Light", "Night Light merah"),
        ("windowsill", "windowsill"),
        ("my new iPad", "tablet iPad baharu"),
    ],
)
def test_a_term_is_used_on_whole_words_in_any_case_and_number(translator, source, target):
    for term in [
        ("window", "jendela"),
        ("window seat", "bangku anjung"),
        ("Night Light", "Night Light"),
        ("ipad", "tablet iPad"),
    ]:
        translator.add_term(*term)
    assert target in translator.translate(source).text


def test_only_an_exact_correction_outranks_a_term(bank_of):
    translator = Translator(bank_of(GARAGE))
    translator.add_term("lamp", "pelita")
    result = translator.translate("Ali turns the old lamp off")
    assert result.text == "Ali memadamkan pelita lama itu"
    assert "4_5 ↔ 2_3" in map(str, result.pairs[0].snode_pairs)
    translator.learn("the old lamp", "suluh buruk")
    assert translator.translate("the old lamp").text == "suluh buruk"


def test_the_newest_term_holds_until_it_is_removed(bank_of):
    translator = Translator(bank_of(GARAGE))
    for target in ("pelita", "suluh", "pelita"):
        translator.add_term("lamp", target)
        assert translator.translate("old lamp").text == f"{target} lama"
    translator.bank.remove(term="Lamp")
    assert translator.translate("old lamp").text == "lampu lama"


@pytest.mark.parametrize(
    ("term", "source", "used"),
    [
        ("child", "the children", True),
        ("PC", "two PCs", True),
        ("point of sale", "all points of sale", True),
        ("user", "user-defined colours", True),
        ("new", "the news", False),
        ("pan", "two panes", False),
    ],
)
def test_a_term_is_found_in_plurals_and_compounds_but_not_in_other_words(bank_of, term, source, used):
    translator = Translator(bank_of([("user-defined size", "saiz tentuan")]))
    translator.add_term(term, "istilah")
    assert ("istilah" in translator.translate(source).text) == used


def test_an_exact_match_must_have_a_term_as_a_whole_word(bank_of):
    translator = Translator(bank_of([linked("public/0 key/1", "kekunci/1 awam/0")]))
    translator.add_term("key", "kunci")
    assert translator.translate("public key").text == "kunci awam"


@pytest.mark.parametrize(
    ("source", "used"),
    [("Ask IT about it", 1), ("save it", 0), ("It is old", 0), ("two pcs", 0), ("an HR Form", 1), ("an hr form", 0)],
)
def test_a_word_of_a_term_in_capitals_matches_only_capitals(bank_of, source, used):
    terms = [Example(term, "istilah", kind=Kind.TERM) for term in ("IT", "PC", "HR form")]
    assert Translator(bank_of(terms)).translate(source).text.lower().count("istilah") == used


def test_a_term_in_capitals_and_one_in_small_letters_are_two_terms(bank_of):
    translator = Translator(bank_of([]))
    translator.add_term("RAM", "ingatan")
    translator.add_term("ram", "biri-biri")
    assert translator.translate("ram, RAM").text == "biri-biri, ingatan"


@pytest.mark.parametrize(("target", "told"), [("suluh lama", True), ("Pelitanya lama", False)])
def test_a_correction_that_contradicts_a_term_names_it_and_says_where_each_holds(bank_of, caplog, target, told):
    translator = Translator(bank_of([Example("lamp", "pelita", "acme.tsv", kind=Kind.TERM)]))
    translator.learn("old lamps", target)
    note = (
        'The correction contradicts the term "lamp" → "pelita" of acme.tsv. '
        'The correction holds for "old lamps" alone, and the term in every other sentence.'
    )
    assert (note in caplog.text) == told
    assert [translator.translate(line).text for line in ("old lamps", "lamp")] == [target, "pelita"]
