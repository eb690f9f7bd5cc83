from itertools import product

from hypothesis import given

from sstc.model import TranslationElement, links_of, snode_pairs_of, stree_pairs_of
from tests.strategies import pairs


def test_words_with_one_link_number_make_one_snode_pair():
    assert snode_pairs_of((7, 0, -1, 3, 0), (0, 7, 7)) == (
        TranslationElement("1_2+4_5", "0_1"),
        TranslationElement("3_4", ""),
        TranslationElement("0_1", "1_3"),
    )


def test_a_pair_with_an_empty_side_links_nothing():
    snode_pairs = [TranslationElement("0_1", ""), TranslationElement("1_2+3_4", "1_2")]
    assert links_of(snode_pairs, 4, 2) == ((-1, 1, -1, 1), (-1, 1))


@given(pairs())
def test_stree_pairs_are_all_the_subtree_pairs_that_hold_a_link_and_split_none(pair):
    links = [link for link in pair.snode_pairs if link.source and link.target]
    expected = {TranslationElement(pair.source.root.stree, pair.target.root.stree)}
    for source, target in product(pair.source.nodes(), pair.target.nodes()):
        inside = [link for link in links if link.source <= source.stree and link.target <= target.stree]
        touched = [link for link in links if link.source & source.stree or link.target & target.stree]
        if inside and inside == touched:
            expected.add(TranslationElement(source.stree, target.stree))

    found = stree_pairs_of(pair.source, pair.target, pair.snode_pairs)
    assert set(found) == expected
    assert len(found) == len(expected)
