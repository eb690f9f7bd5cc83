"""What the trees are worth in translating general text, and how hard constructions come out."""

import re
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.corpora import SPARED, Data, command_line, read_pairs
from benchmarks.measures import exercises, scores, show_machine, show_table, translations
from sstc import Bank, Translator
from sstc.bank.bank import backend_of
from sstc.engine.analysis.analysis import with_heads
from sstc.engine.analysis.sentence import Analysis
from sstc.engine.engine import BEAM, Engine, Sentences
from sstc.engine.features import LEARNING, as_vector
from sstc.engine.segments import translated
from sstc.forest.trees import ROOT
from sstc.learning import tuning

# Model-written. Each line has a kind, a source, one right translation, and a pattern that any right one matches.
CONSTRUCTIONS = Path(__file__).with_name("constructions.tsv")


class ChainEngine(Engine):
    """It takes each word of the input to hang on the next. The classes, and all that the bank knows, stay."""

    def analyse(self, sentences: Sentences) -> Analysis:
        heads = np.concatenate([[*range(1, len(sentence)), ROOT, ROOT] for sentence in sentences])
        return with_heads(super().analyse(sentences), heads)


def general(data: Data) -> None:
    translator = Translator(data.general_bank())
    sets = {name: data.pairs(name) for name in ("general.dev", "general.test")}
    rows = [[name, scores(translations(translator, pairs), pairs)] for name, pairs in sets.items()]
    show_table("The general bank", ["", "BLEU / chrF"], rows)


def chain(data: Data) -> None:
    """Each is tuned alike on general pairs that its bank has been spared."""
    spared = exercises(Translator(data.general_bank(SPARED)), data.pairs("general.train")[-SPARED:])
    cache, rows = backend_of(Bank(data.general_bank())).cache, []
    for name, kind in (("its parse", Engine), ("a chain", ChainEngine)):
        engine = kind(spared[0].engine.forest, spared[0].engine.glossary)
        own = [replace(each, engine=engine, statistics={}, gathered={}) for each in spared]
        weights, row = tuning.tune([own], as_vector({}), held=[feature.name for feature in LEARNING]).weights, [name]
        for pairs in (data.pairs("general.dev"), data.pairs("general.test")):
            state, divided = cache.divided((pair[0], "") for pair in pairs)
            found = translated(divided, kind(state.engine.forest, state.engine.glossary), weights, BEAM)
            row.append(scores([text for text, _ in found], pairs))
        rows.append(row)
    show_table("BLEU / chrF, by the tree that the input is given", ["", "general.dev", "general.test"], rows)


def constructions(data: Data, path: Path) -> None:
    translator, right = Translator(data.general_bank()), defaultdict(list)
    for kind, source, _, pattern in read_pairs(path):
        right[kind].append(bool(re.search(pattern, translator.translate(source).text, re.IGNORECASE)))
    show_table("Constructions", ["Kind", "right", "of"], ([kind, sum(own), len(own)] for kind, own in right.items()))


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--constructions", type=Path, default=CONSTRUCTIONS, help="in the form of the default file")
    parser.add_argument("--only", nargs="+", help="the names of the tables to make")
    options = parser.parse_args()
    data = Data(options.data, options.work)
    tables = {
        "general": lambda: general(data),
        "chain": lambda: chain(data),
        "constructions": lambda: constructions(data, options.constructions),
    }
    show_machine()
    for name in options.only or tables:
        tables[name]()


if __name__ == "__main__":
    main()
