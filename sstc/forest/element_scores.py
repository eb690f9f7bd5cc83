"""What the corrections have taught about translation elements, as a hash table.

After `old lamp` was corrected from `lampu lama` to `pelita lama`, in the bank's third correction:

                      gain   had  latest
    ()                  .     .     3
    (lamp)              .     .     3
    (lamp, lampu)     -1.0    0     0
    (lamp, pelita)     1.0    1     3
"""

import numpy as np

from sstc.forest.table import extend, new_table, place_of
from sstc.kernel import Array, Record, kernel, record, subkernel

NEW, CHOSEN = 1.0, 2.0  # The gains of an element that a correction puts in, among other changes or alone.

# `had` counts the corrections that had the element, and `latest` is the last of them, counting from 1.
# It is `insisted` on if that one put it in, and `chosen` from when one does nothing else until one replaces it.
LESSON = record(code="i8", gain="f4", had="i4", latest="i4", insisted="?", chosen="?")

# What one correction adds to the score of a pair of keys.
GAIN = record(correction="i4", source="i4", target="i4", gain="f4")


def no_lessons() -> Array:
    return np.zeros(1, LESSON)


def with_gains(lessons: Array, gains: Array) -> Array:
    """A new table. The gains come oldest first."""
    table = new_table(2 * len(gains) + 1, lessons)
    _add(table, gains)
    return table


@subkernel
def lesson_of(lessons: Array, source: int, target: int) -> Record:
    return lessons[place_of(lessons, extend(extend(0, source), target))]


@subkernel
def latest_with(lessons: Array, source: int) -> int:
    """The last correction that had a source word, or 0. Every correction counts as having the key 0."""
    return int(lessons[place_of(lessons, extend(0, source))].latest)


@kernel
def _add(lessons: Array, gains: Array) -> None:
    for gain in gains:
        lesson = _claim(lessons, extend(extend(0, gain.source), gain.target))
        lesson.gain += gain.gain
        lesson.chosen = gain.gain >= CHOSEN or (lesson.chosen and gain.gain > 0)
        if gain.gain > 0:
            lesson.had, lesson.insisted = lesson.had + 1, gain.gain >= NEW
            lesson.latest = _claim(lessons, extend(0, gain.source)).latest = gain.correction
            _claim(lessons, extend(0, 0)).latest = gain.correction


@subkernel
def _claim(lessons: Array, code: int) -> Record:
    lesson = lessons[place_of(lessons, code)]
    lesson.code = code
    return lesson
