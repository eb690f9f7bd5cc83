"""How far a derivation can be trusted. Both figures are logistic regressions, which `benchmarks.defaults` fits.

That of a piece is the share of its target words that a translator's version can be expected to have. That of a sentence
is the chance that it gets a chrF of at least `USABLE` against such a version.
"""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property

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
    "bias": 1.61,
    "unknown": -3.44,
    "copy": 0.91,
    "attached": 0.43,
    "same_origin": 0.17,
    "origins": 0.36,
    "rarity": -1.30,
    "lexical_forward": 0.55,
    "inserted": -0.04,
    "similarity": 1.53,
    "choice": 0.29,
    "listed": 0.32,
    "entry": -0.61,
    "other_forms": -1.06,
    "inflected": -1.50,
    "derived": -0.53,
}
OF_SENTENCE = {
    "bias": -5.00,
    "pieces": -2.15,
    "margin": 1.61,
    "length": 1.33,
    "concentration": 2.93,
    "capitals": 0.39,
    "closest": -1.08,
    "unknown": -1.79,
    "score": 0.13,
    "lexical_forward": -0.11,
    "dropped": 1.61,
}

_OF_CORRECTION = 0.9
_AT_MOST = {Cause.OTHER_LANGUAGE: 0.0, Cause.NOT_CARRIED: 0.3}  # Such a line needs work, however good the rest.


@dataclass(frozen=True)
class Assessment:
    """The doubts and the confidences of one derivation. Each is worked out once, when it is asked for."""

    derivation: Derivation

    @cached_property
    def causes(self) -> list[Cause | None]:
        return causes_by_word(self.derivation)

    @cached_property
    def confidence(self) -> float:
        limit = min((limit for cause, limit in _AT_MOST.items() if cause in self.causes), default=1.0)
        return min(_logistic(OF_SENTENCE, self.signs()), limit)

    @cached_property
    def piece_confidences(self) -> list[float]:
        """A placeholder or a mark that is copied is sure, and what a correction insisted on is nearly so."""
        return [
            max(_logistic(OF_PIECE, signs), _OF_CORRECTION * bool(signs["insisted"])) if signs else 1.0
            for signs in self.signs_of_pieces()
        ]

    def signs_of_pieces(self) -> Iterator[dict[str, float]]:
        """The features of each for one word of the input; or nothing, for what is typed, or copied and no word."""
        derivation = self.derivation
        pieces, copied = derivation.source["piece"].tolist(), derivation.copied_pieces()
        lengths, causes = Counter(pieces), dict(zip(pieces, self.causes, strict=True))
        literals = {
            piece for piece, token in zip(pieces, derivation.tokens, strict=True) if token.sort > Sort.CHARACTER
        }
        for piece, features in enumerate(derivation.piece_features.tolist()):
            own = {name: value / max(lengths[piece], 1) for name, value in zip(NAMES, features, strict=True)}
            own |= {"bias": 1.0, "copy": piece in copied, "unknown": piece in copied and causes[piece] is not None}
            yield {} if (piece in copied and piece in literals) or piece in derivation.typed else own

    def signs(self) -> dict[str, float]:
        """The score and each feature for one word of the input, and what the pieces and the neighbours say."""
        derivation, length = self.derivation, len(self.derivation.tokens)
        signs = dict(zip(NAMES, (derivation.features / length).tolist(), strict=True))
        letters = np.array([len(plain(text)) for text in derivation.texts]) + 0.01
        shares, chances = letters / letters.sum(), np.array(self.piece_confidences)[derivation.target["piece"]]
        mean, spread = float(shares @ chances), math.sqrt(shares**2 @ (chances * (1 - chances)))
        return signs | {
            "bias": 1.0,
            "pieces": mean,
            "margin": (mean - 0.5) / (spread + 0.05),
            "length": math.log1p(letters.sum()),
            "concentration": math.sqrt(shares @ shares),  # A line of one long word is all right or all wrong.
            "capitals": sum(token.case != Case.LOWER for token in derivation.tokens) / length,
            "closest": derivation.closest,
            "unknown": self.causes.count(Cause.UNKNOWN) / length,
            "score": float(derivation.features @ _usual_weights()) / length,
        }


def _logistic(coefficients: dict[str, float], signs: dict[str, float]) -> float:
    odds = sum(weight * signs[name] for name, weight in coefficients.items())
    return 1 / (1 + math.exp(-max(odds, -30)))


@cache
def _usual_weights() -> Array:
    """The coefficients were fitted to these, so a tuned bank's confidence uses them too."""
    return as_vector({})
