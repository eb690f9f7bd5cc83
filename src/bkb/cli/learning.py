"""`bkb learn`"""

from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, Unpack

import typer

from bkb.cli.banks import open_translator
from bkb.cli.failures import all_or_nothing
from bkb.cli.options import BankPath, Context, check_decoded, path_option
from bkb.cli.progress import shown_progress
from bkb.cli.reading import FileFlags, Reading, languages_for, with_file_flags
from bkb.cli.terminal import say
from sstc import Kind
from sstc.wording import counted


@with_file_flags
def learn(
    ctx: typer.Context,
    source: Annotated[str | None, typer.Argument(metavar="SOURCE", help="The text.")] = None,
    target: Annotated[str | None, typer.Argument(metavar="TARGET", help="Its right translation.")] = None,
    bank_path: BankPath = None,
    files: Annotated[list[Path] | None, path_option("-i", "--input", help="Learn from this file.")] = None,
    context: Context = None,
    **flags: Unpack[FileFlags],
) -> None:
    """Take a correction, or a reviewed file of them.

    From then on the source gives exactly that target, and similar sentences follow it. A file is one change. It may
    hold pairs, corrected XML, or a PO, XLIFF or TMX review, of which only the approved entries count.
    """
    if files and (source is not None or context is not None):
        ctx.fail("-i FILE brings its own texts and contexts. Leave out SOURCE, TARGET and --context.")
    if not files and target is None:
        ctx.fail("Give SOURCE and TARGET, each in quotes, or -i FILE.")
    with ExitStack() as closing:
        with all_or_nothing("learned"):
            check_decoded(source, target, context)
            translator = closing.enter_context(open_translator(bank_path, quiet=True))
            languages = languages_for(translator.bank, flags)
            if files:
                reading = Reading(files, languages, flags, Kind.CORRECTION)
                with shown_progress() as progress:
                    count = translator.learn_many(reading.examples(progress), progress=progress)
                outcome = reading.summary(f"Learned {counted(count, 'correction')}.")
            else:
                translator.learn(source or "", target or "", context)
                outcome = "Learned 1 correction."
        say(outcome)
