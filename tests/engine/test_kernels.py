"""The kernels against the oracle, on random banks."""

import numba
import pytest
from hypothesis import given
from sstc.engine.transfer.cutting import NO_CUT, cut
from sstc.engine.transfer.fragments import TARGETS

from sstc.annotation.annotator import Annotator
from sstc.engine import engine as engines
from sstc.engine.analysis.glossary import Glossary
from sstc.engine.engine import Engine
from sstc.engine.features import LANGUAGE_MODEL, as_vector
from sstc.engine.merge.assembly import outline_of
from sstc.forest.arrays import DICTIONARY
from sstc.forest.building import build_arrays
from sstc.forest.shared import SharedForest
from sstc.progress import silent
from sstc.text.tokens import tokenise
from tests import oracle
from tests.toy import random_examples, random_inputs

WEIGHTS = as_vector({})

compiled_cut = numba.njit(lambda source, target, start, end: cut(source, target, start, end))


def grow(examples, folded=None):
    """An engine whose first examples are folded and the others in the overlay, and the rows of all."""
    empty = SharedForest.of(build_arrays([], True, silent), True)
    rows = Annotator(empty.vocabulary, empty.counts, ("en", "ms")).annotate(examples)
    rows = [row._replace(number=number) for number, row in enumerate(rows, 1)]
    folded = len(rows) if folded is None else folded
    forest = SharedForest.of(build_arrays(rows[:folded], True, silent), True).adding(rows[folded:])
    return Engine(forest, Glossary(forest)), rows


def stretches(length):
    return [(start, end) for start in range(length) for end in range(start + 1, length + 1)]


@given(random_examples, random_inputs)
def test_the_matcher_finds_every_occurrence_in_the_arrays_and_the_overlay(examples, text):
    engine, _ = grow(examples, folded=len(examples) // 2)
    engine.translate(tokenise(text), WEIGHTS)
    arrays, words = engine.forest.arrays, text.split()
    for start, end in stretches(len(words)):
        found = {
            (example, position - arrays.examples[example]["source"])
            for shelf in range(DICTIONARY)
            for position, example in arrays.indexes[shelf][
                slice(*engines._ROOM.analysis.matches[start, end - start, shelf])
            ].tolist()
        }
        assert found == oracle.occurrences([example.source.split() for example in examples], words[start:end])


@given(random_examples)
def test_a_cut_never_splits_a_link(examples):
    engine, rows = grow(examples)
    for index, row in enumerate(rows):
        for start, end in stretches(len(row.source.split())):
            low, high = compiled_cut(*engine.forest.sides(index), start, end)
            found = None if (low, high) == NO_CUT else tuple(row.target.split()[low:high])
            assert found == oracle.cut(row.outline(), start, end)


@given(random_examples, random_inputs)
def test_transfer_offers_what_the_examples_give_for_each_stretch(examples, text):
    engine, rows = grow(examples)
    engine.translate(tokenise(text), WEIGHTS)
    chart, words = engines._ROOM.chart, text.split()
    edges = chart.edges[: chart.used[0]["edges"]]
    for start, end in stretches(len(words)):
        places = oracle.occurrences([row.source.split() for row in rows], words[start:end])
        wanted = {oracle.cut(rows[number].outline(), at, at + end - start) for number, at in places} - {None, ()}
        own = edges[(edges["start"] == start) & (edges["end"] == end) & (edges["example"] >= 0) & (edges["slots"] == 0)]
        offered = {tuple(rows[edge["example"]].target.split()[edge["low"] : edge["high"]]) for edge in own}
        assert wanted <= offered or len(own) >= TARGETS - 1
        if end - start > 1:  # One word may also be cut loose from its SNODE.
            assert all(any(" ".join(cut) in " ".join(target) for cut in wanted) for target in offered - {()})


@given(random_examples, random_inputs)
def test_a_wide_search_finds_the_best_of_all_translations(examples, text):
    engine, rows = grow(examples)
    weights = as_vector({"neighbour_bigrams": 0})
    tokens = tokenise(" ".join(word for word in text.split()[:3] if word != "zz") or "ab")
    best = engine.translate(tokens, weights, beam=1000)
    chart, model = engines._ROOM.chart, oracle.LanguageModel([row.target.split() for row in rows])
    others = weights.copy()
    others[LANGUAGE_MODEL] = 0
    found = oracle.translations(engine.forest, tokens, chart, lambda edge: float(chart.vectors[edge] @ others))
    scores = {words: score + weights[LANGUAGE_MODEL] * model.score(words) for words, score in found.items()}
    assert scores[tuple(best.texts)] == pytest.approx(max(scores.values()), abs=1e-3)


@given(random_examples, random_inputs)
def test_runners_up_come_best_first_with_the_language_models_own_scores(examples, text):
    engine, rows = grow(examples)
    model = oracle.LanguageModel([row.target.split() for row in rows])
    derivations = list(engine.derivations(tokenise(text), WEIGHTS))
    scores = [float(derivation.features @ WEIGHTS) for derivation in derivations]
    assert scores == pytest.approx(sorted(scores, reverse=True), abs=1e-3)
    offsets = [d.features[LANGUAGE_MODEL] - model.score(d.texts) for d in derivations[:20]]
    assert offsets == pytest.approx([offsets[0]] * len(offsets), abs=1e-3)


@given(random_examples, random_inputs)
def test_every_derivation_is_a_well_formed_pair_of_the_input_and_its_text(examples, text):
    engine, _ = grow(examples, folded=len(examples) // 2)
    for derivation in list(engine.derivations(tokenise(text), WEIGHTS))[:20]:
        pair = outline_of(derivation).to_pair()
        assert (pair.source.text, pair.target.text) == (text, derivation.text)
