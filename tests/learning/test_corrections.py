import re
from dataclasses import replace

import pytest

from sstc import SSTC, Bank, Example, InputError, Node, SynchronousSSTC, TranslationElement, Translator
from sstc.folders import default_bank
from sstc.forest.substitutions import LASTING, PROVISIONAL
from sstc.learning.corrections import CHOSEN, KEPT, NEW, REPLACED, gains_of
from tests.engines import engine_of
from tests.toy import GARAGE, linked

SOURCE, TARGET = "Open the red window.", "Sila  bukalah jendela merah itu!"


def test_a_correction_comes_back_exactly_alone_and_in_a_paragraph(translator):
    translator.learn(SOURCE, TARGET)
    assert translator.translate(SOURCE).text == TARGET
    assert f" {TARGET} " in translator.translate(f"It is hot. {SOURCE} Thank you.").text


def test_a_correction_of_several_sentences_comes_back_inside_a_paragraph(translator):
    translator.learn("It is hot. Open it.", "Bukalah kerana panas.")
    assert translator.translate("Hello. It is hot. Open it. Thank you.").text.count(" Bukalah kerana panas. ") == 1


def test_a_correction_outlasts_imports_rebuilds_and_restarts(translator):
    other = Translator(translator.bank.path)
    other.translate(SOURCE)
    translator.learn(SOURCE, TARGET)
    assert other.translate(SOURCE).text == TARGET
    translator.bank.add([Example(SOURCE, "Buka tingkap merah.", count=50)])
    translator.bank.rebuild()
    assert {t.translate(SOURCE).text for t in (translator, other, Translator(translator.bank.path))} == {TARGET}


def test_the_newest_correction_wins_within_its_context(translator):
    for target, context in [("Satu", None), ("Dua", "menu"), ("Tiga", None), ("Satu", None)]:
        translator.learn(SOURCE, target, context)
    assert [translator.translate(SOURCE, context).text for context in (None, "menu", "title")] == [
        "Satu",
        "Dua",
        "Satu",
    ]


def test_a_wrong_translation_is_corrected_and_a_similar_sentence_comes_out_right(translator):
    assert "jendela" not in translator.translate("Close the big window.").text
    translator.learn(
        SOURCE, translator.translate(SOURCE).text.replace("tetingkap", "jendela").replace("tingkap", "jendela")
    )
    assert "jendela besar" in translator.translate("Close the big window.").text


@pytest.mark.parametrize(
    ("usual", "wanted", "corrected", "later"),
    [
        ("fail", "berkas", "Open the file now.", "Save the red file."),
        ("kata laluan", "kata rahsia", "The password is too short", "Reset user password now"),
    ],
)
def test_one_replaced_word_holds_against_the_bank(translator, usual, wanted, corrected, later):
    assert usual in translator.translate(later).text
    translator.learn(corrected, re.sub(usual, wanted, translator.translate(corrected).text, flags=re.IGNORECASE))
    translator.learn_many([(f"tea number {number}", f"teh nombor {number}") for number in range(10)])
    assert wanted in translator.translate(later).text


def test_words_that_replace_those_of_the_draft_take_over_their_links(translator):
    assert translator.translate("I hate waiting.").text.startswith("Saya benci ")
    translator.learn("I hate waiting.", "Aku meluat menunggu.")
    assert translator.translate("They hate the rain.").text.startswith("Mereka meluat ")


def test_a_correction_wins_inside_a_paragraph_that_the_bank_has_whole(translator):
    translator.learn("Are you sure?", "Betul ke?")
    translator.bank.add([("It is hot. Are you sure?", "Panas. Anda pasti?")])
    assert translator.translate("It is hot. Are you sure?").text.endswith(" Betul ke?")
    translator.learn("It is hot. Are you sure?", "Panas betul ke?")
    assert translator.translate("It is hot. Are you sure?").text == "Panas betul ke?"


@pytest.mark.parametrize(
    "source", ["Dear Ali,\nThe pump is broken.", " ".join(f"Take the {n} road." for n in "abcdefghijkl")]
)
def test_a_correction_of_many_lines_or_sentences_comes_back_inside_a_text(translator, source):
    translator.learn(source, "Itu sahaja.")
    assert " Itu sahaja. " in translator.translate(f"Hello. {source} Thank you.").text


def test_a_correction_comes_back_however_its_accents_are_composed(translator):
    translator.learn("The café is shut.", "Kafe tutup lah.")
    assert translator.translate("The cafe\u0301 is shut.").pairs[0].target.text == "Kafe tutup lah."


def test_a_correction_of_one_word_stays_within_its_context(translator):
    translator.learn("Close", "Dekat", "distance")
    assert [translator.translate("Close", context).text for context in ("distance", None)] == ["Dekat", "Tutup"]


def test_a_correction_without_a_context_outranks_an_import_with_one(bank_of):
    translator = Translator(bank_of([Example("Open", "Buka", context="menu")]))
    translator.learn("Open", "Bukakan")
    assert translator.translate("Open", "menu").text == "Bukakan"


def test_a_corrected_tree_is_followed_in_a_similar_sentence(bank_of):
    translator = Translator(bank_of(GARAGE))
    english = SSTC("old lamp", Node("old", "0_1", "0_2", [Node("lamp", "1_2", "1_2")]))
    malay = SSTC("lampu lama", Node("lama", "1_2", "0_2", [Node("lampu", "0_1", "0_1")]))
    words = [TranslationElement("0_1", "1_2"), TranslationElement("1_2", "0_1")]

    def heads_lamp():
        nodes = translator.translate("Zorbo old lamp").pairs[0].source.nodes()
        return any(child.label == "lamp" for node in nodes if node.label == "old" for child in node.children)

    assert not heads_lamp()
    translator.learn_many([SynchronousSSTC(english, malay, words, [TranslationElement("0_2", "0_2")])])
    assert heads_lamp()


def test_new_words_are_aligned_from_one_sighting(translator):
    translator.learn("Delete the old grommet from the flange.", "Padam gelang getah lama daripada bebibir.")
    assert translator.translate("new grommet").text == "gelang getah baharu"
    assert translator.translate("red flange").text == "bebibir merah"


def test_a_corrected_link_is_kept_as_given_and_changes_later_translations(bank_of):
    translator = Translator(bank_of(GARAGE))
    for source, target, meaning in [("foo/0 bar/1", "satu/0 dua/1", "satu"), ("foo/0 bar/1", "satu/1 dua/0", "dua")]:
        correction = linked(source, target)
        translator.learn_many([correction])
        assert translator.translate("foo bar").pairs[0].snode_pairs == correction.annotation.snode_pairs
        assert translator.translate("foo").text == meaning


def test_kept_elements_gain_and_replaced_ones_lose(bank_of):
    targets = ["lampu/1 lama/0", "pelita/1 lama/0", "pelita/1 usang/0"]
    (_, (same, one_word, both)), engine = engine_of([linked("old/0 lamp/1", t) for t in targets]), engine_of([])[0]
    before, lost = [same.outline()], {("lamp", "lampu"): REPLACED}
    assert set(gains_of(same, before, engine).values()) == {KEPT}
    chosen = {("lamp", "pelita"): CHOSEN, ("lamp", "lampu → pelita"): LASTING}
    assert gains_of(one_word, before, engine) == lost | chosen | {("old", "lama"): KEPT}
    new = {("lamp", "pelita"): NEW, ("old", "usang"): NEW, ("old", "lama"): REPLACED}
    replaced = {("lamp", "lampu → pelita"): PROVISIONAL, ("old", "lama → usang"): PROVISIONAL}
    assert gains_of(both, before, engine) == lost | new | replaced


@pytest.mark.parametrize(("source", "target"), [("", "a"), ("a", " \n"), ("a\0", "b")])
def test_an_empty_or_unwritable_correction_is_refused(translator, source, target):
    before = translator.bank.history()
    with pytest.raises(InputError):
        translator.learn(source, target)
    assert translator.bank.history() == before


def test_the_first_correction_without_a_bank_copies_the_starter(starter_path):
    translator, other = Translator(), Translator()
    size = len(translator.bank)
    translator.learn(SOURCE, TARGET)
    assert Bank(default_bank()).stats()["origins"] == {"starter": size, "correction": 1}
    assert other.translate(SOURCE).text == TARGET
    assert len(Bank(starter_path)) == size


def test_a_batch_is_one_change(translator):
    assert translator.learn_many([replace(example, origin="review") for example in GARAGE]) == 2
    assert translator.bank.undo().summary == "2 corrections from review"


def test_a_word_that_was_just_corrected_outvotes_many_examples(bank_of):
    nouns = {"car": "kereta", "door": "pintu", "hat": "topi", "book": "buku", "shirt": "baju", "house": "rumah"}
    translator = Translator(bank_of([linked(f"show/0 {en}/1", f"papar/0 {ms}/1") for en, ms in nouns.items()]))
    translator.learn("show car", "tunjuk kereta")
    assert translator.translate("show hat book").text.startswith("tunjuk ")


def test_a_correction_of_thousands_of_words_is_learned_in_links_of_a_phrases_size(bank_of):
    translator, source, target = Translator(bank_of(GARAGE)), "word " * 1999 + "end", "kata " * 1999 + "tamat"
    translator.learn(source, target)
    result = translator.translate(source)
    assert result.text == target
    assert max(len(element.source) for element in result.pairs[0].snode_pairs) <= 30


def test_the_same_correction_twice_in_a_row_is_one_change(bank_of):
    translator = Translator(bank_of(GARAGE))
    for target, context, changes in [
        ("Satu", "", 1),
        ("Satu", "", 1),
        ("Satu", "menu", 2),
        ("Dua", "", 3),
        ("Satu", "", 4),
    ]:
        translator.learn(SOURCE, target, context)
        assert len(translator.bank.history()) == 2 + changes
    for _ in range(2):
        translator.learn_many([(SOURCE, "Dua"), ("Close it.", "Tutup."), (SOURCE, "Tiga")])
    assert (len(translator.bank.history()), translator.translate(SOURCE).text) == (2 + 5, "Tiga")


@pytest.mark.parametrize(("source", "target"), [("old lamp", "lampu lama"), ("Old lamp", "Lampu lama")])
def test_confirming_a_match_keeps_its_edited_trees_and_rewording_it_keeps_its_source_tree(bank_of, source, target):
    english = SSTC("old lamp", Node("OLD", "0_1", "0_2", [Node("lamp", "1_2", "1_2")]))
    malay = SSTC("lampu lama", Node("LAMA", "1_2", "0_2", [Node("lampu", "0_1", "0_1")]))
    crossed = TranslationElement("0_1", "0_1"), TranslationElement("1_2", "1_2")
    translator = Translator(bank_of([SynchronousSSTC(english, malay, crossed, [TranslationElement("0_2", "0_2")])]))
    translator.learn(source, target)
    (pair,) = translator.translate(source).pairs
    assert (pair.source.root.label, pair.target.root.label, pair.snode_pairs) == ("OLD", "LAMA", crossed)
    translator.learn(source, "pelita lama")
    assert translator.translate(source).pairs[0].source.root.label == "OLD"
