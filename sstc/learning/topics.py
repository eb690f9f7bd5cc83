"""A feature that steers a translation towards the class that its source seems to be of.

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
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sstc.annotation.counts import ANYTHING
from sstc.forest.shared import SharedForest
from sstc.kernel import Array
from sstc.learning.classifier import CachedClassifier, Labelled
from sstc.model import Example
from sstc.progress import Progress
from sstc.text.tokens import Sort, tokenise

MAX_ASKED = 10_000  # The classifier is asked about so many of the bank's target words, the commonest first.
MAX_EXAMPLES = 30_000  # Clues are counted in up to so many of the bank's examples.

_CALL = 500  # Texts.
_CARRIER = 5  # Words of the sentence that a word is added to, to see what it tells.
_FAINT = 0.03  # A word that tells less is not kept.
_STEM = 5  # Letters. So the forms of a word share a clue, and so do many cognates.
_SMOOTHING = 0.5
_FOLDS = 5
_LABELLED = 2  # A labelled text counts as so many of the bank's examples.
_TRUST = 2.5  # In the pulls, beside the draft.

ByTopic = Mapping[str, Array]


class Topics(NamedTuple):
    telling: ByTopic  # By target word.
    pulls: ByTopic  # By clue.

    def shift(self, source: str, draft: str) -> Array | None:
        """How much likelier each topic is when the source counts as well as the draft. None if all are alike."""
        clues = clues_of(source)
        pulls = [self.pulls[clue] for clue in clues if clue in self.pulls]
        if not (pulls and self.telling):
            return None
        pulled = _TRUST * np.sum(pulls, 0) / np.sqrt(len(clues))
        told = _told(self.telling, draft, len(pulled))
        return np.asarray(_chances(told + pulled) - _chances(told))


def fit_topics(
    forest: SharedForest, labelled: Sequence[Labelled], classifier: CachedClassifier, progress: Progress
) -> tuple[Topics, dict[str, Topics]]:
    """The topics; and for each labelled text, topics that have not seen it."""
    telling = _telling_of(forest, classifier, progress)
    counts, texts = counts_in(forest, telling), list(dict.fromkeys(text for _, text in labelled))
    held_out: dict[str, Topics] = {}
    for fold in (set(texts[start::_FOLDS]) for start in range(_FOLDS)):
        others = [(label, text) for label, text in labelled if text not in fold]
        held_out |= dict.fromkeys(fold, Topics(telling, pulls_of(counts, others, classifier.classes)))
    return Topics(telling, pulls_of(counts, labelled, classifier.classes)), held_out


def _telling_of(forest: SharedForest, classifier: CachedClassifier, progress: Progress) -> ByTopic:
    """What each target word adds to the log-odds of a short example that tells next to nothing."""
    seen = forest.counts.between(ANYTHING, np.arange(len(forest.vocabulary)))
    commonest = (forest.vocabulary.strings[key] for key in np.argsort(-seen, kind="stable") if seen[key])
    words = [word for word in commonest if _words(word) == [word]][:MAX_ASKED]
    if not words:
        return {}
    short = sorted(
        (example.target for example in _sample(forest, 2000)), key=lambda target: abs(len(_words(target)) - _CARRIER)
    )[:_CALL]
    carrier = short[int(np.square(classifier.log_odds(short)).sum(1).argmin())]
    telling: dict[str, Array] = {}
    for start in range(0, len(words), _CALL):
        progress("Asking the classifier about words", start, len(words))
        asked = words[start : start + _CALL]
        rows = classifier.log_odds([f"{carrier} {word}" for word in asked]) - classifier.log_odds([carrier])
        telling |= {word: row.round(3) for word, row in zip(asked, rows, strict=True) if abs(row).max() > _FAINT}
    return telling


def counts_in(forest: SharedForest, telling: ByTopic) -> ByTopic:
    """How often each clue goes with each topic in the bank, whose examples are labelled by what their targets tell."""
    topics = max(map(len, telling.values()), default=0)
    counts: dict[str, Array] = defaultdict(lambda: np.zeros(topics))
    for example in _sample(forest, MAX_EXAMPLES if telling else 0):
        chances = _chances(_told(telling, example.target, topics))
        for clue in clues_of(example.source):
            counts[clue] += chances
    return {clue: row for clue, row in counts.items() if row.sum() > 1.5}


def pulls_of(counts: ByTopic, labelled: Sequence[Labelled] = (), classes: Sequence[str] = ()) -> ByTopic:
    """From the bank's counts and the labelled texts together."""
    pooled = dict(counts)
    for label, text in labelled:
        own = _LABELLED * (np.array(classes) == label)
        pooled |= {clue: pooled.get(clue, 0) + own for clue in clues_of(text)}
    if not pooled:
        return {}
    table = np.array(list(pooled.values())) + _SMOOTHING
    likelihoods = np.log(table / table.sum(0))
    return dict(zip(pooled, (likelihoods - likelihoods.mean(1, keepdims=True)).round(3), strict=True))


def clues_of(text: str) -> list[str]:
    """Each once: for `Apri traccia`, the stems `apri` and `tracc`, the words `apri ` and `traccia `, and their pair."""
    words = _words(text)
    marks = [token.key for token in tokenise(text) if token.sort > Sort.CHARACTER]
    stems, wholes = [word[:_STEM] for word in words], [f"{word} " for word in words]
    return list(dict.fromkeys([*stems, *wholes, *map(" ".join, pairwise(words)), *marks]))


def _told(telling: ByTopic, target: str, topics: int) -> Array:
    """A guess at the classifier's log-odds for a text, which needs no classifier."""
    words = _words(target)
    total = sum((telling[word] for word in words if word in telling), np.zeros(topics))
    return np.asarray(total * np.sqrt((_CARRIER + 1) / max(len(words), 1)))


def _sample(forest: SharedForest, most: int) -> Iterator[Example]:
    live = np.flatnonzero(forest.arrays.examples["live"][: forest.size])
    return map(forest.example, live[:: 1 + len(live) // (most + 1)][:most].tolist())


def _words(text: str) -> list[str]:
    return [token.key for token in tokenise(text) if token.sort <= Sort.CHARACTER]


def _chances(log_odds: Array) -> Array:
    odds = np.exp(log_odds - log_odds.max())
    return np.asarray(odds / odds.sum())
