"""Lookups and merges in the largest bank: `python -m benchmarks.lookup DATA`."""

import random
import time
from collections.abc import Callable
from functools import partial

import numpy as np

from benchmarks.corpora import SIZES, Data, command_line, learnable
from benchmarks.measures import show_machine, show_table
from sstc import Bank, Translator

QUERIES = 300  # Of each kind.
CORRECTIONS = 100  # In each of two copies.


def queries_of(data: Data) -> dict[str, list[str]]:
    """From the development set. A word of running text is drawn as often as it occurs, so many are `the` or `to`."""
    sentences = [source.lower().split() for source, *_ in data.pairs("software.dev")]
    triples = [own for words in sentences for own in zip(words, words[1:], words[2:], strict=False)]
    triples = [own for own in triples if all(map(str.isalpha, own))]
    words = [word for words in sentences for word in words if word.isalpha()]
    draw = partial(random.Random(0).sample, k=QUERIES)
    return {
        "distinct words": draw(sorted(set(words))),
        "words of running text": draw(words),
        "two words": [f"{first} {second}" for first, second, _ in draw(triples)],
        "two words and a gap": [f"{first} … {third}" for first, _, third in draw(triples)],
    }


def milliseconds(call: Callable[[], object]) -> float:
    start = time.process_time()
    call()
    return 1000 * (time.process_time() - start)


def show_lookups(data: Data, size: int) -> None:
    with Bank(data.bank(size)) as bank:
        bank.terms()  # Opens its arrays.
        first = milliseconds(partial(bank.translations, "file"))
        kinds = queries_of(data)
        times = {kind: [milliseconds(partial(bank.translations, text)) for text in own] for kind, own in kinds.items()}
    times["all"] = [each for own in times.values() for each in own]
    rows = [(kind, *(f"{ms:.1f}" for ms in np.percentile(own, [50, 95, 100]))) for kind, own in times.items()]
    title = f"CPU-milliseconds a lookup, {size:,} examples. The first of a process takes {first:.0f}."
    show_table(title, ("Query", "Median", "95th percentile", "Slowest"), rows)


def show_merges(data: Data, size: int) -> None:
    pairs = [pair[:2] for pair in learnable(data.pairs("software.dev"))]
    with Bank(data.copy_of(size, "ours")) as ours, Bank(data.copy_of(size, "theirs")) as theirs:
        parted = theirs.history()[-1].number
        Translator(ours).learn_many(pairs[:CORRECTIONS])
        Translator(theirs).learn_many(pairs[CORRECTIONS : 2 * CORRECTIONS])
        changes = theirs.changes_since(parted)
        steps = {"the bank": partial(theirs.merge, ours), "the file": partial(ours.merge, changes)}
        rows = [(name, f"{milliseconds(merge) / 1000:.1f}") for name, merge in steps.items()]
        assert len(ours) == len(theirs)
    title = f"Merging {CORRECTIONS} corrections, {size:,} examples. As a file they are {len(changes) / 1000:.0f} kB."
    show_table(title, ("From", "CPU-seconds"), rows)


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--size", type=int, default=SIZES[-1])
    given = parser.parse_args()
    data = Data(given.data, given.work)
    show_machine()
    show_lookups(data, given.size)
    show_merges(data, given.size)


if __name__ == "__main__":
    main()
