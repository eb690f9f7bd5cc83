"""How far a derivation can be trusted. Both figures are logistic regressions, which `benchmarks.defaults` fits.

That of a piece is the share of its target words that a translator's version can be expected to have. That of a sentence
is the chrF that it can be expected to get against such a version.
"""

import math
from collections import Counter
from functools import cache

import numpy as np

from sstc.engine.doubts import Cause, causes_by_word
from sstc.engine.features import NAMES, as_vector
from sstc.engine.merge.derivation import Derivation
from sstc.kernel import Array
from sstc.text.normalisation import plain
from sstc.text.tokens import Sort

OF_PIECE = {
    "bias": 1.60,
    "unknown": -3.91,
    "copy": 1.24,
    "attached": 0.38,
    "same_origin": 0.20,
    "origins": 0.37,
    "rarity": -1.34,
    "lexical_forward": 0.55,
    "inserted": 0.14,
    "similarity": 1.65,
    "choice": 0.26,
    "listed": 0.37,
    "entry": -0.53,
    "other_forms": -0.93,
    "inflected": -1.63,
    "derived": -0.42,
}
OF_SENTENCE = {
    "bias": -0.66,
    "pieces": 2.35,
    "short": -0.24,
    "short_and_unsure": -0.11,
    "closest": -0.74,
    "unknown": -0.88,
    "score": 0.12,
    "neighbour_bigrams": 0.33,
    "dropped": 1.16,
}

_AT_MOST = {Cause.OTHER_LANGUAGE: 0.0, Cause.NOT_CARRIED: 0.3}  # Such a line needs work, however good the rest.


def confidence_of(derivation: Derivation) -> float:
    limit = min(_AT_MOST.get(cause, 1.0) for cause in {*causes_by_word(derivation), Cause.LONE} if cause)
    return min(_logistic(OF_SENTENCE, signs_of(derivation)), limit)


def piece_confidences(derivation: Derivation) -> list[float]:
    """A placeholder or a mark that is copied is sure."""
    return [_logistic(OF_PIECE, signs) if signs else 1.0 for signs in signs_of_pieces(derivation)]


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
    pieces = float(
        letters @ np.array(piece_confidences(derivation))[derivation.target["piece"]] / (letters.sum() + 1e-9)
    )
    return signs | {
        "bias": 1.0,
        "pieces": pieces,
        "short": 1 / length,
        "short_and_unsure": (1 - pieces) / length,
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
