"""Captions that roll: each cue starts with the last line of the one before, as automatic captions do.

Such a line is translated once, where it first appears, and its repeats are given that translation.
"""

import re
from itertools import pairwise
from typing import NamedTuple

from bkb.formats.subtitles.cues import Cue, Subtitles
from bkb.formats.subtitles.turns import untimed

_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")

Span = tuple[int, int]


class Unrolled(NamedTuple):
    cues: list[Cue]  # Without the repeats.
    repeats: dict[Span, Span]  # From each to the line that it repeats.


def unrolled(subtitles: Subtitles) -> Unrolled:
    """Unless most cues roll, a repeat is something that is said twice."""
    text, cues, repeats = subtitles.text, subtitles.cues[:1], dict[Span, Span]()
    for before, cue in pairwise(subtitles.cues):
        *_, last = _LINE.finditer(text, before.start, before.end)
        first, *rest = _LINE.finditer(text, cue.start, cue.end)
        if untimed(last[0]).split() == first[0].split():
            repeats[first.span()] = repeats.get(last.span(), last.span())
            cues += [cue._replace(start=line.start()) for line in rest[:1]]
        else:
            cues.append(cue)
    return Unrolled(cues, repeats) if 2 * len(repeats) > len(subtitles.cues) else Unrolled(subtitles.cues, {})
