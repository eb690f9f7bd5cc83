"""How far a derivation can be trusted: an estimate of the chrF that it would get against a translator's version."""

import math
from functools import cache

from sstc.annotation.links import UNLINKED
from sstc.engine.features import NAMES, as_vector
from sstc.engine.merge.derivation import Derivation
from sstc.kernel import Array
from sstc.text.tokens import Sort

COEFFICIENTS = {
    "bias": 0.97,
    "closest": -0.08,
    "unknown": -2.25,
    "score": 0.15,
    "preceded": 0.77,
    "lexical_forward": 0.25,
    "dropped": 0.88,
}


def confidence_of(derivation: Derivation) -> float:
    """A logistic regression on the signs, whose coefficients `benchmarks.defaults` fits."""
    signs = signs_of(derivation)
    odds = sum(weight * signs[name] for name, weight in COEFFICIENTS.items())
    return 1 / (1 + math.exp(-max(odds, -30)))


def signs_of(derivation: Derivation) -> dict[str, float]:
    """The score and each feature for one word of the input, the closest similarity, and the share of unknown words."""
    length = len(derivation.tokens)
    signs = dict(zip(NAMES, (derivation.features / length).tolist(), strict=True))
    words = sum(token.sort <= Sort.CHARACTER for token in derivation.tokens)
    signs["score"] = float(derivation.features @ _usual_weights()) / length
    return signs | {
        "bias": 1.0,
        "closest": derivation.closest,
        "unknown": len(unknown_words(derivation)) / max(words, 1),
    }


@cache
def _usual_weights() -> Array:
    """The coefficients were fitted to these, so a tuned bank's confidence uses them too."""
    return as_vector({})


def unknown_words(derivation: Derivation) -> list[str]:
    """The words that no example gave a translation for, in the input's order."""
    copied, notes = derivation.copied_pieces(), derivation.source[["piece", "link"]].tolist()
    kept = (
        token
        for token, (piece, link) in zip(derivation.tokens, notes, strict=True)
        if piece in copied and link != UNLINKED
    )
    return [token.text for token in kept if token.sort <= Sort.CHARACTER]
