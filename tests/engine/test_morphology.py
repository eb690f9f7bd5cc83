"""Forms that no example has."""

import pytest

from sstc import Example, Kind, Translator
from tests.toy import linked

WORDS = [
    linked("he/0 has/1 a letter/2", "dia/0 ada/1 surat/2"),
    linked("the door/0 was here/1", "pintu/0 sini/1"),
    *(Example(*pair, kind=Kind.ENTRY) for pair in [("bright", "terang"), ("share", "kongsi"), ("static", "statik")]),
    Example("colour", "warna", kind=Kind.ENTRY),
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
        ("colourful", "berwarna"),
    ],
)
def test_a_derived_word_is_made_from_its_base_and_its_evidence_says_so(bank_of, word, target):
    result = Translator(bank_of(WORDS)).translate(word)
    ((piece,), (forest,)) = result.evidence, Translator(bank_of(WORDS)).forests(word)
    assert (result.text, result.pairs[0].target.text, piece.guessed, result.unknown) == (target, target, True, ())
    assert piece.example.kind == Kind.ENTRY and forest.fragments[0].target == target


def test_a_superlative_has_its_prefix_where_a_text_shows_that_form(bank_of):
    bank = bank_of([Example("tall", "tinggi", kind=Kind.ENTRY)])
    assert Translator(bank).translate("tallest").text == "paling tinggi"
    bank.add_monolingual("Gunung itu yang tertinggi di negara ini.")
    assert Translator(bank).translate("tallest").text == "tertinggi"


def test_what_cannot_be_done_is_not_guessed_from_what_can_be_undone(bank_of):
    bank = bank_of([Example("unshare", "nyahkongsi", kind=Kind.ENTRY)])
    assert Translator(bank).translate("unshareable").unknown == ("unshareable",)


def test_a_noun_that_only_looks_derived_is_left_unknown(bank_of):
    assert Translator(bank_of([Example("police", "polis", kind=Kind.ENTRY)])).translate("policy").unknown == ("policy",)


@pytest.mark.parametrize(
    ("plural", "reduplicated", "singular", "target"),
    [("candles", "lilin-lilin", "candle", "lilin"), ("laws", "undang-undang", "law", "undang-undang")],
)
def test_a_singular_is_not_reduplicated_unless_its_word_always_is(bank_of, plural, reduplicated, singular, target):
    bank = bank_of([linked(f"the {plural}/0", f"{reduplicated}/0")])
    bank.add_monolingual("Saya undang dia membeli lilin.", force=True)
    assert Translator(bank).translate(f"the {singular}").text == target


def test_a_plural_may_be_reduplicated_where_a_text_has_that_form(bank_of):
    bank = bank_of([linked("a book/0", "buku/0"), linked("a pen/0", "pena/0")])
    bank.add_monolingual("Buku-buku itu di sini.", force=True)
    targets = [{each.target for each in Translator(bank).forests(text)[0].fragments} for text in ("books", "pens")]
    assert "buku-buku" in targets[0] and "pena-pena" not in targets[1]


CLITICS = [
    linked("his/0 name/0 is/1 long/2", "namanya/0 adalah/1 panjang/2"),
    linked("we/0 use/1 it/1", "kami/0 menggunakannya/1"),
    linked("we/0 open/1 a car/2", "kami/0 membuka/1 kereta/2"),
]


@pytest.mark.parametrize(
    ("source", "target", "pronoun"),
    [("we open it", "kami membukanya", "it"), ("His car is long", "Keretanya adalah panjang", "His")],
)
def test_a_pronoun_becomes_a_clitic_that_is_linked_to_it(bank_of, source, target, pronoun):
    result = Translator(bank_of(CLITICS)).translate(source)
    (guess,) = (piece for piece in result.to_dict()["evidence"] if piece["guessed"])
    assert (result.text, guess["source_text"], guess["target_text"]) == (target, pronoun, "nya")
    assert "nya" in guess["example"]["target"] and "dropped word" not in [doubt.cause for doubt in result.warnings]


def test_a_clitic_is_neither_doubled_nor_left_without_a_host(bank_of):
    sloppy = [linked("open/0 now/1", "membukanya/0 kini/1"), linked("his/0 X5/1", "X5/1 nya/0")]
    translator = Translator(bank_of([*CLITICS, *sloppy]))
    offered = {each.target for text in ("we open it", "his") for each in translator.forests(text)[0].fragments}
    assert "[1_2] nya" in offered and offered.isdisjoint({"membukanya", "nya"})


def test_a_pronoun_that_an_example_leaves_unlinked_beside_its_clitic_is_not_called_dropped(bank_of):
    result = Translator(bank_of([linked("we/0 use/1 it today/2", "kami/0 menggunakannya/1 kini/2")])).translate(
        "we use it"
    )
    assert result.text == "kami menggunakannya" and "dropped word" not in [doubt.cause for doubt in result.warnings]


def test_a_word_that_stays_as_it_is_takes_no_clitic(bank_of):
    assert "zorbonya" not in Translator(bank_of(CLITICS)).translate("his zorbo is long").text


def test_a_malay_source_falls_back_on_another_form_of_its_word(bank_of):
    translator = Translator(bank_of([linked("tulis/0 surat/1", "write/0 letters/1")], "ms", "en"))
    assert translator.translate("menulis surat-surat").text == "write letters"


@pytest.mark.parametrize(
    ("source", "target"),
    [("sebuah epal", "an apple"), ("sebuah jam", "an hour"), ("sebuah unit", "a unit"), ("akan tidak", "will not")],
)
def test_english_words_are_spelt_for_their_new_neighbours(bank_of, source, target):
    words = [("epal", "apple"), ("jam", "hour"), ("unit", "unit"), ("akan", "will")]
    examples = [linked("sebuah/0 buku/1", "a/0 book/1"), ("saya boleh tidak", "I cannot"), ("saya boleh", "I can")]
    examples += [linked(f"{malay}/0", f"{english}/0") for malay, english in words]
    assert Translator(bank_of(examples, "ms", "en")).translate(source).text == target


def test_a_language_without_rules_leaves_a_derived_word_alone(bank_of):
    bank = bank_of([Example("bright", "hell", kind=Kind.ENTRY)], "en", "de")
    assert Translator(bank).translate("brightest").unknown == ("brightest",)
