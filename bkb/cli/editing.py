"""`bkb edit`"""

from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

import sstc
from bkb.cli.banks import own_bank
from bkb.cli.failures import all_or_nothing
from bkb.cli.looking import ExampleName, example_named
from bkb.cli.options import BankPath, ForcePairs, Over, check_decoded, path_option
from bkb.cli.terminal import say, visible
from sstc import Example, InputError


def edit(
    ctx: typer.Context,
    name: ExampleName,
    bank_path: BankPath = None,
    over: Over = None,
    source: Annotated[str | None, typer.Option(metavar="TEXT", help="Its new source.")] = None,
    target: Annotated[str | None, typer.Option(metavar="TEXT", help="Its new translation.")] = None,
    context: Annotated[str | None, typer.Option(metavar="TEXT", help="Its new context, which may be empty.")] = None,
    file: Annotated[
        Path | None, path_option("-i", "--input", help="The whole example, as `bkb show --xml` writes it.")
    ] = None,
    force: ForcePairs = False,
) -> None:
    """Correct one example, term or entry: its texts, or its trees and links.

    \b
      bkb edit 12 --target "Buka fail itu."
      bkb show 12 --xml 12.xml; $EDITOR 12.xml; bkb edit 12 -i 12.xml
    """
    if file and (source is not None or target is not None):
        ctx.fail("-i FILE brings its own texts. Leave out --source and --target.")
    if not file and source is None and target is None and context is None:
        ctx.fail("Say what to change: --source, --target or --context; or else -i FILE.")
    with own_bank(bank_path, "edit", over) as bank:
        with all_or_nothing("changed"):
            check_decoded(name, source, target, context)
            old, replacement = example_named(bank, name), _example_in(file, bank) if file else None
            new = bank.edit(old.number, replacement, source=source, target=target, context=context, force=force)
        if new.number == old.number:
            say(f"Example {old.number} says that already, so nothing was changed.")
        else:
            say(visible(f"Example {old.number} is now example {new.number}: {new.source} → {new.target}"))


def _example_in(path: Path, bank: "sstc.Bank") -> Example:
    from bkb.cli.streams import rereadable
    from bkb.formats import xml
    from sstc.languages.codes import base_language

    file = rereadable(path)
    for declared, own in zip(xml.languages(file), (bank.source_lang, bank.target_lang), strict=True):
        if declared and base_language(declared) != base_language(own):
            raise InputError(f"{path}: the example has a side in {declared}, where the bank has {own}.")
    examples = list(islice(xml.read(file), 2))
    if len(examples) != 1:
        raise InputError(f"{path}: the file must hold just one example, as `bkb show --xml` writes it.")
    return examples[0]
