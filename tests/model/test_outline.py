import copy
import pickle
from inspect import cleandoc

import pytest
from hypothesis import given

from sstc.errors import IllFormedError
from sstc.model import SSTC, Node, Outline, Sentence, Side, heads_of
from tests.strategies import outlines, pairs


def leaf(label, words):
    return Node(label, words, words)


def test_a_word_with_the_link_of_its_head_joins_its_node():
    side = Side(
        Sentence.split("Ali turns the lamp off"),
        heads=(1, -1, 3, 1, 1),
        links=(0, 1, -1, -1, 1),
        pos=("PROPN", "VERB", "DET", "NOUN", "ADP"),
    )
    assert side.to_sstc().draw() == cleandoc("""
        Ali turns the lamp off
        turns_off VERB 1_2+4_5/0_5
        ├─ Ali PROPN 0_1/0_1
        └─ lamp NOUN 3_4/2_4
           └─ the DET 2_3/2_3
    """)


def test_crossing_arcs_give_a_discontinuous_stree():
    side = Side(Sentence.split("tea is not hot"), heads=(1, 2, -1, 1), links=(-1,) * 4)
    assert side.to_sstc().draw() == cleandoc("""
        tea is not hot
        not 2_3/0_4
        └─ is 1_2/0_2+3_4
           ├─ tea 0_1/0_1
           └─ hot 3_4/3_4
    """)


def test_the_pair_has_the_subtree_pairs_that_the_links_allow():
    source = Side(Sentence.split("open the red door"), heads=(-1, 3, 3, 0), links=(0, -1, 1, 2))
    target = Side(Sentence.split("buka pintu merah"), heads=(-1, 0, 1), links=(0, 2, 1))
    pair = Outline(source, target).to_pair()
    assert list(map(str, pair.snode_pairs)) == ["0_1 ↔ 0_1", "2_3 ↔ 2_3", "3_4 ↔ 1_2"]
    assert list(map(str, pair.stree_pairs)) == ["0_4 ↔ 0_3", "1_4 ↔ 1_3", "2_3 ↔ 2_3"]


def test_a_side_with_no_words_has_a_root_with_no_word():
    pair = Outline(Side(Sentence.split("the"), (-1,), (-1,)), Side(Sentence.split(""), (), ())).to_pair()
    assert list(map(str, pair.stree_pairs)) == ["0_1 ↔ ∅"]


@pytest.mark.parametrize(
    ("heads", "links", "problem"),
    [
        ((-1, 0), (0, 1, 2), "heads has 2 values for 3 words"),
        ((-1, 0, 0), (), "links has 0 values for 3 words"),
        ((-1, 0, 0), (0, -2, 1), "-2 is not a link"),
        ((-1, 0, 3), (0, 1, 2), "the head 3 is not a word"),
        ((-1, -1, 0), (0, 1, 2), "has 2 roots"),
        ((1, 2, 0), (0, 1, 2), "has 0 roots"),
        ((-1, 2, 1), (0, 1, 2), "the words 1_3 lead into a cycle"),
    ],
)
def test_a_side_that_is_no_tree_is_refused(heads, links, problem):
    with pytest.raises(IllFormedError, match=problem):
        Side(Sentence.split("a b c"), heads, links)


@pytest.mark.parametrize(
    ("root", "heads"),
    [
        pytest.param(Node("a_c", "0_1+2_3", "0_3", [leaf("b", "1_2")]), (-1, 0, 0), id="a SNODE of two words"),
        pytest.param(Node("a", "0_1", "0_3", [Node("c", "2_3", "1_3")]), (-1, 2, 0), id="a word with no node"),
        pytest.param(Node("S", "", "0_3", [leaf("b", "1_2"), leaf("c", "2_3")]), (1, -1, 1), id="a node with no word"),
        pytest.param(Node("S", "", "0_3", [leaf("gap", "")]), (-1, 0, 0), id="no word has a node"),
    ],
)
def test_every_word_gets_a_head(root, heads):
    assert heads_of(SSTC("a b c", root)) == heads


@given(outlines())
def test_any_two_trees_and_any_links_make_a_pair_with_every_word_in_one_node(outline):
    pair = outline.to_pair()
    for sstc in (pair.source, pair.target):
        assert sorted(word for node in sstc.nodes() for word in node.snode) == list(range(len(sstc.words)))


@given(pairs())
def test_the_outline_of_any_pair_keeps_its_links(pair):
    links = tuple(link for link in pair.snode_pairs if link.source and link.target)
    assert Outline.of(pair).to_pair().snode_pairs == links


def test_an_outline_of_one_node_a_word_comes_back_from_its_pair():
    source = Side(Sentence.split("red door"), (1, -1), (0, 1), ("ADJ", "NOUN"))
    outline = Outline(source, Side(Sentence.split("pintu merah"), (-1, 0), (1, 0)))
    assert Outline.of(outline.to_pair()) == outline


def test_a_chain_deeper_than_the_recursion_limit_can_be_used_like_any_tree():
    depth = 2000
    chain = Side(Sentence.split("a " * depth), tuple(range(-1, depth - 1)), tuple(range(depth)))
    pair = Outline(chain, chain).to_pair()

    assert len(pair.stree_pairs) == depth
    assert Outline.of(pair) == Outline(chain, chain)
    assert {pickle.loads(pickle.dumps(pair)), copy.deepcopy(pair)} == {pair}
    assert pair.source.draw().endswith("└─ a 1999_2000/1999_2000")
    assert pair.to_networkx().number_of_nodes() == 2 * depth
    assert repr(pair.source.root) == "<Node a 0_1/0_2000>" and len(repr(pair)) < 160
