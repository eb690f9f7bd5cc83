"""The preferences of each origin: how much likelier it makes a word's translation than the bank as a whole does.

One team writes `guna` and another `gunakan`. Knowing whose preferences a text shares settles many such choices at once.
"""

import numpy as np

from sstc.forest.arrays import ORIGIN_SHARE
from sstc.forest.groups import grouped
from sstc.forest.table import add_to, extend, new_table, place_of
from sstc.kernel import Array, kernel, subkernel

_PRIOR = 4  # The bank's own shares count as so many of an origin's links.
_UNIT = 1000  # Agreements are whole thousandths, so that they add up alike in any order.


def estimate(origins: Array, sources: Array, targets: Array) -> Array:
    """The table, given the origin and the two keys of each link. It has a value for (origin, source) too."""
    if len(np.unique(origins)) < 2:
        return new_table(0)
    columns = np.stack([origins, sources, targets], 1).astype(np.int32)
    of_source, of_pair = grouped(sources).sizes, grouped(sources, targets).sizes
    words, _, of_word = grouped(origins, sources)
    links, _, of_link = grouped(origins, sources, targets)
    table = new_table(len(words) + len(links))
    for rows, width, values in (
        (words, 2, np.log(_PRIOR / (of_word + _PRIOR))),
        (links, 3, np.log1p(of_link * of_source / (_PRIOR * of_pair))),
    ):
        add_to(table, columns[rows, :width].copy(), values[rows])
    return table


@subkernel
def origin_preference(preferences: Array, origin: int, source: int, target: int) -> float:
    code = extend(extend(0, origin), source)
    of_source = preferences[place_of(preferences, code)].value
    return float(of_source + preferences[place_of(preferences, extend(code, target))].value) if of_source else 0.0


def agreement(preferences: Array, origins: Array, links: Array) -> Array:
    """For each origin, how well its preferences foretell these links, given as `GAIN`s; and then their number."""
    found = np.zeros(len(origins) + 1, np.int64)
    _agree(preferences, origins, links, found)
    found[-1] = len(links)
    return found


def likeness(origins: Array, agreements: Array) -> Array:
    """For each origin, the chance that those links came from someone with its preferences. The sum may be under 1."""
    odds = np.where(agreements[:-1] != 0, agreements[:-1] / _UNIT / (2 + agreements[-1] / 50), -np.inf)
    best = odds.max(initial=0)
    chances = np.exp(odds - best)
    shares = np.zeros(len(origins), ORIGIN_SHARE)
    shares["origin"] = origins
    shares["share"] = chances / (chances.sum() + np.exp(-best)) * agreements[-1] / (agreements[-1] + 50)
    return shares


@kernel
def _agree(preferences: Array, origins: Array, links: Array, agreements: Array) -> None:
    for place, origin in enumerate(origins):
        for link in links:
            agreements[place] += int(_UNIT * origin_preference(preferences, origin, link.source, link.target))
