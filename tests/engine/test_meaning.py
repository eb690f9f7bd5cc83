"""The output says what the source says, or leaves it in English. All examples here are model-written."""

import pytest

from sstc import Example, Kind, Translator
from sstc.languages import meanings
from tests.toy import linked

# An aligner's usual slips: a particle, a negation and a word of degree are left without a link.
SLOPPY = [
    linked("turn/0 on the lamp/1", "hidupkan/0 lampu/1"),
    linked("turn/0 on the radio/1", "hidupkan/0 radio/1"),
    linked("turn/0 off the fan/1", "matikan/0 kipas/1"),
    linked("the price/0 is wrong/1", "harga/0 tidak kena/1"),
    linked("the ticket/0 is not valid/1", "tiket/0 batal/1"),
    linked("the sum/0 is/1 incorrect/2", "jumlah/0 tidak/1 betul/2"),
    linked("the map/0 is/1 unreadable/2", "peta/0 tidak/1 dapat dibaca/2"),
    linked("rice/0 is cheaper/1", "beras/0 lebih murah/1"),
    linked("you/0 must/1 open/2 the door/3", "anda/0 mesti/1 buka/2 pintu/3"),
    linked("it/0 can/1 not/2 fly/3", "ia/0 tidak/1 dapat/2 terbang/3"),
    linked("at most/0 5/1 cats/2", "melebihi/0 5/1 kucing/2"),
    linked("fifty/0 cats/1", "lima puluh/0 kucing/1"),
]


@pytest.fixture
def sloppy(bank_of):
    return Translator(bank_of(SLOPPY))


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("turn the lamp off", "matikan lampu"),
        ("turn the fan on", "hidupkan kipas"),
        ("the ticket is wrong", "tiket tidak kena"),
        ("incorrect", "tidak betul"),
        ("unreadable", "tidak dapat dibaca"),
        ("the lamp is cheaper", "lampu lebih murah"),
        ("it can not open the door", "ia tidak dapat buka pintu"),
        ("fifty doors", "lima puluh pintu"),
    ],
)
def test_a_meaning_is_carried_over_once_whatever_the_links(sloppy, source, target):
    assert sloppy.translate(source).text == target


@pytest.mark.parametrize(
    ("source", "kept", "wrong"),
    [
        ("you must not open the door", "must not", "mesti"),
        ("at most 8 cats", "at most", "melebihi"),
        ("you need not fly", "need not", "tidak"),
    ],
)
def test_what_no_example_carries_stays_in_english_and_is_named(sloppy, source, kept, wrong):
    result = sloppy.translate(source)
    assert kept in result.text and wrong not in result.text and result.confidence <= 0.3
    doubts = [(result.pairs[0].source.sentence.substring(doubt.source), doubt.cause) for doubt in result.warnings]
    assert (kept, "meaning not carried") in doubts


def test_a_word_does_not_take_the_sense_that_it_had_with_a_negation(sloppy):
    assert "batal" not in sloppy.translate("the price is valid").text


def test_a_negation_of_a_close_example_is_not_added(bank_of):
    noisy = [linked(f"cats/0 eat/1 fish/2 {n}/3", f"kucing/0 memakan/1 ikan/2 {n}/3") for n in range(12)]
    noisy.append(linked("dogs/0 eat/1 fish/2 daily/3", "anjing/0 tidak memakan/1 ikan/2 harian/3"))
    assert Translator(bank_of(noisy)).translate("dogs eat fish").text == "anjing memakan ikan"


def test_a_preposition_is_not_left_without_its_pronoun(bank_of):
    bank = bank_of([linked("talk/0 to/1 her", "cakap/0 kepada/1"), linked("I/0 see/1 her/2", "saya/0 nampak/1 dia/2")])
    assert Translator(bank).translate("I talk to her").text.endswith("cakap kepada dia")


def test_five_hundred_does_not_get_the_word_for_one_hundred(bank_of):
    hundreds = [linked(f"a hundred/0 cats/1 {n}/2", f"seratus/0 kucing/1 {n}/2") for n in range(5)]
    others = [linked("two/0 hundred/1 dogs/2", "dua/0 ratus/1 anjing/2"), linked("five/0", "lima/0")]
    translator = Translator(bank_of([*hundreds, *others]))
    assert translator.translate("five hundred cats").text == "lima ratus kucing"
    assert translator.translate("a hundred dogs").text == "seratus anjing"


def test_a_verb_with_an_object_is_not_passive_however_often_the_examples_have_that(bank_of):
    passives = [linked(f"door/0 {n}/1 opened/2", f"pintu/0 {n}/1 dibuka/2") for n in range(80)]
    bank = bank_of([*passives, linked("he/0 has/1 a door/2", "dia/0 ada/1 pintu/2")])
    assert Translator(bank).translate("he opened a door").text == "dia membuka pintu"


def test_few_is_not_a_few(bank_of):
    some = [linked(f"a few/0 cats/1 {n}/2", f"beberapa/0 kucing/1 {n}/2") for n in range(5)]
    translator = Translator(bank_of([*some, linked("few/0 dogs/1", "sedikit/0 anjing/1")]))
    assert [translator.translate(text).text for text in ("few cats", "a few cats")] == [
        "sedikit kucing",
        "beberapa kucing",
    ]


def test_a_verb_beyond_doubt_is_not_translated_as_the_commoner_noun(bank_of):
    nouns = [linked(f"the book/0 {n}/1", f"buku/0 {n}/1") for n in range(10)]
    others = [linked("we/0 booked/1 a room/2", "kami/0 menempah/1 bilik/2"), linked("a table/0", "meja/0")]
    assert Translator(bank_of([*nouns, *others])).translate("book a table").text == "tempah meja"


def test_the_sentences_around_a_word_choose_its_sense_within_their_line(bank_of):
    kitchen = [linked(f"the spoon/0 {n}/1", f"sudu/0 {n}/1", origin="home") for n in range(20)]
    kitchen += [linked(f"{n}/0 table/1", f"{n}/0 meja/1", origin="home") for n in range(5)]
    office = [linked(f"the column/0 {n}/1", f"lajur/0 {n}/1", origin="office") for n in range(20)]
    office += [linked(f"{n}/0 table/1", f"{n}/0 jadual/1", origin="office") for n in range(5, 10)]
    translator = Translator(bank_of([*kitchen, *office]))
    assert translator.translate("The spoon. The table.").text == "Sudu. Meja."
    assert translator.translate("The column. The table.").text == "Lajur. Jadual."
    assert len({translator.translate(f"The {word}.\nThe table.").text.split()[1] for word in ("spoon", "column")}) == 1


def test_a_correction_may_say_what_it_likes(sloppy):
    sloppy.learn("you must not go", "pantang pergi")
    assert sloppy.translate("cats , you must not go").text.endswith("pantang pergi")


@pytest.mark.parametrize(
    ("source", "target", "other", "kept"),
    [
        ("Type DELETE to go on.", "Taip PADAM untuk terus.", "Type DELETE to close the window.", "DELETE"),
        ("Show the file to him.", "Tunjuk fail.", "Show the file to him and close the door.", " dia "),
    ],
)
def test_a_correction_costs_no_other_sentence_a_name_or_a_pronoun(translator, source, target, other, kept):
    translator.learn(source, target)
    assert translator.translate(source).text == target and kept in translator.translate(other).text


def test_a_word_that_a_correction_put_in_is_in_no_doubt(translator):
    translator.learn("Open the red window.", "Buka jendela merah.")
    result = translator.translate("Close the big window.")
    assert "jendela" in result.text and not result.warnings
    assert min(piece.confidence for piece in result.evidence) > 0.7


def test_another_pair_of_languages_has_no_markers(bank_of):
    bank = bank_of([linked("not/0 here/1", "nicht/0 hier/1"), linked("cats/0", "Katzen/0")], "en", "de")
    assert Translator(bank).translate("cats not here").text.lower() == "katzen nicht hier"


def test_each_meaning_that_one_language_says_the_other_may():
    english, malay = (meanings.markers_of(language).values() for language in ("en", "ms"))
    for own, other in ((english, malay), (malay, english)):
        for bit in (1 << number for number in range(len(meanings.names()))):
            assert any(each.may_say & bit for each in other) or not any(each.says & bit for each in own)


@pytest.mark.parametrize(
    ("source", "part"),
    [
        ("The class starts on 3 May at 7 PM.", "3 Mei"),
        ("The class starts at 7 PM.", "7 petang"),
        ("Ask Bill Gates or Mark Brown.", "Bill Gates atau Mark Brown"),
        ("Mr Long opened the door.", " Long "),
        ("Open Microsoft Word now.", "Microsoft Word"),
        ("Type DELETE to continue.", " DELETE "),
        ('Run "open file" again.', '"open file"'),
        ("Try 'git help' again.", "'git help'"),
        ("Open your Google Account now.", "Akaun"),
        ("Start it with DEBUG=True.", "DEBUG=True"),
        ("I have never eaten that fruit.", "pernah"),
        ("The shop is no longer open.", "lagi"),
        ("She lives in Salt Lake City.", "Salt Lake City"),
        ("Long Beach is near San Diego.", "Long Beach"),
        ("Open Final Cut Pro now.", "Buka Final Cut Pro"),
        ("See item No. 5 today.", "No. 5"),
        ("Open 日本語.txt now.", "日本語.txt"),
    ],
)
def test_dates_markers_names_and_literals_come_through(starter, source, part):
    assert part in starter.translate(source).text


def test_an_acronym_is_translated_only_by_an_example_that_has_it_in_capitals(bank_of):
    mountain = [
        linked("climb/0 Mt/1 Tahan/2", "daki/0 Gunung/1 Tahan/2"),
        linked("the UN/0 system/1", "sistem/1 PBB/0"),
    ]
    translator = Translator(bank_of(mountain))
    assert [translator.translate(f"the {word} system").text for word in ("MT", "UN")] == ["sistem MT", "sistem PBB"]


def test_a_name_that_the_bank_translates_is_translated(bank_of):
    bank = bank_of([linked("open/0 Microsoft/1 Teams/2 now/3", "buka/0 Pasukan/2 Microsoft/1 kini/3")])
    assert Translator(bank).translate("now open Microsoft Teams").text == "kini buka Pasukan Microsoft"


def test_one_stray_example_of_a_common_word_is_no_exact_match(bank_of):
    usual = [linked(f"delete/0 {number}/1", f"padam/0 {number}/1") for number in range(250)]
    translator = Translator(bank_of([*usual, Example("Delete", "Del", context="key")]))
    assert [translator.translate("Delete", context).text for context in (None, "key")] == ["Padam", "Del"]


@pytest.mark.parametrize(
    "text",
    [
        "Simpan fail itu sekarang.",
        "Buka fail",
        "Buka Fail",
        "Файл не найден.",
        "Ouvrez le fichier rouge maintenant.",
        "Le chat est sur la table.",
        "No se puede abrir el archivo.",
    ],
)
def test_text_in_another_language_passes_through_with_a_warning(starter, text):
    result = starter.translate(text)
    assert (result.text, [doubt.cause for doubt in result.warnings], result.confidence) == (text, ["other language"], 0)


@pytest.mark.parametrize(
    "text", ["Ali eats nasi lemak.", "Open the zorb quux blick fnord.", "Fail", "Visit Rio de la Plata."]
)
def test_english_with_strange_words_is_still_translated(starter, text):
    assert "other language" not in [doubt.cause for doubt in starter.translate(text).warnings]


def test_each_doubt_has_its_words_and_its_cause(bank_of):
    examples = [
        *(linked(f"the red/0 lamp/1 {n}/2", f"lampu/1 merah/0 {n}/2") for n in range(3)),
        linked("big/0 wooden box/1", "kotak/1 besar/0"),
        Example("bright", "terang", kind=Kind.ENTRY),
    ]
    result = Translator(bank_of(examples)).translate("the brightest red lamp zorbo , big wooden box")
    assert [(each["source_text"], each["cause"]) for each in result.to_dict()["warnings"]] == [
        ("brightest", "guessed form"),
        ("zorbo", "unknown word"),
        ("big", "lone example"),
        ("wooden", "dropped word"),
        ("box", "lone example"),
    ]
    confidence = {
        result.pairs[0].source.sentence.substring(piece.source): piece.confidence for piece in result.evidence
    }
    assert confidence["zorbo"] < 0.3 < max(confidence.values())
