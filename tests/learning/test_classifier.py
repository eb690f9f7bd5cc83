import math
import threading
from types import SimpleNamespace

import numpy as np
import pytest

from sstc import InputError
from sstc.learning.classifier import CachedClassifier, ClassifierError, Labelled
from sstc.learning.reinforce import Samples, mo_reinforce, reinforce, step
from tests.toy import Topics

LABELS = {"mail", "media"}


def answering(answer):
    return lambda texts: [answer] * len(texts)


@pytest.mark.parametrize(
    ("classifier", "reward"),
    [
        (Topics(), 0.2),
        (answering("media"), 1),
        (SimpleNamespace(predict=lambda texts: np.array(["mail"] * len(texts))), 0),
        (SimpleNamespace(predict=answering("books"), classes_=["books", "mail", "media"]), 0),
        (answering({"label": "media"}), 1),
        (answering({"label": "media", "score": 0.7}), 0.7),
        (answering({"mail": 0.5, "media": np.float32(0.25), "books": 0.25}), 0.25),
        (answering([{"label": "mail", "score": 0.6}, {"label": "media", "score": 0.4}]), 0.4),
        (answering({"sequence": "text", "labels": ["media", "mail"], "scores": [0.9, 0.1]}), 0.9),
    ],
)
def test_the_reward_is_the_probability_of_the_true_class_however_it_is_given(classifier, reward):
    assert CachedClassifier(classifier, LABELS, "probe").rewards(["media"], ["text"]).tolist() == [reward]


def test_labels_are_compared_as_text():
    assert CachedClassifier(lambda texts: np.ones(len(texts), int), {"0", "1"}, "probe").labels(["text"]) == ["1"]


def test_a_pipeline_of_transformers_is_asked_for_every_class():
    def pipeline(texts, top_k=1, truncation=False):
        return [[{"label": "mail", "score": 0.6}, {"label": "media", "score": 0.4}][:top_k]] * len(texts)

    pipeline.task = "text-classification"
    assert CachedClassifier(pipeline, LABELS, "probe").rewards(["media"], ["text"]).tolist() == [0.4]


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda texts: 1 / 0, "failed: ZeroDivisionError"),
        (lambda texts: [], "one answer for each text"),
        *((answering(row), "no probabilities") for row in (0, [1], [0, 0], [-2.0, 2.0], [math.nan, 1.0])),
    ],
)
def test_what_is_no_row_of_probabilities_is_refused(answer, message):
    with pytest.raises(ClassifierError, match=message):
        CachedClassifier(SimpleNamespace(classes_=sorted(LABELS), predict_proba=answer), LABELS, "probe")


@pytest.mark.parametrize(
    ("classifier", "message"),
    [
        (answering("spam"), "the unknown label 'spam'. The classes are: mail, media"),
        (answering({"label": "LABEL_0", "score": 0.9}), "the unknown label 'LABEL_0'"),
        (answering(None), "no label and no probabilities"),
        (answering([0.3, 0.7]), "no label and no probabilities"),
        (lambda texts: "m", "one answer for each text"),
        (lambda texts: exit(3), "failed: SystemExit"),
        (SimpleNamespace(predict_proba=answering([0.3, 0.7])), "no classes_"),
    ],
)
def test_what_is_no_known_label_is_refused(classifier, message):
    with pytest.raises(InputError, match=message):
        CachedClassifier(classifier, LABELS, "probe")


def test_a_zero_shot_pipeline_is_given_no_empty_text():
    def pipeline(texts, candidate_labels):
        assert all(texts)
        return [{"labels": candidate_labels, "scores": [0.25, 0.75]} for _ in texts]

    pipeline.task = "zero-shot-classification"
    assert CachedClassifier(pipeline, {"mail", "media"}, "track").labels([""]) == ["media"]


def test_a_classifier_that_hangs_is_given_up():
    released = threading.Event()
    with pytest.raises(ClassifierError, match=r"no answer in 0\.01 s"):
        CachedClassifier(lambda texts: released.wait(), LABELS, "probe", timeout=0.01)
    released.set()


@pytest.mark.parametrize(
    ("method", "wanted"),
    [
        (mo_reinforce, [[0, 0, 0.9, 0, 0], [0.2, 0.2, 0, 0.2, 0.2]]),
        (reinforce, [[0.04, 0.04, 0.18, 0.04, 0.04], [0.16, 0.16, 0.02, 0.16, 0.16]]),
    ],
)
def test_a_step_weighs_five_samples_by_their_rewards_and_classifies_no_text_twice(method, wanted):
    def sample(texts, count, random):
        assert count == 5
        return Samples(["mail", "trace", "track", "mail", "other"] * len(texts), steps.append)

    steps, batch = [], [Labelled("media", "a"), Labelled("mail", "b")]
    classifier = CachedClassifier(topics := Topics(), LABELS, "mail")
    step(SimpleNamespace(sample=sample), classifier, batch, method, None)
    assert steps[0] == pytest.approx(np.array(wanted))
    assert topics.calls == [["mail"], ["trace", "track", "other"]] and classifier.calls == 4
