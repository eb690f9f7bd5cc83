"""Attachment scores of the annotators on a treebank, and what their trees do to translation."""

from collections.abc import Sequence
from pathlib import Path

import conllu
import numpy as np

from benchmarks.corpora import SIZES, Data, command_line, delete_bank
from benchmarks.measures import scores, show_table, translations
from sstc import Bank, Translator
from sstc.annotation.overlap import carry_over
from sstc.bank.bank import backend_of
from sstc.model import Sentence
from sstc.model.outline import NO_HEAD

Tree = tuple[Sentence, list[int], list[bool]]  # The words, their heads, and which of them are not punctuation.


def read_treebank(path: Path) -> list[Tree]:
    trees = []
    for rows in conllu.parse(path.read_text(encoding="utf-8")):
        words = [row for row in rows if isinstance(row["id"], int)]
        sentence = Sentence.of_words(rows.metadata["text"], [word["form"] for word in words])
        trees.append((sentence, [word["head"] - 1 for word in words], [word["upos"] != "PUNCT" for word in words]))
    return trees


def attachment(gold: Sequence[Tree], guesses: Sequence[Sequence[int]]) -> str:
    """The share of words, punctuation apart, that have the right head."""
    right = [
        head == wanted
        for (_, heads, counted), guess in zip(gold, guesses, strict=True)
        for head, wanted, counts in zip(guess, heads, counted, strict=True)
        if counts
    ]
    return f"{100 * np.mean(right):.1f}"


def annotated(data: Data, treebanks: Sequence[list[Tree]], parser: str | None) -> list[list[list[int]]]:
    """The heads that an import gives the treebanks' own words, on each side."""
    delete_bank(path := data.work / "scratch.bkb")
    bank = Bank.create(path, "en", "id")
    pairs = [(source[0].text, target[0].text) for source, target in zip(*treebanks, strict=True)]
    bank.add(pairs, parser=parser, force=True)  # Every sentence is scored, whatever its numbers.
    outlines = [row.outline() for row in backend_of(bank).store.rows()]
    return [
        [
            carry_over(np.array(side.sentence.spans), np.array(side.heads), np.array(sentence.spans))[1]
            for side, (sentence, _, _) in zip((getattr(outline, name) for outline in outlines), treebank, strict=True)
        ]
        for name, treebank in zip(("source", "target"), treebanks, strict=True)
    ]


def translated(data: Data, size: int, parser: str | None) -> str:
    path, test = data.work / "scratch.bkb", data.pairs("software.test")
    delete_bank(path)
    Bank.create(path).add(data.training(size), parser=parser)
    return scores(translations(Translator(path), test), test)


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--parser", default="en_core_web_sm", help="a spaCy model")
    options = parser.parse_args()
    data = Data(options.data, options.work)
    treebanks = [read_treebank(data.folder / "ud" / f"{language}_pud-ud-test.conllu") for language in ("en", "id")]
    baselines = {
        "left-branching: each word hangs on the next": lambda length: [*range(1, length), NO_HEAD],
        "right-branching: on the one before": lambda length: range(NO_HEAD, length - 1),
    }
    rows = [
        [name, *(attachment(gold, [heads(len(tree[0])) for tree in gold]) for gold in treebanks), "", ""]
        for name, heads in baselines.items()
    ]
    for model in (None, options.parser):
        found = map(attachment, treebanks, annotated(data, treebanks, model))
        rows.append([model or "built-in", *found, *(translated(data, size, model) for size in SIZES[:2])])
    header = ["Trees", "English", "Indonesian, projected", *(f"BLEU / chrF at {size:,}" for size in SIZES[:2])]
    show_table("Unlabelled attachment", header, rows)


if __name__ == "__main__":
    main()
