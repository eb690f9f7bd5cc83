"""Finding and editing one example."""

import pytest

from sstc import SSTC, Example, InputError, Kind, Node, SynchronousSSTC, TranslationElement, Translator


@pytest.fixture
def bank(bank_of):
    return bank_of([("red car", "kreta merah", "shop"), ("red car", "kreta merah", "farm"), ("hat", "topi", "shop")])


def test_an_edit_holds_for_every_origin_until_it_is_undone(bank):
    (found,) = bank.find("RED  car")
    edited = bank.edit(found.number, target="kereta merah")
    assert bank.example(edited.number).target == Translator(bank).translate("red car").text == "kereta merah"
    assert [(e.target, e.origin) for e in bank.examples(repeats=True)][1:] == [
        ("kereta merah", "shop"),
        ("kereta merah", "farm"),
    ]
    bank.undo()
    assert bank.find("red car") == [found]


def test_an_edit_outlasts_importing_the_old_pair_again_but_not_a_new_translation(bank):
    bank.edit(1, target="kereta merah")
    assert bank.add([("red car", "kreta merah", "shop")]).new == 0
    assert bank.add([("red car", "motokar merah", "shop")]).revised == 1


def test_a_given_tree_stays_on_the_side_that_is_not_edited(bank_of):
    sides = (SSTC(text, Node("whole", "0_2", "0_2")) for text in ("red car", "kreta merah"))
    given = SynchronousSSTC(*sides, *[[TranslationElement("0_2", "0_2")]] * 2)
    bank = bank_of([Example("hedge", "pagar", kind=Kind.TERM, name="h", context="garden")])
    edited = bank.edit("h", given)
    assert (edited.pair, edited.kind, edited.name, edited.context) == (given, Kind.TERM, "h", "garden")
    assert bank.edit("h", target="kereta merah").pair.source == given.source


@pytest.mark.parametrize("change", [{"target": " "}, {"target": "topi %s"}, {"source": "3 hats", "target": "4 topi"}])
def test_an_edit_that_breaks_a_rule_changes_nothing(bank, change):
    with pytest.raises(InputError):
        bank.edit(3, **change)
    assert bank.edit(3, target="topi").number == 3 and len(bank.history()) == 2


def test_erasing_an_edited_example_takes_its_earlier_wording(bank_of):
    bank = bank_of([("merger", "zorblat")])
    bank.edit(1, source="plan", target="pelan")
    bank.erase(source="plan")
    assert b"zorblat" not in bank.path.read_bytes()


def test_an_edit_outlasts_undoing_once_its_earlier_wording_is_erased(bank):
    bank.add([("call Zorblat", "panggil Zorblat", "client")])
    bank.edit(4, source="call them", target="panggil mereka")
    bank.erase(source="call Zorblat")
    bank.undo(2)
    assert [example.target for example in bank] == ["panggil mereka"]


def test_an_edit_puts_no_other_term_out_of_force(bank):
    translator = Translator(bank)
    translator.add_term("door", "pintu")
    translator.add_term("gate", "pagar")
    with pytest.raises(InputError, match='"door" is "pintu" in example 4'):
        bank.edit(5, source="Door")
    assert bank.edit(4, target="gerbang").target == translator.translate("door").text == "gerbang"


@pytest.mark.parametrize("then", [lambda bank: bank.remove(4), lambda bank: bank.edit(4, target="songkok")])
def test_undoing_spares_another_example_with_an_edited_one_s_earlier_wording(bank, then):
    bank.edit(3, target="tudung")
    bank.add([("door", "pintu")])
    bank.add([("hat", "topi", "farm")])
    then(bank)
    bank.undo(4)
    assert [example.origin for example in bank.find("hat") if example.target == "topi"] == ["farm"]


def test_the_edit_of_an_undone_example_is_erased_with_it(bank):
    bank.add([("call Zorblat", "panggil Zorblat", "client")])
    bank.edit(4, source="call them", target="panggil mereka")
    bank.undo(3)
    bank.erase(source="call Zorblat")
    bank.undo(2)
    assert len(bank) == 0
