"""`bkb import`"""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Unpack

import typer

import sstc
from bkb.cli.adapting import import_profile
from bkb.cli.failures import all_or_nothing
from bkb.cli.options import BankPath, path_argument
from bkb.cli.progress import shown_progress
from bkb.cli.reading import FileFlags, Languages, Reading, check_languages, languages_for, with_file_flags
from bkb.cli.terminal import note, say
from sstc import BankError, Kind
from sstc.folders import default_bank
from sstc.wording import counted

if TYPE_CHECKING:
    from sstc.bank.bank import Added, Bank

_USUAL_LANGUAGES = "en", "ms"

_Fill = Callable[["Bank"], "Added"]


@with_file_flags
def import_files(
    ctx: typer.Context,
    files: Annotated[list[Path], path_argument("Files, folders, or zip and gzip archives.")],
    bank_path: BankPath = None,
    glossary: Annotated[bool, typer.Option("--glossary", help="These are terms, always to be used.")] = False,
    dictionary: Annotated[
        bool, typer.Option("--dictionary", help="These are words, to be used where no example has them.")
    ] = False,
    parser: Annotated[str | None, typer.Option(metavar="NAME", help="A spaCy model to make the source trees.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only read and count. Store nothing.")] = False,
    profile: Annotated[
        str | None, typer.Option(metavar="NAME", help="The file is an exported profile. Keep it under this name.")
    ] = None,
    **flags: Unpack[FileFlags],
) -> None:
    """Add examples to a bank, creating it if need be.

    Reads TSV, CSV, xlsx, TMX, XLIFF, PO, MO and bank XML, and pairs of text, JSON, Android or CoNLL-U files.
    A new bank is from en to ms, unless the flags or a bank XML file say otherwise.
    """
    if profile is not None:
        if len(files) > 1 or glossary or dictionary or parser or dry_run:
            ctx.fail("--profile takes one file, and no flag but --bank.")
        import_profile(files[0], profile, bank_path)
        return
    if glossary and dictionary:
        ctx.fail("Give --glossary or --dictionary, not both.")
    kind = Kind.TERM if glossary else Kind.ENTRY if dictionary else None
    path, noun = bank_path or default_bank(), kind or Kind.EXAMPLE
    with ExitStack() as closing:
        with all_or_nothing("imported"), shown_progress() as progress:
            languages = _languages(path, files, flags)
            reading = Reading(files, languages, flags, kind)
            if dry_run:
                count = sum(1 for _ in reading.at_least_one(progress))
                outcome = f"Read {counted(count, noun)} for a bank from {' to '.join(languages)}, and stored nothing."
            else:
                examples = list(reading.at_least_one(progress))
                fill = partial(sstc.Bank.add, examples=examples, parser=parser, progress=progress)
                added = _add(path, languages, fill, closing)
                present = f"; {added.present:,} already there" if added.present else ""
                outcome = f"Added {counted(added.new, noun)}{present}."
        say(reading.summary(outcome))


def _languages(path: Path, files: Sequence[Path], flags: FileFlags) -> Languages:
    """The bank's. For a new one those of the flags, else those that an XML file declares, else the usual ones."""
    from bkb.formats.languages import same_language
    from bkb.formats.reading import declared_languages

    if path.exists():
        with sstc.Bank(path) as bank:
            return languages_for(bank, flags)
    documents = (file for file in files if file.name.lower().endswith((".xml", ".xml.gz")) and file.is_file())
    declared = (codes for codes in map(declared_languages, documents) if len(codes) == 2)
    source, target = flags["source_lang"], flags["target_lang"]
    first, second = (source, target) if source and target else next(declared, _USUAL_LANGUAGES)
    if same_language(source or "", second) or same_language(target or "", first):  # `--to en` alone turns the pair.
        first, second = second, first
    return source or first, target or second


def _add(path: Path, languages: Languages, fill: _Fill, closing: ExitStack) -> "Added":
    """The caller closes the bank, since that may wait for a fold when the change is already made."""
    if not path.exists():
        try:
            return _create(path, languages, fill)
        except BankError:
            if not path.exists():  # Else another import has created it meanwhile.
                raise
    bank = closing.enter_context(sstc.Bank(path))
    check_languages(bank.path, [bank.source_lang], bank.target_lang, languages)
    return fill(bank)


def _create(path: Path, languages: Languages, fill: _Fill) -> "Added":
    from sstc.store.file import workshop_for

    with workshop_for(path) as draft, sstc.Bank.create(draft, *languages) as bank:
        added = fill(bank)
    note(f"Created {path}, a bank from {' to '.join(languages)}. It starts empty, without the starter's examples.")
    return added
