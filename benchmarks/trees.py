"""How many heads and classes the annotators get right on a treebank, and what their trees do to translation."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import conllu
import numpy as np

from benchmarks.corpora import SIZES, Data, command_line, delete_bank
from benchmarks.measures import scores, show_table, translations
from sstc import Bank, Translator
from sstc.annotation.overlap import refit
from sstc.bank.bank import backend_of
from sstc.model import Sentence, Side
from sstc.model.outline import NO_HEAD

LANGUAGES = {"en": "English", "id": "Indonesian, projected"}
TESTS = ("software.test", "general.test")
PARTS = {"801–1000": slice(800, None), "all": slice(None)}  # The grammar's costs were tuned on the first 800.


class Tree(NamedTuple):
    sentence: Sentence
    heads: Sequence[int]
    pos: Sequence[str] = ()


def read_treebank(path: Path) -> list[Tree]:
    trees = []
    for rows in conllu.parse(path.read_text(encoding="utf-8")):
        words = [row for row in rows if isinstance(row["id"], int)]
        sentence = Sentence.of_words(rows.metadata["text"], [word["form"] for word in words])
        trees.append(Tree(sentence, [word["head"] - 1 for word in words], [word["upos"] for word in words]))
    return trees


def accuracy(gold: Sequence[Tree], guesses: Sequence[Tree]) -> str:
    """The share of words, punctuation apart, that have the right head, and that have the right class."""
    heads, classes = [], []
    for tree, guess in zip(gold, guesses, strict=True):
        counted = [word for word, pos in enumerate(tree.pos) if pos != "PUNCT"]
        heads += [guess.heads[word] == tree.heads[word] for word in counted]
        classes += [guess.pos[word] == tree.pos[word] for word in counted if guess.pos]
    return " / ".join(f"{100 * np.mean(right):.1f}" for right in (heads, classes) if right)


def annotated(data: Data, treebanks: Sequence[list[Tree]], parser: str | None) -> list[list[Tree]]:
    """The trees that an import gives the treebanks' own words, on each side."""
    delete_bank(path := data.work / "scratch.bkb")
    bank = Bank.create(path, *LANGUAGES)
    pairs = [(source.sentence.text, target.sentence.text) for source, target in zip(*treebanks, strict=True)]
    bank.add(pairs, parser=parser, force=True)  # Every sentence is scored, whatever its numbers.
    outlines = [row.outline() for row in backend_of(bank).store.rows()]
    return [
        [refitted(getattr(outline, side), tree.sentence) for outline, tree in zip(outlines, treebank, strict=True)]
        for side, treebank in zip(("source", "target"), treebanks, strict=True)
    ]


def refitted(side: Side, sentence: Sentence) -> Tree:
    fitted = refit(side, sentence, np.array(side.sentence.spans), np.array(sentence.spans))
    return Tree(sentence, fitted.heads, fitted.pos)


def chains(treebank: Sequence[Tree], heads: Callable[[int], Sequence[int]]) -> list[Tree]:
    return [Tree(tree.sentence, heads(len(tree.heads))) for tree in treebank]


def show_accuracy(data: Data, parsers: Sequence[str | None]) -> None:
    treebanks = [read_treebank(data.folder / "ud" / f"{language}_pud-ud-test.conllu") for language in LANGUAGES]
    baselines = {
        "left-branching: each word hangs on the next": lambda length: [*range(1, length), NO_HEAD],
        "right-branching: on the one before": lambda length: range(NO_HEAD, length - 1),
    }
    guesses = {name: [chains(treebank, heads) for treebank in treebanks] for name, heads in baselines.items()}
    guesses |= {parser or "built-in": annotated(data, treebanks, parser) for parser in parsers}
    rows = [
        [
            name,
            *(
                accuracy(gold[part], own[part])
                for gold, own in zip(treebanks, sides, strict=True)
                for part in PARTS.values()
            ),
        ]
        for name, sides in guesses.items()
    ]
    header = ["Trees", *(f"{language}, {part}" for language in LANGUAGES.values() for part in PARTS)]
    show_table("Heads / classes", header, rows)


def translated(data: Data, parser: str | None) -> list[str]:
    """By a bank of software pairs and general ones."""
    delete_bank(path := data.work / "scratch.bkb")
    with Bank.create(path) as bank:
        bank.add(data.training(SIZES[1]) + data.pairs("general.train"), parser=parser)
        return [scores(translations(Translator(bank), pairs), pairs) for pairs in map(data.pairs, TESTS)]


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--parser", default="en_core_web_sm", help="a spaCy model")
    options = parser.parse_args()
    data, models = Data(options.data, options.work), (None, options.parser)
    show_accuracy(data, models)
    show_table("BLEU / chrF", ["Trees", *TESTS], ([model or "built-in", *translated(data, model)] for model in models))


if __name__ == "__main__":
    main()
