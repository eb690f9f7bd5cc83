"""Tables 2, 3 and 4 of Tebbifakhr, Negri and Turchi, with the example-based engine beside their neural translators.

It takes hours on a CPU. Each model and figure is kept in the work folder as it is made, so a run can be resumed.
The cost of a training that was itself resumed is only that of its last part.
"""

import json
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from benchmarks.adaptation import LANGUAGES, bank_of
from benchmarks.classifiers import f1_of
from benchmarks.corpora import Data, command_line, delete_bank
from benchmarks.measures import scores, show_machine, show_table
from sstc import Bank, Translator
from sstc.neural import BertClassifier, NeuralTranslator, train
from sstc.neural.classifier import ENGLISH_BERT
from sstc.neural.recipe import MULTILINGUAL_BERT

FORMS = {"Transformer": "transformer", "BERT Embedding": "bert-embedding", "BERT Encoder": "bert-encoder"}
ENGINE = "Example-based"
SYSTEMS = [*FORMS, ENGINE]
TESTED = {"ita": ("ita", "spa"), "deu": ("spa",)}  # By the language of the labels.


class Experiment:
    def __init__(self, data: Data, epochs: int) -> None:
        self.data, self.folder, self.epochs = data, data.work / "neural", epochs
        self.folder.mkdir(exist_ok=True)

    def kept(self, name: str, make: Callable[[], Any]) -> dict[str, Any]:
        """Its `value`, and the CPU `minutes` that making it took."""
        if not (path := self.folder / f"{name}.json").exists():
            start = time.process_time()
            value = make()
            path.write_text(json.dumps({"value": value, "minutes": (time.process_time() - start) / 60}))
        return json.loads(path.read_text())

    def bank(self, language: str) -> Path:
        return bank_of(self.data, f"{language}-all")

    def rows(self, language: str, part: str) -> list[tuple[str, ...]]:
        return [row[:2] for row in self.data.pairs(f"apps/{language}.{part}")]

    def texts(self, language: str) -> list[str]:
        return [text for _, text in self.rows(language, "test")]

    def f1(self, classifier: BertClassifier, texts: list[str], language: str) -> float:
        said = [classifier.classes_[best] for best in classifier.predict_proba(texts).argmax(1)]
        return f1_of(said, self.rows(language, "test"))

    def training(self, system: str) -> dict[str, Any]:
        """Building the banks is the engine's training. The first form on BERT also pays for BERT's reading."""

        def make() -> None:
            if system in FORMS:
                train([Bank(self.bank(each)) for each in LANGUAGES], self.folder / FORMS[system], form=FORMS[system])
            for language in LANGUAGES if system == ENGINE else ():
                delete_bank(path := self.folder / "timed.bkb")
                Bank.create(path, language, "en").add(self.data.pairs(f"apps/{language}.pairs"))

        return self.kept(f"training {system}", make)

    def fine_tuning(self, bert: str) -> dict[str, Any]:
        def make() -> str:
            english, folder = self.rows("eng", "train"), self.folder / Path(bert).name
            BertClassifier.untrained({label for label, _ in english}, bert).fit(english).save(folder)
            return folder.name

        return self.kept(f"fine-tuning {Path(bert).name}", make)

    def classifier(self, bert: str = ENGLISH_BERT) -> BertClassifier:
        return _classifier(self.folder / self.fine_tuning(bert)["value"])

    def generic(self, system: str, language: str) -> list[str]:
        def make() -> list[str]:
            self.training(system)
            own = NeuralTranslator(self.folder / FORMS[system]) if system in FORMS else Translator(self.bank(language))
            return [result.text for result in own.translate_many(self.texts(language))]

        return self.kept(f"generic {system} {language}", make)["value"]

    def generic_f1(self, system: str, language: str) -> float:
        texts = self.generic(system, language)
        return self.kept(f"f1 {system} {language}", lambda: self.f1(self.classifier(), texts, language))["value"]

    def adapted(self, system: str, taught: str, dropout: bool) -> dict[str, Any]:
        """The epoch that was kept, and macro-F1 in each language that is tested."""
        name = f"{taught}-dropout" if dropout else taught
        self.training(system)
        arguments = self.rows(taught, "train"), self.rows(taught, "dev"), self.classifier()

        def adapt(translator: NeuralTranslator | Translator) -> int:
            return translator.adapt(*arguments, profile=name, dropout=dropout, epochs=self.epochs, force=True).epoch

        def make() -> dict[str, float]:
            if system in FORMS:
                epoch = adapt(NeuralTranslator(self.folder / FORMS[system]))
                translators = dict.fromkeys(TESTED[taught], NeuralTranslator(self.folder / FORMS[system], profile=name))
            else:
                banks = {
                    each: Bank(self.data.copy_of(self.bank(each).stem, f"{each}-copy")) for each in (taught, "spa")
                }
                epoch = adapt(Translator(banks[taught]))
                banks["spa"].add_profile(name, banks[taught].profile(name))
                translators = {each: Translator(banks[each], profile=name) for each in TESTED[taught]}
            texts = {each: [r.text for r in own.translate_many(self.texts(each))] for each, own in translators.items()}
            return {"epoch": epoch} | {each: self.f1(self.classifier(), texts[each], each) for each in texts}

        return self.kept(f"adapted {system} {name} {self.epochs}", make)

    def baseline(self, taught: str | None) -> dict[str, Any]:
        """Multilingual BERT on the untranslated texts: after the English labels, or after a language's own too."""
        folder = self.folder / self.fine_tuning(MULTILINGUAL_BERT)["value"]

        def make() -> dict[str, float]:
            bert = BertClassifier(folder)
            if taught:
                bert.fit(self.rows(taught, "train"), rate=3e-5)
            return {each: self.f1(bert, self.texts(each), each) for each in (TESTED[taught] if taught else LANGUAGES)}

        return self.kept(f"baseline {taught}", make)


@cache
def _classifier(folder: Path) -> BertClassifier:
    return BertClassifier(folder)


def translation(run: Experiment) -> None:
    def row(texts_of: Callable[[str], list[str]]) -> list[str]:
        return [scores(texts_of(each), [r[1:] for r in run.data.pairs(f"apps/{each}.test")]) for each in LANGUAGES]

    rows = [["the source, copied", *row(run.texts), ""]]
    for system in SYSTEMS:
        rows.append(
            [system, *row(lambda each, s=system: run.generic(s, each)), f"{run.training(system)['minutes']:.0f}"]
        )
    show_table("Table 2: translation", ["BLEU / chrF", *LANGUAGES.values(), "Training, CPU-minutes"], rows)


def english_labels(run: Experiment) -> None:
    def ceilings() -> list[float]:
        english = {each: [row[2] for row in run.data.pairs(f"apps/{each}.test")] for each in LANGUAGES}
        return [run.f1(run.classifier(), texts, each) for each, texts in english.items()]

    run.classifier()
    rows = {"Multilingual BERT": run.baseline(None)["value"].values()}
    rows |= {system: [run.generic_f1(system, each) for each in LANGUAGES] for system in SYSTEMS}
    rows["the original English"] = run.kept("ceilings", ceilings)["value"]
    lines = ([name, *(f"{f1:.1f}" for f1 in f1s)] for name, f1s in rows.items())
    show_table("Table 3: with English labels only", ["Macro-F1", *LANGUAGES.values()], lines)
    for bert in (ENGLISH_BERT, MULTILINGUAL_BERT):
        print(f"Fine-tuning {bert} took {run.fine_tuning(bert)['minutes']:.0f} CPU-minutes.")


def few_labels(run: Experiment) -> None:
    def row(name: str, results: dict[str, dict[str, Any]], before: Callable[[str], float]) -> list[str]:
        f1s = [(results[taught]["value"][each], before(each)) for taught in TESTED for each in TESTED[taught]]
        epochs = " / ".join(str(result["value"].get("epoch", "–")) for result in results.values())
        minutes = max(result["minutes"] for result in results.values())
        return [name, *(f"{f1:.1f} ({f1 - generic:+.1f})" for f1, generic in f1s), epochs, f"{minutes:.1f}"]

    rows = [row("Multilingual BERT", {each: run.baseline(each) for each in TESTED}, run.baseline(None)["value"].get)]
    for dropout in (False, True):
        for system in SYSTEMS:
            results = {taught: run.adapted(system, taught, dropout) for taught in TESTED}
            rows.append(row(system + ", dropout" * dropout, results, lambda each, s=system: run.generic_f1(s, each)))
    header = ["Macro-F1", "Italian", "Italian → Spanish", "German → Spanish", "Epochs kept", "CPU-minutes"]
    show_table("Table 4: with 400 labelled source texts", header, rows)


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--epochs", type=int, default=2, help="of each adaptation. The paper has 50.")
    options = parser.parse_args()
    run = Experiment(Data(options.data, options.work), options.epochs)
    show_machine()
    for table in (translation, english_labels, few_labels):
        table(run)


if __name__ == "__main__":
    main()
