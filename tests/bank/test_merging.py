"""Merging two copies of a bank."""

import gzip
import random
import shutil
from collections import defaultdict

import pytest

from sstc import Bank, Example, InputError, Kind, Translator
from sstc.bank.backend import Backend
from sstc.store.stamps import Stamps
from tests.toy import linked

PAIRS = [("red car", "kereta merah", "shop"), ("old door", "pintu lama", "shop"), ("new hat", "topi baharu", "farm")]
SOURCES = "red car", "old door", "new hat", "big box", "wet flag"
TARGETS = "kereta merah", "pintu lama", "kotak besar"
SENTENCES = "Pintu itu lama.", "Kereta itu merah."


@pytest.fixture
def unfolded(monkeypatch):
    """Building arrays would be nearly all of the time, so the fold mark stays where it is."""
    monkeypatch.setattr(Backend, "record", lambda _, writer, action, summary, *__: writer.record(action, summary, 1))
    monkeypatch.setattr("sstc.bank.cache.ForestCache.prepare", lambda *_: None)


def copy_of(bank, name):
    return Bank(shutil.copy(bank.path, bank.path.with_name(name)))


@pytest.fixture
def copies(bank_of, unfolded):
    ours = bank_of(PAIRS)
    return ours, copy_of(ours, "theirs.bkb")


def correct(bank, source, target, kind=Kind.CORRECTION, context=""):
    bank.add([Example(source, target, kind.value, context, kind=kind)], force=True, replace=True)


def targets(bank, source):
    return [example.target for example in bank.find(source)]


def key_of(example):
    return example.kind is Kind.TERM, example.source, example.context


def rows_of(bank):
    return {(example.number, example) for example in bank.examples(annotated=False, repeats=True)}


def contents(bank):
    """By source: who brought which translation, and the correction or the term that holds."""
    held, last = defaultdict(set), {}
    for e in bank.examples(annotated=False, repeats=True):
        held[key := key_of(e)].add((e.kind, e.target, e.origin))
        if e.kind is not Kind.EXAMPLE:
            last[key] = e.target
    return {key: (own, last.get(key)) for key, own in held.items()}


def wordings(state):
    return state and ({held[:2] for held in state[0]}, state[1])


def sentences(bank):
    with bank._store.reading() as reader:
        return {(row.text, row.origin) for row in reader.monolingual()}


def change_at_random(bank, choose):
    source, target, origin = choose(SOURCES), choose(TARGETS), choose(["shop", "farm"])
    numbers = [example.number for example in bank.examples(annotated=False) if example.kind is not Kind.TERM]
    undoable = [change.number for change in bank.history() if change.action not in ("create", "merge")]
    choose(
        [
            *[lambda: bank.add([(source, target, origin)], force=True)] * 2,
            *[lambda: correct(bank, source, target, context=choose(["", "", "menu"]))] * 3,
            *[lambda: correct(bank, source, target, Kind.TERM)] * 2,
            *[lambda: numbers and bank.edit(choose(numbers), target=target, force=True)] * 2,
            lambda: numbers and bank.edit(choose(numbers), source=source, force=True),
            lambda: numbers and bank.remove(choose(numbers)),
            lambda: bank.remove(source=source),
            lambda: bank.remove(origin=origin),
            lambda: bank.erase(source=source),
            *[lambda: undoable and bank.undo(choose(undoable))] * 2,
            lambda: bank.undone() and bank.undone()[0].action != "merge" and bank.redo(),
            lambda: bank.add_monolingual(choose(SENTENCES), origin, force=True),
        ]
    )()


def keys_of(merged):
    return {key_of((conflict.ours + conflict.theirs)[0]) for conflict in merged.conflicts}


class Copy:
    """A bank, and which sources its user has changed in this round."""

    def __init__(self, bank):
        self.bank, self.ever_dropped = bank, set()

    def work(self, choose):
        self.touched, self.traceless = set(), set()
        for _ in range(4):
            before, last = rows_of(self.bank), self.bank.history()[-1]
            change_at_random(self.bank, choose)
            after, change = rows_of(self.bank), self.bank.history()[-1]
            self.touched |= {key_of(example) for _, example in before ^ after}
            self.ever_dropped |= {(key_of(example), example.target) for _, example in before - after}
            if change.number <= last.number or change.action == "erase":
                self.traceless |= self.touched
        self.contents = contents(self.bank)

    def may_object_to(self, other):
        """What both have changed, and what one has come by that the other has once removed."""
        held = {(key_of(example), example.target) for example in other.bank.examples(annotated=False)}
        return other.touched & (self.touched | {key for key, _ in self.ever_dropped & held})


def check_a_round(first, second, choose):
    """Both start alike, and end alike. What both have undone or erased counts as never having been there."""
    ours, theirs, base = first.bank, second.bank, contents(first.bank)
    first.work(choose), second.work(choose)
    keys, shared = first.touched | second.touched, first.touched & second.touched
    expected = {
        key
        for key in shared - (first.traceless & second.traceless)
        if first.contents.get(key) != base.get(key) != second.contents.get(key)
        and wordings(first.contents.get(key)) != wordings(second.contents.get(key))
    }
    allowed = first.may_object_to(second) | second.may_object_to(first)

    sent = choose([ours, copy_of(ours, "sent.bkb")])
    theirs_as_sent = choose([lambda: theirs, lambda: theirs.changes_since(1)])
    listed = keys_of(ours.merge(theirs_as_sent())), keys_of(theirs.merge(sent))
    for copy, conflicts in zip((first, second), listed, strict=True):
        now = contents(copy.bank)
        assert expected <= conflicts <= allowed and all(now.get(key) == copy.contents.get(key) for key in conflicts)
        for key in keys - shared - conflicts:
            assert now.get(key) == (first if key in first.touched else second).contents.get(key)
    here, there = contents(ours), contents(theirs)
    assert {key for key in {*here, *there} if here.get(key) != there.get(key)} <= listed[0] | listed[1]
    again = ours.merge(theirs_as_sent())
    assert (again.added, again.removed, keys_of(again)) == ((), (), listed[0])

    for one, other in ((ours, theirs), (theirs, ours)):
        one.merge(other, keep=lambda _: choose(["ours", "theirs", "both"]))
    assert not ours.merge(theirs).conflicts and not theirs.merge(ours).conflicts
    assert contents(ours) == contents(theirs) and sentences(ours) == sentences(theirs)


@pytest.mark.parametrize("seed", range(4))
def test_copies_changed_at_random_and_merged_each_way_agree_but_for_the_listed_conflicts(copies, seed):
    choose, (first, second) = random.Random(seed).choice, map(Copy, copies)
    for _ in range(3):
        check_a_round(first, second, choose)


def test_a_colleague_s_corrections_are_one_change_and_teach_here_what_they_taught_there(translator):
    ours, text = translator.bank, "Close the red window."
    theirs = copy_of(ours, "theirs.bkb")
    shutil.copytree(f"{ours.path}.forest", f"{theirs.path}.forest", dirs_exist_ok=True)
    before, size = translator.translate(text).text, len(ours)
    Translator(theirs).learn("Close the window.", "Tutup jendela.")
    Translator(theirs).learn("Open the window.", "Buka jendela.")
    merged = ours.merge(theirs.path)
    assert [example.target for example in merged.added] == ["Tutup jendela.", "Buka jendela."] and not merged.removed
    assert translator.translate(text).text == Translator(theirs).translate(text).text != before
    assert ours.undo().action == "merge" and (translator.translate(text).text, len(ours)) == (before, size)
    assert len(ours.merge(theirs).added) == 2


def test_a_colleague_s_correction_of_another_sentence_does_not_take_a_word_that_was_corrected_here(translator):
    ours, theirs = translator.bank, copy_of(translator.bank, "theirs.bkb")
    shutil.copytree(f"{ours.path}.forest", f"{theirs.path}.forest", dirs_exist_ok=True)
    Translator(theirs).learn("Close the window.", "Tutup jendela.")
    translator.learn("Open the window.", "Buka tingkapan.")
    assert ours.merge(theirs).disagreements == (("window", "tingkapan", "jendela"),)
    assert translator.translate("Close the window.").text == "Tutup jendela."
    assert "tingkapan" in translator.translate("Close the red window.").text


def test_merging_twice_makes_no_second_change_and_the_other_is_only_read(copies):
    ours, theirs = copies
    correct(theirs, "red car", "kereta merah itu")
    content = theirs.path.read_bytes()
    ours.merge(theirs), ours.merge(theirs)
    assert [change.action for change in ours.history()] == ["create", "import", "merge"]
    assert theirs.path.read_bytes() == content and not theirs.merge(ours).added and len(theirs.history()) == 3


@pytest.mark.parametrize("drop", [Bank.remove, Bank.erase])
def test_what_was_dropped_here_stays_out_even_if_it_came_by_a_merge(copies, drop):
    ours, theirs = copies
    correct(theirs, "merger", "zorblat")
    ours.merge(theirs)
    drop(ours, source="merger"), drop(ours, source="old door")
    assert not ours.merge(theirs).added and [example.source for example in ours] == ["red car", "new hat"]
    assert (b"zorblat" in ours.path.read_bytes()) == (drop is Bank.remove)
    assert [example.source for example in theirs.merge(ours).removed] == ["old door", "merger"]


@pytest.mark.parametrize("sent", [lambda bank: bank, lambda bank: bank.changes_since(1)], ids=["bank", "file"])
def test_no_undo_in_either_bank_brings_back_what_was_erased_here(copies, sent):
    ours, theirs = copies
    correct(theirs, "merger", "zorblat"), theirs.add_monolingual("Zorblat itu lama.", "farm", force=True)
    ours.merge(theirs), ours.erase(source="merger"), ours.erase(origin="farm")
    ours.undo(next(change.number for change in ours.history() if change.action == "merge"))
    theirs.remove(origin="farm"), theirs.undo()
    merged = ours.merge(sent(theirs))
    assert {conflict.source for conflict in merged.conflicts} == {"merger", "new hat"}
    assert not any(word in ours.path.read_bytes() for word in (b"orblat", b"topi"))
    assert len(ours.merge(theirs, keep="theirs").added) == 2 and not ours.merge(theirs).conflicts


def test_what_was_erased_here_and_edited_there_is_a_conflict(copies):
    ours, theirs = copies
    ours.erase(source="old door")
    theirs.edit(2, target="pintu usang")
    (conflict,) = ours.merge(theirs).conflicts
    assert (conflict.source, conflict.ours, conflict.theirs[0].target) == ("old door", (), "pintu usang")
    assert b"pintu" not in ours.path.read_bytes()


def test_an_edit_that_is_undone_after_it_was_merged_brings_back_the_old_version(copies):
    ours, theirs = copies
    theirs.edit(2, target="pintu usang")
    assert ours.merge(theirs).removed and targets(ours, "old door") == ["pintu usang"]
    theirs.undo()
    assert not ours.merge(theirs).conflicts and targets(ours, "old door") == ["pintu lama"]


def test_a_merged_edit_outlasts_importing_the_old_pair_again(copies):
    ours, theirs = copies
    theirs.edit(2, target="pintu usang")
    ours.merge(theirs)
    assert not ours.add(PAIRS).new and targets(ours, "old door") == ["pintu usang"]


def test_an_edited_tree_travels_and_two_are_a_conflict(copies):
    ours, theirs = copies
    theirs.edit(1, linked("red/0 car/0", "kereta/0 merah/0"))
    ours.merge(theirs)
    assert ours.find("red car")[0].pair == theirs.find("red car")[0].pair
    ours.edit(2, linked("old/0 door/0", "pintu/0 lama/0")), theirs.edit(2, linked("old/0 door/1", "pintu/0 lama/1"))
    assert [conflict.source for conflict in ours.merge(theirs).conflicts] == ["old door"]


@pytest.mark.parametrize(
    ("keep", "held"), [("ours", ["gerbang"]), ("theirs", ["lawang"]), ("both", ["lawang", "gerbang"])]
)
def test_a_choice_settles_a_conflict_for_both_banks_and_can_be_undone(copies, keep, held):
    ours, theirs = copies
    correct(theirs, "door", "lawang", Kind.TERM), correct(ours, "door", "gerbang", Kind.TERM)
    assert ours.merge(theirs, keep=keep).resolved == 1 and targets(ours, "door") == held
    ours.undo()
    assert targets(ours, "door") == ["gerbang"] and ours.merge(theirs).conflicts
    ours.redo()
    assert not theirs.merge(ours).conflicts and targets(theirs, "door") == held


def test_changes_pass_through_a_third_copy_and_are_not_taken_twice(copies):
    ours, theirs = copies
    third = copy_of(ours, "third.bkb")
    correct(theirs, "door", "lawang")
    third.merge(theirs), ours.merge(third)
    assert not ours.merge(theirs).added
    theirs.undo()
    ours.merge(theirs), ours.merge(third)
    assert targets(ours, "door") == []


def test_a_bank_that_is_no_copy_adds_what_this_one_lacks_and_removes_nothing(copies, bank_of):
    ours, other = copies[0], bank_of([*PAIRS[:2], ("big box", "kotak besar", "shop")])
    ours.remove(source="red car")
    merged = ours.merge(other)
    assert [conflict.source for conflict in merged.conflicts] == ["red car"]
    assert [example.source for example in ours] == ["old door", "new hat", "big box"]


def test_a_file_of_changes_holds_nothing_else_and_says_if_earlier_ones_are_missing(copies):
    ours, theirs = copies
    correct(theirs, "door", "lawang"), correct(theirs, "secret", "zorblat"), theirs.remove(source="secret")
    correct(theirs, "box", "kotak"), theirs.erase(source="new hat")
    assert not any(word in gzip.decompress(theirs.changes_since(2)) for word in (b"kereta", b"zorblat", b"topi"))
    with pytest.raises(InputError, match="leaves out 1 earlier example"):
        ours.merge(theirs.changes_since(3))
    ours.merge(theirs.changes_since(2))
    assert contents(ours) == contents(theirs)


def test_a_profile_is_left_with_a_warning(copies, caplog):
    ours, theirs = copies
    theirs.add_profile("style", {"source_lang": "en", "target_lang": "ms", "weights": {"words": 1}, "scores": []})
    ours.merge(theirs)
    assert ours.stats()["profiles"] == [] and "it leaves the profile style" in caplog.text


def test_an_interrupted_merge_and_a_dry_run_change_nothing(copies, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    ours, theirs = copies
    correct(theirs, "door", "lawang"), theirs.remove(1)
    content = ours.path.read_bytes()
    assert len(ours.merge(theirs, dry_run=True).removed) == 1
    monkeypatch.setattr(Stamps, "learn", interrupt)
    with pytest.raises(KeyboardInterrupt):
        ours.merge(theirs)
    assert ours.path.read_bytes() == content


def test_what_cannot_be_merged_is_explained(copies, bank_of, tmp_path):
    ours, theirs = copies
    correct(theirs, "door", "lawang")
    changes = theirs.changes_since(2)
    wrong = [
        (bank_of([], "en", "id"), "it is from en to id, but .* is from en to ms"),
        (bank_of([], "ms", "en").changes_since(1), "it is from ms to en"),
        (ours.path, "the bank itself"),
        (tmp_path / "absent.bkb", "absent.bkb: there is no such file"),
        (changes[:-9], "no whole file of changes"),
        (gzip.compress(gzip.decompress(changes).replace(b"lawang", b"la")), "no whole file of changes"),
        (gzip.compress(b'{"sstc changes": 2}'), "has format 2"),
    ]
    for other, message in wrong:
        with pytest.raises(InputError, match=message):
            ours.merge(other)
    with pytest.raises(InputError, match="ours, theirs, both"):
        ours.merge(theirs, keep="mine")
    assert len(ours.history()) == 2
