"""Fits the default weights and the confidence's coefficients on development sets, and prints them."""

from collections.abc import Iterable, Sequence

import numpy as np

from benchmarks.corpora import DEV_PROJECTS, SIZES, SPARED, Data, command_line
from benchmarks.measures import derivations, exercises
from sstc import Translator
from sstc.engine.confidence import OF_PIECE, OF_SENTENCE, USABLE, Assessment
from sstc.engine.features import LEARNING, NAMES, as_vector
from sstc.engine.merge.derivation import Derivation
from sstc.learning import metric, tuning
from sstc.text.tokens import tokenise

SENTENCES = 1200  # Of each set.


def development_sets(data: Data) -> list[list[tuning.Exercise]]:
    """Each size of bank; projects that the bank lacks, twice; and general text, with general examples and without."""
    software = data.pairs("software.dev") + data.pairs("software.train")[SIZES[-1] :]
    unseen = data.of_projects(*DEV_PROJECTS)
    return [
        *(exercises(Translator(data.bank(size)), software[:SENTENCES]) for size in SIZES),
        *(exercises(Translator(data.bank("held-out")), half) for half in (unseen[:2000], unseen[2000:4000])),
        exercises(Translator(data.general_bank()), data.pairs("general.dev")),
        exercises(Translator(data.general_bank(SPARED)), data.pairs("general.train")[-SPARED:]),
        exercises(Translator(data.dictionary_bank()), data.pairs("general.train")[: SPARED // 2]),
    ]


def fit_confidence(sets: Sequence[Sequence[tuning.Exercise]], weights: np.ndarray) -> None:
    """It sets the coefficients: those of pieces first, since a sentence's confidence is made of theirs."""
    found = [(best, each.reference) for own in sets for best, each in zip(derivations(own, weights), own, strict=True)]
    _regress(OF_PIECE, (piece for best, reference in found for piece in judged_pieces(best, reference)))
    earned = (metric.chrf(metric.statistics(best.text, reference)) >= USABLE for best, reference in found)
    _regress(OF_SENTENCE, zip((Assessment(best).signs() for best, _ in found), earned, strict=True))


def judged_pieces(best: Derivation, reference: str) -> Iterable[tuple[dict[str, float], float]]:
    """The signs of each piece that has words, and the share of those that the reference has."""
    wanted, pieces = {token.text.lower() for token in tokenise(reference)}, best.target["piece"].tolist()
    for piece, signs in enumerate(Assessment(best).signs_of_pieces()):
        if signs and (words := [text.lower() for text, own in zip(best.texts, pieces, strict=True) if own == piece]):
            yield signs, sum(word in wanted for word in words) / len(words)


def _regress(coefficients: dict[str, float], cases: Iterable[tuple[dict[str, float], float]]) -> None:
    """Logistic regression, by Newton's method."""
    rows = np.array([[*(signs[name] for name in coefficients), outcome] for signs, outcome in cases])
    signs, outcomes = rows[:, :-1], rows[:, -1]
    fitted, caution = np.zeros(len(coefficients)), np.eye(len(coefficients))
    for _ in range(10):
        expected = 1 / (1 + np.exp(-signs @ fitted))
        curvature = (signs.T * expected * (1 - expected)) @ signs + caution
        fitted += np.linalg.solve(curvature, signs.T @ (outcomes - expected) - caution @ fitted)
    coefficients.update(zip(coefficients, fitted.tolist(), strict=True))


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--rounds", type=int, default=tuning.ROUNDS)
    options = parser.parse_args()
    sets = development_sets(Data(options.data, options.work))
    tuned = tuning.tune(sets, as_vector({}), options.rounds, held=[feature.name for feature in LEARNING])
    print(f"Mean chrF on the development sets: {tuned.before:.2f}, and then {tuned.after:.2f}\n\nWeights:")
    print(*(f"{name} {weight:.2f}" for name, weight in zip(NAMES, tuned.weights, strict=True)), sep="\n")
    fit_confidence(sets, tuned.weights)
    for title, coefficients in (("a piece", OF_PIECE), ("a sentence", OF_SENTENCE)):
        print(f"\nConfidence of {title}:", *(f"{name} {weight:.2f}" for name, weight in coefficients.items()), sep="\n")


if __name__ == "__main__":
    main()
