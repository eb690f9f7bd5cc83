"""The trees here are model-labelled."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sstc.annotation.chart import LONGEST
from sstc.annotation.grammar import read_grammar
from sstc.annotation.source_trees import ROOT, guess_trees
from sstc.languages.english.lexicon import WordClass, classify, word_classes
from sstc.store.rows import PARTS_OF_SPEECH
from sstc.text.corpus import TOKEN, Vocabulary, encode
from sstc.text.tags import Tag
from sstc.text.tokens import tokenise
from tests.annotation.brackets import bracketed, is_a_tree

NOUN_PHRASES = [
    "a [*quick [and *cheap]] *test",
    "[*input [and *output]] *ports",
    "two small black *cats",
    "the new [engine *oil] *filter",
    "[[my *sister 's] *friend 's] *car",
    "[the old *man 's] red fishing *boat",
    "a well-known *writer",
    "the selected *files",
    "[recently *closed] *tabs",
    "*Page %d [of *%d]",
    "the *tools [*listed [in the *table]]",
    "*people [*using it]",
    "the *book [that [my *teacher] *wrote]",
    "the *folder [you *selected]",
    "the *man [[whose *car] was *stolen]",
    "*Number [of *items [to *show]]",
    "*apples [, *pears] [and *plums]",
    "[Default *Printer] *Settings",
]
CLAUSES = [
    "Chromium is *using [your *camera] .",
    "He *switches [the *light] off .",
    "he *picks up [the *ball]",
    "[The *letter] was *written [by my younger *brother] .",
    "[The *woman [who *sells fish]] *lives [in a small *town] .",
    "[The *children [*playing [in the *garden]]] are my *neighbours .",
    "[The *house [*built [by my *father]]] *has [three *rooms] .",
    "[The *car [he *bought [last *year]]] *broke down .",
    "[The *doctor] *gave [the sick *child] [some *medicine] .",
    "[The *results] will be *sent [to your *doctor] tomorrow .",
    "I *think [[the *train] *leaves [at *noon]] .",
    "[If [the oil *level] is *low ,] *add oil .",
    "There *are [no new *files] .",
    "[*Mr Rahman] *said [that [the *shop] was *closed] .",
    "We *met [*Anita Desai] [at the National *Museum] .",
    "I *eat bread [and *drink milk] .",
    "[The *room] is *cheap [, but [the *food] is *bad] .",
    "Has [the *file] been *saved ?",
    "Is this your *bag ?",
    "[Which *file] do you *want [to *open] ?",
    "Who *wrote [this *book] ?",
    "*What is [your *name] ?",
    "if [the oil *level] is not at the new ADD *mark",
]
SOFTWARE = [
    "*Failed [to *open %s] : %s",
    "*Show [Hidden *Files]",
    "*Turn on notifications",
    "*Sign in [with your *account]",
    "*Name [the new *folder]",
    "File not *found",
    "The *font [*used [for the title *bar]] .",
    "*Save [&amp; *Exit]",
    "[%d *files] *selected",
    "*Unable [to *connect [to the *server]] .",
    "*Error [*loading file]",
    "*Delete [3 selected *items] ?",
    "*Allow sites [to *save [cookie *data]]",
    "[The *file %s] could not be *found .",
    "*Click [the [<b> *Export </b>] *button] .",
    "*Open [the *folder [“ *%s ”]]",
    "Cache *size [( *bytes )]",
    "Are you *sure [you *want [to *quit]] ?",
    "*Save [your *work] . [Then *close [the *window] .]",
    "You must *confirm [your email *address] [before *editing pages] .",
]


def guess(texts, english=True):
    """The words, classes and heads of each text."""
    sentences = [tokenise(text) for text in texts]
    corpus = encode([side for tokens in sentences for side in (tokens, [])], Vocabulary(), english)
    pos, heads = guess_trees(corpus.tokens, corpus.starts[:-1:2], corpus.starts[1::2] - 1, english)
    places = [corpus.sentence(2 * number) for number in range(len(texts))]
    return [
        ([token.text for token in tokens], [PARTS_OF_SPEECH[number] for number in pos[own]], heads[own].tolist())
        for tokens, own in zip(sentences, places, strict=True)
    ]


def text_of(tree):
    text = tree.replace("[", "").replace("]", "").replace("*", "")
    for spaced in (" 's", " .", " ,", " ?", " :", " )", "( ", " ”", "“ ", "<b> ", " </b>"):
        text = text.replace(spaced, spaced.strip())
    return text


@pytest.mark.parametrize("tree", NOUN_PHRASES + CLAUSES + SOFTWARE)
def test_content_words_head_their_phrases(tree):
    ((words, _, heads),) = guess([text_of(tree)])
    assert bracketed(words, heads) == tree


@pytest.mark.parametrize(
    ("text", "classes"),
    [
        ("Open the file.", "VERB DET NOUN PUNCT"),
        ("The file is open", "DET NOUN AUX ADJ"),
        ("They file reports", "PRON VERB NOUN"),
        ("She lives in Penang", "PRON VERB ADP PROPN"),
        ("Our lives have changed", "PRON NOUN AUX VERB"),
        ("I have 2 cats", "PRON VERB NUM NOUN"),
        ("He said that that road is not safe", "PRON VERB SCONJ DET NOUN AUX PART ADJ"),
        ("It is Ali's", "PRON AUX PROPN PART"),
        ("You can't frobnicate the widget", "PRON AUX PART VERB DET NOUN"),
    ],
)
def test_the_context_settles_a_words_class(text, classes):
    assert guess([text])[0][1] == classes.split()


@pytest.mark.parametrize(
    ("word", "word_class"),
    [
        ("gave", WordClass("past", "giving")),
        ("tries", WordClass("verb_s", "catenative")),
        ("stopped", WordClass("ed", "catenative")),
        ("happier", WordClass("comparative")),
        ("unpin", WordClass("verb_or_noun")),
        ("unsaved", WordClass("adjective_or_ed")),
        ("subfolders", WordClass("plural")),
        ("oil-based", WordClass("adjective")),
        ("glorpification", WordClass("noun")),
        ("glorp", WordClass("unknown")),
    ],
)
def test_a_word_that_is_not_listed_is_classed_by_its_parts(word, word_class):
    assert classify(word) == word_class


def test_every_word_class_fits_in_a_token():
    assert len(word_classes()) <= np.iinfo(TOKEN["word_class"]).max + 1


def test_without_word_lists_a_function_word_leans_on_the_phrase_after_it():
    tokens = encode([tokenise("buku baharu di meja saya"), []], Vocabulary(), english=False).tokens
    tokens["tag"][2] = Tag.ADP
    pos, heads = guess_trees(tokens, np.array([0]), np.array([5]), english=False)
    assert [PARTS_OF_SPEECH[number] for number in pos[:5]] == ["NOUN", "NOUN", "ADP", "NOUN", "NOUN"]
    assert (heads[0], heads[2], heads[4]) == (ROOT, 3, 3)


WORDS = "the of and is 's to that open files set Ali %s 3 猫 <b> </b> <br> &amp;"
PIECES = st.sampled_from([*WORDS.split(), *'.,:?()“”"*-$'])


@given(
    st.lists(st.lists(PIECES, min_size=1, max_size=2 * LONGEST).map(" ".join), min_size=1, max_size=3), st.booleans()
)
def test_any_text_gets_one_tree_with_every_class_whatever_else_is_in_the_batch(texts, english):
    together = guess(texts, english)
    assert all(is_a_tree(heads) and all(pos) for _, pos, heads in together)
    assert together == [guess([text], english)[0] for text in texts]


@pytest.mark.parametrize("text", ["the old man sees ", "( ", "“a ", "file, "])
def test_two_thousand_words_without_a_stop_make_one_tree(text):
    ((_, _, heads),) = guess([text * (2000 // len(tokenise(text)))])
    assert is_a_tree(heads)


def test_a_line_of_a_grammar_that_is_no_rule_is_quoted():
    with pytest.raises(ValueError, match="NP > DET N"):
        read_grammar("NP > DET N*")
