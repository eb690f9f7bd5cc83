"""How many heads the analysis gets right in unseen sentences, after a bank has imported the rest of a treebank."""

import subprocess
import sys
from pathlib import Path

import numpy as np

from benchmarks.corpora import Data, command_line, delete_bank
from benchmarks.measures import show_table
from benchmarks.trees import Tree, accuracy, read_treebank
from sstc import Translator
from sstc.annotation.overlap import carry_over
from sstc.model import heads_of
from sstc.model.outline import NO_HEAD

LANGUAGES = {"en": "English", "id": "Indonesian"}
SPLITS = {"dev": (650, 800), "test": (800, 1000)}  # How many sentences are imported, and where those to parse end.


def treebank(data: Data, language: str) -> Path:
    return data.folder / "ud" / f"{language}_pud-ud-test.conllu"


def bank_of(data: Data, source: str, target: str, size: int) -> Path:
    """A new bank of the first so many pairs, with their trees."""
    files = [data.work / f"pud.{language}.conllu" for language in (source, target)]
    for language, file in zip((source, target), files, strict=True):
        sentences = treebank(data, language).read_text(encoding="utf-8").split("\n\n")
        file.write_text("\n\n".join([*sentences[:size], ""]), encoding="utf-8")
    delete_bank(path := data.work / "scratch.bkb")
    options = ["--from", source, "--to", target, "--bank", path, "--force"]
    subprocess.run([sys.executable, "-m", "bkb", "import", *files, *options], check=True, stdout=subprocess.DEVNULL)
    return path


def parsed(translator: Translator, tree: Tree) -> list[int]:
    """The heads of a treebank's own words. If the text is taken for several sentences, the first has the root."""
    sentence = tree.sentence
    spans: list[tuple[int, int]] = []
    heads: list[int] = []
    for pair in translator.translate(sentence.text).pairs:
        offset = sentence.text.index(pair.source.sentence.text, spans[-1][1] if spans else 0)
        root = heads.index(NO_HEAD) if heads else NO_HEAD
        heads += [root if head == NO_HEAD else len(spans) + head for head in heads_of(pair.source)]
        spans += [(offset + start, offset + end) for start, end in pair.source.sentence.spans]
    return carry_over(np.array(spans), np.array(heads), np.array(sentence.spans))[1]


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--split", choices=SPLITS, default="test", help="tune on dev, and only report test")
    options = parser.parse_args()
    data, (size, end) = Data(options.data, options.work), SPLITS[options.split]
    rows = []
    for source, target in (("en", "id"), ("id", "en")):
        gold = read_treebank(treebank(data, source))[size:end]
        with Translator(bank_of(data, source, target, size)) as translator:
            guesses = [Tree(tree.sentence, parsed(translator, tree)) for tree in gold]
        every_word = [tree._replace(pos=[""] * len(tree.heads)) for tree in gold]
        rows.append([LANGUAGES[source], accuracy(gold, guesses), accuracy(every_word, guesses)])
    title = f"Heads right in sentences {size + 1} to {end}, after importing the first {size}"
    show_table(title, ["Source", "Punctuation apart", "All words"], rows)


if __name__ == "__main__":
    main()
