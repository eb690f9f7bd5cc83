"""Fits the default weights and the confidence's coefficients on development sets, and prints them."""

from collections.abc import Sequence

import numpy as np

from benchmarks.corpora import DEV_PROJECTS, SIZES, SPARED, Data, command_line
from benchmarks.measures import derivations, exercises
from sstc import Translator
from sstc.engine.confidence import COEFFICIENTS, signs_of
from sstc.engine.features import LEARNING, NAMES, as_vector
from sstc.learning import metric, tuning

SENTENCES = 1500  # Of each set.


def development_sets(data: Data) -> list[list[tuning.Exercise]]:
    """Each size of bank; projects that the bank lacks; and general text, which the general bank is spared."""
    software = data.pairs("software.dev") + data.pairs("software.train")[SIZES[-1] :]
    return [
        *(exercises(Translator(data.bank(size)), software[:SENTENCES]) for size in SIZES),
        exercises(Translator(data.bank("held-out")), data.of_projects(*DEV_PROJECTS)[:SENTENCES]),
        exercises(Translator(data.general_bank(SPARED)), data.pairs("general.train")[-SPARED:]),
    ]


def fit_confidence(sets: Sequence[Sequence[tuning.Exercise]], weights: np.ndarray) -> dict[str, float]:
    """Logistic regression of sentence chrF, by Newton's method."""
    found = [(best, each.reference) for own in sets for best, each in zip(derivations(own, weights), own, strict=True)]
    signs = np.array([[own[name] for name in COEFFICIENTS] for own in (signs_of(best) for best, _ in found)])
    earned = np.array([metric.chrf(metric.statistics(best.text, reference)) for best, reference in found])
    fitted, caution = np.zeros(signs.shape[1]), np.eye(signs.shape[1])
    for _ in range(10):
        expected = 1 / (1 + np.exp(-signs @ fitted))
        curvature = (signs.T * expected * (1 - expected)) @ signs + caution
        fitted += np.linalg.solve(curvature, signs.T @ (earned / 100 - expected) - caution @ fitted)
    return dict(zip(COEFFICIENTS, fitted, strict=True))


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--rounds", type=int, default=tuning.ROUNDS)
    options = parser.parse_args()
    sets = development_sets(Data(options.data, options.work))
    tuned = tuning.tune(sets, as_vector({}), options.rounds, held=[feature.name for feature in LEARNING])
    print(f"Mean chrF on the development sets: {tuned.before:.2f}, and then {tuned.after:.2f}\n\nWeights:")
    print(*(f"{name} {weight:.2f}" for name, weight in zip(NAMES, tuned.weights, strict=True)), sep="\n")
    confidence = fit_confidence(sets, tuned.weights)
    print("\nConfidence:", *(f"{name} {weight:.2f}" for name, weight in confidence.items()), sep="\n")


if __name__ == "__main__":
    main()
