"""`bkb qa`"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple, Unpack

import typer

from bkb.cli.banks import open_translator, own_path
from bkb.cli.failures import BAD_DATA
from bkb.cli.options import BankPath, JsonLines, Over, Reverse, path_argument
from bkb.cli.progress import shown_progress
from bkb.cli.reading import FileFlags, Reading, languages_among, with_file_flags
from bkb.cli.terminal import json_line, note, say, stressed, visible
from sstc.progress import Progress
from sstc.tools.findings import Check, Finding, Segment
from sstc.wording import counted

if TYPE_CHECKING:
    from sstc import Translator

_UNFINISHED = 20  # A job is so if more entries than this, and than one in so many, have no translation.


@with_file_flags
def qa(
    files: Annotated[
        list[Path] | None, path_argument("Bilingual files, or a document and its translation. By default the bank.")
    ] = None,
    bank_path: BankPath = None,
    over: Over = None,
    skip: Annotated[list[Check] | None, typer.Option(help="Leave out this check. It may be given again.")] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="In an unfinished job, list the empty entries and check the drafts too.")
    ] = False,
    as_json: JsonLines = False,
    reverse: Reverse = False,
    **flags: Unpack[FileFlags],
) -> None:
    """Check translations for errors, and exit with 1 if there are any.

    Reads all that `bkb import` reads, drafts included. The bank supplies the glossary, and how words are translated.
    """
    from sstc.tools.qa import Checker, segments_in_force

    if files and len(files) == 1 and files[0].suffix == ".bkb" and not bank_path:
        bank_path, files = files[0], None
    path, wanted = bank_path if files else own_path(bank_path, "check"), set(Check) - set(skip or ())
    with (
        open_translator(path, quiet=True, reverse=reverse and bool(files), over=over) as translator,
        shown_progress() as progress,
    ):
        if files:
            read = partial(_read, files, translator, flags, progress)
            segments, empty = _segments_in(files, read, everything, as_json)
        else:
            segments, empty = segments_in_force(translator.bank), 0
        findings = [each for each in Checker(translator).findings(segments, progress) if each.check in wanted]
    for finding in findings:
        say(*([json_line(finding.to_dict())] if as_json else _lines_of(finding)))
    note(_summary(findings, len(segments)) + f" Another {empty:,} have no translation." * bool(empty))
    if findings or (empty and Check.UNTRANSLATED in wanted):
        raise typer.Exit(BAD_DATA)


class _Read(NamedTuple):
    segments: list[Segment]
    to_do: set[Segment]  # Those that are entries without a translation. A sentence that a document lacks is not one.
    unlisted: int  # Such entries, in a format whose reader only counts them.
    skipped: str


def _segments_in(
    files: Sequence[Path], read: Callable[[bool], _Read], everything: bool, as_json: bool
) -> tuple[list[Segment], int]:
    """Those to check, and how many more have no translation. What is yet to do would hide what is done wrong."""
    segments, to_do, unlisted, skipped = read(True)
    if not everything and len(to_do) + unlisted > max(_UNFINISHED, len(segments) / _UNFINISHED):
        if all(path.is_file() or path.is_dir() for path in files):  # A pipe can be read only once.
            segments, to_do, unlisted, skipped = read(False)
        if not as_json:
            segments, unlisted = [segment for segment in segments if segment not in to_do], unlisted + len(to_do)
        skipped = f"{skipped} The job is unfinished, so only finished entries are checked. --all takes the others too."
    if skipped:
        note(skipped.strip())
    return segments, unlisted


def _read(files: Sequence[Path], translator: Translator, flags: FileFlags, progress: Progress, drafts: bool) -> _Read:
    from bkb.formats.intake import Skip
    from sstc.tools.knowledge import lexicon_of

    languages = languages_among(translator.bank.path, [translator.source_lang], translator.target_lang, flags)
    flags = flags | {"approved": drafts or flags["approved"]}
    reading = Reading(files, languages, flags, lexicon=partial(lexicon_of, translator))
    segments, to_do = list[Segment](), set[Segment]()

    def note_unpaired(segment: Segment, reason: Skip) -> None:
        segments.append(segment)
        if reason is Skip.UNTRANSLATED and not segment.target:
            to_do.add(segment)

    reading.tally.on_unpaired = note_unpaired
    for example in reading.examples(progress):
        segments.append(Segment.of(example))
    unlisted = reading.tally.skipped.pop(Skip.UNTRANSLATED, 0)
    if not (segments or unlisted):
        raise reading.nothing_to_use()
    return _Read(segments, to_do, unlisted, reading.skipped)


def _lines_of(finding: Finding) -> Iterator[str]:
    source, target, _, place = finding.segment
    yield f"{visible(place)}: {stressed(finding.check)}: {visible(finding.message)}"
    yield from (f"  {visible(text)}" for text in (source, target) if text)


def _summary(findings: Sequence[Finding], segments: int) -> str:
    if not findings:
        return f"Found nothing wrong in {counted(segments, 'segment')}."
    kinds = ", ".join(f"{check} {count:,}" for check, count in Counter(each.check for each in findings).most_common())
    return f"Flagged {len({each.index for each in findings}):,} of {counted(segments, 'segment')}: {kinds}."
