"""Examples from a document and its translation, whose sentences must first be paired."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from bkb.formats import direction, kinds
from bkb.formats.decoding import check_plain
from bkb.formats.files import File
from bkb.formats.intake import Intake, ReadOptions, Skip
from bkb.formats.texts import texts_of
from sstc.checks.placeholders import placeholder_fault
from sstc.errors import InputError
from sstc.model import Example
from sstc.model.example import Review
from sstc.progress import Progress, silent
from sstc.tools.alignment import Bead, UnrelatedError, align
from sstc.tools.knowledge import lexicon_without_bank

_NUMBERED_TAG = re.compile(r"</?\d+/?>")
_FULL_LINE = 40  # Characters. No text is wrapped at fewer.
_WRAPPED = 0.25  # The least share of a wrapped text's lines that plainly go on in the next.
_NEARLY, _MOSTLY = 0.9, 0.7  # Most lines that go on so would be nearly as long as the longest, with the next word.
_PROSE = re.compile(r"\b[a-z]+ [a-z]+\b")  # A name or a code, which a translation keeps, has none.


def read_pair(source_file: File, target_file: File, intake: Intake) -> Iterator[Example]:
    try:
        beads = beads_of(source_file, target_file, intake.options)
    except UnrelatedError as error:
        if source_file.named and not intake.options.skip_invalid:
            raise
        intake.pass_over(Skip.FILE_UNPAIRED, error, 2)
        return
    yield from examples_among(beads, source_file, target_file, intake)


def examples_among(beads: Iterable[Bead], source_file: File, target_file: File, intake: Intake) -> Iterator[Example]:
    """The sure pairs. A reading that is to check them gets all, untranslated ones too."""
    has_lines = _is_plain(source_file)
    for bead in beads:
        line = bead.paragraphs[0] + 1 if has_lines else None
        if not bead.source:
            intake.unpaired(target_file, bead.paragraphs[1] + 1 if has_lines else None, "", bead.target, Skip.UNPAIRED)
        elif not bead.target or (bead.source == bead.target and _PROSE.search(bead.source)):
            intake.unpaired(source_file, line, bead.source, bead.target, Skip.UNPAIRED)
        elif intake.takes(None if bead.is_sure else Skip.DOUBTFUL):
            yield from intake.examples(source_file, line, *texts_in(bead), review=Review.UNMARKED)


def beads_of(source_file: File, target_file: File, options: ReadOptions, progress: Progress = silent) -> list[Bead]:
    languages = options.languages
    sources, targets = _paragraphs(source_file, options, languages), _paragraphs(target_file, options, languages[::-1])
    if direction.is_reversed(sources[: direction.SAMPLE], targets[: direction.SAMPLE], languages):
        raise source_file.error(
            f"the file seems to be in {languages[1]}, and {target_file.path} in {languages[0]}. Give the source first."
        )
    try:
        return align(
            sources, targets, options.lexicon() if options.lexicon else lexicon_without_bank(*languages), progress
        )
    except InputError as error:
        advice = " Check that these are the files meant." * isinstance(error, UnrelatedError)
        raise type(error)(f"{source_file.path} and {target_file.path}: {error}{advice}") from None


def texts_in(bead: Bead) -> tuple[str, str]:
    """Each document numbers its own inline codes, so these are dropped unless they agree."""
    if _NUMBERED_TAG.search(bead.source + bead.target) and placeholder_fault(bead.source, bead.target):
        return _NUMBERED_TAG.sub("", bead.source), _NUMBERED_TAG.sub("", bead.target)
    return bead.source, bead.target


def _is_plain(file: File) -> bool:
    return not kinds.is_document(file.name)


def _paragraphs(file: File, options: ReadOptions, languages: tuple[str, str]) -> list[str]:
    """In plain text there is one for each line."""
    if _is_plain(file):
        kinds.check_signature(file)
        check_plain(text := "".join(file.lines(options.encoding)), file.error)
        paragraphs = _unwrapped([line.strip() for line in text.split("\n")])
    else:
        paragraphs = [text for text, _ in texts_of(file, languages, options.encoding)[0]]
    if not any(paragraphs):
        raise file.error("the file has no text to align. If it is a scan, have its text recognised first.")
    return paragraphs


def _unwrapped(lines: Sequence[str]) -> list[str]:
    """Where an editor has broken the lines, each paragraph is put on its first, and its others are left blank."""
    broken = [(own, following.split()[0]) for own, following in pairwise(lines) if own and following[:1].islower()]
    lengths = sorted(len(line) for line, _ in broken if len(line) >= _FULL_LINE)
    if len(lengths) <= _WRAPPED * sum(map(bool, lines)):
        return list(lines)
    full = sum(len(f"{line} {word}") >= _NEARLY * lengths[int(_NEARLY * len(lengths))] for line, word in broken)
    if full < _MOSTLY * len(broken):  # They had room for the next word, so they are sentences without capitals.
        return list(lines)
    paragraphs: list[list[str]] = [[] for _ in lines]
    first, width = 0, lengths[len(lengths) // 2]
    for number, (before, line) in enumerate(pairwise(["", *lines])):
        would_have_fitted = len(before) + len(line.partition(" ")[0]) < width
        first = number if not (before and line) or (would_have_fitted and not line[0].islower()) else first
        paragraphs[first].append(line)
    return list(map(" ".join, paragraphs))
