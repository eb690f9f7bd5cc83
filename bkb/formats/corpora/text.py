"""Parallel text: two files whose lines translate one another."""

from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import TYPE_CHECKING

import numpy as np

from bkb.formats.corpora.correspondence import parting_line, traits_of
from bkb.formats.files import File
from bkb.formats.intake import Intake
from sstc.model import Example
from sstc.model.example import Review

if TYPE_CHECKING:
    from sstc.tools.alignment import Bead

_ALIGN = "Or pair their sentences with `bkb align`."
_MOST_LINES = 5_000  # A longer text is a corpus.
_SENTENCE = 30  # Characters. A list of shorter lines is one of words or labels.
_LEAST_PROSE = 150  # Characters. Fewer cannot be aligned with any certainty.


def read_pair(source_file: File, target_file: File, intake: Intake) -> Iterator[Example]:
    encoding = intake.options.encoding
    if beads := _beads_off_their_lines(source_file, target_file, intake):
        from bkb.formats.corpora.documents import examples_among

        yield from examples_among(beads, source_file, target_file, intake)
        return
    _check_correspondence(source_file, target_file, encoding)
    lines = zip_longest(source_file.lines(encoding), target_file.lines(encoding), fillvalue="")
    for number, (source, target) in enumerate(lines, 1):
        if source.strip():
            yield from intake.examples(source_file, number, source, target, review=Review.UNMARKED)
        elif target.strip():
            intake.unpaired(target_file, number, "", target.strip())


def _beads_off_their_lines(source_file: File, target_file: File, intake: Intake) -> "list[Bead] | None":
    """The alignment of two texts that are documents rather than a corpus, unless it pairs each line with its like."""
    if source_file.suffix != ".txt":
        return None
    lengths = [len(line) for line in islice(source_file.lines(intake.options.encoding), _MOST_LINES + 1)]
    if len(lengths) > _MOST_LINES or sum(length for length in lengths if length >= _SENTENCE) < max(
        _LEAST_PROSE, sum(lengths) / 2
    ):
        return None
    from bkb.formats.corpora.documents import beads_of

    beads = beads_of(source_file, target_file, intake.options)
    lines = [
        sum(1 for line in file.lines(intake.options.encoding) if line.strip()) for file in (source_file, target_file)
    ]
    is_in_step = lines[0] == lines[1] and all(len(set(bead.paragraphs)) == 1 for bead in beads if bead.is_sure)
    return None if is_in_step else beads


def _check_correspondence(source_file: File, target_file: File, encoding: str | None) -> None:
    """Blank lines at the end count only where they make the files equally long."""
    files = source_file, target_file
    sides = [traits_of(file.lines(encoding)) for file in files]
    if len(sides[0]) != len(sides[1]):
        sides = [side[: len(np.trim_zeros(side["length"], "b"))] for side in sides]
    if (number := parting_line(*sides)) is None:
        return
    source, target = (next(islice(file.lines(encoding), number - 1, None), "").strip() for file in files)
    if len(sides[0]) == len(sides[1]):
        problem = f"the lines stop corresponding to those of {target_file.path}"
        remedy = "Make each line translate the line of the same number. If they do, import the two as one table."
    else:
        problem = f"the file has {len(sides[0]):,} lines, but {target_file.path} has {len(sides[1]):,}, and they part"
        remedy = "Check that both are whole, and that each line translates the line of the same number."
    raise source_file.error(
        f'{problem} at line {number}: "{source:.60}" stands beside "{target:.60}". {remedy} {_ALIGN}',
        number,
    )
