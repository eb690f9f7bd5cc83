"""Forms that no example has."""

import pytest

from sstc import Example, Kind, Translator
from tests.toy import linked

WORDS = [
    linked("he/0 has/1 a letter/2", "dia/0 ada/1 surat/2"),
    linked("the door/0 was here/1", "pintu/0 sini/1"),
    *(Example(*pair, kind=Kind.ENTRY) for pair in [("bright", "terang"), ("share", "kongsi"), ("static", "statik")]),
]
COMMAND, ACTIVE, PASSIVE = "write the letter", "he writes a letter", "the letter was written"
TARGETS = {COMMAND: "tulis surat", ACTIVE: "dia menulis surat", PASSIVE: "surat ditulis"}


@pytest.mark.parametrize(
    "example",
    [
        linked("write/0 a book/1", "tulis/0 buku/1"),
        linked("she/0 writes/1 books/2", "dia/0 menulis/1 buku/2"),
        linked("a book/0 was written/1", "buku/0 ditulis/1"),
    ],
    ids=["command", "active", "passive"],
)
def test_one_example_of_a_verb_serves_its_command_its_active_and_its_passive(bank_of, example):
    translator = Translator(bank_of([*WORDS, example]))
    assert {source: translator.translate(source).text for source in TARGETS} == TARGETS


def test_a_correction_s_verb_is_inflected_at_once(translator):
    translator.learn("Zorb the file.", "Pintalkan fail itu.")
    assert "dipintalkan" in translator.translate("The letter was zorbed.").text


@pytest.mark.parametrize(
    ("word", "target"),
    [
        ("brighter", "lebih terang"),
        ("brightest", "paling terang"),
        ("brightness", "keterangan"),
        ("statically", "secara statik"),
        ("shareable", "boleh dikongsi"),
        ("reshare", "kongsi semula"),
        ("non-static", "tidak statik"),
    ],
)
def test_a_derived_word_is_made_from_its_base_and_its_evidence_says_so(bank_of, word, target):
    result = Translator(bank_of(WORDS)).translate(word)
    ((piece,), (forest,)) = result.evidence, Translator(bank_of(WORDS)).forests(word)
    assert (result.text, result.pairs[0].target.text, piece.guessed, result.unknown) == (target, target, True, ())
    assert piece.example.kind == Kind.ENTRY and forest.fragments[0].target == target


def test_a_language_without_rules_leaves_a_derived_word_alone(bank_of):
    bank = bank_of([Example("bright", "hell", kind=Kind.ENTRY)], "en", "de")
    assert Translator(bank).translate("brightest").unknown == ("brightest",)
