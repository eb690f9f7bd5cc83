"""The parses here are model-written, as `word/class/label/head` with the labels of spaCy's English models."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sstc.annotation.conversion import Word, universal_heads
from sstc.annotation.source_trees import ROOT
from tests.annotation.brackets import bracketed, is_a_tree


def converted(parse):
    fields = [word.split("/") for word in parse.split()]
    texts = [text for text, *_ in fields]
    words = [Word(text, pos, label, texts.index(head) if head else ROOT) for text, pos, label, head in fields]
    return bracketed(texts, universal_heads(words))


@pytest.mark.parametrize(
    ("parse", "tree"),
    [
        ("sleep/VERB/ROOT/ in/ADP/prep/sleep old/ADJ/amod/boats boats/NOUN/pobj/in", "*sleep [in old *boats]"),
        ("ran/VERB/ROOT/ out/ADP/prep/ran of/ADP/prep/out it/PRON/pobj/of", "*ran [out of *it]"),
        ("left/VERB/ROOT/ after/ADP/prep/left eating/VERB/pcomp/after", "*left [after *eating]"),
        (
            "paid/VERB/ROOT/ by/ADP/prep/paid selling/VERB/pcomp/by at/ADP/prep/selling home/NOUN/pobj/at",
            "*paid [by *selling [at *home]]",
        ),
        ("She/PRON/nsubj/is is/AUX/ROOT/ not/PART/neg/is ill/ADJ/acomp/is", "She is not *ill"),
        ("She/PRON/nsubj/’s ’s/AUX/ROOT/ in/ADP/prep/’s Ipoh/PROPN/pobj/in", "She ’s in *Ipoh"),
        ("There/PRON/expl/are are/VERB/ROOT/ cats/NOUN/attr/are", "There *are cats"),
        ("It/PRON/nsubj/seems seems/VERB/ROOT/ fine/ADJ/acomp/seems", "It *seems fine"),
        (
            "tea/NOUN/ROOT/ ,/PUNCT/punct/tea milk/NOUN/conj/tea and/CCONJ/cc/milk rice/NOUN/conj/milk",
            "*tea [, *milk] [and *rice]",
        ),
        (
            "go/VERB/ROOT/ by/ADP/prep/go bus/NOUN/pobj/by or/CCONJ/cc/by on/ADP/conj/by foot/NOUN/pobj/on",
            "*go [by *bus [or on *foot]]",
        ),
        ("pay/VERB/ROOT/ $/SYM/nmod/5 5/NUM/dobj/pay", "*pay [*$ 5]"),
        ("allow/VERB/ROOT/ it/PRON/nsubj/run to/PART/aux/run run/VERB/ccomp/allow", "*allow it [to *run]"),
        ("Siti/PROPN/compound/Nur Nur/PROPN/compound/Aziz Aziz/PROPN/ROOT/", "*Siti Nur Aziz"),
        ("Penang/PROPN/compound/Bridge Bridge/PROPN/ROOT/", "Penang *Bridge"),
    ],
)
def test_content_words_become_the_heads(parse, tree):
    assert converted(parse) == tree


def test_a_universal_tree_keeps_its_heads():
    parse = "Ali/PROPN/nsubj/tidur tidur/VERB/ROOT/ di/ADP/case/bot bot/NOUN/obl/tidur"
    assert converted(parse) == "Ali *tidur [di *bot]"


@given(st.data())
def test_any_labels_leave_a_tree(data):
    order = data.draw(st.permutations(range(7)))
    heads = {word: data.draw(st.sampled_from(order[:rank] or [ROOT])) for rank, word in enumerate(order)}
    texts = st.sampled_from(["is", "to", ",", "Ali"])
    classes = st.sampled_from(["ADP", "AUX", "PROPN", "SYM", "NUM"])
    labels = st.sampled_from(["prep", "pobj", "attr", "conj", "cc", "compound", "nsubj", "ccomp", "aux", "nmod"])
    words = [Word(data.draw(texts), data.draw(classes), data.draw(labels), heads[word]) for word in range(7)]
    words[order[0]].label = "ROOT"
    assert is_a_tree(universal_heads(words))
