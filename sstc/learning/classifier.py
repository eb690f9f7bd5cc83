"""The downstream classifier, asked in batches and never twice about one text."""

import hashlib
import threading
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from concurrent.futures import Future, wait
from functools import partial
from numbers import Real
from typing import Any, NamedTuple, Protocol, cast

import numpy as np
from numpy.typing import NDArray

from sstc.errors import InputError
from sstc.limits import CLASSIFIER_SECONDS

Floats = NDArray[np.float64]
Answer = dict[str, float]  # By class, its probability. A class that is not named has none.

_BATCH = 50  # Texts that the classifier is given at once.


class Labelled(NamedTuple):
    label: str
    text: str
    reference: str = ""  # Its translation, if that is known.


class _GivesProbabilities(Protocol):
    def predict_proba(self, texts: list[str], /) -> Any: ...


class _GivesLabels(Protocol):
    def predict(self, texts: list[str], /) -> Any: ...


Classifier = _GivesProbabilities | _GivesLabels | Callable[[list[str]], Any]


class ClassifierError(InputError):
    """The classifier failed, hung, or gave an answer that cannot be used."""


class CachedClassifier:
    """Labels are compared as text, so that `1` in a file is the class 1. Of a text only a digest is kept.

    The classes are the classifier's `classes_`. If it has none, they are the `labels`, and any more that it names
    beside them all in its answer about the `probe`.
    """

    def __init__(
        self, classifier: Classifier, labels: Collection[str], probe: str, timeout: float = CLASSIFIER_SECONDS
    ) -> None:
        declared = _classes_of(classifier)
        self._call, self._timeout = _function_of(classifier, declared, labels), timeout
        if strange := declared and set(labels) - set(declared):
            raise InputError(
                f"the classifier does not know the label {min(strange)!r}. Its classes are: {_some(declared)}."
            )
        (answer,) = self._answers_to([probe])
        self.classes = declared or sorted(answer if answer.keys() >= set(labels) else labels)
        self.answers = {_digest(probe): self._row_of(answer)}

    @property
    def calls(self) -> int:
        """How many texts it has classified."""
        return len(self.answers)

    def probabilities(self, texts: Sequence[str]) -> Floats:
        """By text and class."""
        digests = list(map(_digest, texts))
        new = [pair for pair in dict(zip(digests, texts, strict=True)).items() if pair[0] not in self.answers]
        for start in range(0, len(new), _BATCH):
            keys, asked = zip(*new[start : start + _BATCH], strict=True)
            self.answers.update(zip(keys, map(self._row_of, self._answers_to(list(asked))), strict=True))
        return np.array([self.answers[digest] for digest in digests])

    def rewards(self, labels: Sequence[str], texts: Sequence[str]) -> Floats:
        """The probability of each text's true class. That is 1 or 0 if the classifier gives only a label."""
        return self.probabilities(texts)[np.arange(len(texts)), list(map(self.classes.index, labels))]

    def log_odds(self, texts: Sequence[str]) -> Floats:
        """A row for each text, whose mean is 0."""
        logs = np.log(self.probabilities(texts) + 1e-6)
        return np.asarray(logs - logs.mean(1, keepdims=True))

    def labels(self, texts: Sequence[str]) -> list[str]:
        return [self.classes[best] for best in self.probabilities(texts).argmax(1)]

    def _answers_to(self, texts: list[str]) -> list[Answer]:
        answers = _within(self._timeout, lambda: self._call(texts))
        if isinstance(answers, str | Mapping) or not isinstance(answers, Collection) or len(answers) != len(texts):
            raise ClassifierError(f"the classifier returned {answers!r:.80}. It must return one answer for each text.")
        return list(map(_as_answer, answers))

    def _row_of(self, answer: Answer) -> list[float]:
        if strange := answer.keys() - set(self.classes):
            raise ClassifierError(
                f"the classifier returned the unknown label {min(strange)!r:.60}. The classes are: "
                f"{_some(self.classes)}. Have it use those, or give texts with that label too."
            )
        return [answer.get(name, 0.0) for name in self.classes]


def _classes_of(classifier: Any) -> list[str]:
    classes = getattr(classifier, "classes_", [])
    if isinstance(classifier, type) or not isinstance(classes, Iterable):
        raise InputError("the classifier is a class, or its classes_ is no list. Give a fitted classifier.")
    return list(map(str, classes))


def _function_of(classifier: Any, classes: list[str], labels: Collection[str]) -> Callable[[list[str]], Any]:
    match getattr(classifier, "task", None):  # That of a pipeline of transformers.
        case "text-classification" | "sentiment-analysis":
            return partial(classifier, top_k=None, truncation=True)
        case "zero-shot-classification":  # It refuses an empty text, which a sample may be.
            return lambda texts: classifier([text or " " for text in texts], candidate_labels=sorted(labels))
    if hasattr(classifier, "predict_proba"):
        if not classes:
            raise InputError("the classifier has predict_proba, but no classes_. Give a fitted one.")
        return lambda texts: [_by_class(classes, row) for row in classifier.predict_proba(texts)]
    function: Callable[[list[str]], Any] = getattr(classifier, "predict", classifier)
    if not callable(function):
        raise InputError("the classifier has no predict_proba or predict, and is no function. Give a fitted one.")
    return function


def _by_class(classes: list[str], row: Any) -> Answer:
    if np.shape(row) != (len(classes),):
        wanted = f"a row of {len(classes)} numbers from 0 to 1 for each text"
        raise ClassifierError(f"the classifier's predict_proba returned no probabilities. It must return {wanted}.")
    return dict(zip(classes, map(float, row), strict=True))


def _as_answer(given: object) -> Answer:
    match given.item() if isinstance(given, np.generic) else given:
        case str() | int() | float() as label:
            return {str(label): 1.0}
        case {"labels": [*labels], "scores": [*scores]}:
            pairs = list(zip(labels, scores, strict=False))
        case {"label": label, "score": score}:
            pairs = [(label, score)]
        case {"label": label}:
            pairs = [(label, 1.0)]
        case [*parts] if all(isinstance(part, Mapping) for part in parts):
            pairs = [(part.get("label"), part.get("score")) for part in cast(list[Mapping[str, Any]], parts)]
        case {**by_class}:
            pairs = list(by_class.items())
        case _:
            pairs = []
    if not (all(isinstance(p, Real) and 0 <= float(p) <= 1.001 for _, p in pairs) and any(p for _, p in pairs)):
        raise ClassifierError(
            f"the classifier returned {given!r:.80}, which is no label and no probabilities. "
            "It must return a label for each text, or a number from 0 to 1 for each class."
        )
    return {str(label): float(probability) for label, probability in pairs}


def _within(seconds: float, call: Callable[[], Any]) -> Any:
    """A call that hangs is left behind in a thread, which does not keep the program from ending."""
    outcome: Future[Any] = Future()

    def run() -> None:
        try:
            outcome.set_result(call())
        except BaseException as error:  # It is the user's code, and may raise anything.
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    if not wait([outcome], seconds).done:
        raise ClassifierError(
            f"the classifier gave no answer in {seconds:g} s. Check that it works, or give it a longer timeout."
        )
    if (error := outcome.exception()) and not isinstance(error, ClassifierError | KeyboardInterrupt):
        raise ClassifierError(f"the classifier failed: {type(error).__name__}: {error}") from error
    return outcome.result()


def _digest(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=8).digest(), signed=True)


def _some(classes: list[str]) -> str:
    return ", ".join(classes[:20])
