"""Matching, transfer and search against plain Python, on random banks."""

import numpy as np
import pytest
from hypothesis import given

from sstc.engine.features import LANGUAGE_MODEL, NAMES, as_vector
from sstc.engine.merge.assembly import outline_of
from sstc.engine.merge.derivation import derivations_of, texts_of
from sstc.engine.merge.hypergraph import Selection
from sstc.engine.merge.k_best import k_best
from sstc.engine.transfer.contiguous import TARGETS
from sstc.engine.transfer.transfer import transfer
from sstc.forest.arrays import DICTIONARY, NONE
from sstc.forest.fragments import INCONSISTENT, target_of
from sstc.kernel import kernel
from sstc.text.tokens import tokenise
from tests.engines import engine_of, rules_of
from tests.oracles import fragments, search
from tests.oracles.language_model import LanguageModel
from tests.toy import random_examples, random_inputs

WEIGHTS = as_vector({})


@kernel
def compiled_target_of(source, target, start, end):
    return target_of(source, target, start, end)


def stretches(length):
    return [(start, end) for start in range(length) for end in range(start + 1, length + 1)]


def best_derivations(engine, text, k, beam=12):
    graph = engine.search(engine.analyse([tokenise(text)]), WEIGHTS, beam)
    return list(derivations_of(engine.forest, graph, k_best(engine.forest.arrays, graph, 0, k), [tokenise(text)]))


@given(random_examples, random_inputs)
def test_the_matcher_finds_every_occurrence_in_the_arrays_and_the_overlay(examples, text):
    engine, _ = engine_of(examples, folded=len(examples) // 2)
    arrays, words, matches = engine.forest.arrays, text.split(), engine.analyse([tokenise(text)]).matches
    for start, end in stretches(len(words)):
        found = {
            (example, position - arrays.examples[example]["source"])
            for part in range(DICTIONARY)
            for position, example, _ in arrays.indexes[part][slice(*matches[start, end - start, part])].tolist()
        }
        assert found == fragments.occurrences([example.source.split() for example in examples], words[start:end])


@given(random_examples)
def test_a_fragment_never_splits_a_link(examples):
    engine, rows = engine_of(examples)
    for index, row in enumerate(rows):
        for start, end in stretches(len(row.source.split())):
            found = compiled_target_of(*engine.forest.sides(index), start, end)
            assert (None if found == INCONSISTENT else range(*found)) == fragments.target_of(row.outline(), start, end)


@given(random_examples, random_inputs)
def test_transfer_offers_what_the_examples_give_for_each_stretch(examples, text):
    engine, rows = engine_of(examples)
    rules, words = rules_of(transfer(engine.analyse([tokenise(text)]), engine.forest)), text.split()
    rules = [rule for rule in rules if rule.matched and not (rule.slots or rule.features["snodes"])]
    outlines = [row.outline() for row in rows]
    for start, end in stretches(len(words)):
        places = fragments.occurrences([row.source.split() for row in rows], words[start:end])
        wanted = {
            fragments.words_of(outlines[n], fragments.target_of(outlines[n], at, at + end - start)) for n, at in places
        }
        own = [rule for rule in rules if (rule.start, rule.end) == (start, end)]
        offered = {fragments.words_of(outlines[rule.example], rule.words) for rule in own}
        assert wanted - {None, ()} <= offered or len(own) >= TARGETS - 1
        assert all(any(" ".join(tight) in " ".join(target) for tight in wanted - {None}) for target in offered)


@given(random_examples, random_inputs)
def test_a_wide_search_finds_the_best_of_all_translations(examples, text):
    (engine, rows), weights = engine_of(examples), as_vector({"neighbour_bigrams": 0})
    tokens = tokenise(" ".join(word for word in text.split()[:3] if word != "zz") or "ab")
    (best,), model = engine.translate([tokens], weights, 1000), LanguageModel([row.target.split() for row in rows])

    def word_of(rule, word):
        return tokens[rule.start].text if rule.is_copy else rows[rule.example].target.split()[word]

    def score_of(rule):
        return sum(rule.features[name] * weights[NAMES.index(name)] for name in NAMES if name != "language_model")

    rules = rules_of(transfer(engine.analyse([tokens]), engine.forest))
    found = search.translations(rules, len(tokens), word_of, score_of)
    scores = {words: score + weights[LANGUAGE_MODEL] * model.score(words) for words, score in found.items()}
    assert scores[tuple(best.texts)] == pytest.approx(max(scores.values()), abs=1e-3)


@given(random_examples, random_inputs)
def test_the_k_best_are_exactly_the_best_texts_of_the_hypergraph(examples, text):
    (engine, _), tokens = engine_of(examples), tokenise(" ".join(text.split()[:3]))
    graph, scores = engine.search(engine.analyse([tokens]), WEIGHTS, 5), {}
    for derivation in search.derivations(graph.edges, graph.goals[0]):
        edges = graph.edges[list(derivation[::-1])]
        places = {item: place for place, item in enumerate(edges["item"].tolist())} | {NONE: NONE}
        for tail in ("first", "second"):
            edges[tail] = [places[item] for item in edges[tail].tolist()]
        selection = Selection(edges, np.array([len(edges) - 1], np.int32), np.zeros(1, np.int32))
        (target,), _ = texts_of(engine.forest, graph, selection, [tokens])
        scores[target] = max(scores.get(target, -np.inf), edges["score"].sum())
    targets, features = texts_of(engine.forest, graph, k_best(engine.forest.arrays, graph, 0, 6), [tokens])
    found = dict(zip(targets[::-1], (features @ WEIGHTS)[::-1], strict=True))  # A copy may spell another's word.
    assert len(targets) >= min(len(scores), 6)
    assert found == pytest.approx({target: scores[target] for target in found}, abs=1e-3)
    assert sorted(found.values())[::-1] == pytest.approx(sorted(scores.values())[::-1][: len(found)], abs=1e-3)


@given(random_examples, random_inputs)
def test_the_k_best_come_best_first_with_the_language_models_own_scores(examples, text):
    engine, rows = engine_of(examples)
    model, derivations = LanguageModel([row.target.split() for row in rows]), best_derivations(engine, text, 20)
    scores = [float(derivation.features @ WEIGHTS) for derivation in derivations]
    assert scores == pytest.approx(sorted(scores, reverse=True), abs=1e-3)
    offsets = [derivation.features[LANGUAGE_MODEL] - model.score(derivation.texts) for derivation in derivations]
    assert offsets == pytest.approx([offsets[0]] * len(offsets), abs=1e-3)


@given(random_examples, random_inputs)
def test_every_derivation_is_a_well_formed_pair_of_the_input_and_its_text(examples, text):
    engine, _ = engine_of(examples, folded=len(examples) // 2)
    for derivation in best_derivations(engine, text, 20):
        pair = outline_of(derivation, "ms").to_pair()
        assert (pair.source.text, pair.target.text) == (text, derivation.text)
