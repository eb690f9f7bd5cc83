"""What the trees of matching examples do to a parse. All trees here are model-written."""

import re
from functools import cache
from itertools import product

import pytest

from sstc.model import Kind
from sstc.model.provenance import BUILT_IN
from tests.parsers import Parser, row_of, text_of

# Function words are heads, and the arc from `is` to `at` crosses another.
PAPER = (
    "if/SCONJ/ the/DET/level oil/NOUN/level level/NOUN/is is/VERB/not not/PART/if at/ADP/is "
    "the/DET/mark ADD/PROPN/mark mark/NOUN/at",
    "John/PROPN/picks picks/VERB/ the/DET/box heavy/ADJ/box box/NOUN/picks up/VERB/picks",
)
HEAD_FIRST = (
    "guru/NOUN/membaca itu/DET/guru membaca/VERB/ buku/NOUN/membaca tebal/ADJ/buku ini/DET/buku "
    "di/ADP/membaca dalam/ADP/di kelas/NOUN/dalam",
    "tolong/VERB/ tutup/VERB/tolong pintu/NOUN/tutup depan/NOUN/pintu sekarang/ADV/tutup",
)
# The determiner is the head of its noun, and the auxiliary that of its verb.
DETERMINER_FIRST = (
    "der/DET/hat Hund/NOUN/der hat/AUX/ den/DET/gefunden roten/ADJ/Ball Ball/NOUN/den gefunden/VERB/hat",
)


def arcs(tree):
    return re.sub("/[A-Z]*/", "/", tree)


@cache
def parser_of(trees):
    return Parser([row_of(tree) for tree in trees], english=trees == PAPER)


@pytest.mark.parametrize("trees", [PAPER, HEAD_FIRST, DETERMINER_FIRST])
def test_an_example_is_parsed_as_it_was_given(trees):
    assert [parser_of(trees).tree(text_of(tree)) for tree in trees] == list(trees)


@pytest.mark.parametrize(
    ("trees", "expected"),
    [
        (PAPER, "if/ the/level oil/level level/is is/not not/if at/is the/mark new/mark ADD/mark mark/at"),
        (PAPER, "if/ the/box heavy/box box/is is/not not/if at/is the/mark ADD/mark mark/at"),
        (PAPER, "if/ the/level water/level level/is is/not not/if at/is the/mark FULL/mark mark/at"),
        (PAPER, "if/ the/level level/is is/not not/if at/is the/mark mark/at"),
        (PAPER, "if/ the/oil oil/is is/not not/if at/is the/mark ADD/mark mark/at"),
        (PAPER, "if/ the/level oil/level level/is is/if at/is the/mark ADD/mark mark/at"),
        (PAPER, "when/ the/level oil/level level/was was/never never/when at/was the/line ADD/line line/at"),
        (PAPER, "if/ the/level oil/level level/is is/not not/if near/is a/line red/line line/near"),
        (PAPER, "John/picks picks/ the/lamp old/lamp lamp/picks up/picks"),
        (PAPER, "she/picks picks/ the/lamp lamp/picks up/picks"),
        (PAPER, "John/lifts lifts/ the/box heavy/box box/lifts up/lifts"),
        (PAPER, "the/man old/man man/picks picks/ the/box heavy/box box/picks up/picks"),
        (PAPER, "John/picks picks/ the/box very/heavy heavy/box box/picks up/picks"),
        (PAPER, "John/picks picks/ the/lamp lamp/picks quickly/picks up/picks"),
        (HEAD_FIRST, "ibu/membaca itu/ibu membaca/ surat/membaca lama/surat ini/surat di/membaca dalam/di bas/dalam"),
        (HEAD_FIRST, "guru/menjual itu/guru menjual/ buku/menjual ini/buku di/menjual dalam/di kelas/dalam"),
        (HEAD_FIRST, "guru/membaca muda/guru itu/guru membaca/ surat/membaca ini/surat di/membaca dalam/di bas/dalam"),
        (HEAD_FIRST, "tolong/ buka/tolong pintu/buka belakang/pintu sekarang/buka"),
        (HEAD_FIRST, "tolong/ tutup/tolong tingkap/tutup sekarang/tutup"),
        (DETERMINER_FIRST, "der/hat Mann/der hat/ den/verloren alten/Hut Hut/den verloren/hat"),
        (DETERMINER_FIRST, "die/hat Katze/die hat/ den/gefunden Ball/den gefunden/hat"),
    ],
)
def test_the_arcs_of_a_close_example_carry_across_gaps_and_substitutions(trees, expected):
    assert arcs(parser_of(trees).tree(text_of(expected))) == expected


def test_a_word_does_not_become_the_root_only_because_the_input_lacks_its_head():
    parser = Parser([row_of("my/PRON/car new/ADJ/car car/NOUN/is is/AUX/ clean/ADJ/is ./PUNCT/is")])
    assert "car/NOUN/turns" in parser.tree("Siti turns my new car off .")


@pytest.mark.parametrize(
    ("tree", "text", "root"),
    [
        ("the/DET/door small/ADJ/door car/NOUN/door door/NOUN/", "Ali cleans the small car door .", "cleans"),
        ("the/DET/door small/ADJ/door car/NOUN/door door/NOUN/ ./PUNCT/door", "the small car door is open .", "open"),
        ("open/VERB/ the/DET/file new/ADJ/file file/NOUN/open", "try to open the new file", "try"),
        ("open/VERB/ the/DET/file new/ADJ/file file/NOUN/open", "you can open the new file now", "open"),
    ],
)
def test_an_example_that_is_only_a_phrase_of_the_input_does_not_take_its_root(tree, text, root):
    parsed = arcs(Parser([], [row_of(tree, kind=Kind.CORRECTION)]).tree(text)).split()
    assert f"{root}/" in parsed and {"small/door", "new/file"} & {*parsed} and "./door" not in parsed


def test_an_unseen_word_takes_its_class_from_its_context():
    expected = "tolong/VERB/ buka/VERB/tolong tingkap/NOUN/buka depan/NOUN/tingkap sekarang/ADV/buka"
    assert parser_of(HEAD_FIRST).tree(text_of(expected)) == expected


def guessed_rows():
    verbs, adjectives, nouns = "open close save copy", "new old big red", "file page list menu"
    return [
        row_of(f"{verb}/VERB/ the/DET/{noun} {adjective}/ADJ/{noun} {noun}/NOUN/{verb} in/ADP/window "
               f"this/DET/window window/NOUN/{verb}", BUILT_IN)
        for verb, adjective, noun in product(verbs.split(), adjectives.split(), nouns.split())
    ]  # fmt: skip


CORRECTED = "open/VERB/ the/DET/file new/ADJ/file file/NOUN/open in/ADP/file this/DET/window window/NOUN/in"
CORRECTED_AGAIN = "save/VERB/ the/DET/page old/ADJ/page page/NOUN/save in/ADV/save this/PRON/in window/NOUN/this"


@pytest.fixture(scope="module", params=product([Kind.CORRECTION, Kind.EXAMPLE], ["overlay", "folded"]), ids=str)
def corrected(request):
    kind, where = request.param
    guessed, row = guessed_rows(), row_of(CORRECTED, kind=kind)
    return Parser(guessed, [row]) if where == "overlay" else Parser([*guessed[:30], row, *guessed[30:]])


@pytest.mark.parametrize(
    "expected",
    [
        "open/ the/file old/file file/open in/file this/window window/in",
        "close/ the/page new/page page/close in/page this/window window/in",
        "open/ the/file new/file file/open in/file that/tab tab/in",
    ],
)
def test_one_given_tree_outweighs_many_guessed_ones(corrected, expected):
    assert arcs(corrected.tree(text_of(expected))) == expected


def test_a_given_tree_changes_a_sentence_that_shares_a_phrase_of_it(corrected):
    assert "this/window window/in" in arcs(corrected.tree("you can always type here and in this window if you like"))


def test_a_phrase_that_goes_on_in_the_input_is_not_cut_short():
    parser = Parser(guessed_rows(), [row_of("open/VERB/ the/DET/file file/NOUN/open", kind=Kind.CORRECTION)])
    assert arcs(parser.tree("open the file manager")) == "open/ the/manager file/manager manager/open"


@pytest.mark.parametrize(
    ("trees", "phrase"),
    [
        ((CORRECTED, CORRECTED_AGAIN), "this/PRON/in window/NOUN/this"),
        ((CORRECTED_AGAIN, CORRECTED), "this/DET/window window/NOUN/in"),
    ],
)
def test_the_newest_correction_wins(trees, phrase):
    parser = Parser(guessed_rows(), [row_of(tree, kind=Kind.CORRECTION) for tree in trees])
    assert parser.tree("open the old file in this window").endswith(phrase)


def test_the_newest_correction_wins_however_many_share_the_phrase():
    tree = "print/VERB/ it/PRON/print with/ADP/{0} {0}/NOUN/{1}"
    older = [
        tree.format(noun, "it")
        for noun in ["ant", "bee", "cow", "dog", "eel", "fox", "gnu", "hen", "owl", "pig", "rat"]
    ]
    known = [row_of("cat/NOUN/", BUILT_IN)]  # So the newest noun has the lowest key.
    parser = Parser(known, [row_of(each, kind=Kind.CORRECTION) for each in (*older, tree.format("cat", "print"))])
    assert parser.tree("print it with tablet").endswith("tablet/NOUN/print")


def test_a_removed_tree_proposes_nothing():
    parser = Parser(guessed_rows(), [row_of(CORRECTED, kind=Kind.CORRECTION)._replace(number=7)])
    parser.forest = parser.forest.without([7])
    assert "in/window" in arcs(parser.tree(text_of(CORRECTED)))


def test_a_tree_does_not_reach_a_sentence_that_shares_only_common_words_with_it():
    tree = "if/SCONJ/ the/DET/if oil/NOUN/the runs/VERB/oil ,/PUNCT/runs call/VERB/, a/DET/call man/NOUN/a ./PUNCT/a"
    text = "After the long war ended , many soldiers bought a small farm ."
    assert Parser([], [row_of(tree, kind=Kind.CORRECTION)]).tree(text) == Parser([]).tree(text)
