"""What the sentences of a passage say of one another: they are likely to share the preferences of the same origins.

So "table" is `meja` among sentences about a kitchen, and `jadual` among those about a database.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, pairwise

from sstc.engine.analysis.neighbours import CHIEF_ORIGINS
from sstc.kernel import Array

LONGEST_PASSAGE = 8  # Sentences.

_OWN = 0.4  # How much of a sentence's shares its own neighbours decide alone.


def share_origins(origins: Array, passages: Sequence[int]) -> None:
    """Mix each sentence's chief origins with those of its passage, given how many sentences each passage has."""
    for start, end in pairwise([0, *accumulate(passages)]):
        if end - start > 1:
            origins[start:end] = _mixed(origins[start:end].tolist())


def _mixed(passage: list[list[tuple[int, float]]]) -> list[list[tuple[int, float]]]:
    common = [(origin, (1 - _OWN) * share / len(passage)) for chief in passage for origin, share in chief]
    return [_chief([*common, *((origin, _OWN * share) for origin, share in chief)]) for chief in passage]


def _chief(shares: list[tuple[int, float]]) -> list[tuple[int, float]]:
    totals = defaultdict[int, float](float)
    for origin, share in shares:
        totals[origin] += share
    return [*sorted(totals.items(), key=lambda total: -total[1]), *[(0, 0.0)] * CHIEF_ORIGINS][:CHIEF_ORIGINS]
