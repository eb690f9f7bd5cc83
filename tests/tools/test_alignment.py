import random

import numpy as np
import pytest

from sstc import InputError
from sstc.starter import pairs as starter_pairs
from sstc.tools.alignment import UnrelatedError, align
from sstc.tools.alignment.band import Band
from sstc.tools.alignment.lattice import Lattice
from sstc.tools.lexicon import Lexicon

NO_BANK = Lexicon([], ("en", "ms"))


@pytest.fixture(scope="module")
def pairs():
    long = [
        pair for pair in starter_pairs() if len(pair[0]) > 24 and pair[0].endswith(".") and "  " not in "".join(pair)
    ]
    return random.Random(0).sample(long, 300)


def sides(pairs):
    return [source for source, _ in pairs], [target for _, target in pairs]


def paired(beads):
    return [(bead.source, bead.target) for bead in beads if bead.is_pair]


def test_missing_split_and_merged_sentences_are_found(starter):
    sources = [
        "The shop is closed today. Come back tomorrow.",
        "It is raining.",
        "I bought milk, and my sister bought bread.",
    ]
    targets = ["Kedai itu tutup hari ini, jadi datang semula esok.", "Saya membeli susu. Kakak saya membeli roti."]
    beads = align(sources, targets, starter)
    assert [(bead.source, bead.target) for bead in beads] == [
        (sources[0], targets[0]),
        (sources[1], ""),
        (sources[2], targets[1]),
    ]
    assert [bead.paragraphs for bead in beads] == [(0, 0), (1, 1), (2, 1)]


def test_a_missing_chapter_is_passed_over(starter, pairs):
    kept = pairs[:80] + pairs[220:]
    assert paired(align(sides(pairs)[0], sides(kept)[1], starter)) == kept


def test_without_a_bank_the_documents_teach_their_own_words(pairs):
    kept = [pair for number, pair in enumerate(pairs) if number % 20]
    found = set(paired(align(sides(pairs)[0], sides(kept)[1], NO_BANK)))
    assert len(found & set(kept)) > 0.95 * len(kept)


def test_no_pair_is_sure_where_each_side_has_a_passage_of_its_own(starter, pairs):
    beads = align(sides(pairs[:30] + pairs[45:60])[0], sides(pairs[:15] + pairs[30:60])[1], starter)
    assert {(bead.source, bead.target) for bead in beads if bead.is_sure} <= set(pairs)
    assert sum(bead.is_sure for bead in beads) >= 28


@pytest.mark.parametrize("size", [5, 100])
def test_unrelated_documents_are_refused(starter, pairs, size):
    with pytest.raises(UnrelatedError):
        align(sides(pairs[:size])[0], sides(pairs[-size:])[1], starter)


def test_a_document_without_text_is_refused():
    with pytest.raises(InputError, match="no text"):
        align("Open it.", " \n", NO_BANK)


def test_a_posterior_is_the_share_of_the_paths_that_take_the_step():
    """One sentence a side is paired with a weight of 6, or both are skipped, in either order, with a weight of 1."""
    lattice = Lattice(Band(np.array([0, 0]), np.array([2, 2])), [(1, 1), (1, 0), (0, 1)])
    (step,) = lattice.best_path(np.log(np.array([[6, 1, 1]] * 4, np.float32)))
    assert (step.end, step.move, step.posterior) == ((1, 1), 0, pytest.approx(6 / 8))
