"""Parallel text: two files whose lines translate one another."""

from collections.abc import Iterator
from itertools import islice, zip_longest

import numpy as np

from bkb.formats.corpora.correspondence import parting_line, traits_of
from bkb.formats.files import File
from bkb.formats.intake import Intake, Skip
from sstc.model import Example
from sstc.model.example import Review


def read_pair(source_file: File, target_file: File, intake: Intake) -> Iterator[Example]:
    encoding = intake.options.encoding
    _check_correspondence(source_file, target_file, encoding)
    lines = zip_longest(source_file.lines(encoding), target_file.lines(encoding), fillvalue="")
    for number, (source, target) in enumerate(lines, 1):
        if source.strip():
            yield from intake.examples(source_file, number, source, target, review=Review.UNMARKED)
        elif target.strip():
            intake.skip(Skip.UNTRANSLATED)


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
        f'{problem} at line {number}: "{source:.60}" stands beside "{target:.60}". {remedy}', number
    )
