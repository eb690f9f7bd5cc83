import numpy as np
import pytest

from sstc.engine.features import as_vector
from sstc.engine.segments import segments_of
from sstc.engine.transfer.transfer import transfer
from sstc.learning.adagrad import Parameter
from sstc.learning.adapted import Adapted
from sstc.learning.profile_model import Parts, ProfileModel, RuleElements
from sstc.learning.topics import NO_STEERING
from tests.engines import engine_of
from tests.toy import GARAGE

# Three rules: the first has words 0 and 1 in text 0, the second has word 0 twice in text 1, and the third has nothing.
ELEMENTS = RuleElements(
    3,
    scored=np.array([[0, 0, 1, 1], [0, 1, 0, 0]]),
    embedded=np.array([[0, 0, 1, 1], [0, 1, 0, 0], [0, 0, 1, 1]]),
    shares=np.array([[0.5, 0.5], [0, 1]]),
    steering=np.array([0, 1, 0.0]),
)
VALUES = Parts(np.array([1, 10.0]), np.array([[1, 2], [0, 3.0]]), np.array([[2, 0], [4, 2.0]]), np.array([100.0]))


def test_a_rule_s_bias_adds_up_scores_products_and_steering():
    texts = [3, 1], [4, 2]
    first, second = 1 + 10 + np.dot(texts[0], [1, 5]), 2 * (1 + np.dot(texts[1], [1, 2])) + 100
    assert ELEMENTS.bias(VALUES).tolist() == [first, second, 0]


@pytest.mark.parametrize("part", Parts._fields)
def test_the_gradient_agrees_with_finite_differences(part):
    by_rule, value = np.array([0.3, -0.7, 0.4]), getattr(VALUES, part)
    nudged = (VALUES._replace(**{part: value + nudge.reshape(value.shape)}) for nudge in np.eye(value.size))
    wanted = [by_rule @ (ELEMENTS.bias(values) - ELEMENTS.bias(VALUES)) for values in nudged]  # It is linear in each.
    assert getattr(ELEMENTS.gradient(VALUES, by_rule), part).ravel() == pytest.approx(wanted)


def test_the_stored_profile_gives_each_rule_the_bias_that_was_learned_and_keeps_no_order_of_clues():
    engine = engine_of(GARAGE)[0]
    texts = {text: list(segments_of(text, "", engine, [])) for text in ("the old pump", "a dry lamp\nwater")}
    model, random = ProfileModel(engine, texts, NO_STEERING, 0), np.random.default_rng(0)
    grammars = {text: transfer(engine.analyse([s.tokens for s in own]), engine.forest) for text, own in texts.items()}
    batch = transfer(engine.analyse([segment.tokens for own in texts.values() for segment in own]), engine.forest)
    elements = model.elements_in(batch, list(texts), np.array([0, 1, 1]))
    model.ascend(elements, random.normal(size=batch.size))  # After one step, the mean is the value.
    adapted = Adapted(model.profile(), engine, as_vector({}))
    stored = [adapted.engine_for(text, texts[text]).bias(own)[own.starts[0] :] for text, own in grammars.items()]
    learned = model.bias(elements)[batch.starts[0] :]
    assert np.concatenate(stored) == pytest.approx(learned, abs=0.01) and np.ptp(learned) > 1
    clues = [*model.profile().embeddings.clues]
    assert clues == sorted(clues) and {"old pump", "dry "} < set(clues)


def test_a_profile_has_the_mean_of_the_steps():
    engine, texts = engine_of(GARAGE)[0], ["lamp"]
    (segment,) = segments_of("lamp", "", engine, [])
    model = ProfileModel(engine, {"lamp": [segment]}, NO_STEERING, 0)
    grammar = transfer(engine.analyse([segment.tokens]), engine.forest)
    elements, scores = model.elements_in(grammar, texts, np.array([0])), []
    for gradient in (300, 400):  # The second step is 400 / 500 as long as the first, and its end counts twice.
        model.ascend(elements, np.full(grammar.size, gradient))
        scores.append(model.profile().scores["lamp", "lampu"])
    assert scores[1] == pytest.approx(scores[0] * (1 + 2 * 1.8) / 3)


def test_steps_shrink_with_the_gradients_so_far_and_later_values_count_more():
    parameter = Parameter(np.zeros((2, 2)), rate=5)
    parameter.ascend(np.array([[300, 400], [0, 0]]))
    assert parameter.value == pytest.approx(np.array([[3, 4], [0, 0]]))
    parameter.ascend(np.array([[0, -1200], [0, 0]]))
    assert parameter.value[0] == pytest.approx([3, 4 - 60 / 13])
    assert parameter.mean[0] == pytest.approx([3, (4 + 2 * (4 - 60 / 13)) / 3])
