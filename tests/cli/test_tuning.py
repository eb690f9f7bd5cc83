import json

import pytest

from tests.toy import other_order, undecided_order

pytestmark = pytest.mark.usefixtures("bank")

HELD_OUT = "Open the picture\tBuka gambar\nDelete the folder\tPadam folder\nSave the window\tSimpan tetingkap\n"


def test_tuning_is_a_change_that_can_be_undone(bkb, write, bank_of):
    bank = bank_of(undecided_order()).path
    dev = other_order(bkb("translate", "red car", "--bank", bank).stdout.strip())
    write("dev.tsv", "".join(f"{source}\t{target}\n" for source, target in dev))
    assert bkb("tune", "dev.tsv", "--seed", 7, "--bank", bank).stdout.startswith("Tuned on 24 sentences: on the 8 held")
    assert json.loads(bkb("stats", "--json", "--bank", bank).stdout)["tuned"]
    bkb("undo", "--bank", bank)
    assert not json.loads(bkb("stats", "--json", "--bank", bank).stdout)["tuned"]


def test_tuning_on_a_few_sentences_says_that_it_changed_nothing(bkb, write):
    assert bkb("tune", write("dev.tsv", HELD_OUT)).stdout.startswith("The weights were not changed.")
    assert not json.loads(bkb("stats", "--json").stdout)["tuned"]


def test_the_bank_is_not_tuned_on_its_own_examples(bkb, pairs):
    assert "nothing to tune on" in bkb("tune", pairs, code=1).stderr


def test_in_reverse_the_targets_of_the_same_file_are_translated(bkb, bank, write):
    test = write("test.tsv", "Open the window\tBuka tetingkap\nSave the picture\tSimpan gambar\n")
    scores = json.loads(bkb("evaluate", test, "--reverse", "--json").stdout)
    assert (scores["exact_matches"], scores["chrf"]) == (2, 100)
    assert (
        json.loads(
            bkb("evaluate", write("new.tsv", "Open the window\tTutup tetingkap\n"), "--reverse", "--json").stdout
        )["chrf"]
        < 100
    )
