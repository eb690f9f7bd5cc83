"""What the model learns from a bank's trees, and what holds of every parse."""

import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sstc.forest.parsing.nodes import letters_of
from sstc.model import Kind, Sentence, Side
from sstc.model.provenance import BUILT_IN
from sstc.store.rows import PARTS_OF_SPEECH
from tests.parsers import Parser, row_of, text_of

WORDS = st.sampled_from(["the", "of", "is", "box", "lamp", "old", ",", "7"])
TEXTS = st.lists(WORDS | st.just("unseen"), min_size=1, max_size=12).map(" ".join)


def side_over(words, heads, pos=()):
    return Side(Sentence.split(" ".join(words)), heads, [-1] * len(words), pos)


@st.composite
def random_rows(draw):
    """Of any tree at all, with classes or without."""
    words = draw(st.lists(WORDS, min_size=1, max_size=9))
    order, heads = draw(st.permutations(range(len(words)))), [-1] * len(words)
    for rank in range(1, len(words)):
        heads[order[rank]] = order[draw(st.integers(0, rank - 1))]
    pos = [draw(st.sampled_from(["", "NOUN", "VERB"])) for _ in words]
    return row_of(side_over(words, heads, pos), kind=draw(st.sampled_from([Kind.EXAMPLE, Kind.CORRECTION])))


def assert_are_trees(texts, parses):
    for text, (pos, heads) in zip(texts, parses, strict=True):
        side_over(text.split(), heads)  # It refuses a cycle, or a second root.
        assert all(0 < number < len(PARTS_OF_SPEECH) for number in pos)


@given(st.lists(random_rows(), max_size=5), st.lists(random_rows(), max_size=3), st.lists(TEXTS, min_size=1))
def test_each_sentence_gets_one_tree_whatever_else_is_in_the_batch(folded, overlay, texts):
    parser = Parser(folded, overlay)
    parses = parser.parse(texts)
    assert_are_trees(texts, parses)
    assert parses == [parser.parse([text])[0] for text in texts]


@pytest.mark.parametrize("heads", [[-1, *[0] * 1999], [*range(1, 2000), -1]], ids=["flat", "chain"])
def test_a_huge_tree_does_no_harm(heads):
    texts = ["ab " * 95 + "ab", "ab cd ab"]
    assert_are_trees(texts, Parser([row_of(side_over(["ab"] * 2000, heads))]).parse(texts))


def invented_tree(rng):
    """In a language that puts the verb last, an adjective after its noun, and shows classes by suffixes."""

    def word(suffix):
        return "".join(rng.choices("bdgklmnprst", k=4)) + suffix

    verb, words = word("ir"), []
    for _ in range(rng.randint(1, 3)):
        noun = word("on")
        words += [f"{noun}/NOUN/{verb}", *(f"{word('al')}/ADJ/{noun}" for _ in range(rng.randint(0, 2)))]
        words += [f"ga/ADP/{noun}"] * rng.randint(0, 1)
    return " ".join([*words, f"{verb}/VERB/"])


def test_a_grammar_is_learned_for_words_that_the_bank_has_never_seen():
    rng = random.Random(1)
    parser = Parser([row_of(invented_tree(rng)) for _ in range(200)], english=False)
    for tree in (invented_tree(rng) for _ in range(30)):
        assert parser.tree(text_of(tree)) == tree


def test_the_same_rows_give_the_same_model():
    rows = [row_of(invented_tree(random.Random(seed))) for seed in range(20)]
    assert np.array_equal(*(Parser(rows, english=False).forest.parser.weights for _ in range(2)))


def test_a_word_list_teaches_nothing():
    terms = [row_of("the/VERB/ box/ADV/the", kind=kind) for kind in (Kind.TERM, Kind.ENTRY)]
    assert Parser(terms).tree("open the box") == "open/VERB/ the/DET/box box/NOUN/open"


@pytest.mark.parametrize(("key", "spelt"), [("membaca", b"\7membaca"), ("di", b"\2di\0\0\0di"), ("", bytes(8))])
def test_the_letters_of_a_word_are_its_length_and_its_ends(key, spelt):
    assert letters_of(key).to_bytes(8) == spelt


@pytest.mark.parametrize("given_trees", [[], ["shut/VERB/ your/PRON/eyes eyes/NOUN/shut"]])
def test_guessed_trees_leave_english_to_the_grammar(given_trees):
    texts = ["the farmer who sold us this horse lives by the river", "she could not sleep because it was too hot"]
    guessed = [row_of(f"open/VERB/ the/DET/{noun} {noun}/NOUN/open", BUILT_IN) for noun in ("file", "page", "menu")]
    assert Parser([*guessed, *map(row_of, given_trees)]).parse(texts) == Parser([]).parse(texts)


def test_guessed_trees_teach_a_language_that_has_no_grammar():
    rng = random.Random(2)
    parser, tree = Parser([row_of(invented_tree(rng), BUILT_IN) for _ in range(200)], english=False), invented_tree(rng)
    assert parser.tree(text_of(tree)) == tree
