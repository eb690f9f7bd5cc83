"""Asking a bank for translation elements."""

import re
from collections import Counter

import pytest
from hypothesis import given, settings

from bkb.formats import xml
from sstc import SSTC, Bank, Example, InputError, Kind, Node, SynchronousSSTC, TranslationElement
from sstc.bank.backend import Backend
from tests.toy import linked, random_examples

PICKING = [
    linked("Ali/1 picks/2 the ball/3 up/2", "Ali/1 mengangkat/2 bola/3"),
    linked("Siti/1 Picks/2 the old/4 box/3 up/2", "Siti/1 mengangkat/2 kotak/3 lama/4"),
    linked("we/1 picked/2 up/2 5/4 leaves/3", "kami/1 mengutip/2 5/4 daun/3"),
    linked("pick/1 7/3 files/2", "pilih/1 7/3 fail/2"),
]


@pytest.fixture(scope="module")
def bank(tmp_path_factory):
    with Bank.create(tmp_path_factory.mktemp("lookup") / "picking.bkb") as bank:
        bank.add(PICKING)
        yield bank


def found(bank, text, kind="SNODE", **options):
    return [(t.source, t.target, t.count) for t in bank.translations(text, **options) if t.kind == kind]


def counted_by_hand(bank):
    counts = Counter()
    for pair in {(example.source, example.target): example.pair for example in reversed(list(bank))}.values():
        for kind, elements in (("SNODE", pair.snode_pairs), ("STREE", pair.stree_pairs)):
            for each in (element for element in elements if element.source):
                texts = pair.source.sentence.substring(each.source), pair.target.sentence.substring(each.target)
                counts[kind, *(text.lower() for text in texts)] += 1
    return counts


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("picks up", [("picks … up", "mengangkat", 2)]),
        *(
            (text, [("picks … up", "mengangkat", 2), ("picked up", "mengutip", 1)])
            for text in ("pick … up", "PICK...up")
        ),
        ("pick", [("pick", "pilih", 1)]),
        ("… up", [("picks … up", "mengangkat", 2), ("picked up", "mengutip", 1)]),
        ("file", [("files", "fail", 1)]),
        ("7", [("7", "7", 1)]),
        *((text, []) for text in ("picking up", "up pick", "up", "zorblat", "pick…", "%s")),
    ],
)
def test_a_word_finds_itself_a_lemma_its_forms_and_a_gap_any_words(bank, text, expected):
    assert found(bank, text) == expected


def test_an_element_has_its_shortest_examples_and_can_be_asked_for_from_the_other_side(bank):
    (picks,) = bank.translations("picks up", examples=1)
    assert (picks.count, [example.number for example in picks.examples]) == (2, [1])
    assert [e.number for e in bank.translations("picks up", examples=None)[0].examples] == [1, 2]
    assert found(bank, "angkat", reverse=True) == [("mengangkat", "picks … up", 2)]
    assert found(bank, "the old box", "STREE") == [("the old box", "kotak lama", 1)]


def test_a_given_tree_is_found_by_its_own_words_lemmas_and_stree_pairs(bank_of):
    english = SSTC("the data fell", Node("fell", "2_3", "0_3", [Node("data", "1_2", "0_2", lemma="datum")]))
    malay = SSTC("data itu jatuh", Node("jatuh", "2_3", "0_3", [Node("data", "0_1", "0_2")]))
    words = [TranslationElement(*sides) for sides in (("0_1", ""), ("1_2", "0_1"), ("2_3", "2_3"))]
    phrases = [TranslationElement("0_3", "0_3"), TranslationElement("1_3", "0_1+2_3")]
    bank = bank_of([SynchronousSSTC(english, malay, words, phrases), linked("new/1 data/2", "data/2 baharu/1")])
    assert ("data", "data", 2) in found(bank, "data") and found(bank, "the") == [("the", "", 1)]
    assert found(bank, "datum fall", "STREE") == [("data fell", "data … jatuh", 1)] and not found(
        bank, "the data", "STREE"
    )


def test_changes_count_at_once_and_a_pair_of_two_origins_once(translator):
    bank = translator.bank
    assert bank.translations("grommet") == []
    bank.add([linked("red/0 grommets/1", "gelang/1 merah/0", origin=origin, kind=Kind.ENTRY) for origin in "ab"])
    assert found(bank, "grommet") == [("grommets", "gelang", 1)]
    bank.undo()
    assert bank.translations("grommet") == []


def test_each_layer_answers_under_its_name(bank, bank_of):
    client = Bank(bank_of([Example("file", "berkas", kind=Kind.TERM)]).path, over=[bank.path])
    translations = [(t.target, t.bank, t.examples[0].bank) for t in client.translations("file") if t.kind == "SNODE"]
    assert translations == [("berkas", "0.bkb", "0.bkb"), ("fail", "picking.bkb", "picking.bkb")]


def test_the_elements_are_just_those_of_the_examples(bank_of, monkeypatch, request):
    monkeypatch.setattr(Backend, "record", lambda _, writer, action, summary, *__: writer.record(action, summary, 1))
    bank = bank_of(xml.read(request.config.rootpath / "samples" / "corpus.xml"))

    @settings(max_examples=15)
    @given(random_examples)
    def add(examples):
        bank.add(examples, force=True)

    add()
    bank.add([("ab " * 70 + "cd", "pa qu"), ("ab, cd ef!", "ri, so pa!")], force=True)
    for word in ("ab", "ef", "door"):
        expected = {key: count for key, count in counted_by_hand(bank).items() if word in re.findall(r"\w+", key[1])}
        every = bank.translations(f"… {word} …", limit=None)
        assert {(t.kind, t.source.lower(), t.target.lower()): t.count for t in every} == expected != {}
        assert [t.count for t in every] == sorted(expected.values(), reverse=True)


@pytest.mark.parametrize("text", ["", " … ", "a " * 61, "a" * 1001])
def test_no_words_or_too_many_are_refused(bank, text):
    with pytest.raises(InputError, match="from 1 to 60 words"):
        bank.translations(text)
