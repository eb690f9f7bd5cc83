import math
from collections import Counter

import numpy as np
import pytest

from sstc.engine.features import as_vector
from sstc.engine.merge.derivation import texts_of
from sstc.engine.merge.distribution import Distribution
from sstc.engine.segments import segments_of
from sstc.forest.arrays import NONE
from sstc.learning.policy import EnginePolicy
from sstc.learning.profile_model import ProfileModel
from sstc.learning.topics import NO_STEERING
from sstc.text.tokens import tokenise
from tests.engines import engine_of
from tests.oracles.search import derivations
from tests.toy import GARAGE, linked

OLD_LAMP = tokenise("old lamp")


@pytest.fixture
def engine():
    return engine_of([*GARAGE, linked("old/0 lamp/1", "pelita/1 usang/0")])[0]


@pytest.fixture
def graph(engine):
    return engine.search(engine.analyse([OLD_LAMP]), as_vector({}), 1000)


def drawn(edges, item, choices):
    if item == NONE:
        return ()
    edge = int(choices[item])
    return (edge, *drawn(edges, edges["first"][edge], choices), *drawn(edges, edges["second"][edge], choices))


def chances(graph, scores):
    odds = {edges: math.exp(scores[list(edges)].sum()) for edges in derivations(graph.edges, graph.goals[0])}
    return {edges: odd / sum(odds.values()) for edges, odd in odds.items()}


def test_sampling_follows_the_exact_distribution(graph):
    scores = graph.edges["score"].astype(float) / 6
    exact, distribution, random = chances(graph, scores), Distribution.of(graph, scores), np.random.default_rng(0)
    seen = Counter(drawn(graph.edges, graph.goals[0], distribution.draw(random)) for _ in range(20_000))
    assert sum(chance > 0.02 for chance in exact.values()) >= 5
    assert {edges: seen[edges] / 20_000 for edges in exact} == pytest.approx(exact, abs=0.012)


def test_the_best_derivation_of_the_distribution_is_the_translation(engine, graph):
    sharp = Distribution.of(graph, 1000 * graph.edges["score"])
    selection = sharp.selection(sharp.draw(np.random.default_rng(0)))
    assert texts_of(engine.forest, graph, selection, [OLD_LAMP])[0] == ["pelita usang"]


def test_the_gradient_of_a_draw_agrees_with_finite_differences(graph):
    scores = graph.edges["score"].astype(float) / 6
    distribution = Distribution.of(graph, scores)
    choices = distribution.draw(np.random.default_rng(1))

    def log_chance(nudge):
        return math.log(chances(graph, scores + nudge)[drawn(graph.edges, graph.goals[0], choices)])

    wanted = [(log_chance(nudge) - log_chance(-nudge)) / 2e-4 for nudge in 1e-4 * np.eye(len(scores))]
    assert distribution.gradient(choices) == pytest.approx(wanted, abs=1e-4)
    assert min(wanted) < -0.1 and max(wanted) > 0.1


def test_each_text_of_a_batch_gets_its_own_samples_and_weights():
    words = {"lamp": ("lampu", "pelita"), "door": ("pintu", "gerbang")}
    engine = engine_of([linked(f"{word}/0", f"{target}/0") for word in words for target in words[word]])[0]
    texts = {text: list(segments_of(text, "", engine, [])) for text in ("lamp\nlamp", "", "door")}
    model, random = ProfileModel(engine, texts, NO_STEERING, 0), np.random.default_rng(0)
    policy = EnginePolicy(engine, as_vector({}), texts, model, False)
    for _ in range(10):
        samples = policy.sample(list(texts), 5, random)
        lamps, blanks, doors = np.reshape(samples.texts, (3, 5))
        assert set(blanks) == {""} and all("\n" in text for text in lamps) and set(doors) <= set(words["door"])
        samples.reinforce(np.array([lamps == "pelita\npelita", np.ones(5), doors == "pintu"], float))
    lamps, _, doors = np.reshape(policy.sample(list(texts), 100, random).texts, (3, 100))
    assert (lamps == "pelita\npelita").mean() > 0.6 and (doors == "pintu").mean() > 0.75
    scores = policy.parameters().scores
    assert scores["lamp", "pelita"] > 0 > scores["lamp", "lampu"] and scores["door", "pintu"] > 0
