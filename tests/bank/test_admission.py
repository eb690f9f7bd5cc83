"""What a bank takes, what it leaves out, and what a second import does."""

import pytest

from sstc import Example, InputError, Kind, Translator
from sstc.bank.bank import backend_of
from sstc.bank.importing import Added
from sstc.bank.storing import annotated
from sstc.checks.screening import Fault
from sstc.progress import silent
from tests.toy import linked, undecided_order

BROKEN = [
    ("Copied %s of %d", "Disalin %d daripada %s", "placeholders in the order"),
    ("Pay RM 500", "Bayar RM 5000", "numbers differ"),
    ("Open the door", "\u200b\u2060", "only invisible characters"),
]
GLOSSARY = [("file", "fail"), ("test", "uji"), ("window", "tetingkap")]


def term(source, target, origin="", context=""):
    return Example(source, target, origin, context, kind=Kind.TERM)


def store_unscreened(bank, example):
    """As a release without rules did."""
    backend = backend_of(bank)
    rows = annotated(backend, [example], silent)
    with backend.store.changing() as writer:
        writer.add(rows)
        backend.record(writer, "learn", "")


@pytest.mark.parametrize(("source", "target", "cause"), BROKEN)
def test_a_broken_correction_or_term_is_refused_with_its_cause(bank_of, source, target, cause):
    translator = Translator(bank_of([]))
    for teach in (translator.learn, translator.add_term):
        with pytest.raises(InputError, match=cause):
            teach(source, target)
    assert len(translator.bank.history()) == 1


def test_force_insists_on_a_number_and_on_nothing_else(bank_of):
    translator = Translator(bank_of([]))
    translator.learn("Drive 5 miles", "Pandu 8 km", force=True)
    assert translator.translate("Drive 5 miles").text == "Pandu 8 km"
    with pytest.raises(InputError, match="placeholders"):
        translator.learn("Print %s", "Cetak", force=True)


def test_of_a_batch_the_broken_pairs_are_left_out_and_the_rest_go_in(bank_of, caplog):
    bank, batch, left_out = bank_of([]), [("red car", "kereta merah"), *(pair[:2] for pair in BROKEN)], []
    assert bank.add(batch, leave_out=left_out.append) == Added(new=1, present=0)
    assert [error.fault for error in left_out] == [Fault.PLACEHOLDERS, Fault.NUMBERS, Fault.INVISIBLE]
    assert Translator(bank).learn_many(batch) == 1 and caplog.text.count("Left out") == 3
    assert 'Left out "Pay RM 500": the numbers differ' in caplog.text


@pytest.mark.parametrize("kind", Kind)
@pytest.mark.parametrize("rebuilt", [False, True])
def test_broken_placeholders_that_a_bank_holds_are_never_served(bank_of, kind, rebuilt):
    translator = Translator(bank_of(undecided_order()))  # Enough to leave one more example in the overlay.
    store_unscreened(translator.bank, Example("Copied %s of %d", "Disalin %d daripada %s", kind=kind))
    if rebuilt:
        translator.bank.rebuild()
    for source in ("Copied %s of %d", "Done. copied %s of %d files"):
        result = translator.translate(source, alternatives=5)
        assert all(text.index("%s") < text.index("%d") for text in (result.text, *result.alternatives))
        assert result.confidence < 1


@pytest.mark.parametrize("kind", Kind)
def test_an_invisible_target_that_a_bank_holds_is_never_served(translator, kind):
    right = translator.translate("Open the red window.").text
    store_unscreened(translator.bank, Example("Open the red window.", "\u200b", kind=kind))
    assert translator.translate("Open the red window.").text == right


@pytest.mark.parametrize("kind", [Kind.TERM, Kind.ENTRY, Kind.EXAMPLE])
def test_a_word_list_that_is_the_wrong_way_round_is_refused(bank_of, kind):
    bank = bank_of([])
    with pytest.raises(InputError, match="seem to be swapped"):
        bank.add(Example(target, source, kind=kind) for source, target in GLOSSARY)
    assert bank.add(Example(source, target, kind=kind) for source, target in GLOSSARY).new == 3


def test_the_direction_is_told_from_words_that_neither_the_bank_nor_the_starter_has(bank_of):
    with pytest.raises(InputError, match="seem to be swapped"):
        bank_of([]).add([term("pengebumian", "interment"), term("kecuaian", "negligence"), term("pemegang", "trustee")])


def test_in_other_languages_the_bank_s_own_words_tell_the_direction(bank_of):
    german = [("der rote Wagen", "la voiture rouge"), ("der Wagen hält", "la voiture attend")] * 2
    translator = Translator(bank_of([(f"{s} {n}", f"{t} {n}") for n, (s, t) in enumerate(german)], "de", "fr"))
    with pytest.raises(InputError, match="seem to be swapped"):
        translator.learn("la voiture", "der Wagen")
    translator.learn("la voiture", "der Wagen", force=True)


def test_an_origin_s_edited_translation_replaces_its_old_one_until_that_is_undone(bank_of):
    bank = bank_of([("red car", "kereta merah", "cars"), ("old car", "kereta lama", "cars")])
    again = bank.add([("red car", "motokar merah", "cars"), ("old car", "kereta lama", "cars")])
    assert again == Added(new=1, present=1, revised=1)
    assert [example.target for example in bank] == ["kereta lama", "motokar merah"]
    bank.undo()
    assert [example.target for example in bank] == ["kereta merah", "kereta lama"]


def test_an_edited_translation_wins_over_the_old_one_that_other_origins_still_have(bank_of):
    bank = bank_of([("red car", "kereta merah", origin) for origin in ("cars", "backup", "archive")])
    bank.add([("red car", "motokar merah", "cars")])
    assert Translator(bank).translate("red car").text == "motokar merah"
    assert bank.stats()["origins"] == {"cars": 1, "backup": 1, "archive": 1}


def test_another_origin_or_context_replaces_nothing(bank_of):
    bank = bank_of([("open", "buka", "menus")])
    assert bank.add([("open", "terbuka", "doors"), Example("open", "dibuka", "menus", "state")]).revised == 0
    assert len(bank) == 3


def test_bringing_one_of_a_source_s_translations_again_keeps_the_other(bank_of):
    bank = bank_of([("open", "buka", "menus"), ("open", "terbuka", "menus")])
    assert bank.add([("open", "buka", "menus")]) == Added(new=0, present=1) and len(bank) == 2


def test_a_pair_of_two_origins_is_one_example_that_stays_while_either_does(bank_of):
    bank = bank_of([("red car", "kereta merah", "a")])
    assert bank.add([("red car", "kereta merah", "b")]) == Added(new=0, present=1)
    assert len(bank) == len(list(bank)) == bank.stats()["examples"] == len(bank.search("car")) == 1
    bank.remove(origin="a")
    assert [(example.target, example.origin) for example in bank] == [("kereta merah", "b")]
    bank.undo()
    assert bank.remove(1) == 1 and len(bank) == 0


def test_a_given_annotation_holds_for_every_origin_of_its_pair(bank_of):
    bank, crossed = bank_of([linked("a/0 b/1", "x/0 y/1", origin="a")]), linked("a/0 b/1", "x/1 y/0", origin="b")
    assert bank.add([crossed]) == Added(new=1, present=0)
    stored = {example.origin: example.pair.snode_pairs for example in bank.examples(repeats=True)}
    assert stored == dict.fromkeys("ab", crossed.annotation.snode_pairs)


def test_a_term_that_contradicts_another_glossary_waits_for_the_user_s_choice(translator):
    bank, conflicts = translator.bank, []
    bank.add([term("window", "jendela", "first")])
    second = [term("Window", "tingkap", "second"), term("door", "gerbang", "second")]
    assert bank.add(second, leave_out=conflicts.append) == Added(new=1, present=0)
    assert [c.cause for c in conflicts] == ['the term "Window" is "tingkap" here, but "jendela" in first.']
    assert translator.translate("red window").text == "jendela merah"
    bank.add(second, replace=True)
    assert translator.translate("red window").text == "tingkap merah"
    bank.remove(origin="second")
    assert translator.translate("red window").text == "jendela merah"


def test_a_glossary_that_contradicts_itself_keeps_its_first_term_each_time(bank_of):
    bank, conflicts, glossary = bank_of([]), [], [term("lamp", "pelita", "own"), term("lamp", "suluh", "own")]
    for _ in range(2):
        bank.add(glossary, leave_out=conflicts.append)
    assert [term.target for term in bank.terms()] == ["pelita"] and len(conflicts) == 2


def test_a_term_is_edited_by_its_own_origin_without_a_conflict(translator):
    translator.add_term("window", "jendela")
    translator.add_term("window", "tingkap")
    translator.bank.add([term("door", "gerbang", "client")])
    with pytest.raises(InputError, match='"gerbang" in client'):
        translator.add_term("door", "lawang")
    translator.add_term("door", "lawang", replace=True)
    assert [translator.translate(f"red {noun}").text for noun in ("window", "door")] == [
        "tingkap merah",
        "lawang merah",
    ]


def test_a_term_with_a_context_holds_only_there_and_wins_there(translator):
    plain = translator.translate("red door").text
    terms = [("window", "jendela", "house"), ("window", "tingkap", ""), ("door", "lawang", "house")]
    assert translator.bank.add([term(source, target, "", context) for source, target, context in terms]).new == 3
    found = [
        translator.translate(f"red {noun}", c).text for noun in ("window", "door") for c in ("house", "shop", None)
    ]
    assert found == ["jendela merah", "tingkap merah", "tingkap merah", "lawang merah", plain, plain]
    assert [r.text for r in translator.translate_many(["window", "door"], "house")] == ["jendela", "lawang"]
