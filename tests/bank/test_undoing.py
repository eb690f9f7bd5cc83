"""Undoing any change, and redoing it."""

import random
import shutil
from dataclasses import replace

import pytest

from sstc import Bank, BankError, Example, InputError, Kind, Translator
from sstc.bank import training
from sstc.bank.backend import Backend
from sstc.bank.bank import backend_of
from sstc.model import Review
from tests.toy import linked

SOURCES = "red car", "old door"
TARGETS = "kereta merah", "pintu lama", "pintu merah"
ORIGINS = "", "shop", "farm"
SENTENCES = "Pintu itu lama.", "Kereta itu merah."


def targets_of(bank):
    return [example.target for example in bank]


def ignore(_):
    pass


def random_change(choose, bank, versions):
    """A function that asks the same of any bank. `versions` lists what each edited example had been, by number."""
    source, target, origin = choose(SOURCES), choose(TARGETS), choose(ORIGINS)
    context, value = choose(["", "", "menu"]), choose([0.25, 0.5, 1.0])

    def batch(*kinds):
        file, own = choose(["", "", "a.tsv", "b.tsv"]), []
        for _ in range(choose([1, 2, 3])):
            review = choose([Review.APPROVED] * 6 + [Review.REJECTED])
            fields = {"origin": origin, "file": file, "context": context, "kind": choose(kinds), "review": review}
            plain = Example(choose(SOURCES), choose(TARGETS), **fields)
            own.append(choose([plain] * 4 + [linked(f"{plain.source}/0", f"{plain.target}/0", **fields)]))
        return own

    def on_one_example(act):
        if not (held := list(bank.examples(annotated=False))):
            return ignore
        chosen = choose(held)
        wordings = [(chosen.kind, chosen.source, chosen.target, chosen.context), *versions.get(chosen.number, [])]

        def change(other):
            for wording in wordings:
                if found := [e for e in other.find(wording[1], wording[3]) if (e.kind, e.target) == wording[::2]]:
                    if edited := act(other, found[0].number):
                        versions[edited.number] = wordings if other is bank else versions.get(edited.number, [])
                    return

        return change

    examples, terms, replaces = batch(Kind.EXAMPLE, Kind.EXAMPLE, Kind.ENTRY), batch(Kind.TERM), choose([True, False])
    sentences, new_wording = {choose(SENTENCES), choose(SENTENCES)}, f"{target} {'x' * bank.history()[-1].number}"
    profile = {"source_lang": "en", "target_lang": "ms", "weights": {"words": value}, "scores": [["", "lama", value]]}
    return choose(
        [
            *[lambda b: b.add(examples, force=True, leave_out=ignore)] * 5,
            *[lambda b: b.add(terms, force=True, replace=replaces, leave_out=ignore)] * 3,
            *[lambda b: Translator(b).learn(source, target, context, force=True)] * 2,
            lambda b: b.add_monolingual(sorted(sentences), origin, force=True),
            lambda b: b.remove(source=source, context=context or None),
            lambda b: b.remove(term=source),
            lambda b: b.remove(origin=origin),
            lambda b: b.remove(origin="a.tsv"),
            on_one_example(lambda b, number: ignore(b.remove(number))),
            on_one_example(lambda b, number: b.edit(number, target=new_wording, force=True)),
            lambda b: training.store_weights(backend_of(b), training.Tuning(3, 1, 2, 1, {"words": value})),
            lambda b: b.add_profile("style", profile),
            lambda b: b.stats()["profiles"] and b.remove_profile("style"),
        ]
    )


def contents(bank):
    """Of terms and corrections the newest holds, so their order counts too."""
    examples = [replace(e, annotator="", gains=()) for e in bank.examples(annotated=False, repeats=True)]
    held = [(e.kind, e.source, e.context, e.target, e.origin, e.file, e.count, e.revised) for e in examples]
    newest = {each[:3]: each[3] for each in held if each[0] in (Kind.TERM, Kind.CORRECTION)}
    with backend_of(bank).store.reading() as reader:
        sentences = sorted((row.text, row.origin) for row in reader.monolingual())
        return sorted(held), newest, sentences, reader.weights(), reader.profile("style"), reader.scores("style")


def check_a_random_series(seed, empty, folder, steps=24):
    def new_bank(name):
        shutil.copy(empty, folder / name)
        return Bank(folder / name)

    choose, bank, versions = random.Random(seed).choice, new_bank("bank.bkb"), {}
    standing, undone = {}, []
    for _ in range(steps):
        step = choose(["change"] * 6 + ["undo"] * 2 + ["redo"])
        if step == "redo" and undone:
            number, standing[number], before = undone.pop()
            assert bank.redo().number == number and list(bank.examples(repeats=True)) == before
        elif step == "undo" and standing:
            number = choose(sorted(standing))
            undone.append((number, standing.pop(number), list(bank.examples(repeats=True))))
            assert bank.undo(number).number == number
            with new_bank("without.bkb") as without:
                for _, change in sorted(standing.items()):
                    change(without)
                assert contents(bank) == contents(without)
        else:
            latest, change = bank.history()[-1], random_change(choose, bank, versions)
            change(bank)
            for made in (each for each in bank.history() if each.number > latest.number):
                standing[made.number], undone = change, []
        assert [change.number for change in bank.history()] == [1, *sorted(standing)]
    assert bank.check() == []


@pytest.mark.parametrize("seed", range(5))
def test_after_undoing_any_change_the_bank_holds_what_it_would_without_it(seed, bank_of, tmp_path, monkeypatch):
    """Building arrays would be nearly all of the time, so the fold mark stays where it is."""
    monkeypatch.setattr(Backend, "record", lambda _, writer, action, summary, *__: writer.record(action, summary, 1))
    check_a_random_series(seed, bank_of([]).path, tmp_path)


def test_an_earlier_correction_goes_and_comes_back_under_a_later_one(translator):
    bank, other = translator.bank, Translator(translator.bank.path)

    def translations():
        return [other.translate(text).text for text in ("Close the window.", "Open the grommet.", "a red window")]

    before = translations()
    translator.learn("Close the window.", "Katup jendela.")
    translator.learn("Open the grommet.", "Bukalah gelang.")
    learned, numbers = translations(), [change.number for change in bank.history()]
    bank.undo(numbers[-2])
    assert translations()[:2] == [before[0], "Bukalah gelang."]
    bank.redo()
    assert translations() == learned and [change.number for change in bank.history()] == numbers


def test_what_a_later_import_had_skipped_stays_under_its_number_and_is_folded(bank_of):
    bank = bank_of([linked("red/0 car/1", "kereta/1 merah/0"), linked("old/0 hat/1", "topi/1 lama/0")])
    assert bank.add([("red car", "kereta merah"), linked("door/0", "pintu/0")]).present == 1
    bank.undo(2)
    assert [(e.number, e.target) for e in bank] == [(1, "kereta merah"), (3, "pintu")]
    assert [Translator(bank).translate(text).text for text in ("red door", "hat")] == ["pintu merah", "hat"]


def test_undoing_the_middle_of_three_versions_leaves_the_last_alone(bank_of):
    bank = bank_of([("door", "pintu", "memory")])
    for target in ("gerbang", "lawang"):
        bank.add([("door", target, "memory")])
    bank.undo(3)
    assert targets_of(bank) == ["lawang"]
    bank.undo()
    assert targets_of(bank) == ["pintu"]


def test_a_plain_undo_walks_back_and_redo_walks_forward(bank_of):
    bank = bank_of([("door", "pintu")])
    bank.add([("hat", "topi")])
    assert [bank.undo().number, bank.undo().number, len(bank)] == [3, 2, 0]
    assert [change.number for change in bank.undone()] == [2, 3]
    assert [bank.redo().number, bank.redo().number, targets_of(bank)] == [2, 3, ["pintu", "topi"]]


def test_a_new_change_ends_redoing_and_deletes_what_was_kept_but_a_rebuild_does_not(bank_of):
    bank = bank_of([("door", "zorblat")])
    bank.undo()
    bank.rebuild()
    assert bank.redo().number == bank.undo(2).number == 2
    bank.add([("hat", "topi")])
    with pytest.raises(BankError, match="no change to redo"):
        bank.redo()
    assert b"zorblat" not in bank.path.read_bytes()


@pytest.mark.parametrize(
    ("number", "message"), [(1, "creation"), (2, "undone already"), (0, "no change 0"), (10**30, "no change 1000")]
)
def test_a_number_that_cannot_be_undone_is_explained(bank_of, number, message):
    bank = bank_of([("door", "pintu")])
    bank.undo()
    with pytest.raises(InputError, match=message):
        bank.undo(number)


def test_erasing_reaches_what_is_kept_for_redo_and_the_summaries_that_quote_it(bank_of):
    bank = bank_of([("merger", "zorblat")])
    bank.remove(source="merger")
    bank.undo(2)
    bank.add([("hat", "topi")])
    assert bank.erase(source="merger") == 1 and b"zorblat" not in bank.path.read_bytes()
    assert bank.history()[0].summary == "en to ms"


def test_corrections_that_come_to_be_in_a_row_are_held_once(bank_of):
    translator = Translator(bank := bank_of([]))
    for target in ("pintu", "gerbang", "pintu", "lawang", "pintu"):
        translator.learn("door", target)
    bank.undo(3), bank.undo(5)
    assert targets_of(bank) == ["pintu"]
    assert bank.undo().number == 6 and targets_of(bank) == ["pintu"]


def test_removing_a_term_spares_its_namesake_in_capitals_even_when_it_is_done_again(bank_of):
    bank = bank_of([("hat", "topi")])
    for source, target in (("it", "ia"), ("IT", "teknologi maklumat")):
        bank.add([Example(source, target, kind=Kind.TERM)])
    assert bank.remove(term="it") == 1
    bank.undo(3)
    assert targets_of(bank) == ["topi", "teknologi maklumat"]
