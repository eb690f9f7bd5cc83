"""The neural translator after Reinforce and MO-Reinforce, for the paper's 50 epochs and with three seeds.

The model and its texts are small enough for one core. Stopped, the benchmark goes on from its last epoch.
"""

import statistics
from functools import partial
from pathlib import Path

from benchmarks.adaptation import SEEDS, Figures, bank_of, change, gain, kept, tested
from benchmarks.classifiers import classifier_of, f1_on
from benchmarks.corpora import Data, Pair, command_line
from benchmarks.measures import show_machine, show_table
from sstc import Bank
from sstc.neural import NeuralTranslator, train

CLASSIFIER = "naive Bayes"
LONGEST = 10  # Words of a labelled text, as of a pair that the model is trained on.
LABELLED = 100


def short(data: Data, part: str) -> list[Pair]:
    return [row for row in data.pairs(f"apps/ita.{part}") if len(row[1].split()) <= LONGEST]


def score(data: Data, model: Path, profile: str | None = None) -> Figures:
    translator = NeuralTranslator(model, beam=1, profile=profile)
    return tested(translator, classifier_of(data, CLASSIFIER), short(data, "test"))


def adapted(data: Data, model: Path, method: str, seed: int, budget: int | None) -> Figures:
    rows, profile = (short(data, "train")[:LABELLED], short(data, "dev")), f"{method} {seed}"
    result = NeuralTranslator(model, beam=1).adapt(
        *rows, classifier_of(data, CLASSIFIER), profile=profile, method=method, seed=seed, budget=budget, force=True
    )
    own = {"won": not result.doubt, "calls": result.calls, "epoch": result.epoch, "epochs": result.curve[-1].number}
    return score(data, model, profile) | own


def main() -> None:
    options = command_line(__doc__).parse_args()
    data = Data(options.data, options.work)
    model, folder, test = data.work / "neural" / "tiny", data.work / "adaptation", short(data, "test")
    show_machine()
    train([Bank(bank_of(data, "ita-short"))], model, size="tiny")
    generic = kept(folder / "neural.json", partial(score, data, model))

    def run(method: str, seed: int, budget: int | None = None) -> Figures:
        return kept(folder / f"neural {method} {seed}.json", partial(adapted, data, model, method, seed, budget))

    runs = {"MO-Reinforce": [run("mo-reinforce", seed) for seed in SEEDS]}
    runs["Reinforce"] = [run("reinforce", seed, run("mo-reinforce", seed)["calls"]) for seed in SEEDS]
    originals = f1_on(classifier_of(data, CLASSIFIER), [row[2] for row in test], test)
    rows = [
        [
            name,
            gain(own, generic),
            f"{change(own, generic, 'chrf'):+.1f}",
            f"{statistics.mean(each['calls'] for each in own):,.0f}",
            ", ".join(f"{each['epoch']} of {each['epochs']}" for each in own),
            sum(each["won"] for each in own),
        ]
        for name, own in runs.items()
    ]
    title = f"From macro-F1 {generic['f1']:.1f} and chrF {generic['chrf']:.1f}; the originals have {originals:.1f}"
    show_table(title, ["", "Macro-F1", "chrF", "Calls", "Best epochs", "Kept"], rows)


if __name__ == "__main__":
    main()
