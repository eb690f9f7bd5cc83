import random
import tracemalloc

import numpy as np
import pytest

from sstc.annotation.bitext import LONGEST, bitext_of
from sstc.annotation.counts import linked_words
from sstc.annotation.sampler import CERTAIN, link_votes
from sstc.annotation.symmetrisation import POSSIBLE, SURE, symmetrised
from sstc.model import Example, Kind
from sstc.progress import silent
from sstc.store.rows import STORED_WORD
from sstc.text.corpus import Vocabulary, encode
from sstc.text.tokens import tokenise
from tests.annotation.test_annotator import IGNORANT, links

NOUNS = {"car": "kereta", "door": "pintu", "hat": "topi", "book": "buku", "shirt": "baju", "house": "rumah"}
ADJECTIVES = {"red": "merah", "blue": "biru", "new": "baharu", "old": "lama", "big": "besar"}
PHRASES = [Example(f"{a} {n}", f"{NOUNS[n]} {ADJECTIVES[a]}") for n in NOUNS for a in ADJECTIVES]


def blank_bitext(rows, columns):
    return bitext_of(np.int32([0] * (rows + 1) + [1] * (columns + 1)), np.int32([0, rows + 1, rows + columns + 2]))


def made_up_words(count):
    generator = random.Random(0)
    return ["".join(generator.choices("bcdfghjklmnpqrstvwxz", k=3)) for _ in range(count)]


def test_cells_with_the_same_two_stems_have_the_same_number():
    bitext = bitext_of(np.int32([4, 6, 2, 9, 11, 3, 4, 2, 11, 3]), np.int32([0, 3, 6, 8, 10]))
    assert bitext.offsets.tolist() == [0, 4, 5]
    assert len(set(bitext.cells[:4])) == 4 and bitext.cells[4] == bitext.cells[1]
    assert bitext.rows_of(np.array([1, 6])).tolist() == [2, 3, 4]
    assert np.array(bitext.words_of(np.array([2, 4]))).tolist() == [[1, 6], [3, 8]]


def test_a_words_votes_add_up_to_no_more_than_certainty_in_each_direction():
    votes = link_votes(blank_bitext(3, 5), np.zeros(0, int), silent)
    assert 0 < votes.sum() <= (3 + 5) * CERTAIN


def test_a_possible_link_is_taken_beside_a_sure_one_or_between_two_free_words():
    votes = np.zeros((4, 5), np.uint16)
    votes[0, 0], votes[1, 2] = SURE, POSSIBLE - 1
    votes[0, 1] = votes[0, 4] = votes[3, 3] = POSSIBLE  # The second touches nothing, and its source word is taken.
    sources, targets = symmetrised(blank_bitext(4, 5), votes.ravel(), 1)
    assert list(zip(sources, targets - 5, strict=True)) == [(0, 0), (0, 1), (3, 3)]


def test_new_pairs_are_aligned_by_what_the_stored_ones_show():
    (row,) = IGNORANT.annotate(PHRASES[:1], background=IGNORANT.annotate(PHRASES[1:]))
    assert links(row.pair()) == {"red": "merah", "car": "kereta"}


def test_words_that_are_seen_once_are_linked_by_their_looks():
    odd = Example("plastic telescope", "teleskop plastik"), Example("metallic helicopter", "metalik helikopter")
    first, second, *_ = IGNORANT.annotate([*odd, *PHRASES], background=[])
    assert links(first.pair()) == {"plastic": "plastik", "telescope": "teleskop"}
    assert links(second.pair()) == {"metallic": "metalik", "helicopter": "helikopter"}


@pytest.mark.parametrize("background", [None, []])
def test_a_long_pair_is_aligned_to_its_end_though_its_target_falls_behind(background):
    words = list(dict.fromkeys(made_up_words(2 * LONGEST)))
    target = [word for place, own in enumerate(words) for word in ([own, ";"] if place < LONGEST // 2 else [own])]
    (row,) = IGNORANT.annotate([Example(" ".join(words), " ".join(target))], background)
    assert links(row.pair()) == dict(zip(words, words, strict=True))


@pytest.mark.parametrize("kind", [Kind.EXAMPLE, Kind.TERM])
def test_a_long_pair_takes_less_memory_than_a_matrix_of_its_words(kind):
    text = " ".join(made_up_words(1000))
    IGNORANT.annotate([Example("a b", "a b", kind=kind)])
    tracemalloc.start()
    (row,) = IGNORANT.annotate([Example(text, text, kind=kind)])
    stored = [np.append(np.frombuffer(side, STORED_WORD)["link"], -1) for side in (row.source_words, row.target_words)]
    linked_words(encode([tokenise(text)] * 2, Vocabulary(), True), np.concatenate(stored))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * 1000**2


def test_every_word_of_a_long_link_is_paired_with_both_ends_of_the_other_side():
    corpus = encode([tokenise("a " * 30), tokenise("b " * 40)], Vocabulary(), True)
    sources, targets = linked_words(corpus, np.int16([0] * 30 + [-1] + [0] * 40 + [-1]))
    rim = [(s, t) for s in range(30) for t in range(31, 71) if s in (0, 29) or t in (31, 70)]
    assert list(zip(sources, targets, strict=True)) == rim


def test_pairs_without_a_rare_word_are_aligned():
    assert links(IGNORANT.annotate(PHRASES * 2, background=[])[0].pair()) == {"red": "merah", "car": "kereta"}
