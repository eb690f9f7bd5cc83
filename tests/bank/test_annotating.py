"""Who made each tree, and making guessed trees again."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from bkb.formats import xml
from bkb.formats.writing import write_examples
from sstc import SSTC, Bank, Example, Kind, Node
from sstc.annotation.reannotation import trees_due
from sstc.bank.bank import backend_of
from sstc.model import Annotation, Outline, Sentence, Side, heads_of
from sstc.model.provenance import BUILT_IN, Provenance
from sstc.store.rows import Row
from tests.toy import linked

CAR = linked("wash/0 the/1 car/1", "basuh/0 kereta/1")
CAR_HEADS = (-1, 2, 0)
BY_HAND = SSTC("red tea", Node("red", "0_1", "0_2", [Node("tea", "1_2", "1_2")]))


def rows(bank):
    return list(backend_of(bank).store.rows())


def exported(bank):
    (path := bank.path.with_suffix(".xml")).unlink(missing_ok=True)
    write_examples(bank, path, "en", "ms")
    return path.read_text(encoding="utf-8")


def read_back(text, tmp_path):
    (tmp_path / "edited.xml").write_text(text, encoding="utf-8")
    return list(xml.read(tmp_path / "edited.xml"))


def outdated(example):
    """With chains for trees, as if from an earlier release."""
    words = [len(text.split()) for text in (example.source, example.target)]
    sides = [
        Side(Sentence.split(text), tuple(range(-1, length - 1)), tuple(range(length)), guesser="built-in")
        for text, length in zip((example.source, example.target), words, strict=True)
    ]
    return replace(example, annotation=Annotation.of(Outline(*sides).to_pair()))


@pytest.fixture
def old_bank(bank_of):
    correction = Example("dry the cup", "keringkan cawan itu", kind=Kind.CORRECTION, gains=(("cup", "cawan", 0.5),))
    return bank_of(
        [
            outdated(Example("wash the car", "basuh kereta itu", origin="garage", count=2)),
            outdated(correction),
            outdated(Example("wash the hat.", "basuh topi itu.")),  # Its words are not the tokeniser's.
            Example("red tea", "teh merah", annotation=Annotation(BY_HAND, Sentence.split("teh merah"))),
        ]
    )


@pytest.mark.parametrize(
    ("annotator", "provenance"),
    [
        (BUILT_IN, Provenance.GUESSED),
        (f"{BUILT_IN} + given", Provenance.GUESSED),
        ("built-in", Provenance.OUTDATED),
        ("en_core_web_sm", Provenance.OUTDATED),
        *((name, Provenance.GIVEN) for name in ("given", "conllu", "Aminah", "spaCy en_core_web_sm")),
        ("given + built-in", Provenance.GIVEN),
    ],
)
def test_a_row_knows_who_made_its_source_tree(annotator, provenance):
    assert Row(1, "example", "a", "b", "", "", "", 1, annotator, b"", b"", None).provenance is provenance


def test_given_links_make_no_tree_given(bank_of):
    assert bank_of([CAR]).example(1).annotator == BUILT_IN


def test_a_guess_stays_one_in_another_bank_until_its_tree_is_replaced(bank_of):
    example = bank_of([CAR]).example(1)
    assert bank_of([example.pair]).example(1).annotator == BUILT_IN
    tree = SSTC("wash the car", Node("wash", "0_1", "0_3"))
    edited = replace(example, annotation=Annotation(tree, example.pair.target))
    assert bank_of([edited]).example(1).annotator == f"given + {BUILT_IN}"


@pytest.mark.parametrize(
    ("old", "new", "annotator"),
    [
        ("", "", BUILT_IN),
        ('<snode source="0_1" target="0_1"/>', "", BUILT_IN),
        ('label="wash"', 'label="clean"', f"given + {BUILT_IN}"),
        ('lemma="kereta"', 'lemma="reta"', f"{BUILT_IN} + given"),
    ],
)
def test_an_exported_tree_is_given_only_once_it_is_edited(bank_of, tmp_path, old, new, annotator):
    copy = bank_of(read_back(exported(bank_of([CAR])).replace(old, new), tmp_path))
    assert copy.example(1).annotator == annotator
    assert new in exported(copy)


def test_a_copy_keeps_the_heads_and_classes_inside_a_node(bank_of, tmp_path):
    bank = bank_of([CAR])
    copy = bank_of(read_back(exported(bank), tmp_path))
    assert rows(copy) == rows(bank) and heads_of(copy.example(1).pair.source) == CAR_HEADS


def test_heads_that_contradict_the_nodes_are_ignored(bank_of, tmp_path):
    (example,) = read_back(exported(bank_of([CAR])).replace('heads="0 3 1"', 'heads="3 3 0"'), tmp_path)
    assert heads_of(example.pair.source) == (-1, 0, 1)


def test_a_given_tree_is_exported_without_derived_labels(old_bank):
    assert '<node label="red" snode="0_1" stree="0_2">' in exported(old_bank)


def test_only_the_outdated_trees_change(old_bank):
    before = list(old_bank)
    assert old_bank.annotate() == 3
    after = list(old_bank)
    assert [example.annotator for example in after] == [BUILT_IN] * 3 + [f"given + {BUILT_IN}"]
    assert [heads_of(example.pair.source) for example in after] == [CAR_HEADS] * 3 + [(-1, 0)]
    for old, new in zip(before, after, strict=True):
        assert replace(new, annotator=old.annotator, annotation=old.annotation) == old
        assert (new.number, new.pair.snode_pairs) == (old.number, old.pair.snode_pairs)
    assert old_bank.check() == []


def test_a_bank_that_is_up_to_date_is_not_changed(old_bank):
    old_bank.annotate()
    history = old_bank.history()
    assert old_bank.annotate() == 0 and old_bank.history() == history


def test_undoing_gives_back_the_same_export(old_bank):
    before = exported(old_bank)
    old_bank.annotate()
    assert exported(old_bank) != before
    assert old_bank.undo().action == "annotate"
    assert exported(old_bank) == before


def test_a_bank_can_be_copied_after_annotating(old_bank, tmp_path):
    old_bank.annotate()
    text, copy = exported(old_bank), Bank.create(tmp_path / "copy.bkb")
    copy.restore(read_back(text, tmp_path), xml.state(tmp_path / "edited.xml"))
    assert exported(copy) == text


def test_erasing_takes_an_example_s_old_trees_too(old_bank):
    old_bank.annotate()
    old_bank.erase(1)
    with closing(sqlite3.connect(old_bank.path)) as connection:
        assert connection.execute("SELECT example FROM old_annotations").fetchall() == [(2,), (3,)]
    old_bank.undo(), old_bank.undo()
    assert [(example.number, example.annotator) for example in old_bank][:2] == [(2, "built-in"), (3, "built-in")]


@pytest.mark.parametrize(
    ("annotator", "without_parser", "with_parser"),
    [
        (BUILT_IN, (False, False), (True, True)),
        ("built-in + given", (True, False), (True, False)),
        ("given + built-in", (False, True), (False, True)),
        (f"given + {BUILT_IN}", (False, False), (False, False)),
        ("spaCy other", (False, False), (True, True)),
        ("spaCy model", (False, False), (False, False)),
    ],
)
def test_a_parser_replaces_the_guesses_of_every_other_program(annotator, without_parser, with_parser):
    row = Row(1, "example", "a", "b", "", "", "", 1, annotator, b"", b"", None)
    assert (trees_due(row), trees_due(row, "spaCy model")) == (without_parser, with_parser)
