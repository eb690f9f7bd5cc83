"""Translate, then classify: the originals, the generic translation, and that after Reinforce and after MO-Reinforce.

Each run's figures are kept in the work folder as they are made, so the benchmark can be resumed. After a change to
the code, delete that folder's `adaptation`.
"""

import json
import re
import statistics
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

from benchmarks.classifiers import CLASSIFIERS, classifier_of, f1_on
from benchmarks.corpora import Data, Pair, command_line
from benchmarks.measures import chrf, show_machine, show_table
from sstc import Bank, Example, Kind, Translator

LANGUAGES = {"ita": "Italian", "msa": "Malay", "spa": "Spanish", "ind": "Indonesian", "deu": "German"}
SETTINGS = {
    "msa-general": "Malay, general",
    "ita-desktop": "Italian, desktop",
    "ita-1500": "Italian, small",
    "msa-1500": "Malay, small",
    "msa-all": "Malay, all",
}
SEEDS = (1, 2, 3)
BUDGETS = {"MiniLM": 40_000}  # The others are quick enough for all 50 epochs.
VARIANTS: dict[str, dict[str, Any]] = {"Reinforce": {"method": "reinforce"}, "MO": {}, "steering": {"steering": True}}

_PROGRAMS, _DESKTOP = {"vlc", "evolution", "calibre", "gimp"}, {"cinnamon", "caja"}

Figures = dict[str, Any]


def pairs_of(data: Data, name: str) -> list[Pair]:
    """Those of a bank such as `ita-1500`. Only the general one has a dictionary besides."""
    language, kind = name.split("-")
    pairs = data.pairs(f"apps/{language}.pairs")
    match kind:
        case "general":
            return [(malay, english) for english, malay, _ in data.pairs("general.train")]
        case "desktop":
            rows = data.pairs("software.train")
            desktop, programs = ({row[0] for row in rows if row[2] in own} for own in (_DESKTOP, _PROGRAMS))
            return [pair for pair in pairs if pair[1] in desktop and pair[1] not in programs]
    return pairs if kind == "all" else pairs[: int(kind)]


def entries_of(data: Data, name: str) -> list[Pair]:
    return [(malay, english) for english, malay, _ in data.pairs("dictionary")] if name.endswith("general") else []


def bank_of(data: Data, name: str) -> Path:
    if not (path := data.work / f"{name}.bkb").exists():
        with Bank.create(path, name.split("-")[0], "en") as bank:
            bank.add(pairs_of(data, name))
            if entries := entries_of(data, name):
                bank.add(Example(*entry, kind=Kind.ENTRY) for entry in entries)
    return path


def kept(path: Path, make: Callable[[], Figures]) -> Figures:
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps(make()))
    return json.loads(path.read_text())


def tested(translator: Any, classifier: Any, test: Sequence[Pair]) -> Figures:
    """The original English is chrF's reference."""
    texts = [result.text for result in translator.translate_many([row[1] for row in test])]
    return {"f1": f1_on(classifier, texts, test), "chrf": chrf(texts, [row[1:] for row in test])}


def rows_of(data: Data, setting: str, part: str) -> list[Pair]:
    return data.pairs(f"apps/{setting.split('-')[0]}.{part}")


@cache
def scratch_bank(data: Data, setting: str) -> Bank:
    return Bank(data.copy_of(bank_of(data, setting).stem, f"{setting}-adapted"))


def unadapted(data: Data, setting: str, name: str) -> Figures:
    """Also the originals, and those without the words that the bank's targets lack, which no profile can supply."""
    classifier, test = classifier_of(data, name), rows_of(data, setting, "test")
    targets = " ".join(pair[1] for pair in pairs_of(data, setting) + entries_of(data, setting))
    known = set(re.findall(r"\w+", targets.lower()))

    def within_reach(source: str, english: str) -> str:
        copied = re.findall(r"\w+", source.lower())
        return re.sub(r"\w+", lambda word: word[0] * (word[0].lower() in known or word[0].lower() in copied), english)

    return tested(Translator(scratch_bank(data, setting)), classifier, test) | {
        "originals": f1_on(classifier, [row[2] for row in test], test),
        "reach": f1_on(classifier, [within_reach(*row[1:]) for row in test], test),
    }


def adapted(data: Data, setting: str, name: str, variant: str, seed: int, budget: int | None) -> Figures:
    """The best epoch is tested in any case. It has `won` if it would be kept without force."""
    bank, classifier, profile = scratch_bank(data, setting), classifier_of(data, name), f"{name} {variant} {seed}"
    train, dev = ([row[:2] for row in rows_of(data, setting, part)] for part in ("train", "dev"))
    options = VARIANTS[variant] | {"seed": seed, "budget": budget, "force": True}
    result = Translator(bank).adapt(train, dev, classifier, profile=profile, **options)
    figures = tested(Translator(bank, profile=profile), classifier, rows_of(data, setting, "test"))
    return figures | {"won": not result.doubt, "calls": result.calls, "epoch": result.epoch}


def change(runs: Sequence[Figures], generic: Figures, measure: str) -> float:
    return statistics.mean(run[measure] for run in runs) - generic[measure]


def gain(runs: Sequence[Figures], generic: Figures) -> str:
    return f"{change(runs, generic, 'f1'):+.1f} ± {statistics.stdev(run['f1'] for run in runs):.1f}"


def row(data: Data, setting: str, name: str, variants: Sequence[str]) -> list[str]:
    folder = data.work / "adaptation"
    generic = kept(folder / f"{setting} {name}.json", partial(unadapted, data, setting, name))

    def run(variant: str, seed: int) -> Figures:
        """Reinforce gets as many calls as MO-Reinforce has made."""
        budget = run("MO", seed)["calls"] if variant == "Reinforce" else BUDGETS.get(name)
        make = partial(adapted, data, setting, name, variant, seed, budget)
        return kept(folder / f"{setting} {name} {variant} {seed}.json", make)

    runs = {variant: [run(variant, seed) for seed in SEEDS] for variant in variants}
    own, lead = runs["MO"], generic["originals"] - generic["f1"]
    by_default = change([run if run["won"] else generic for run in own], generic, "f1")
    steered = runs.get("steering")
    return [
        f"{SETTINGS[setting]}; {name}",
        *(f"{generic[figure]:.1f}" for figure in ("originals", "reach", "f1")),
        gain(runs["Reinforce"], generic) if "Reinforce" in runs else "",
        gain(own, generic),
        f"{change(own, generic, 'f1') / lead:.0%}" if lead >= 3 else "no room",
        f"{change(own, generic, 'chrf'):+.1f}",
        f"{sum(run['won'] for run in own)}: {by_default:+.1f}",
        f"{gain(steered, generic)} ({change(steered, generic, 'chrf'):+.1f})" if steered else "",
    ]


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--settings", nargs="+", choices=SETTINGS, default=SETTINGS)
    parser.add_argument("--classifiers", nargs="+", choices=CLASSIFIERS, default=CLASSIFIERS)
    parser.add_argument("--beside", nargs="*", choices=("Reinforce", "steering"), default=("Reinforce", "steering"))
    options = parser.parse_args()
    data = Data(options.data, options.work)
    show_machine()
    rows = [row(data, each, name, ["MO", *options.beside]) for each in options.settings for name in options.classifiers]
    before = ["Originals", "Within reach", "Generic"]
    after = ["Reinforce", "MO-Reinforce", "Share of the lead", "chrF", "Kept", "With steering (chrF)"]
    show_table("Macro-F1", ["Bank; classifier", *before, *after], rows)


if __name__ == "__main__":
    main()
