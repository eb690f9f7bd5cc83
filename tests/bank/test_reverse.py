"""Translating from a bank's target language to its source language."""

import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest

from sstc import Bank, Example, InputError, Translator
from sstc.bank import cache
from sstc.bank.background import compact_overlay
from sstc.bank.bank import backend_of
from sstc.bank.reversed_cache import ReversedCache
from sstc.bank.reversed_store import reversed_row
from sstc.model import Annotation, Kind, TranslationElement
from sstc.store.rows import Row
from tests.toy import NOUNS, linked

EXAMPLES = [
    linked("red/0 car/1", "kereta/1 merah/0"),
    linked("old/0 lamp/1", "lampu/1 lama/0"),
    linked("old/0 door/1", "pintu/1 lama/0"),
    linked("open/0 vault/1", "buka/0 zorblat/1", origin="client"),
]


@pytest.fixture
def bank(bank_of):
    return bank_of(EXAMPLES)


@pytest.fixture
def reverse(bank):
    return Translator(bank, reverse=True)


def reversed_folds(bank):
    return list(bank.path.parent.glob("*.forest/*-reverse"))


def test_a_new_phrase_is_built_with_evidence_that_way_round(bank, reverse):
    result = reverse.translate("lampu merah")
    assert result.text == "red lamp" and result.pairs[0].source.text == "lampu merah"
    assert {(piece.example.source, piece.example.target) for piece in result.evidence} == {
        ("lampu lama", "old lamp"),
        ("kereta merah", "red car"),
    }
    assert (reverse.source_lang, reverse.target_lang, reverse.bank) == ("ms", "en", bank)


def test_a_stored_target_matches_exactly_whether_it_is_folded_or_not(bank_of):
    bank = bank_of([linked(f"{noun}/0 here/1", f"{word}/0 sini/1") for noun, word in NOUNS.items()])
    reverse = Translator(bank, reverse=True)
    bank.add([("see you", "jumpa lagi")])
    assert bank.history()[-1].mark < bank.history()[-1].number
    results = reverse.translate_many(["Topi sini", "jumpa lagi"])
    assert [(result.text, result.confidence) for result in results] == [("Hat here", 1), ("see you", 1)]
    bank.remove(source="hat here")
    assert reverse.translate("topi sini").text == "topi here"


def test_a_correction_is_stored_the_bank_s_way_round_and_can_be_undone(bank, reverse):
    reverse.learn("lampu lama", "old light")
    learned = list(bank)[-1]
    assert (learned.source, learned.target, learned.kind) == ("old light", "lampu lama", Kind.CORRECTION)
    assert [result.text for result in reverse.translate_many(["lampu lama", "lampu merah"])] == [
        "old light",
        "red light",
    ]
    assert Translator(bank).translate("old light").text == "lampu lama" and bank.check() == []
    bank.undo()
    assert reverse.translate("lampu merah").text == "red lamp"


def test_a_correction_made_in_reverse_has_the_trees_that_the_bank_would_give_it(bank, bank_of, reverse):
    source, target = "open the old door", "buka pintu lama"
    reverse.learn(target, source)
    forward = Translator(bank_of(EXAMPLES))
    forward.learn(source, target)
    assert list(bank)[-1].pair.source == list(forward.bank)[-1].pair.source


def test_what_a_correction_teaches_about_words_holds_in_its_own_direction_only(bank, reverse):
    def corrections():
        return [each.current().engine.forest.corrections for each in (backend.cache, backend.reversed_cache)]

    backend = backend_of(bank)
    Translator(bank).learn("old lamp", "pelita lama")
    assert corrections() == [1, 0] and reverse.translate("lampu merah").text == "red lamp"
    reverse.learn("pintu lama", "old gate")
    assert corrections() == [1, 1]


def test_a_correction_does_not_displace_what_the_other_direction_gives(bank, reverse):
    forward = Translator(bank)
    forward.learn("old lamp", "pelita lama")
    reverse.learn("lampu usang", "old lamp")
    forward.learn("aged lamp", "lampu usang")
    assert (forward.translate("old lamp").text, reverse.translate("lampu usang").text) == ("pelita lama", "old lamp")


@pytest.mark.parametrize("undoing", [False, True])
def test_a_pair_that_was_just_learned_one_way_is_still_learned_the_other_way(bank, reverse, undoing):
    forward = Translator(bank)
    forward.learn("old lamp", "pelita lama")
    reverse.learn("lampu usang", "old lamp")
    if undoing:
        bank.add([("hat", "topi")])
    forward.learn("old lamp", "lampu usang")
    if undoing:
        bank.undo(5)
    assert forward.translate("old lamp").text == "lampu usang"


def test_a_correction_that_teaches_nothing_or_was_edited_keeps_its_direction(bank, reverse):
    forward = Translator(bank)
    forward.learn("old lamp", "pelita lama", "shop")
    reverse.learn("pelita lama", "aged lamp")
    reverse.learn("lampu usang", "old lamp", "shop")
    assert forward.translate("old lamp", "shop").text == "pelita lama"
    bank.edit(bank.find("old lamp")[-1].number, target="lampu buruk")
    assert forward.translate("old lamp", "shop").text == "pelita lama"


def test_a_term_holds_both_ways_and_the_last_one_given_holds_in_reverse(bank, reverse):
    for term in ("automobile", "motor", "automobile"):
        reverse.add_term("kereta", term)
        assert reverse.translate("kereta lama").text == f"old {term}"
    assert [(term.source, term.target) for term in bank.terms()] == [("motor", "kereta"), ("automobile", "kereta")]


def test_an_earlier_change_can_be_undone_and_redone_under_those_made_in_reverse(bank, reverse):
    def translations():
        return [result.text for result in reverse.translate_many(["lampu lama", "kereta", "pintu lama"])]

    reverse.learn("lampu lama", "old light")
    first = bank.history()[-1].number
    for term in ("automobile", "motor", "automobile"):
        reverse.add_term("kereta", term)
    reverse.learn("pintu lama", "old gate")
    bank.undo(first)
    assert translations() == ["old lamp", "automobile", "old gate"]
    bank.redo()
    assert translations() == ["old light", "automobile", "old gate"]


def test_a_swapped_correction_is_refused_in_the_translator_s_own_terms(reverse):
    with pytest.raises(InputError, match="translates ms to en"):
        reverse.learn("Please open the window now.", "Sila buka tingkap sekarang.")


def test_a_row_that_is_turned_round_has_its_s_sstc_turned_round(bank):
    pair = next(iter(bank)).pair
    pair = replace(pair, stree_pairs=pair.stree_pairs[:1])
    row = Row.of_pair(Example("red car", "kereta merah", annotation=Annotation.of(pair)), "given + built-in 2", pair)
    turned = reversed_row(row).pair()
    assert row.given and (turned.source, turned.target) == (pair.target, pair.source)
    assert turned.snode_pairs == (TranslationElement("1_2", "0_1"), TranslationElement("0_1", "1_2"))
    assert reversed_row(reversed_row(row)) == row


def test_the_arrays_are_built_on_first_use_with_the_bank_s_permissions(usual_umask, bank, reverse):
    bank.path.chmod(0o640)
    assert not reversed_folds(bank)
    reverse.translate("lampu")
    (fold,) = reversed_folds(bank)
    assert {stat.S_IMODE(path.stat().st_mode) for path in [fold, *fold.iterdir()]} == {0o640, 0o750}


@pytest.mark.parametrize("take_back", [Bank.undo, lambda bank: bank.erase(origin="client")])
def test_undoing_and_erasing_reach_the_arrays(bank, reverse, tmp_path, take_back):
    assert reverse.translate("zorblat merah").text == "red vault"
    take_back(bank)
    assert not any(b"vault" in path.read_bytes() for path in tmp_path.glob("*.forest/*/*"))
    assert "vault" not in reverse.translate("zorblat merah").text


def test_the_background_rebuild_makes_both_directions_once_both_are_used(bank_of):
    bank = bank_of([linked(f"{noun}/0 here/1", f"{word}/0 sini/1") for noun, word in NOUNS.items()])
    Translator(bank, reverse=True).translate("topi")
    bank.add([("see you", "jumpa lagi")])
    compact_overlay(backend_of(bank).store)
    assert any(fold.name.startswith(bank.history()[-1].token) for fold in reversed_folds(bank))


def test_workers_translate_in_reverse_too(reverse, caplog):
    with ThreadPoolExecutor(1) as pool:
        assert [result.text for result in reverse.translate_many(["lampu merah"], executor=pool)] == ["red lamp"]
    assert not caplog.text


def test_tuning_and_profiles_are_refused(bank, reverse):
    for refused in (lambda: reverse.tune([("lampu", "lamp")]), lambda: Translator(bank, profile="a", reverse=True)):
        with pytest.raises(InputError, match="own direction only"):
            refused()


def test_others_can_change_a_large_bank_while_its_arrays_are_built(bank, reverse, monkeypatch):
    def build_while_another_locks(*arguments):
        with closing(sqlite3.connect(bank.path, timeout=0)) as other:
            other.execute("BEGIN EXCLUSIVE")
        return build(*arguments)

    build = ReversedCache.build
    monkeypatch.setattr(cache, "_SLOW", 1)
    monkeypatch.setattr(ReversedCache, "build", build_while_another_locks)
    assert reverse.translate("lampu merah").text == "red lamp"
