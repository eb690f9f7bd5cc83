"""New sentences from the pieces of a few examples."""

import re

import pytest

from bkb.formats import xml
from sstc import Example, Kind, Translator
from tests.toy import GARAGE, linked


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("when the old lamp is dry", "apabila lampu lama itu kering"),
        ("Ali turns the water pump off", "Ali memadamkan pam air itu"),
        ("Ali turns the Zorbo lamp off", "Ali memadamkan lampu Zorbo itu"),
    ],
)
def test_two_examples_lend_each_other_their_phrases(bank_of, source, target):
    assert Translator(bank_of(GARAGE)).translate(source).text == target


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("if the heavy box is not at the ADD mark", "jika kotak berat itu tidak berada pada tanda ADD"),
        ("John picks the oil level up", "John mengangkat paras minyak itu"),
        ("John picks the Qwerty box up", "John mengangkat kotak Qwerty itu"),
    ],
)
def test_the_two_reference_examples_recombine(bank_of, shared, source, target):
    result = Translator(bank_of(xml.read(shared / "examples" / "two-examples.xml"))).translate(source)
    assert (result.text, result.pairs[0].target.text) == (target, target)


def test_the_trees_links_and_evidence_are_those_of_the_fragments(bank_of):
    result = Translator(bank_of(GARAGE)).translate("Ali turns the water pump off")
    (pair,) = result.pairs
    assert {"1_2+5_6 ↔ 1_2", "3_4 ↔ 3_4", "4_5 ↔ 2_3"} <= set(map(str, pair.snode_pairs))
    assert "2_5 ↔ 2_5" in map(str, pair.stree_pairs)
    origins = {word: piece.example.number for piece in result.evidence for word in piece.source}
    assert [origins[word] for word in (1, 3, 4, 5)] == [1, 2, 2, 1]


def test_a_sentences_forest_draws_itself_and_is_a_graph(bank_of):
    (forest,) = Translator(bank_of(GARAGE)).forests("Ali turns the water pump off")
    assert re.search(r"^3_5 water pump\n +\S+  pam air  \(example 2\)$", forest.draw(), re.MULTILINE)
    graph = forest.to_networkx()
    slotted = {graph.nodes[fragment]["label"]: list(graph[fragment]) for fragment in graph["1_6"]}
    assert slotted["memadamkan [3_5] itu"] == ["3_5"]


def test_an_unknown_word_is_copied_gets_a_node_and_is_reported(bank_of):
    result = Translator(bank_of(GARAGE)).translate("Ali turns the Zorbo lamp off")
    assert result.unknown == ("Zorbo",)
    assert "Zorbo" in [node.label for node in result.pairs[0].target.nodes()]
    assert [str(piece.source) for piece in result.evidence if piece.example is None] == ["3_4"]
    assert (result.match.example.number, round(result.match.similarity)) == (1, 83)


CHINESE = [
    ("I like tea.", "我喜欢茶。"),
    ("I like coffee.", "我喜欢咖啡。"),
    ("You like tea.", "你喜欢茶。"),
    ("You want tea.", "你要茶。"),
    ("I want water.", "我要水。"),
]


def test_english_to_chinese_recombines_without_spaces(bank_of):
    translator = Translator(bank_of(CHINESE, "en", "zh"))
    result = translator.translate("You want coffee. I want tea.")
    assert result.text == "你要咖啡。我要茶。"
    assert result.pairs[0].target.words == tuple("你要咖啡。")


def test_chinese_to_english_recombines_with_spaces(bank_of):
    translator = Translator(bank_of([pair[::-1] for pair in CHINESE], "zh", "en"))
    assert translator.translate("你要咖啡。我要茶。").text == "You want coffee. I want tea."


def test_a_compound_never_seen_goes_head_first(starter):
    assert starter.translate("the crocodile window").text.split()[:2] == ["tetingkap", "buaya"]


@pytest.mark.parametrize(
    ("source", "target"),
    [("the old lamps", "lampu lama itu"), ("pumping", "pam"), ("water-pump", "pam air"), ("Ali's", "Ali")],
)
def test_a_form_that_the_bank_lacks_falls_back_on_one_that_it_has(bank_of, source, target):
    result = Translator(bank_of(GARAGE)).translate(source)
    assert (result.text, result.unknown) == (target, ())


def test_a_dictionary_speaks_only_where_the_examples_are_silent(bank_of):
    entries = [Example("lamp", "pelita", kind=Kind.ENTRY), Example("kettle", "cerek", kind=Kind.ENTRY)]
    translator = Translator(bank_of([*GARAGE, *entries]))
    assert translator.translate("lamp").text == "lampu"
    assert translator.translate("the old kettles").text == "cerek lama itu"


def test_placeholders_change_places_only_if_they_have_positions(bank_of):
    translator = Translator(bank_of([linked("{0}/0 of/1 {1}/2", "{1}/2 punya/1 {0}/0")]))
    assert translator.translate("%1$s of %2$s").text == "%2$s punya %1$s"
    assert re.findall("%.", translator.translate("%s of %d").text) == ["%s", "%d"]


def test_an_empty_bank_copies_everything(bank_of):
    result = Translator(bank_of([])).translate("Nothing here, yet.")
    assert (result.text, result.unknown, result.match) == ("Nothing here, yet.", ("Nothing", "here", "yet"), None)


@pytest.mark.parametrize("name", ["Toë Fônô", "Zorbo Quux", "川晾不汞"])
def test_a_run_of_unknown_words_stays_as_it_is(starter, name):
    assert name in starter.translate(f"Open the {name} window.").text


def test_the_capital_of_the_word_i_is_not_passed_on(starter):
    text = starter.translate("Yes, I want tea. I want coffee.").text
    assert ", saya " in text and ". Saya " in text


def test_a_compound_that_is_taken_apart_loses_its_hyphen_and_a_code_stays_whole(bank_of):
    translator = Translator(bank_of([linked("mm/0 dd/1", "dd/1 mm/0"), linked("web/0 page/1", "laman/1 web/0")]))
    assert [translator.translate(text).text for text in ("web-page", "MM-DD")] == ["laman web", "MM-DD"]


def test_the_characters_of_one_word_share_its_link(bank_of):
    pairs = [("Open the file.", "打开文件。"), ("Close the file.", "关闭文件。"), ("Open the window.", "打开窗口。")]
    assert Translator(bank_of(pairs, "en", "zh")).translate("Close the window.").text == "关闭窗口。"
    backwards = Translator(bank_of([pair[::-1] for pair in pairs], "zh", "en"))
    assert backwards.translate("关闭窗口。 打开窗口。").text == "Close the window. Open the window."
