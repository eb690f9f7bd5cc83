"""The fragments of the frequent stretches, which are extracted once, when the arrays are built.

A very frequent stretch is sampled, as in Lopez, "Hierarchical Phrase-Based Translation with Suffix Arrays". Its
occurrences at the start of a sentence are sampled apart, since a question's "Is" would be lost among the others, and
so are those as a verb. The fragments are kept with their contexts, since what each is worth depends on the input.
"""

import numpy as np

from sstc.forest.fragments import FRAGMENT, VARIANTS, extract
from sstc.forest.table import copy_into, extend, new_table, place_of
from sstc.forest.word_index import MATCH, columns
from sstc.kernel import Array, Record, kernel, record, subkernel
from sstc.store.rows import PARTS_OF_SPEECH
from sstc.text.corpus import BOUNDARY

FREQUENT = 16  # A stretch with more occurrences than this is frequent.
SAMPLES = (48, 48, 16)  # The most occurrences that are kept: as a verb, as anything else, and at a sentence's start.

# The fragments of the stretch with this code lie from `first` up to `last`.
STRETCH = record(code="i8", first="i4", last="i4")


def extract_frequent(words: Array, examples: Array, index: Array, keys: Array) -> tuple[Array, Array]:
    """The table of `STRETCH`es and their `FRAGMENT`s. `keys` are those of the words."""
    matches, lengths = _frequent_matches(keys, index)
    stretches = np.zeros(len(matches), STRETCH)
    fragments = np.zeros(VARIANTS * (matches["high"] - matches["low"]).clip(max=sum(SAMPLES)).sum(), FRAGMENT)
    initial = examples["source"][index["example"]] == index["position"]
    strata = np.where(initial, 2, words["pos"][index["position"]] != PARTS_OF_SPEECH.index("VERB")).astype(np.int8)
    _extract_all(words, examples, index, strata, matches, lengths, stretches, fragments)
    copy_into(table := new_table(len(stretches), STRETCH), stretches)
    return table, fragments[: stretches["last"].max(initial=0)]


@subkernel
def stretch_of(table: Array, match: Record, length: int) -> Record:
    return table[place_of(table, extend(extend(0, match.low), length))]


def _frequent_matches(keys: Array, index: Array) -> tuple[Array, Array]:
    """The interval of the index that each frequent stretch has, and the stretch's length."""
    differs, found = np.arange(len(index)) == 0, []
    for length, last in enumerate(columns(keys, index), 1):
        differs[1:] |= last[1:] != last[:-1]
        lows = np.flatnonzero(differs)
        highs = np.append(lows, len(index))[1:]
        frequent = (highs - lows > FREQUENT) & (last[lows] != BOUNDARY)
        found.append(np.stack([lows[frequent], highs[frequent], np.full(frequent.sum(), length)], 1, dtype=np.int32))
    rows = np.concatenate(found)
    return rows[:, :2].copy().view(MATCH).ravel(), rows[:, 2].copy()


@kernel
def _extract_all(
    words: Array,
    examples: Array,
    index: Array,
    strata: Array,
    matches: Array,
    lengths: Array,
    stretches: Array,
    fragments: Array,
) -> None:
    count = 0
    for number in range(len(matches)):
        match, length, stretch = matches[number], lengths[number], stretches[number]
        stretch.code, stretch.first = extend(extend(0, match.low), length), count
        for stratum in range(len(SAMPLES)):
            size = 0
            for place in range(match.low, match.high):
                size += strata[place] == stratum
            taken, passed = min(size, SAMPLES[stratum]), size // 2
            for place in range(match.low, match.high):
                passed += taken * (strata[place] == stratum)
                if passed >= size > 0:  # So the draws are evenly spread.
                    example, passed = index[place].example, passed - size
                    start = index[place].position - examples[example].source
                    count += extract(words, examples, example, start, start + length, size / taken, fragments[count:])
        stretch.last = count
