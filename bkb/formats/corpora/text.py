"""Parallel text: two files whose lines translate one another."""

from collections.abc import Iterator
from itertools import zip_longest

from bkb.formats.files import File
from bkb.formats.intake import Intake, Skip
from sstc.model import Example
from sstc.model.example import Review


def read_pair(source_file: File, target_file: File, intake: Intake) -> Iterator[Example]:
    encoding = intake.options.encoding
    sources, targets = _last_line(source_file, encoding), _last_line(target_file, encoding)
    if sources != targets and len({sum(1 for _ in file.lines(encoding)) for file in (source_file, target_file)}) > 1:
        raise source_file.error(
            f"the file has {sources:,} lines, but {target_file.path} has {targets:,}. "
            "Check that both are whole, and that each line translates the line of the same number."
        )
    lines = zip_longest(source_file.lines(encoding), target_file.lines(encoding), fillvalue="")
    for number, (source, target) in enumerate(lines, 1):
        if source.strip():
            yield from intake.examples(source_file, number, source, target, review=Review.UNMARKED)
        elif target.strip():
            intake.skip(Skip.UNTRANSLATED)


def _last_line(file: File, encoding: str | None) -> int:
    return max((number for number, line in enumerate(file.lines(encoding), 1) if line.strip()), default=0)
