"""Fits the shipped weights and the confidence's coefficients on development sets, and prints their files."""

from collections.abc import Sequence

import numpy as np

from benchmarks.corpora import DEV_PROJECTS, SIZES, Data, command_line
from benchmarks.measures import exercises
from sstc import Example, Kind, Translator
from sstc.engine.confidence import signs_of
from sstc.engine.features import NAMES, as_vector, defaults
from sstc.learning import metric, tuning

SENTENCES = 1500  # Of each set.


def development_sets(data: Data) -> list[list[tuning.Exercise]]:
    """Each size of bank; projects that the bank lacks; and general text, with a dictionary."""
    software = data.pairs("software.dev") + data.pairs("software.train")[SIZES[-1] :]
    with_dictionary = Translator(data.copy_of(SIZES[1]))
    with_dictionary.bank.add(Example(*pair, kind=Kind.ENTRY) for pair in data.pairs("dictionary"))
    return [
        *(exercises(Translator(data.bank(size)), software[:SENTENCES]) for size in SIZES),
        exercises(Translator(data.bank("held-out")), data.of_projects(*DEV_PROJECTS)[:SENTENCES]),
        exercises(with_dictionary, data.pairs("general.dev")[: SENTENCES // 4]),
    ]


def fit_confidence(all_exercises: Sequence[tuning.Exercise], weights: np.ndarray) -> dict[str, float]:
    """Logistic regression of sentence chrF, by Newton's method."""
    derivations = [each.engine.translate(each.tokens, weights) for each in all_exercises]
    names = list(defaults()["confidence"])
    signs = np.array([[found[name] for name in names] for found in map(signs_of, derivations)])
    references = [each.reference for each in all_exercises]
    earned = np.array([metric.chrf(metric.statistics(d.text, r)) for d, r in zip(derivations, references, strict=True)])
    fitted, caution = np.zeros(signs.shape[1]), np.eye(signs.shape[1])
    for _ in range(10):
        expected = 1 / (1 + np.exp(-signs @ fitted))
        curvature = (signs.T * expected * (1 - expected)) @ signs + caution
        fitted += np.linalg.solve(curvature, signs.T @ (earned / 100 - expected) - caution @ fitted)
    return dict(zip(names, fitted, strict=True))


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--rounds", type=int, default=tuning.ROUNDS)
    options = parser.parse_args()
    sets = development_sets(Data(options.data, options.work))
    tuned = tuning.tune(sets, as_vector({}), options.rounds)
    print(f"# Mean chrF on the development sets: {tuned.after:.2f}\n\n[weights]")
    print(*(f"{name} = {weight:.2f}" for name, weight in zip(NAMES, tuned.weights, strict=True)), sep="\n")
    confidence = fit_confidence([each for own in sets for each in own], tuned.weights)
    print("\n[confidence]", *(f"{name} = {weight:.2f}" for name, weight in confidence.items()), sep="\n")


if __name__ == "__main__":
    main()
