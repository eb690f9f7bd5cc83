"""Quality and speed beside the peers, what each part of the method adds, and what the confidence is worth."""

import json
import shlex
import statistics
import subprocess
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein
from sacrebleu import CHRF, sentence_chrf
from sacrebleu.significance import PairedTest

from benchmarks.corpora import SIZES, TEST_PROJECTS, Data, Pair, command_line, delete_bank, write_pairs
from benchmarks.measures import (
    MOSES_IN_YARDSTICKS,
    chrf,
    cost_of,
    derivations,
    exercises,
    first_speed,
    scores,
    show_machine,
    show_table,
    speed,
    translations,
    yardstick,
)
from sstc import Bank, Translator
from sstc.engine.confidence import USABLE
from sstc.engine.features import TREE, as_vector
from sstc.learning import tuning

BANDS = {"under 50": (0, 50), "50 to 69": (50, 70), "70 to 84": (70, 85), "85 and over": (85, 101)}
CONFIDENCES = {"under 0.5": (0, 0.5), "to 0.7": (0.5, 0.7), "to 0.9": (0.7, 0.9), "0.9 and over": (0.9, 2)}

# The weights that switch each part off. The others are tuned again without it.
ABLATIONS = {
    "nothing": {},
    "slots": {"slots": -30.0},
    "trees": dict.fromkeys(["connected", *(feature.name for feature in TREE)], 0.0) | {"insertions": -30.0},
    "guessed forms": {"inflected": -30.0, "derived": -30.0, "clitics": -30.0},
    "example similarity": dict.fromkeys(
        ["origin_preference", "similarity", "neighbour_bigrams", "slotted_similarity"], 0.0
    ),
    "the word-order model": dict.fromkeys(["swap_order", "fragment_order"], 0.0),
    "the word-choice model": {"choice": 0.0},
}


def sizes(data: Data, moses: Path | None) -> None:
    """Each bank is imported afresh, and later tables use it."""
    test, memory, columns = data.pairs("software.test"), data.training(SIZES[-1]), []
    Translator(data.bank(SIZES[0])).translate("Zorbo compiles the kernels")
    sources = write_pairs(data.work / "sources.txt", [pair[:1] for pair in test])
    for size in SIZES:
        delete_bank(bank := data.work / f"{size}.bkb")
        importing = cost_of("import", write_pairs(data.work / "pairs.tsv", data.training(size)), "--bank", bank)
        translator = Translator(bank)
        texts = translations(translator, test)
        rounds = [(first_speed(bank, test), yardstick(memory, test), speed(translator, test)) for _ in range(5)]
        first, scan, again = np.array(rounds).T
        one_sentence = [cost_of("translate", "Open the new file in a window.", "--bank", bank) for _ in range(5)]
        column = {"sstc, BLEU / chrF": scores(texts, test)}
        if moses:
            rival = _moses(moses, size)
            column["Moses, BLEU / chrF"] = scores(rival, test)
            column["lead in chrF (p)"] = (
                f"{chrf(texts, test) - chrf(rival, test):+.1f} ({_p_value(texts, rival, test):.3f})"
            )
        columns.append(
            column
            | {
                "words a CPU-second": f"{np.median(first):,.0f}",
                "the yardstick's": f"{np.median(scan):,.0f}",
                "times Moses at 100,000": f"{np.median(first / scan) / MOSES_IN_YARDSTICKS:.1f}",
                "the same, on a second pass": f"{np.median(again / scan) / MOSES_IN_YARDSTICKS:.1f}",
                "import, CPU-seconds": f"{importing.cpu_seconds:.0f}",
                "import, peak MB": f"{importing.megabytes:.0f}",
                "translating the set, peak MB": f"{cost_of('translate', '-i', sources, '--bank', bank).megabytes:.0f}",
                "one sentence, seconds": f"{statistics.median(cost.seconds for cost in one_sentence):.2f}",
            }
        )
    rows = ([name, *(column[name] for column in columns)] for name in columns[0])
    show_table("Three sizes", ["Examples", *(f"{size:,}" for size in SIZES)], rows)


def elsewhere(data: Data, thot: str | None) -> None:
    test, translator = data.of_projects(*TEST_PROJECTS)[:1000], Translator(data.bank("held-out"))
    rows = [["sstc", scores(translations(translator, test), test), f"{first_speed(translator.bank.path, test):,.0f}"]]
    if thot:
        lines = "".join(f"{pair[0]}\n" for pair in test)
        run = subprocess.run(shlex.split(thot), input=lines, capture_output=True, encoding="utf-8", check=True)
        own_speed = json.loads(run.stderr.splitlines()[-1])["words_per_cpu_s"]
        rows.append(["Thot", scores(run.stdout.splitlines(), test), f"{own_speed:,.0f}"])
    show_table("Projects held out of the bank", ["", "BLEU / chrF", "words a CPU-second"], rows)


def dictionary(data: Data) -> None:
    tests, rows = [data.pairs("software.test"), data.pairs("general.test")], []
    for size in (SIZES[0], SIZES[-1]):
        translator = Translator(data.copy_of(size))
        rows.append([f"{size:,} examples", *(scores(translations(translator, test), test) for test in tests)])
        translator.bank.add(data.dictionary())
        rows.append(["and the dictionary", *(scores(translations(translator, test), test) for test in tests)])
    show_table("A dictionary, and general text", ["BLEU / chrF", "software", "general"], rows)


def monolingual(data: Data) -> None:
    tests, translator = [data.pairs("general.dev"), data.pairs("software.dev")], Translator(data.copy_of(SIZES[1]))
    rows = [[f"{SIZES[1]:,} examples", *(scores(translations(translator, test), test) for test in tests)]]
    added = translator.bank.add_monolingual(pair[1] for pair in data.pairs("general.train"))
    rows.append([f"and {added.new:,} sentences", *(scores(translations(translator, test), test) for test in tests)])
    show_table("Monolingual general text, on the development sets", ["BLEU / chrF", "general", "software"], rows)


def bands(data: Data, moses: Path | None) -> None:
    test, memory = data.pairs("software.test"), [pair[0].lower().split() for pair in data.training(SIZES[-1])]
    scorer = Levenshtein.normalized_similarity
    closeness = [100 * process.extractOne(pair[0].lower().split(), memory, scorer=scorer)[1] for pair in test]
    members = [[n for n, close in enumerate(closeness) if low <= close < high] for low, high in BANDS.values()]
    systems = {"sstc": translations(Translator(data.bank(SIZES[-1])), test)}
    systems |= {"Moses": _moses(moses, SIZES[-1])} if moses else {}
    rows = [["share of the set", *(f"{len(band) / len(test):.0%}" for band in members)]]
    for name, texts in systems.items():
        rows.append([name, *(f"{chrf([texts[n] for n in band], [test[n] for n in band]):.1f}" for band in members)])
    show_table("chrF by the closest example's similarity, in percent", ["", *BANDS], rows)


def tuning_and_confidence(data: Data) -> None:
    test, rows = data.pairs("software.test"), []
    for size in SIZES:
        translator = Translator(data.copy_of(size))
        results = list(translator.translate_many([pair[0] for pair in test]))
        earned = [sentence_chrf(result.text, [pair[1]]).score for result, pair in zip(results, test, strict=True)]
        correlation = np.corrcoef(_ranks([result.confidence for result in results]), _ranks(earned))[0, 1]
        translator.tune(data.pairs("software.dev"))
        before, after = chrf([result.text for result in results], test), chrf(translations(translator, test), test)
        rows.append([f"{size:,}", f"{before:.1f}", f"{after:.1f}", f"{correlation:.2f}"])
    show_table("Tuning and confidence", ["Examples", "chrF, default weights", "tuned", "Spearman's ρ"], rows)


def calibration(data: Data) -> None:
    """On projects that the bank lacks, and on general text."""
    sets = {
        "held out": (data.bank("held-out"), data.of_projects(*TEST_PROJECTS)[:1000]),
        "general": (data.general_bank(), data.pairs("general.test")),
    }
    rows = []
    for name, (bank, test) in sets.items():
        results = list(Translator(bank).translate_many([pair[0] for pair in test]))
        earned = np.array([sentence_chrf(own.text, [pair[1]]).score for own, pair in zip(results, test, strict=True)])
        confidence = np.array([result.confidence for result in results])
        bands = [earned[(low <= confidence) & (confidence < high)] for low, high in CONFIDENCES.values()]
        caught = _ranks(confidence)[earned.argsort()[: len(test) // 10]] <= len(test) / 4
        cells = (f"{np.mean(band >= USABLE):.0%} of {len(band)}" if len(band) else "" for band in bands)
        rows.append([name, *cells, f"{caught.mean():.0%}"])
    show_table("Usable lines, by their confidence", ["", *CONFIDENCES, "worst tenth in least sure quarter"], rows)


def beams(data: Data) -> None:
    test, bank, rows = data.pairs("software.test"), data.bank(SIZES[-1]), []
    for beam in (1, 4, 12, 100):
        texts = translations(Translator(bank, beam=beam), test)
        rows.append([beam, scores(texts, test), f"{first_speed(bank, test, beam):,.0f}"])
    show_table("The beam, at 100,000", ["Beam", "BLEU / chrF", "words a CPU-second"], rows)


def ablation(data: Data) -> None:
    test, translators = data.pairs("software.test"), [Translator(data.bank(size)) for size in SIZES]
    rows = []
    for part, off in ABLATIONS.items():
        dev = [exercises(translator, data.pairs("software.dev")) for translator in translators]
        weights = tuning.tune(dev, as_vector(off), rounds=2, held=off).weights
        sets = [exercises(translator, test) for translator in translators]
        texts = [[best.text for best in derivations(own, weights)] for own in sets]
        references = [[("", each.reference) for each in own] for own in sets]
        rows.append([part, *(f"{chrf(*both):.2f}" for both in zip(texts, references, strict=True))])
    show_table("chrF on single sentences that are not in the bank", ["Without", *(f"{size:,}" for size in SIZES)], rows)


def well_formed(data: Data) -> None:
    """Building an S-SSTC checks the rules, so an ill-formed one would raise."""
    sources, rows = [pair[0] for pair in data.pairs("software.test")], []
    for size in SIZES:
        bank = Bank(data.bank(size))
        results = [pair for result in Translator(bank).translate_many(sources) for pair in result.pairs]
        rows.append([f"{size:,}", f"{sum(example.pair is not None for example in bank):,}", f"{len(results):,}"])
    show_table("Well-formed S-SSTCs", ["Examples", "stored", "of results"], rows)


def paragraph(data: Data, path: Path) -> None:
    text = path.read_text(encoding="utf-8").strip()
    show_table(
        "A paragraph",
        ["Examples", "Translation"],
        ([f"{n:,}", Translator(data.bank(n)).translate(text)] for n in SIZES),
    )


def _moses(folder: Path, size: int) -> list[str]:
    return (folder / f"moses.{size}.test.txt").read_text(encoding="utf-8").splitlines()


def _p_value(texts: list[str], rival: list[str], test: Sequence[Pair]) -> float:
    """By paired bootstrap resampling of chrF."""
    references = [[pair[1] for pair in test]]
    _, results = PairedTest([("rival", rival), ("own", texts)], {"chrF": CHRF(references=references)}, None, "bs")()
    return results["chrF2"][1].p_value


def _ranks(values: Sequence[float]) -> np.ndarray:
    """Ties share their mean rank."""
    ordered = np.sort(values)
    return (ordered.searchsorted(values) + ordered.searchsorted(values, "right")) / 2


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--moses", type=Path, help="a folder of Moses's outputs, moses.SIZE.test.txt")
    parser.add_argument("--thot", help="a command that translates lines by Thot, trained on the held-out bank's pairs")
    parser.add_argument("--paragraph", type=Path, help="a text to translate at each size")
    parser.add_argument("--only", nargs="+", help="the names of the tables to make")
    options = parser.parse_args()
    data = Data(options.data, options.work)
    tables = {
        "sizes": lambda: sizes(data, options.moses),
        "elsewhere": lambda: elsewhere(data, options.thot),
        "beams": lambda: beams(data),
        "bands": lambda: bands(data, options.moses),
        "dictionary": lambda: dictionary(data),
        "monolingual": lambda: monolingual(data),
        "tuning": lambda: tuning_and_confidence(data),
        "calibration": lambda: calibration(data),
        "ablation": lambda: ablation(data),
        "trees": lambda: well_formed(data),
        "paragraph": lambda: options.paragraph and paragraph(data, options.paragraph),
    }
    show_machine()
    for name in options.only or tables:
        tables[name]()


if __name__ == "__main__":
    main()
