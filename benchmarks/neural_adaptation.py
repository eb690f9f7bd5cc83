"""The Transformer after MO-Reinforce, for the paper's 50 epochs and with three seeds, in Italian and in Spanish.

As in the paper, it is trained on three languages, and only the Italian texts have labels.
Stopped, the benchmark goes on from its last epoch.
"""

import statistics
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.adaptation import SEEDS, Figures, bank_of, change, gain, kept, rows_of, tested
from benchmarks.classifiers import classifier_of, f1_on
from benchmarks.corpora import Data, command_line
from benchmarks.measures import show_machine, show_table
from sstc import Bank
from sstc.neural import NeuralTranslator, train

CLASSIFIER = "characters"
TRAINED, TESTED = ("ita", "spa", "deu"), ("ita", "spa")
VARIANTS: dict[str, dict[str, Any]] = {
    "MO-Reinforce": {},
    "with dropout": {"dropout": True},
    "Reinforce": {"method": "reinforce"},
}


def score(data: Data, model: Path, profile: str | None = None) -> Figures:
    """By language."""
    translator, classifier = NeuralTranslator(model, beam=1, profile=profile), classifier_of(data, CLASSIFIER)
    return {language: tested(translator, classifier, rows_of(data, language, "test")) for language in TESTED}


def adapted(data: Data, model: Path, variant: str, seed: int) -> Figures:
    labelled, dev = ([row[:2] for row in rows_of(data, "ita", part)] for part in ("train", "dev"))
    options = VARIANTS[variant] | {"profile": f"{variant} {seed}", "seed": seed, "force": True}
    result = NeuralTranslator(model, beam=1).adapt(labelled, dev, classifier_of(data, CLASSIFIER), **options)
    return score(data, model, options["profile"]) | {
        "won": not result.doubt,
        "calls": result.calls,
        "epoch": result.epoch,
        "curve": result.curve,
    }


def row(data: Data, model: Path, variant: str, generic: Figures) -> list[str]:
    paths = {seed: data.work / "adaptation" / f"neural {variant} {seed}.json" for seed in SEEDS}
    runs = [kept(path, partial(adapted, data, model, variant, seed)) for seed, path in paths.items()]
    by_language = (([run[language] for run in runs], generic[language]) for language in TESTED)
    return [
        variant,
        *(f"{gain(own, start)} ({change(own, start, 'chrf'):+.1f})" for own, start in by_language),
        f"{statistics.mean(run['calls'] for run in runs):,.0f}",
        ", ".join(str(run["epoch"]) for run in runs),
        str(sum(run["won"] for run in runs)),
    ]


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--variants", nargs="+", choices=VARIANTS, default=VARIANTS)
    options = parser.parse_args()
    data = Data(options.data, options.work)
    model, classifier = data.work / "neural" / "small", classifier_of(data, CLASSIFIER)
    show_machine()
    train([Bank(bank_of(data, f"{language}-all")) for language in TRAINED], model, size="small")
    generic = kept(data.work / "adaptation" / "neural.json", partial(score, data, model))
    tests = [rows_of(data, language, "test") for language in TESTED]
    rows = [
        ["the originals", *(f"{f1_on(classifier, [row[2] for row in test], test):.1f}" for test in tests), "", "", ""],
        ["generic", *(f"{own['f1']:.1f} ({own['chrf']:.1f})" for own in generic.values()), "", "", ""],
        *(row(data, model, variant, generic) for variant in options.variants),
    ]
    show_table("Macro-F1 (chrF)", ["", "Italian", "Spanish", "Calls", "Best epochs", "Kept"], rows)


if __name__ == "__main__":
    main()
