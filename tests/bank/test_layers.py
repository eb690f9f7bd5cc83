"""A client's bank over a general one."""

import shutil
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from sstc import Bank, BankError, Example, InputError, Kind, Translator
from sstc.bank import layered_arrays
from sstc.bank.background import compact_overlay
from sstc.bank.bank import backend_of
from sstc.folders import cache_folder
from sstc.learning import precedence
from tests.conftest import ROOT
from tests.toy import NOUNS, Topics, linked

GENERAL = [
    linked(f"{verb}/0 {noun}/1", f"{word}/0 {NOUNS[noun]}/1", origin="general")
    for verb, word in {"open": "buka", "close": "tutup", "paint": "cat"}.items()
    for noun in NOUNS
]
ACME = [
    linked("open/0 door/1", "buka/0 zorblat/1", origin="acmecorp"),
    linked("sell/0 box/1", "jual/0 quuxel/1", origin="acmecorp"),
]
LINES = ["open door", "sell door", "sell hat", "close box now", "sell cup", "open flag"]


def term(source, target, context=""):
    return Example(source, target, context=context, kind=Kind.TERM)


def texts(translator, lines=LINES):
    return [result.text for result in translator.translate_many(lines)]


def content_of(*paths):
    files = (file for path in paths for file in (path, *path.rglob("*")) if file.is_file())
    return {file: file.read_bytes() for file in files}


def has(folder, word):
    return any(word.encode() in content for content in content_of(folder).values())


def arrays_of(bank):
    return Path(f"{bank.path}.forest")


def joint_folds(bank):
    return list(arrays_of(bank).glob("*+*"))


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    folder = tmp_path_factory.mktemp("layers")
    with Bank.create(folder / "general.bkb") as general:
        general.add(GENERAL)
    with Bank.create(folder / "acme.bkb", over=[general]) as acme:
        acme.add(ACME)
    return folder


@pytest.fixture
def folder(prepared, tmp_path):
    return shutil.copytree(prepared, tmp_path / "agency")


@pytest.fixture
def general(folder):
    return Bank(folder / "general.bkb")


@pytest.fixture
def acme(folder):
    return Bank(folder / "acme.bkb")


@pytest.fixture
def all_large(monkeypatch):
    """No bank that has examples is small enough for the overlay."""
    monkeypatch.setattr(layered_arrays, "_QUICK", 0)
    monkeypatch.setattr(layered_arrays, "MAX_OVERLAY", 0)


@pytest.fixture(params=["in the overlay", "in joint arrays"])
def either_way(request):
    if request.param == "in joint arrays":
        request.getfixturevalue("all_large")


def test_the_first_bank_s_examples_and_words_come_first_and_the_evidence_names_each_bank(acme, either_way):
    translator = Translator(acme)
    assert texts(translator, ["open door", "sell door", "open hat"]) == ["buka zorblat", "jual zorblat", "buka topi"]
    cited = [piece.example for piece in translator.translate("sell hat").evidence]
    assert [example.bank for example in cited] == ["acme.bkb", "general.bkb"]
    assert [acme.layer(each.bank).example(each.number).target for each in cited] == [each.target for each in cited]
    assert translator.translate("open hat").to_dict()["match"]["example"]["bank"] == "general.bkb"


def test_an_empty_bank_translates_as_the_one_below_it(general, folder):
    Translator(general).learn("open cup", "buka gelas")
    empty = Bank.create(folder / "empty.bkb")
    assert texts(Translator(empty, over=[general])) == texts(Translator(general))
    assert Translator(general).translate("open hat").evidence[0].example.bank == ""


def test_terms_hold_from_the_top_down(acme, general):
    general.add([term("door", "gapura"), term("hat box", "bekas songkok"), term("cup", "piala", "sport")])
    acme.add([term("box", "peti"), term("cup", "gelas")])
    translator = Translator(acme)
    assert translator.translate("sell door").text == "jual gapura"
    assert translator.translate("open door").text == "buka zorblat"  # Its own example is whole.
    assert "peti" in translator.translate("sell hat box").text
    assert translator.translate("open cup", "sport").text == "buka gelas"
    assert [each.bank for each in acme.terms()] == ["general.bkb"] * 3 + ["acme.bkb"] * 2


def test_no_correction_of_a_lower_bank_wins_over_the_first_bank(acme, general):
    Translator(general).learn_many([("open door", "buka gapura"), ("open cup", "buka piala")])
    Translator(general).learn("paint box", "cat peti")
    Translator(general).learn("Close hat. Open door", "Tutup topi. Buka gapura")
    acme.add([term("cup", "gelas")])
    lines = ["open door", "open cup", "box", "Close hat. Open door"]
    assert [text.split()[-1] for text in texts(Translator(acme), lines)] == ["zorblat", "gelas", "quuxel", "zorblat"]


@pytest.mark.parametrize("few", [0, 1000], ids=["it outweighs the lower bank", "it does not"])
def test_a_larger_bank_s_words_win_over_a_lower_bank_s_corrections(general, folder, monkeypatch, few):
    monkeypatch.setattr(precedence, "_FEW", few)
    house = Bank.create(folder / "house.bkb")
    house.add([linked("lift/0 door/1", "angkat/0 pintu/1")])
    Translator(house).learn("lift door", "angkat gapura")
    assert texts(Translator(general, over=[house]), ["lift door", "sell door"]) == ["angkat gapura", "sell pintu"]


def test_a_bank_stays_below_every_one_that_remembers_lying_over_it(acme, general, folder):
    legal = Bank.create(folder / "legal.bkb", over=[general])
    first = Bank.create(folder / "first.bkb", over=[acme, Bank.create(folder / "court.bkb", over=[legal])])
    assert [layer.path.stem for layer in first.layers] == ["first", "acme", "court", "legal", "general"]


def test_of_several_lower_banks_the_higher_comes_first(acme, general, folder, either_way):
    with Bank.create(folder / "legal.bkb") as legal:
        legal.add([linked("open/0 hat/1", "buka/0 songkok/1"), linked("open/0 door/1", "buka/0 gapura/1")])
    lines = ["open door", "open hat", "sell hat"]
    assert texts(Translator(acme, over=[legal, general]), lines) == ["buka zorblat", "buka songkok", "jual songkok"]
    assert texts(Translator(acme, over=[general, legal]), lines) == ["buka zorblat", "buka topi", "jual topi"]


def test_it_follows_every_change_to_either_bank_as_a_new_translator_would(acme, general, either_way):
    translator = Translator(acme)
    for change, line, expected in [
        (lambda: translator.learn("sell cup", "jual gelas"), "sell cup", "jual gelas"),
        (lambda: translator.add_term("hat", "songkok"), "open hat", "buka songkok"),
        (lambda: general.add([linked("lift/0 rope/1", "angkat/0 tali/1")]), "lift door", "angkat zorblat"),
        (lambda: general.remove(source="lift rope"), "lift door", "lift zorblat"),
        (lambda: acme.remove(source="open door"), "open door", "buka pintu"),
        (acme.undo, "open door", "buka zorblat"),
    ]:
        change()
        assert translator.translate(line).text == expected
        assert texts(translator) == texts(Translator(acme.path))


def test_nothing_of_a_client_reaches_the_general_bank_the_cache_or_another_client(acme, general, folder, either_way):
    other = Bank.create(folder / "other.bkb", over=[general])
    other.add([linked("sell/0 hat/1", "lelong/0 topi/1")])
    others = Translator(other), Translator(other, reverse=True), Translator(general)
    lines = [*LINES, "zorblat", "buka pintu", "jual quuxel", "wipe rope"]

    def said():
        return [result.to_dict() for each in others for result in each.translate_many(lines)]

    before = said(), content_of(general.path, arrays_of(general), other.path, arrays_of(other))
    translator = Translator(acme)
    translator.learn("wipe rope", "lap frobnik")
    translator.add_term("cup", "xyzzy")
    Translator(acme, reverse=True).learn("tutup plugh", "close flag")
    acme.add_monolingual("Mereka menjual frobnik itu.", force=True)
    acme.rebuild()
    assert texts(translator, ["sell cup", "wipe door"]) == ["jual xyzzy", "lap zorblat"]
    assert (said(), content_of(general.path, arrays_of(general), other.path, arrays_of(other))) == before
    assert not any(has(cache_folder() / "forests", word) for word in ("zorblat", "frobnik", "xyzzy", "acmecorp"))


def test_a_small_bank_translates_from_the_mapped_arrays_of_a_read_only_one(acme, general):
    general.path.chmod(0o400)
    translator = Translator(acme)
    translator.learn("sell cup", "jual gelas")
    ngrams = backend_of(acme).cache.current().engine.forest.models.ngrams
    assert Path(ngrams.base.filename).parent.parent == arrays_of(general)
    assert not has(arrays_of(acme), "bumbung")
    with pytest.raises(BankError):
        acme.layers[1].add([("sell hat", "jual topi")])


def test_joint_arrays_are_as_private_as_any_of_their_banks_and_lose_what_is_erased(acme, general, all_large):
    acme.path.chmod(0o660)
    texts(Translator(acme.path))
    Bank(acme.path, over=()).terms()
    (fold,) = joint_folds(acme)
    assert {stat.S_IMODE(path.stat().st_mode) for path in (fold, *fold.iterdir())} == {0o700, 0o600}
    assert has(fold, "open roof")
    general.erase(source="open roof")
    texts(Translator(acme))
    assert not has(arrays_of(acme), "open roof")
    acme.erase(origin="acmecorp")
    assert not has(acme.path.parent, "zorblat")


def test_joint_arrays_of_lower_banks_are_kept_below_only_with_one_that_remembers_the_rest(acme, general, all_large):
    new = Bank.create(acme.path.with_name("new.bkb"))
    assert Translator(new, over=[acme]).translate("sell door").text == "jual zorblat"
    assert (len(joint_folds(new)), len(joint_folds(acme))) == (0, 1)
    assert Translator(new, over=[general, acme]).translate("sell door").text == "jual pintu"
    assert (len(joint_folds(new)), len(joint_folds(general))) == (1, 0)


def test_learning_in_a_small_bank_does_not_rebuild_the_joint_arrays_of_those_below(acme, general, monkeypatch):
    monkeypatch.setattr(layered_arrays, "_QUICK", 0)
    monkeypatch.setattr(layered_arrays, "MAX_OVERLAY", 1)
    acme.lay_over(())
    translator = Translator(Bank.create(acme.path.with_name("new.bkb"), over=[acme, general]))
    texts(translator)
    monkeypatch.setattr(layered_arrays.LayeredArrays, "_build", None)
    translator.learn("sell cup", "jual gelas")
    translator.bank.rebuild()
    assert texts(Translator(translator.bank.path), ["sell cup", "sell door"]) == ["jual gelas", "jual zorblat"]


def test_folding_in_the_background_makes_the_joint_arrays_too(acme, general, all_large, monkeypatch):
    monkeypatch.setattr("sstc.bank.compaction._QUICK", 0)
    monkeypatch.setattr("sstc.bank.background.BackgroundCompaction.start", lambda _: None)
    translator = Translator(acme)
    translator.learn("sell cup", "jual gelas")
    compact_overlay(backend_of(acme).store, [backend_of(general).store])
    monkeypatch.setattr(layered_arrays.LayeredArrays, "_build", None)
    translator.learn("sell hat", "jual songkok")
    assert acme.history()[-1].mark == acme.history()[-2].number
    assert texts(translator, ["sell cup", "sell hat"]) == ["jual gelas", "jual songkok"]


def test_it_translates_in_reverse_and_in_workers(acme, either_way):
    backwards = Translator(acme, reverse=True)
    assert texts(backwards, ["buka zorblat", "tutup quuxel", "buka topi"]) == ["open door", "close box", "open hat"]
    for translator in (Translator(acme), Translator(acme, over=()), backwards):
        with ThreadPoolExecutor(1) as pool:
            shared_out = [result.to_dict() for result in translator.translate_many(LINES, executor=pool)]
        assert shared_out == [result.to_dict() for result in translator.translate_many(LINES)]


def test_a_pair_is_aligned_by_what_the_lower_bank_knows(acme):
    acme.add([("paint rope flag", "bendera cat tali")], force=True)
    pair = acme.find("paint rope flag")[0].pair
    links = {
        (pair.source.sentence.substring(e.source), pair.target.sentence.substring(e.target)) for e in pair.snode_pairs
    }
    assert links == {("paint", "cat"), ("rope", "tali"), ("flag", "bendera")}


def test_searching_looks_in_every_layer_and_counting_in_the_first(acme):
    assert [hit.example.bank for hit in acme.search("door")] == ["acme.bkb"] + ["general.bkb"] * 3
    assert [each.target for each in acme.find("open door")] == ["buka pintu", "buka zorblat"]
    assert len(acme) == len(list(acme)) == 2
    with pytest.raises(InputError, match="does not lie over a bank called"):
        acme.layer("other.bkb")


def test_a_lower_bank_s_profile_serves_too(acme, general):
    rows, dev = ([("mail", f"{verb} box"), ("media", f"{verb} door")] for verb in ("open", "close"))
    Translator(general).adapt(rows, dev, Topics(), profile="topics", epochs=1)
    assert Translator(acme, profile="topics").translate("sell door").text == "jual zorblat"


def test_erasing_keeps_what_a_correction_taught_about_the_lower_bank_s_words(acme):
    Translator(acme).learn("close cup", "tutup gelas")
    taught = acme.find("close cup")[-1].number
    gains = acme.example(taught).gains
    acme.erase(origin="acmecorp")
    assert acme.example(taught).gains == gains
    assert any("cawan" in target for _, target, _ in gains)


def test_a_bank_finds_the_lower_one_when_it_is_moved_with_it_or_without_it(prepared, acme, general, tmp_path):
    assert acme.layers[1].path == general.path.resolve()
    alone = shutil.copy(acme.path, tmp_path)
    assert Bank(alone).layers[1].path == prepared.resolve() / "general.bkb"
    Bank.create(tmp_path / "general.bkb").add([("open hat", "buka rahsia")])  # Another's, that has the same name.
    assert Translator(alone).translate("open hat").text == "buka topi"


def test_a_missing_lower_bank_stops_translating_but_not_upkeep(acme, general, tmp_path):
    acme.lay_over([general])
    general.path.unlink()
    with pytest.raises(BankError, match=r"lies over .*general.bkb, but there is no bank there.*bkb layers"):
        Translator(acme.path)
    with Bank(acme.path) as bank:
        bank.backup(tmp_path / "copy.bkb")
        assert bank.erase(source="sell box") == 1
    Bank.create(general.path).add([("open hat", "buka songkok")])  # Made anew, in the same place.
    assert Translator(acme.path).translate("open hat").text == "buka songkok"


def test_what_a_bank_lies_over_is_a_change_that_open_translators_follow_and_that_can_be_undone(acme, folder):
    above = Bank.create(folder / "above.bkb", over=[acme])
    forwards, backwards = Translator(above), Translator(acme.path, reverse=True)

    def said():
        return forwards.translate("open hat").text, backwards.translate("buka topi").text

    assert said() == ("buka topi", "open hat")
    acme.lay_over(())
    assert said() == ("buka hat", "open topi")
    assert acme.undo().summary == "over no other bank"
    assert said() == ("buka topi", "open hat")


@pytest.mark.parametrize("part", [lambda bank: bank.lay_over(()), Bank.undo])
def test_no_text_of_a_lower_bank_stays_with_a_bank_that_has_parted_from_it(acme, general, all_large, part):
    acme.lay_over(())
    acme.lay_over([general])
    texts(Translator(acme))
    assert has(arrays_of(acme), "open roof")
    part(acme)
    assert not has(arrays_of(acme), "open roof")


def test_erasing_says_what_a_lower_bank_still_has(acme, caplog):
    acme.erase(source="open door")
    assert "general.bkb lies below this bank, and still has 1 example with the same source" in caplog.text


def test_a_lower_bank_of_an_earlier_format_is_not_migrated(acme, folder):
    with closing(sqlite3.connect(old := folder / "old.bkb")) as connection:
        connection.executescript((ROOT / "tests" / "promises" / "bank-1.sql").read_text(encoding="utf-8"))
    before, translator = old.read_bytes(), Translator(acme, over=[old])
    translator.learn("sell cup", "jual gelas")
    assert translator.translate("sell hedge").text == "jual pagar hidup" and old.read_bytes() == before


def test_banks_with_one_name_are_told_apart_by_their_folders(prepared, acme):
    with Bank(acme.path, over=[prepared / "acme.bkb"]) as bank:
        assert [layer.name for layer in bank.layers] == ["agency/acme.bkb", f"{prepared.name}/acme.bkb", "general.bkb"]


def test_layers_that_cannot_be_are_refused(acme, general, folder):
    (folder / "link.bkb").symlink_to(acme.path)
    (folder / "notes.txt").write_text("No bank.")
    for first, lower, problem in [
        (acme.path, folder / "link.bkb", "cannot lie over itself, and .* is the same bank"),
        (general.path, acme.path, "cannot lie over itself, and .*acme.bkb lies over it"),
        (acme.path, folder / "missing.bkb", "missing.bkb: there is no bank here for .* to lie over"),
        (acme.path, folder / "notes.txt", "notes.txt: "),
        (acme.path, Bank.create(folder / "back.bkb", "ms", "en"), "is from en to ms, .* which is from ms to en"),
    ]:
        with pytest.raises(BankError, match=problem):
            Translator(first, over=[lower])
    with pytest.raises(BankError, match="same languages"):
        Bank.create(folder / "german.bkb", "de", "ms", over=[general])
    assert not (folder / "german.bkb").exists()
    with pytest.raises(InputError, match="no bank to lie over the others"):
        Translator(over=[general])
