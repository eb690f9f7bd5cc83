"""How far a derivation can be trusted. Both figures are logistic regressions, which `benchmarks.defaults` fits.

That of a piece is the share of its target words that a translator's version can be expected to have. That of a sentence
is the chance that it gets a chrF of at least `USABLE` against such a version.
"""

import math
from collections import Counter
from functools import cache

import numpy as np

from sstc.engine.doubts import Cause, causes_by_word
from sstc.engine.features import NAMES, as_vector
from sstc.engine.merge.derivation import Derivation
from sstc.kernel import Array
from sstc.text.case import Case
from sstc.text.normalisation import plain
from sstc.text.tokens import Sort

USABLE = 50

OF_PIECE = {
    "bias": 1.58,
    "unknown": -3.45,
    "copy": 0.93,
    "attached": 0.38,
    "same_origin": 0.16,
    "origins": 0.41,
    "rarity": -1.34,
    "lexical_forward": 0.54,
    "inserted": 0.10,
    "similarity": 1.57,
    "choice": 0.25,
    "listed": 0.42,
    "entry": -0.68,
    "other_forms": -0.91,
    "inflected": -1.52,
    "derived": -0.48,
}
OF_SENTENCE = {
    "bias": -4.09,
    "pieces": -2.28,
    "margin": 1.57,
    "length": 1.24,
    "concentration": 2.19,
    "capitals": 0.41,
    "closest": -0.76,
    "unknown": -1.61,
    "score": 0.17,
    "lexical_forward": 0.18,
    "dropped": 1.84,
}

_OF_CORRECTION = 0.9
_AT_MOST = {Cause.OTHER_LANGUAGE: 0.0, Cause.NOT_CARRIED: 0.3}  # Such a line needs work, however good the rest.


def confidence_of(derivation: Derivation) -> float:
    limit = min(_AT_MOST.get(cause, 1.0) for cause in {*causes_by_word(derivation), Cause.LONE} if cause)
    return min(_logistic(OF_SENTENCE, signs_of(derivation)), limit)


def piece_confidences(derivation: Derivation) -> list[float]:
    """A placeholder or a mark that is copied is sure, and what a correction insisted on is nearly so."""
    return [
        max(_logistic(OF_PIECE, signs), _OF_CORRECTION * bool(signs["insisted"])) if signs else 1.0
        for signs in signs_of_pieces(derivation)
    ]


def signs_of_pieces(derivation: Derivation) -> list[dict[str, float]]:
    """The features of each for one word of the input; or nothing, for a copy of what is no word."""
    pieces, copied = derivation.source["piece"].tolist(), derivation.copied_pieces()
    lengths, causes = Counter(pieces), dict(zip(pieces, causes_by_word(derivation), strict=True))
    sure = copied & {
        piece for piece, token in zip(pieces, derivation.tokens, strict=True) if token.sort > Sort.CHARACTER
    }
    signs = []
    for piece, features in enumerate(derivation.piece_features.tolist()):
        own = {name: value / max(lengths[piece], 1) for name, value in zip(NAMES, features, strict=True)}
        own |= {"bias": 1.0, "copy": piece in copied, "unknown": piece in copied and causes[piece] is not None}
        signs.append({} if piece in sure else own)
    return signs


def signs_of(derivation: Derivation) -> dict[str, float]:
    """The score and each feature for one word of the input, and what the pieces and the neighbours say."""
    length, causes = len(derivation.tokens), causes_by_word(derivation)
    signs = dict(zip(NAMES, (derivation.features / length).tolist(), strict=True))
    letters = np.array([len(plain(text)) for text in derivation.texts]) + 0.01
    shares, chances = letters / letters.sum(), np.array(piece_confidences(derivation))[derivation.target["piece"]]
    mean, spread = float(shares @ chances), math.sqrt(shares**2 @ (chances * (1 - chances)))
    return signs | {
        "bias": 1.0,
        "pieces": mean,
        "margin": (mean - 0.5) / (spread + 0.05),
        "length": math.log1p(letters.sum()),
        "concentration": math.sqrt(shares @ shares),  # A line of one long word is all right or all wrong.
        "capitals": sum(token.case != Case.LOWER for token in derivation.tokens) / length,
        "closest": derivation.closest,
        "unknown": causes.count(Cause.UNKNOWN) / length,
        "score": float(derivation.features @ _usual_weights()) / length,
    }


def _logistic(coefficients: dict[str, float], signs: dict[str, float]) -> float:
    odds = sum(weight * signs[name] for name, weight in coefficients.items())
    return 1 / (1 + math.exp(-max(odds, -30)))


@cache
def _usual_weights() -> Array:
    """The coefficients were fitted to these, so a tuned bank's confidence uses them too."""
    return as_vector({})
