"""The Parallel Universal Dependencies treebanks, into a bank and out again: `python -m benchmarks.treebank DATA`."""

import tempfile
from pathlib import Path

import conllu

from benchmarks.corpora import command_line
from benchmarks.measures import show_table
from bkb.formats.reading import ReadOptions, read_examples
from bkb.formats.writing import write_examples
from sstc import Bank

LANGUAGES = "en", "id"
COLUMNS = "form", "lemma", "upos", "head", "deprel"


def words_in(path: Path) -> list[list[conllu.Token]]:
    """Each sentence's, without the lines of multiword tokens and empty nodes."""
    sentences = conllu.parse(path.read_text(encoding="utf-8"))
    return [[word for word in sentence if isinstance(word["id"], int)] for sentence in sentences]


def through_a_bank(paths: list[Path], written: Path) -> Path:
    with Bank.create(written.with_suffix(".bkb"), *LANGUAGES) as bank:
        bank.add(read_examples(paths, ReadOptions(*LANGUAGES)), force=True)
        write_examples(bank, written, *LANGUAGES)
    return written


def equal_words(originals: list[Path], written: Path) -> list[int]:
    """How many words the originals have, and how many are written alike in each of the columns."""
    given = [sentence for pair in zip(*map(words_in, originals), strict=True) for sentence in pair]
    pairs = [pair for both in zip(given, words_in(written), strict=True) for pair in zip(*both, strict=True)]
    return [len(pairs), *(sum(old[column] == new[column] for old, new in pairs) for column in COLUMNS)]


def main() -> None:
    folder = command_line(__doc__).parse_args().data / "ud"
    originals = [folder / f"{code}_pud-ud-test.conllu" for code in LANGUAGES]
    with tempfile.TemporaryDirectory() as work:
        once = through_a_bank(originals, Path(work, "once.conllu"))
        exports = {"the treebanks": once, "that export": through_a_bank([once], Path(work, "twice.conllu"))}
        rows = [(name, *(f"{n:,}" for n in equal_words(originals, path))) for name, path in exports.items()]
    show_table("Words that come out as they went in", ("Imported", "Words", *map(str.upper, COLUMNS)), rows)


if __name__ == "__main__":
    main()
