from itertools import product

import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sstc.annotation.eisner import best_tree, chart_for
from sstc.annotation.guesser import TreeGuesser
from sstc.annotation.projection import projected
from sstc.errors import IllFormedError
from sstc.model import Sentence, Side


def project(source, target, language="ms"):
    """`source` has words as `car/NOUN/-1`, with their heads. `target` has them as `kereta/0`, with their sources."""
    words, pos, heads = zip(*(word.split("/") for word in source.split()), strict=True)
    side = Side(Sentence.split(" ".join(words)), tuple(map(int, heads)), tuple(range(len(words))), pos)
    texts, _, links = zip(*(word.partition("/") for word in target.split()), strict=True)
    return projected(side, Sentence.split(" ".join(texts)), [int(link or -1) for link in links], language)


def arcs(side):
    words = side.sentence.words
    return " ".join(word if head < 0 else f"{word}>{words[head]}" for word, head in zip(words, side.heads, strict=True))


def test_function_words_get_their_own_class_and_place_without_a_link():
    side = project(
        "cars/NOUN/2 bought/VERB/0 stand/VERB/-1 shop/NOUN/2",
        "dua buah kereta/0 yang dibeli/1 itu tidak akan berada/2 di kedai/3 .",
    )
    assert " ".join(side.pos) == "NUM NOUN NOUN PRON VERB DET PART AUX VERB ADP NOUN PUNCT"
    assert arcs(side) == (
        "dua>kereta buah>kereta kereta>berada yang>dibeli dibeli>kereta itu>kereta tidak>berada akan>berada berada "
        "di>kedai kedai>berada .>berada"
    )


@pytest.mark.parametrize(("head", "arc"), [(0, "pisau>potong"), (1, "pisau>roti")])
def test_the_source_tree_decides_what_grammar_leaves_open(head, arc):
    side = project(f"cut/VERB/-1 bread/NOUN/0 with/ADP/3 knife/NOUN/{head}", "potong/0 roti/1 dengan/2 pisau/3")
    assert arcs(side) == f"potong roti>potong dengan>pisau {arc}"


def test_a_possessor_after_adjectives_belongs_to_their_noun():
    side = project("wash/VERB/-1 my/PRON/4 small/ADJ/4 red/ADJ/4 car/NOUN/0", "cuci/0 kereta/4 merah/3 kecil/2 saya/1")
    assert arcs(side) == "cuci kereta>cuci merah>kereta kecil>kereta saya>kereta"


def test_a_word_has_the_class_of_its_source_unless_its_form_says_otherwise():
    assert project("zip/VERB/-1", "zip/0").pos == ("VERB",)
    assert project("zip/NOUN/-1", "zip/0").pos == ("NOUN",)
    assert project("zip/NOUN/-1", "memampatkan/0").pos == ("VERB",)
    assert project("zip/VERB/-1", "pemampatan/0").pos == ("NOUN",)


def test_words_that_share_a_link_are_one_node():
    side = project("open/VERB/-1 database/NOUN/0", "buka/0 pangkalan/1 data/1")
    assert [node.label for node in side.to_sstc().nodes()] == ["buka", "pangkalan_data"]


def test_a_stray_link_does_not_take_a_preposition_from_its_noun():
    side = project("we/PRON/1 sleep/VERB/-1 boats/NOUN/1", "kami/0 tidur/1 dalam/0 bot/2")
    assert arcs(side) == "kami>tidur tidur dalam>bot bot>tidur"


def test_a_language_without_rules_gets_the_source_tree():
    side = project("I/PRON/1 see/VERB/-1 red/ADJ/3 cars/NOUN/1", "mi/0 ruga/2 auto/3 vidas/1", "eo")
    assert (arcs(side), side.pos) == ("mi>vidas ruga>auto auto>vidas vidas", ("PRON", "ADJ", "NOUN", "VERB"))


def test_a_malay_source_is_parsed_by_its_own_grammar():
    side = TreeGuesser(("ms", "en")).source_alone("Mereka tidak membaca buku yang tebal")
    assert arcs(side) == "Mereka>membaca tidak>membaca membaca buku>membaca yang>tebal tebal>buku"


WORDS = st.sampled_from(["buku", "yang", "di", "dan", "itu", "membaca", "besar", ",", "%s", "3", "atas", "Ali"])


@given(st.lists(st.tuples(WORDS, st.integers(-1, 4)), min_size=1, max_size=200), st.sampled_from(["ms", "en", "eo"]))
def test_any_words_and_links_give_a_tree_with_classes(words, language):
    side = project("a/DET/1 b/NOUN/2 c/VERB/-1", " ".join(f"{word}/{link}" for word, link in words), language)
    assert all(side.pos)  # A `Side` is a tree, or it could not be made.


def is_projective_tree(heads):
    try:
        tree = Side(Sentence.split("w " * len(heads)), heads, (-1,) * len(heads)).to_sstc()
    except IllFormedError:
        return False
    return all(len(node.stree.intervals) == 1 for node in tree.nodes())


def test_the_tree_is_the_best_of_all_projective_ones():
    decode = numba.njit(lambda chart, heads: best_tree(chart, heads))
    trees = list(filter(is_projective_tree, product(range(-1, 5), repeat=5)))
    chart, heads = chart_for(5), np.zeros(5, np.int32)
    for seed in range(20):
        chart.arcs[:] = np.random.default_rng(seed).normal(size=(5, 5))
        decode(chart, heads)
        scores = [sum(chart.arcs[w if head < 0 else head, w] for w, head in enumerate(tree)) for tree in trees]
        assert tuple(heads) == trees[np.argmax(scores)]
