import pickle
import re
from inspect import cleandoc

import pytest
from hypothesis import given

from sstc.errors import IllFormedError
from sstc.model import SSTC, Node, SynchronousSSTC, TranslationElement
from tests.strategies import pairs

WHOLE = "0_5:0_4"


def leaf(label, words):
    return Node(label, words, words)


def elements(written):
    return tuple(TranslationElement(*pair.split(":")) for pair in written.split())


def lamp(snodes, strees):
    source = Node("turn_off", "1_2+4_5", "0_5", [leaf("Ali", "0_1"), Node("lamp", "3_4", "2_4", [leaf("the", "2_3")])])
    target = Node("padam", "1_2", "0_4", [leaf("Ali", "0_1"), Node("lampu", "2_3", "2_4", [leaf("itu", "3_4")])])
    return SynchronousSSTC(
        SSTC("Ali turns the lamp off", source),
        SSTC("Ali memadamkan lampu itu", target),
        elements(snodes),
        elements(strees),
    )


@pytest.mark.parametrize(
    ("snodes", "strees"),
    [
        pytest.param("", WHOLE, id="no links"),
        pytest.param("2_3:3_4 3_4:2_3", f"{WHOLE} 2_4:2_4 2_3:3_4", id="crossing links"),
        pytest.param("2_4:2_4", f"{WHOLE} 2_4:2_4", id="m words to n across nodes"),
        pytest.param("1_2:1_2", WHOLE, id="part of a SNODE"),
        pytest.param("2_3:2_3 3_4:3_4", f"{WHOLE} 2_4:2_4", id="inversion of dominance"),
        pytest.param("0_1+2_3: :3_4", f"{WHOLE} 2_4:2_4", id="a pair with an empty side may be split"),
        pytest.param("0_1:0_1 1_2+4_5:1_2", f"{WHOLE} 0_2+4_5:0_2", id="an incomplete subtree"),
    ],
)
def test_a_well_formed_pair_is_kept_as_given(snodes, strees):
    pair = lamp(snodes, strees)
    assert (pair.snode_pairs, pair.stree_pairs) == (elements(snodes), elements(strees))


@pytest.mark.parametrize(
    ("snodes", "strees", "problem"),
    [
        ("", "", "the whole strings are not a STREE pair. Add the pair 0_5 ↔ 0_4."),
        ("", "2_4:2_4", "the whole strings are not a STREE pair"),
        ("5_6:0_1", WHOLE, "the source of the SNODE pair 5_6 ↔ 0_1 reaches past the sentence's 5 words"),
        ("", f"{WHOLE} 2_4:2_5", "the target of the STREE pair 2_4 ↔ 2_5 reaches past the sentence's 4 words"),
        (":", WHOLE, "empty on both sides"),
        ("0_1:0_1 0_2:1_2", WHOLE, "the SNODE pairs 0_1 ↔ 0_1 and 0_2 ↔ 1_2 share a word"),
        ("0_1:0_1 :0_1", WHOLE, "the SNODE pairs 0_1 ↔ 0_1 and ∅ ↔ 0_1 share a word"),
        ("", f"{WHOLE} 2_3:", "the STREE pair 2_3 ↔ ∅ has an empty side"),
        ("", f"{WHOLE} 0_1+2_4:2_4", '"Ali … the lamp", is not a subtree'),
        ("3_4:1_2", f"{WHOLE} 2_4:2_4", "the SNODE pair 3_4 ↔ 1_2 lies partly inside the STREE pair 2_4 ↔ 2_4"),
        ("3_5:2_3", f"{WHOLE} 2_4:2_4", "the SNODE pair 3_5 ↔ 2_3 lies partly inside"),
        ("1_3:1_3", f"{WHOLE} 2_4:2_4", "the SNODE pair 1_3 ↔ 1_3 lies partly inside"),
    ],
)
def test_an_ill_formed_pair_is_refused(snodes, strees, problem):
    with pytest.raises(IllFormedError, match=re.escape(problem)):
        lamp(snodes, strees)


def test_a_pair_draws_both_trees_and_its_translation_elements():
    assert lamp("1_2+4_5:1_2 2_3:", f"{WHOLE} 2_4:2_4").draw() == cleandoc("""
        Ali turns the lamp off
        turn_off 1_2+4_5/0_5
        ├─ Ali 0_1/0_1
        └─ lamp 3_4/2_4
           └─ the 2_3/2_3

        Ali memadamkan lampu itu
        padam 1_2/0_4
        ├─ Ali 0_1/0_1
        └─ lampu 2_3/2_4
           └─ itu 3_4/3_4

        SNODE pairs
          1_2+4_5 ↔ 1_2  turns … off ↔ memadamkan
          2_3 ↔ ∅        the ↔ ∅

        STREE pairs
          0_5 ↔ 0_4  Ali turns the lamp off ↔ Ali memadamkan lampu itu
          2_4 ↔ 2_4  the lamp ↔ lampu itu
    """)


def test_the_graph_view_joins_the_nodes_that_the_elements_name():
    graph = lamp("2_4:2_3 0_1:", f"{WHOLE} 2_4:2_3").to_networkx()
    across = [
        (kind, graph.nodes[source]["label"], graph.nodes[target]["label"])
        for source, target, kind in graph.edges(data="kind")
        if kind != "child"
    ]
    assert sorted(across) == [
        ("snode", "lamp", "lampu"),
        ("snode", "the", "lampu"),
        ("stree", "lamp", "lampu"),
        ("stree", "turn_off", "padam"),
    ]
    assert graph.number_of_edges() == len(across) + 3 + 3


@given(pairs())
def test_a_pair_is_equal_and_hashes_alike_after_pickling(pair):
    assert {pickle.loads(pickle.dumps(pair))} == {pair}
