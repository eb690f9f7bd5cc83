"""How far a derivation can be trusted: an estimate of the chrF that it would get against a translator's version."""

import math

from sstc.engine.chart import COPY
from sstc.engine.engine import Derivation
from sstc.engine.features import NAMES
from sstc.text.tokens import Sort

# A logistic regression of sentence chrF on the signs, fitted on development sets by `benchmarks.defaults`.
_BIAS = 0.5
_WEIGHTS = {"closest": 1.0, "unknown": -2.0}


def confidence_of(derivation: Derivation) -> float:
    signs = signs_of(derivation)
    odds = _BIAS + sum(weight * signs[name] for name, weight in _WEIGHTS.items())
    return 1 / (1 + math.exp(-max(odds, -30)))


def signs_of(derivation: Derivation) -> dict[str, float]:
    """Each feature for one word of the input, the closest example's similarity, and the share of unknown words."""
    length = len(derivation.tokens)
    signs = dict(zip(NAMES, (derivation.features / length).tolist(), strict=True))
    words = sum(token.sort <= Sort.CHARACTER for token in derivation.tokens)
    closest = float(derivation.neighbours["similarity"][0])
    return signs | {"closest": closest, "unknown": len(unknown_words(derivation)) / max(words, 1)}


def unknown_words(derivation: Derivation) -> list[str]:
    """The words that no example gave a translation for, in the input's order."""
    pieces = derivation.pieces
    copied = sorted(pieces["start"][(pieces["example"] == COPY) & (pieces["high"] > 0)].tolist())
    return [token.text for word in copied if (token := derivation.tokens[word]).sort <= Sort.CHARACTER]
