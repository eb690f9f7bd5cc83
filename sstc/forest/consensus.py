"""What the origins agree on: how likely a word's translation is if each origin has one vote, whatever its size.

One large project may outnumber ten others in the bank. A text from yet another is likelier to follow the ten.
"""

import numpy as np

from sstc.forest.groups import grouped
from sstc.forest.table import add_to, extend, new_table, place_of
from sstc.kernel import Array, subkernel

_HALF_VOTE = 2  # An origin that has a word so often has half a vote.
_FLOOR = 0.01  # Below this share, one translation is as unlikely as another.
_NEGLIGIBLE = 0.02


def estimate(origins: Array, sources: Array, targets: Array) -> Array:
    """The table, given the origin and the two keys of each link. It is empty unless there are several origins."""
    votes = 1 / (grouped(origins, sources).sizes + _HALF_VOTE)
    firsts, pair_of, _ = grouped(sources, targets)
    by_vote = np.bincount(pair_of, votes) / np.bincount(sources, votes)[sources[firsts]]
    by_count = np.bincount(pair_of) / np.bincount(sources)[sources[firsts]]
    lifts = np.log((by_vote + _FLOOR) / (by_count + _FLOOR))
    kept = abs(lifts) > _NEGLIGIBLE
    table = new_table(int(kept.sum()))
    add_to(table, np.stack([sources, targets], 1)[firsts[kept]].astype(np.int32), lifts[kept])
    return table


@subkernel
def consensus(table: Array, source: int, target: int) -> float:
    """The log of how much likelier the votes make a translation than the bank's counts do."""
    return float(table[place_of(table, extend(extend(0, source), target))].value)
