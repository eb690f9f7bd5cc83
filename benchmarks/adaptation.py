"""Translate, then classify: generic against adapted translation, in the same language and zero-shot."""

import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import product
from typing import NamedTuple

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import Pipeline, make_pipeline

from benchmarks.corpora import Data, Pair, command_line, delete_bank
from benchmarks.measures import chrf, show_machine, show_table
from sstc import Bank, Translator

LANGUAGES = {"ita": "Italian", "msa": "Malay", "spa": "Spanish", "ind": "Indonesian", "deu": "German"}
SETTINGS = [("ita", "ita"), ("msa", "msa"), ("ita", "spa"), ("ind", "msa"), ("deu", "spa"), ("deu", "msa")]
SEEDS = (1, 2, 3)
SMALL = 1500

CLASSIFIERS = {
    "logistic regression on words": lambda: (TfidfVectorizer(), LogisticRegression(C=10, max_iter=1000)),
    "naive Bayes on character n-grams": lambda: (
        TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 5)),
        MultinomialNB(alpha=0.1),
    ),
}


class Run(NamedTuple):
    classifier: str
    pairs: int | None  # In each bank, or None for all.
    language: str  # Of the labelled texts.
    dropout: bool
    seed: int


class Score(NamedTuple):
    f1: float
    chrf: float


@cache
def classifier_of(data: Data, name: str) -> Pipeline:
    labels, texts = zip(*data.pairs("apps/eng.train"), strict=True)
    return make_pipeline(*CLASSIFIERS[name]()).fit(texts, labels)


def bank_of(data: Data, language: str, pairs: int | None) -> str:
    """Its name in the work folder."""
    if not (path := data.work / f"{language}-{pairs or 'all'}.bkb").exists():
        Bank.create(path, language, "en").add(data.pairs(f"apps/{language}.pairs")[:pairs])
    return path.stem


def f1_of(said: list[str], test: list[Pair]) -> float:
    return 100 * f1_score([row[0] for row in test], said, average="macro")


def score(classifier: Pipeline, texts: list[str], test: list[Pair]) -> Score:
    """The original English is chrF's reference here. Its one other use is the ceiling."""
    return Score(f1_of(classifier.predict(texts), test), chrf(texts, [row[1:] for row in test]))


def translated(data: Data, classifier: str, translator: Translator, language: str) -> Score:
    test = data.pairs(f"apps/{language}.test")
    return score(classifier_of(data, classifier), [translator.translate(row[1]).text for row in test], test)


def adapted(data: Data, run: Run) -> tuple[dict[str, Score], float]:
    """The score in each language that the profile is applied to, and the seconds that adapting took."""
    use, scores = "-".join(map(str, run)), {}
    train, dev = ([row[:2] for row in data.pairs(f"apps/{run.language}.{part}")] for part in ("train", "dev"))
    with Translator(data.copy_of(bank_of(data, run.language, run.pairs), use)) as translator:
        start = time.perf_counter()
        classifier = classifier_of(data, run.classifier)
        translator.adapt(train, dev, classifier, profile="topics", dropout=run.dropout, seed=run.seed)
        seconds, profile = time.perf_counter() - start, translator.bank.profile("topics")
    for language in (tested for taught, tested in SETTINGS if taught == run.language):
        with Bank(data.copy_of(bank_of(data, language, run.pairs), use)) as bank:
            bank.add_profile("topics", profile)
            scores[language] = translated(data, run.classifier, Translator(bank, profile="topics"), language)
    delete_bank(data.work / f"{use}.bkb")
    return scores, seconds


def table(data: Data, pool: ProcessPoolExecutor, classifier: str, pairs: int | None) -> None:
    settings = SETTINGS[:2] if pairs else SETTINGS
    for language in LANGUAGES:
        bank_of(data, language, pairs)
    runs = [Run(classifier, pairs, *rest) for rest in product(dict(settings), (False, True), SEEDS)]
    results, rows = dict(zip(runs, pool.map(adapted, [data] * len(runs), runs), strict=True)), []
    for taught, tested in settings:
        test = data.pairs(f"apps/{tested}.test")
        floor, ceiling = (score(classifier_of(data, classifier), [row[n] for row in test], test).f1 for n in (1, 2))
        generic = translated(data, classifier, Translator(data.bank(bank_of(data, tested, pairs))), tested)
        gains, costs = [], []
        for dropout in (False, True):
            scores = [results[Run(classifier, pairs, taught, dropout, seed)][0][tested] for seed in SEEDS]
            f1s = [each.f1 - generic.f1 for each in scores]
            gains.append(f"{statistics.mean(f1s):+.1f} ± {statistics.stdev(f1s):.1f}")
            costs.append(f"{statistics.mean(each.chrf for each in scores) - generic.chrf:+.1f}")
        name = " → ".join(dict.fromkeys([LANGUAGES[taught], LANGUAGES[tested]]))
        rows.append([name, f"{floor:.1f}", f"{generic.f1:.1f}", *gains, f"{ceiling:.1f}", " / ".join(costs)])
    header = ["Macro-F1", "Floor", "Generic", "Adapted", "With dropout", "Ceiling", "chrF, without / with"]
    show_table(f"{classifier.capitalize()}, {f'{pairs:,}' if pairs else 'all'} pairs", header, rows)
    print(f"\nThe longest adaptation took {max(seconds for _, seconds in results.values()):.0f} s.")


def main() -> None:
    options = command_line(__doc__).parse_args()
    data, usual = Data(options.data, options.work), next(iter(CLASSIFIERS))
    show_machine()
    with ProcessPoolExecutor() as pool:
        for classifier, pairs in [(usual, SMALL), *product(CLASSIFIERS, [None])]:
            table(data, pool, classifier, pairs)


if __name__ == "__main__":
    main()
