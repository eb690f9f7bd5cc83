import re
from dataclasses import FrozenInstanceError
from inspect import cleandoc

import networkx as nx
import pytest

from sstc.errors import IllFormedError
from sstc.model import SSTC, Node


def leaf(label, words):
    return Node(label, words, words)


@pytest.fixture
def negation():
    """A discontinuous STREE, a word with no node ("does") and a node with no word (the full stop)."""
    like = Node("like", "3_4", "0_2+3_5", [leaf("Ali", "0_1"), leaf("tea", "4_5")], pos="VERB")
    return SSTC("Ali does not like tea", Node("not", "2_3", "0_5", [like, leaf(".", "")]))


def test_a_tree_draws_itself_with_snode_and_stree(negation):
    assert str(negation) == cleandoc("""
        Ali does not like tea
        not 2_3/0_5
        ├─ like VERB 3_4/0_2+3_5
        │  ├─ Ali 0_1/0_1
        │  └─ tea 4_5/4_5
        └─ . ∅/∅
    """)


def test_nodes_come_in_preorder(negation):
    assert [node.label for node in negation.nodes()] == ["not", "like", "Ali", "tea", "."]


def test_the_graph_view_is_the_same_tree(negation):
    graph = negation.to_networkx()
    assert nx.is_arborescence(graph)
    assert sorted(graph.edges) == [(0, 1), (0, 4), (1, 2), (1, 3)]
    assert graph.nodes[1] == {"label": "like", "pos": "VERB", "lemma": "", "relation": ""} | {
        "snode": "3_4",
        "stree": "0_2+3_5",
    }


def test_a_node_is_frozen(negation):
    with pytest.raises(FrozenInstanceError):
        negation.root.label = "never"


def test_trees_with_the_same_nodes_in_another_shape_differ():
    chain = Node("a", "", "", [Node("b", "", "", [leaf("c", "")])])
    fan = Node("a", "", "", [leaf("b", ""), leaf("c", "")])
    assert chain != fan


@pytest.mark.parametrize(
    ("snode", "stree", "children", "problem"),
    [
        ("0_3", "0_2", [], 'the SNODE 0_3 of node "top" is not inside its STREE 0_2'),
        ("0_1", "0_2", ["1_3"], 'the STREE 1_3 of node "child" is not inside the STREE 0_2 of its parent "top"'),
        ("0_1", "0_3", ["0_2"], "overlaps its parent's SNODE at 0_1"),
        ("", "0_3", ["0_2", "1_3"], "overlaps a sibling's STREE at 1_2"),
        ("0_1", "0_4", [], 'the STREE 0_4 of node "top" reaches past the sentence\'s 3 words'),
        ("0_1", "0_1+2_3", [], 'the STREE 0_1+2_3 of the root "top" leaves out "b". Make it the whole string, 0_3.'),
    ],
)
def test_an_ill_formed_tree_is_refused(snode, stree, children, problem):
    with pytest.raises(IllFormedError, match=re.escape(problem)):
        SSTC("a b c", Node("top", snode, stree, [leaf("child", words) for words in children]))
