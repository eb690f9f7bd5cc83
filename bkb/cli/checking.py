"""`bkb qa`"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Unpack

import typer

from bkb.cli.banks import open_translator, own_path
from bkb.cli.failures import BAD_DATA
from bkb.cli.options import BankPath, JsonLines, Reverse, path_argument
from bkb.cli.progress import shown_progress
from bkb.cli.reading import FileFlags, Reading, languages_among, with_file_flags
from bkb.cli.terminal import json_line, note, say, stressed, visible
from sstc.progress import Progress
from sstc.tools.findings import Check, Finding, Segment
from sstc.wording import counted

if TYPE_CHECKING:
    from sstc import Translator


@with_file_flags
def qa(
    files: Annotated[
        list[Path] | None, path_argument("Bilingual files, or a document and its translation. By default the bank.")
    ] = None,
    bank_path: BankPath = None,
    skip: Annotated[list[Check] | None, typer.Option(help="Leave out this check. It may be given again.")] = None,
    as_json: JsonLines = False,
    reverse: Reverse = False,
    **flags: Unpack[FileFlags],
) -> None:
    """Check translations for errors, and exit with 1 if there are any.

    Reads all that `bkb import` reads, drafts included. The bank supplies the glossary, and how words are translated.
    """
    from sstc.tools.qa import Checker, segments_in_force

    path = bank_path if files else own_path(bank_path, "check")
    with open_translator(path, quiet=True, reverse=reverse and bool(files)) as translator, shown_progress() as progress:
        segments, unlisted = (
            _read(files, translator, flags, progress) if files else (segments_in_force(translator.bank), 0)
        )
        findings = [each for each in Checker(translator).findings(segments, progress) if each.check not in (skip or ())]
    for finding in findings:
        say(*([json_line(finding.to_dict())] if as_json else _lines_of(finding)))
    unlisted *= Check.UNTRANSLATED not in (skip or ())
    note(_summary(findings, len(segments)) + f" Another {unlisted:,} have no translation." * bool(unlisted))
    if findings or unlisted:
        raise typer.Exit(BAD_DATA)


def _read(
    files: Sequence[Path], translator: Translator, flags: FileFlags, progress: Progress
) -> tuple[list[Segment], int]:
    """The segments in their order, and how many more entries without a translation were only counted."""
    from bkb.formats.intake import Skip
    from sstc.tools.knowledge import lexicon_of

    languages = languages_among(translator.bank.path, [translator.source_lang], translator.target_lang, flags)
    reading = Reading(files, languages, flags | {"approved": True}, lexicon=lambda: lexicon_of(translator))
    segments: list[Segment] = []
    reading.tally.on_unpaired = segments.append
    for example in reading.examples(progress):
        segments.append(Segment.of(example))
    unlisted = reading.tally.skipped.pop(Skip.UNTRANSLATED, 0)
    if not (segments or unlisted):
        raise reading.nothing_to_use()
    if reading.skipped:
        note(reading.skipped)
    return segments, unlisted


def _lines_of(finding: Finding) -> Iterator[str]:
    source, target, _, place = finding.segment
    yield f"{visible(place)}: {stressed(finding.check)}: {visible(finding.message)}"
    yield from (f"  {visible(text)}" for text in (source, target) if text)


def _summary(findings: Sequence[Finding], segments: int) -> str:
    if not findings:
        return f"Found nothing wrong in {counted(segments, 'segment')}."
    kinds = ", ".join(f"{check} {count:,}" for check, count in Counter(each.check for each in findings).most_common())
    return f"Flagged {len({each.index for each in findings}):,} of {counted(segments, 'segment')}: {kinds}."
