"""How well `bkb align` pairs the sentences of damaged documents, beside NLTK's Gale–Church on the same input.

The documents are made of pairs that no bank here holds, a sentence a line. A pair counts only if both its texts are
exactly right.
"""

import random
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from nltk.translate import gale_church

from benchmarks.corpora import SIZES, Data, Pair, command_line
from bkb.formats.reading import ReadOptions, Tally, read_examples
from sstc import Translator
from sstc.bank.starter import open_starter
from sstc.tools.alignment import SURE, UnrelatedError, align
from sstc.tools.knowledge import lexicon_of
from sstc.tools.lexicon import Lexicon

DOCUMENT = 250  # Pairs.


class Damaged(NamedTuple):
    sources: list[str]
    targets: list[str]
    right: set[Pair]


def damaged(pairs: list[Pair], missing: float, merged: float, seed: int) -> Damaged:
    """A sentence is missing from one side or the other, or is made one with the next there, by these chances."""
    chance, sides, right, rest = random.Random(seed), ([], []), set(), pairs[::-1]
    while rest:
        bead, side, draw = [[text] for text in rest.pop()], chance.randrange(2), chance.random()
        if draw < missing:
            bead[side] = []
        elif draw < missing + merged and rest:
            bead = [[*own, text] for own, text in zip(bead, rest.pop(), strict=True)]
            bead[side] = [f"{bead[side][0].rstrip('.?!')}, {bead[side][1]}"]
        for lines, own in zip(sides, bead, strict=True):
            lines += own
        right |= {tuple(map(" ".join, bead))} if all(bead) else set()
    return Damaged(*sides, right)


def with_other_passages(pairs: list[Pair]) -> Damaged:
    """Each side has 40 sentences of its own in the same place, and the source 40 more at its end."""
    kept = pairs[:65] + pairs[145:-40]
    sources = [source for source, _ in pairs[:105] + pairs[145:]]
    return Damaged(sources, [target for _, target in pairs[:65] + pairs[105:-40]], set(kept))


DAMAGES: dict[str, Callable[[list[Pair], int], Damaged]] = {
    "a tenth missing": lambda pairs, seed: damaged(pairs, 0.1, 0, seed),
    "a tenth missing, a tenth merged": lambda pairs, seed: damaged(pairs, 0.1, 0.1, seed),
    "passages replaced": lambda pairs, seed: with_other_passages(pairs),
}


def by_gale_church(document: Damaged) -> Iterator[Pair]:
    links = gale_church.align_blocks(*([len(line) for line in side] for side in document[:2]))
    beads, last = [], (-1, -1)
    for link in sorted(links):
        beads.append((beads[-1][0] + (link[0] != last[0] and link[1] != last[1]) if beads else 0, last := link))
    for _, group in groupby(beads, lambda bead: bead[0]):
        numbers = zip(*(link for _, link in group), strict=True)
        yield tuple(
            " ".join(side[n] for n in sorted(set(own))) for side, own in zip(document[:2], numbers, strict=True)
        )


def scores(found: list[set[Pair]], documents: list[Damaged]) -> str:
    right = sum(len(own & document.right) for own, document in zip(found, documents, strict=True))
    given, wanted = sum(map(len, found)), sum(len(document.right) for document in documents)
    precision, recall = right / max(given, 1), right / wanted
    return f"F1 {200 * right / (given + wanted):.1f}, precision {100 * precision:.1f}, recall {100 * recall:.1f}"


def is_refused(sources: list[Pair], targets: list[Pair], lexicon: Lexicon) -> bool:
    try:
        align([source for source, _ in sources], [target for _, target in targets], lexicon)
    except UnrelatedError:
        return True
    return False


def report(pairs: list[Pair], lexicons: dict[str, Lexicon]) -> None:
    parts = [pairs[start : start + DOCUMENT] for start in range(0, len(pairs), DOCUMENT)]
    for name, damage in DAMAGES.items():
        print(name)
        documents = [damage(part, seed) for seed, part in enumerate(parts)]
        print(f"  Gale–Church: {scores([set(by_gale_church(own)) for own in documents], documents)}")
        for bank, lexicon in lexicons.items():
            beads = [[bead for bead in align(*own[:2], lexicon) if bead.is_pair] for own in documents]
            every, sure = (
                [{(b.source, b.target) for b in own if b.confidence >= least} for own in beads] for least in (0, SURE)
            )
            print(f"  {bank}: {scores(every, documents)}. Those that `import` takes: {scores(sure, documents)}")
    for size in (3, 10, 50):
        parts = [pairs[start : start + size] for start in range(0, len(pairs) - size + 1, size)][:100]
        print(f"refused, of {len(parts)} documents of {size} sentences")
        for bank, lexicon in lexicons.items():
            unrelated = sum(is_refused(own, parts[n - 1], lexicon) for n, own in enumerate(parts))
            related = sum(is_refused(own, own, lexicon) for own in parts)
            print(f"  {bank}: {unrelated} with another's translation, {related} with their own")


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--dev", action="store_true", help="use the development set")
    parser.add_argument("--ordered", metavar="FILE", help="use these pairs, in their real order, with the starter")
    options = parser.parse_args()
    if options.ordered:
        pairs = [(own.source, own.target) for own in read_examples([options.ordered], ReadOptions("en", "ms"), Tally())]
        report(pairs[: -(len(pairs) % DOCUMENT) or None], {"the starter": lexicon_of(Translator(open_starter()))})
        return
    data = Data(options.data, options.work)
    banks = {
        "the starter": open_starter(),
        "the software bank": data.bank(SIZES[-1]),
        "the general bank": data.general_bank(),
    }
    lexicons = {"no bank": Lexicon([], ("en", "ms"))} | {
        name: lexicon_of(Translator(bank)) for name, bank in banks.items()
    }
    report([pair[:2] for pair in data.pairs("general.dev" if options.dev else "general.test")], lexicons)


if __name__ == "__main__":
    main()
