"""Made-up pairs, for timing only, whose vocabulary grows as that of real text does.

A source is one to four noun phrases, each after a function word. Its target has each phrase reversed. Words are drawn
from a Zipf-Mandelbrot law with no last rank, so the vocabulary of n words grows as n ** (1 / EXPONENT): Heaps' law.
Each word has two translations, and one function word has none.
"""

import random
from collections.abc import Iterator

from benchmarks.corpora import Pair

EXPONENT, OFFSET = 1.8, 100

_JOINTS = {"the": "", "of": "bagi", "in": "dalam", "to": "ke", "and": "dan", "is not": "tidak"}
_ORIGINS = 30


def synthetic_pairs(count: int, seed: int = 0) -> Iterator[Pair]:
    generator = random.Random(seed)
    for _ in range(count):
        source, target = [], []
        for joint in generator.choices(list(_JOINTS), k=generator.randint(1, 4)):
            ranks = [_rank(generator) for _ in range(generator.randint(1, 3))]
            source += [joint, *(_spelt(rank, "bdfgprstvw") for rank in ranks)]
            senses = (2 * rank + (generator.random() < 0.2) for rank in reversed(ranks))
            target += [_JOINTS[joint], *(_spelt(sense, "chjklmnyzq") for sense in senses)]
        yield " ".join(source), " ".join(filter(None, target)), f"synthetic-{generator.randrange(_ORIGINS)}"


def _rank(generator: random.Random) -> int:
    return int(OFFSET * (generator.paretovariate(EXPONENT - 1) - 1))


def _spelt(number: int, consonants: str) -> str:
    """Its digits in base 50, as three syllables or more."""
    syllables = []
    while number or len(syllables) < 3:
        number, digit = divmod(number, 50)
        syllables.append(consonants[digit % 10] + "aeiou"[digit // 10])
    return "".join(syllables)
