import pickle
import re

import pytest
from hypothesis import given

from sstc.errors import IllFormedError, InputError
from sstc.model import Annotation, Example, Kind, Sentence, TranslationElement
from tests.strategies import examples, pairs

WORDS_ONLY = Annotation(Sentence.split("Save it"), Sentence.split("Simpan"))


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"source": ""}, "the source is empty"),
        ({"target": " \t\u00a0"}, "the target is empty"),
        ({"source": "a" * 10_001}, "the source has 10,001 characters, over the limit of 10,000"),
        ({"source": "a\x00"}, "character 2 of the source is U+0000, which XML cannot hold"),
        ({"target": "\x1b[0m"}, "character 1 of the target is U+001B"),
        ({"target": "a\udc80"}, "U+DC80"),
        ({"context": "\uffff"}, "character 1 of the context is U+FFFF"),
        ({"kind": "phrase"}, '"phrase" is not a kind of example. Use one of: example, correction, term, entry.'),
        ({"count": 0}, "the count is 0"),
        ({"source": "Save  it", "annotation": WORDS_ONLY}, "the annotation is of other texts"),
    ],
)
def test_an_unusable_example_is_refused(fields, problem):
    with pytest.raises(InputError, match=re.escape(problem)):
        Example(**{"source": "Save it", "target": "Simpan", **fields})


@pytest.mark.parametrize("text", ["a\tb\r\n", " a ", "a\u200d😀", "a" * 10_000], ids=lambda text: text[:5])
def test_an_example_keeps_its_exact_text(text):
    assert Example(text, "b").source == text


def test_an_error_gives_the_place_and_the_name():
    with pytest.raises(InputError, match=r'^menu\.xml:7: example "save": the target is empty'):
        Example("Save", "", name="save", place="menu.xml:7")


def test_the_place_does_not_tell_examples_apart():
    assert {Example("a", "b", place="one.tsv:1")} == {Example("a", "b", place="two.tsv:9")}


def test_a_kind_may_be_given_by_name():
    assert Example("a", "b", kind="term").kind is Kind.TERM


@given(pairs())
def test_a_complete_annotation_gives_its_pair_back(pair):
    example = Example(pair.source.text, pair.target.text, annotation=Annotation.of(pair))
    assert example.annotation.complete
    assert example.pair == pair


@pytest.mark.parametrize("annotation", [None, WORDS_ONLY])
def test_an_example_without_a_complete_annotation_has_no_pair(annotation):
    with pytest.raises(InputError, match="not fully annotated"):
        _ = Example("Save it", "Simpan", annotation=annotation).pair


def test_a_partial_annotation_says_what_it_lacks():
    with pytest.raises(IllFormedError, match="lacks the source tree and the target tree and the STREE pairs"):
        Annotation(WORDS_ONLY.source, WORDS_ONLY.target, snode_pairs=()).to_pair()


@pytest.mark.parametrize(
    ("given_pairs", "problem"),
    [
        ({"snode_pairs": (TranslationElement("0_1", "1_2"),)}, "reaches past the sentence's 1 word"),
        ({"stree_pairs": (TranslationElement("0_1", "0_1"),)}, "the whole strings are not a STREE pair"),
    ],
)
def test_pairs_are_checked_even_without_trees(given_pairs, problem):
    with pytest.raises(IllFormedError, match=problem):
        Annotation(WORDS_ONLY.source, WORDS_ONLY.target, **given_pairs)


@given(examples())
def test_an_example_is_equal_and_hashes_alike_after_pickling(example):
    assert {pickle.loads(pickle.dumps(example))} == {example}
