"""`bkb learn`"""

from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, Unpack

import typer

from bkb.cli.banks import open_translator
from bkb.cli.failures import all_or_nothing
from bkb.cli.options import BankPath, Context, ForcePairs, Origin, Over, Reverse, check_decoded, path_option
from bkb.cli.progress import shown_progress
from bkb.cli.reading import FileFlags, Reading, languages_for, with_file_flags
from bkb.cli.terminal import note
from sstc import Example, Kind
from sstc.wording import counted


@with_file_flags
def learn(
    ctx: typer.Context,
    source: Annotated[str | None, typer.Argument(metavar="SOURCE", help="The text.")] = None,
    target: Annotated[str | None, typer.Argument(metavar="TARGET", help="Its right translation.")] = None,
    bank_path: BankPath = None,
    over: Over = None,
    files: Annotated[list[Path] | None, path_option("-i", "--input", help="Learn from this file.")] = None,
    context: Context = None,
    origin: Origin = None,
    force: ForcePairs = False,
    reverse: Reverse = False,
    **flags: Unpack[FileFlags],
) -> None:
    """Take a correction, or a reviewed file of them.

    From then on the source gives exactly that target, and similar sentences follow it. A file is one change. It may
    hold pairs, corrected XML or a reviewed catalog. Drafts, unapproved entries and broken pairs are left out.
    """
    if files and (source is not None or context is not None):
        ctx.fail("-i FILE brings its own texts and contexts. Leave out SOURCE, TARGET and --context.")
    if not files and target is None:
        ctx.fail("Give SOURCE and TARGET, each in quotes, or -i FILE.")
    from sstc.bank.bank import backend_of
    from sstc.bank.effects import substitutions_taught
    from sstc.checks.screening import refuse
    from sstc.translator import view_of

    with ExitStack() as closing:
        with all_or_nothing("learned"), shown_progress() as progress:
            check_decoded(source, target, context)
            translator = closing.enter_context(open_translator(bank_path, quiet=True, reverse=reverse, over=over))
            bank = view_of(translator)
            reading = Reading(files or [], languages_for(bank, flags), flags, Kind.CORRECTION, origin)
            if files:
                examples = [*reading.examples(progress), *reading.tally.rejected]
                count = translator.learn_many(examples, force=force, leave_out=reading.leave_out, progress=progress)
            else:
                examples = [Example(source or "", target or "", origin or "", context or "")]
                count = translator.learn_many(examples, force=force, leave_out=refuse)
        for effect in substitutions_taught(backend_of(bank), examples) if count else []:
            note(effect)
        reading.conclude(f"Learned {counted(count, 'correction')}.")
