"""Steering, an option that is not in the paper: a feature for the class that a translation's source seems to be of.

A few hundred labelled texts show few translation elements, too few for their scores to carry over to new texts. So what
they show is also shared through the classifier's classes, here called topics. For the topics mail and media:

    telling["trace"]  [0.1, -0.1]    How a target word moves the classifier's log-odds.
    telling["track"]  [-1.5, 1.5]
    pulls["tracc"]    [-0.9, 0.9]    How a clue in the source does, by naive Bayes over the labelled texts and the bank.

The draft of `traccia` is `trace`, which tells [0.55, 0.45]. With the pulls that becomes [0.05, 0.95], a `shift` of
[-0.5, 0.5]. A target word's feature is its telling times the shift: 1.5 for `track`, and -0.1 for `trace`.
Where the draft and the source agree there is no shift, and so most translations stay as they are.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from sstc.annotation.counts import ANYTHING
from sstc.forest.shared import SharedForest
from sstc.kernel import Array
from sstc.learning.classifier import CachedClassifier, Labelled
from sstc.learning.clues import clues_of, words_of
from sstc.learning.embeddings import Vectors, width_of
from sstc.model import Example
from sstc.progress import Progress

MAX_ASKED = 10_000  # The classifier is asked about so many of the bank's target words, the commonest first.
MAX_EXAMPLES = 30_000  # Clues are counted in up to so many of the bank's examples.

_CALL = 500  # Texts.
_CANDIDATES = 0.2  # The share of the calls that may go to choosing the sentence that words are added to.
_CARRIER = 5  # Words of the sentence that a word is added to, to see what it tells.
_FAINT = 0.03  # A word that tells less is not kept.
_SMOOTHING = 0.5
_FOLDS = 5
_LABELLED = 2  # A labelled text counts as so many of the bank's examples.
_TRUST = 2.5  # In the pulls, beside the draft.


class Topics(NamedTuple):
    telling: Vectors  # By target word.
    pulls: Vectors  # By clue.

    def shift(self, source: str, draft: str) -> Array | None:
        """How much likelier each topic is when the source counts as well as the draft. None if all are alike."""
        clues = clues_of(source)
        pulls = [self.pulls[clue] for clue in clues if clue in self.pulls]
        if not (pulls and self.telling):
            return None
        pulled = _TRUST * np.sum(pulls, 0) / np.sqrt(len(clues))
        told = _told(self.telling, draft, len(pulled))
        return np.asarray(_chances(told + pulled) - _chances(told))


class Steering(NamedTuple):
    """What it needs while its weight is learned."""

    topics: Topics
    shifts: Mapping[str, Array]  # By labelled text, from topics that have not seen its label: it is like a new text.

    def shifts_of(self, texts: Sequence[str]) -> Array:
        """A row for each."""
        return np.array([self.shifts.get(text, np.zeros(width_of(self.topics.telling))) for text in texts])


NO_STEERING = Steering(Topics({}, {}), {})


def fit_steering(
    forest: SharedForest,
    labelled: Sequence[Labelled],
    drafts: Mapping[str, str],
    classifier: CachedClassifier,
    calls: int,
    progress: Progress,
) -> Steering:
    """`drafts` has the generic translation of each labelled text. The classifier gets up to so many `calls`."""
    telling = _telling_of(forest, classifier, calls, progress)
    counts = counts_in(forest, telling)
    shifts: dict[str, Array] = {}
    for fold in (set(list(drafts)[start::_FOLDS]) for start in range(_FOLDS)):
        others = [row for row in labelled if row.text not in fold]
        topics = Topics(telling, pulls_of(counts, others, classifier.classes))
        shifts |= {text: shift for text in fold if (shift := topics.shift(text, drafts[text])) is not None}
    return Steering(Topics(telling, pulls_of(counts, labelled, classifier.classes)), shifts)


def _telling_of(forest: SharedForest, classifier: CachedClassifier, calls: int, progress: Progress) -> Vectors:
    """What each target word adds to the log-odds of a short example that tells next to nothing."""
    seen = forest.counts.between(ANYTHING, np.arange(len(forest.vocabulary)))
    commonest = (forest.vocabulary.strings[key] for key in np.argsort(-seen, kind="stable") if seen[key])
    candidates = min(_CALL, int(_CANDIDATES * calls))
    words = [word for word in commonest if words_of(word) == [word]][: min(MAX_ASKED, calls - candidates)]
    if not (words and candidates):
        return {}
    short = sorted(
        (example.target for example in _sample(forest, 2000)), key=lambda target: abs(len(words_of(target)) - _CARRIER)
    )[:candidates]
    carrier = short[int(np.square(classifier.log_odds(short)).sum(1).argmin())]
    telling: dict[str, Array] = {}
    for start in range(0, len(words), _CALL):
        progress("Asking the classifier about words", start, len(words))
        asked = words[start : start + _CALL]
        rows = classifier.log_odds([f"{carrier} {word}" for word in asked]) - classifier.log_odds([carrier])
        telling |= {word: row.round(3) for word, row in zip(asked, rows, strict=True) if abs(row).max() > _FAINT}
    return telling


def counts_in(forest: SharedForest, telling: Vectors) -> Vectors:
    """How often each clue goes with each topic in the bank, whose examples are labelled by what their targets tell."""
    topics = width_of(telling)
    counts: dict[str, Array] = defaultdict(lambda: np.zeros(topics))
    for example in _sample(forest, MAX_EXAMPLES if telling else 0):
        chances = _chances(_told(telling, example.target, topics))
        for clue in clues_of(example.source):
            counts[clue] += chances
    return {clue: row for clue, row in counts.items() if row.sum() > 1.5}


def pulls_of(counts: Vectors, labelled: Sequence[Labelled] = (), classes: Sequence[str] = ()) -> Vectors:
    """From the bank's counts and the labelled texts together."""
    pooled = dict(counts)
    for label, text, _ in labelled:
        own = _LABELLED * (np.array(classes) == label)
        pooled |= {clue: pooled.get(clue, 0) + own for clue in clues_of(text)}
    if not pooled:
        return {}
    table = np.array(list(pooled.values())) + _SMOOTHING
    likelihoods = np.log(table / table.sum(0))
    return dict(zip(pooled, (likelihoods - likelihoods.mean(1, keepdims=True)).round(3), strict=True))


def _told(telling: Vectors, target: str, topics: int) -> Array:
    """A guess at the classifier's log-odds for a text, which needs no classifier."""
    words = words_of(target)
    total = sum((telling[word] for word in words if word in telling), np.zeros(topics))
    return np.asarray(total * np.sqrt((_CARRIER + 1) / max(len(words), 1)))


def _sample(forest: SharedForest, most: int) -> Iterator[Example]:
    live = np.flatnonzero(forest.arrays.examples["live"][: forest.size])
    return map(forest.example, live[:: 1 + len(live) // (most + 1)][:most].tolist())


def _chances(log_odds: Array) -> Array:
    odds = np.exp(log_odds - log_odds.max())
    return np.asarray(odds / odds.sum())
