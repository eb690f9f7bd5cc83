"""A corrected word in other sentences."""

from functools import reduce

import numpy as np
import pytest

from sstc import Translator
from sstc.forest.element_scores import GAIN, NEW, no_scores, with_gains
from sstc.forest.substitutions import LASTING, PROVISIONAL, WITHDRAWN, Substitution, in_force
from sstc.forest.table import extend
from sstc.learning.corrections import KEPT, REPLACED
from tests.toy import linked

THINGS = {"door": "pintu", "hand": "tangan", "button": "butang", "side": "sisi"}
IDEAS = {"answer": "jawapan", "word": "kata", "price": "harga", "name": "nama"}
TWO_SENSES = [
    *(linked(f"the right/0 {en}/1", f"{ms}/1 kanan/0") for en, ms in THINGS.items()),
    *(linked(f"the right/0 {en}/1", f"{ms}/1 betul/0") for en, ms in IDEAS.items()),
    linked("open/0 it/1", "buka/0 ia/1"),
]
FOLDER = "Open the folder.", "Buka direktori."
WORD, FAMILIAR, PUT_IN = 5, 6, 7  # Keys.


def bucket(scores, *keys):
    with np.errstate(over="ignore"):  # The hash wraps round.
        return scores[scores["code"] == reduce(extend, keys, 0)][0]


def correct(translator, source, old, new):
    draft = translator.translate(source).text
    assert old in draft
    translator.learn(source, draft.replace(old, new))


@pytest.mark.parametrize(
    ("source", "old", "new", "later"),
    [
        (
            "Enter your password to continue.",
            "kata laluan",
            "katalaluan",
            ["The new passwords are too long.", "Password required", "WRONG PASSWORD"],
        ),
        ("Open the big page.", "halaman", "muka surat", ["Print all the new pages.", "The page is red."]),
        ("Close the red window", "tetingkap", "tetingkap aplikasi", ["Move the big window."]),
        ("Open the red message.", "mesej", "mesij", ["Send two new messages."]),
        ("Open the folder.", "folder", "direktori", ["My folders are big.", "Folder names are long."]),
        ("I will give you the red book.", "anda", "kamu", ["You have a big house."]),
    ],
)
def test_a_corrected_word_changes_that_word_in_other_sentences(translator, source, old, new, later):
    before = [translator.translate(line).text for line in later]
    correct(translator, source, old, new)
    for line, was in zip(later, before, strict=True):
        wanted = was.replace(old, new).replace(old.capitalize(), new.capitalize()).replace(old.upper(), new.upper())
        assert translator.translate(line).text == wanted != was


def test_a_corrected_verb_is_put_into_each_voice(translator):
    correct(translator, "Delete the red file.", "Padam", "Hapus")
    assert " dihapus" in translator.translate("The picture was deleted yesterday.").text
    assert " menghapus" in translator.translate("I want to delete my house.").text


def test_a_corrected_word_has_the_correction_for_its_evidence_and_is_in_the_alternatives(translator):
    correct(translator, "Open the big page.", "halaman", "muka surat")
    result = translator.translate("Print all the new pages.", alternatives=3)
    pieces = {piece["source_text"]: piece for piece in result.to_dict()["evidence"]}
    assert (pieces["pages"]["target_text"], pieces["pages"]["example"]["kind"]) == ("muka surat", "correction")
    assert result.alternatives and not any("halaman" in text for text in result.alternatives)


def test_a_corrected_word_stays_out_of_another_sense(bank_of):
    translator = Translator(bank_of(TWO_SENSES))
    correct(translator, "open the right door", "kanan", "dekstra")
    assert translator.translate("open the right hand").text == "buka tangan dekstra"
    assert translator.translate("open the right price").text == "buka harga betul"


def test_mending_the_sense_in_one_sentence_leaves_the_other_sense_alone(bank_of):
    translator = Translator(bank_of(TWO_SENSES))
    correct(translator, "open the right door", "kanan", "betul")
    assert translator.translate("open the right hand").text == "buka tangan kanan"


def test_approving_one_sense_of_a_word_does_not_choose_it_for_another(translator):
    translator.learn("Turn right at the red house.", "Belok kanan di rumah merah.")
    assert translator.translate("Your answer is right.").text == "Jawapan anda betul."


def test_a_stored_sentence_and_a_term_keep_their_words(translator):
    translator.add_term("home folder", "folder rumah")
    translator.learn(*FOLDER)
    assert translator.translate("The folder does not exist.").text == "Folder tidak wujud."
    assert translator.translate("Delete my home folder").text == "Padam folder rumah saya"


@pytest.mark.parametrize(
    "later",
    [
        ("Rename the selected folder", "Namakan semula folder yang dipilih"),
        ("Rename the selected folder", "Tukar nama folder yang dipilih"),
        ("Open the folder.", "Bukalah direktori itu."),
    ],
)
def test_neither_an_approval_nor_another_correction_brings_the_old_word_back(translator, later):
    translator.learn(*FOLDER)
    translator.learn(*later)
    translator.learn_many([(f"tea number {number}", f"teh nombor {number}") for number in range(40)])
    assert translator.translate("Close the red folder.").text == "Tutup direktori merah."


@pytest.mark.parametrize(
    ("later", "followed"),
    [([(FAMILIAR, KEPT)], PUT_IN), ([(PUT_IN, KEPT)], PUT_IN), ([(PUT_IN, REPLACED), (FAMILIAR, KEPT)], FAMILIAR)],
)
def test_the_scores_follow_a_translation_that_was_put_in_until_it_is_replaced(later, followed):
    gains = [
        (1, WORD, FAMILIAR, REPLACED),
        (1, WORD, PUT_IN, NEW),
        *((2, WORD, target, gain) for target, gain in later),
    ]
    scores = with_gains(no_scores(), np.array(gains, GAIN))
    newest = {target: bucket(scores, WORD, target) for target in (FAMILIAR, PUT_IN)}
    assert [target for target, own in newest.items() if own["latest"] == bucket(scores, WORD)["latest"]] == [followed]
    assert newest[PUT_IN]["insisted"] == (followed == PUT_IN)


def test_a_word_follows_the_last_change_to_it_until_that_is_undone(translator):
    translator.learn(*FOLDER)
    correct(translator, "Close the big folder.", "direktori", "pelipat")
    assert translator.translate("My folders are big.").text == "Pelipat saya besar."
    correct(translator, "Move the old folder.", "pelipat", "folder")
    assert translator.translate("My folders are big.").text == "Folder saya besar."
    for wanted in ("Pelipat", "Direktori", "Folder"):
        translator.bank.undo()
        assert Translator(translator.bank.path).translate("My folders are big.").text == f"{wanted} saya besar."


def test_a_provisional_substitution_holds_for_thirty_corrections_and_a_lasting_one_until_it_is_withdrawn():
    lasting, provisional = Substitution(("a",), ("b",), ("c",)), Substitution(("d",), ("e",), ("f", "g"))
    taught = in_force({}, [{lasting.as_element(): LASTING, provisional.as_element(): PROVISIONAL}], 1)
    assert list(in_force(taught, [{}] * 30, 2)) == [lasting, provisional]
    assert list(in_force(taught, [{}] * 31, 2)) == [lasting]
    assert list(in_force(taught, [{lasting.as_element(): WITHDRAWN}], 2)) == [provisional]
