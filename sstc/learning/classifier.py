"""The downstream classifier, asked in batches and never twice about one text."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from sstc.errors import InputError

Array = NDArray[np.float64]
Labelled = tuple[str, str]  # A label and a text.


class Classifier(Protocol):
    """What scikit-learn's classifiers of texts have."""

    @property
    def classes_(self) -> Iterable[Any]: ...

    def predict_proba(self, texts: list[str], /) -> Any:
        """A row for each text, with the probability of each class."""


class CachedClassifier:
    """Labels are compared as text, so that `1` in a file is the class 1."""

    def __init__(self, classifier: Classifier, labels: Iterable[str]) -> None:
        if missing := [name for name in ("predict_proba", "classes_") if not hasattr(classifier, name)]:
            raise InputError(f"the classifier has no {missing[0]}. Give a fitted one that returns probabilities.")
        if not isinstance(classifier.classes_, Iterable):
            raise InputError("the classifier's classes_ is no list. Give a fitted classifier, and not its class.")
        self._classifier, self.classes = classifier, list(map(str, classifier.classes_))
        self._answers: dict[str, Array] = {}
        if strange := set(labels) - set(self.classes):
            known = ", ".join(self.classes[:20])
            raise InputError(f"the classifier does not know the label {min(strange)!r}. Its classes are: {known}.")

    def read(self, texts: Iterable[str]) -> None:
        """Ask about those of the texts that are new, in one call."""
        if new := [text for text in dict.fromkeys(texts) if text not in self._answers]:
            self._answers.update(zip(new, self._ask(new), strict=True))

    def probability(self, label: str, text: str) -> float:
        """For a text that has been read."""
        return float(self._answers[text][self.classes.index(label)])

    def log_odds(self, texts: Sequence[str]) -> Array:
        """A row for each text, whose mean is 0."""
        self.read(texts)
        logs = np.log(np.array([self._answers[text] for text in texts]) + 1e-6)
        return np.asarray(logs - logs.mean(1, keepdims=True))

    def macro_f1(self, labels: Sequence[str], texts: Sequence[str]) -> float:
        """In percent, over the classes that are true or predicted of any text."""
        self.read(texts)
        true, said = np.array(labels), np.array([self.classes[self._answers[text].argmax()] for text in texts])
        pairs = [(true == name, said == name) for name in np.union1d(true, said)]
        return float(np.mean([200 * (one & other).sum() / (one.sum() + other.sum()) for one, other in pairs]))

    def _ask(self, texts: list[str]) -> Array:
        try:
            rows = np.array(self._classifier.predict_proba(texts), np.float64)
        except Exception as error:  # It is the user's code, and may raise anything.
            raise InputError(f"the classifier's predict_proba failed: {type(error).__name__}: {error}") from error
        if rows.shape != (len(texts), len(self.classes)) or not _are_chances(rows):
            wanted = f"a row of {len(self.classes)} numbers from 0 to 1 for each text"
            raise InputError(f"the classifier's predict_proba returned no probabilities. It must return {wanted}.")
        return rows


def _are_chances(rows: Array) -> bool:
    return bool(((rows >= 0) & (rows <= 1.001)).all() and rows.any(1).all())
