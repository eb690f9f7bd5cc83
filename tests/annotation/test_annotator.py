import numpy as np
import pytest
from hypothesis import given

from sstc.annotation.annotator import Annotator
from sstc.annotation.counts import LinkCounts
from sstc.annotation.overlap import carry_over
from sstc.errors import InputError
from sstc.model import SSTC, Example
from sstc.text.corpus import Vocabulary
from tests import strategies
from tests.toy import linked

IGNORANT = Annotator(Vocabulary(), LinkCounts.of([]), ("en", "ms"))


def links(pair):
    source, target = pair.source.sentence, pair.target.sentence
    return {source.substring(link.source): target.substring(link.target) for link in pair.snode_pairs}


def heads(sstc):
    return {child.label: node.label for node in sstc.nodes() for child in node.children}


def test_noun_phrases_nest_under_the_verb():
    (row,) = IGNORANT.annotate(
        [linked("Open/0 the new/1 file/2 in/3 a window/4", "Buka/0 fail/2 baharu/1 dalam/3 tetingkap/4")]
    )
    pair = row.pair()
    assert heads(pair.source) == {
        "file": "Open",
        "the": "file",
        "new": "file",
        "window": "Open",
        "in": "window",
        "a": "window",
    }
    assert heads(pair.target) == {"fail": "Buka", "baharu": "fail", "tetingkap": "Buka", "dalam": "tetingkap"}


def test_each_literal_is_linked_to_its_own_copy():
    (row,) = IGNORANT.annotate([Example("From %1$s to %2$s", "Ke %2$s dari %1$s")])
    assert {"%1$s": "%1$s", "%2$s": "%2$s"}.items() <= links(row.pair()).items()


def test_a_few_pairs_teach_one_another():
    batch = [
        ("red car", "kereta merah"),
        ("red door", "pintu merah"),
        ("blue car", "kereta biru"),
        ("red hat", "topi merah"),
    ]
    rows = IGNORANT.annotate([Example(*pair) for pair in batch])
    assert links(rows[2].pair()) == {"blue": "biru", "car": "kereta"}
    assert links(rows[3].pair()) == {"red": "merah", "hat": "topi"}


def test_many_pairs_are_aligned_by_a_trained_model_and_always_alike():
    nouns = {"car": "kereta", "door": "pintu", "hat": "topi", "book": "buku", "shirt": "baju", "house": "rumah"}
    adjectives = {"red": "merah", "blue": "biru", "new": "baharu", "old": "lama", "big": "besar"}
    batch = [Example(f"{a} {n}", f"{nouns[n]} {adjectives[a]}") for n in nouns for a in adjectives]
    rows = IGNORANT.annotate(batch, background=[])
    assert all(
        links(row.pair()).items() <= (nouns | adjectives).items() and len(links(row.pair())) == 2 for row in rows
    )
    assert rows == IGNORANT.annotate(batch, background=[])


@given(strategies.examples())
def test_what_is_given_is_kept_and_the_rest_is_completed(example):
    (row,) = IGNORANT.annotate([example])
    pair, kept = row.pair(), example.annotation
    assert (pair.source.text, pair.target.text) == (example.source, example.target)
    if kept:
        for side, given_side in ((pair.source, kept.source), (pair.target, kept.target)):
            assert given_side == (side if isinstance(given_side, SSTC) else side.sentence)
        assert kept.snode_pairs in (None, pair.snode_pairs)
        assert kept.stree_pairs in (None, pair.stree_pairs)


def test_a_tree_carries_over_to_other_words():
    words, split = np.array([(0, 4), (5, 8)]), np.array([(0, 4), (5, 7), (7, 8)])  # "Save it." and "Save it ."
    assert carry_over(words, np.array([-1, 0]), split) == ([0, 1, 1], [-1, 0, 1])
    assert carry_over(split, np.array([-1, 0, 0]), words) == ([0, 1], [-1, 0])


def test_a_parser_that_cannot_be_had_is_explained():
    annotator = Annotator(IGNORANT.vocabulary, IGNORANT.counts, ("en", "ms"), parser="no_such_model")
    with pytest.raises(InputError, match="Install it"):
        annotator.annotate([Example("a cat", "kucing")])


def test_a_parser_gives_the_source_tree_and_the_target_follows():
    spacy = pytest.importorskip("spacy")
    if not spacy.util.is_package("en_core_web_sm"):
        pytest.skip("needs spaCy's en_core_web_sm")
    annotator = Annotator(IGNORANT.vocabulary, IGNORANT.counts, ("en", "ms"), parser="en_core_web_sm")
    (row,) = annotator.annotate([linked("She/0 sleeps/1 in/2 boats/3", "Dia/0 tidur/1 dalam/2 bot/3")])
    assert heads(row.pair().target) == {"Dia": "tidur", "bot": "tidur", "dalam": "bot"}
