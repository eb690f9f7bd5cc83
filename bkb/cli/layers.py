"""`bkb layers`"""

from typing import Annotated, Any

import typer

import sstc
from bkb.cli.banks import open_bank, own_bank
from bkb.cli.failures import all_or_nothing
from bkb.cli.options import BankPath, Json, Over
from bkb.cli.terminal import json_line, say, table
from sstc.folders import default_bank
from sstc.wording import counted


def layers(
    ctx: typer.Context,
    bank_path: BankPath = None,
    over: Over = None,
    none: Annotated[bool, typer.Option("--none", help="Lie over no other bank any more.")] = False,
    create: Annotated[bool, typer.Option("--create", help="Make the bank, empty, in the others' languages.")] = False,
    as_json: Json = False,
) -> None:
    """List the banks that a bank lies over, or make it remember them.

    With --over, every later command uses those banks below this one. Its own examples, terms and corrections come
    first, and all learning goes to it. The others are only read.
    """
    if over and none:
        ctx.fail("Give --over or --none, not both.")
    if create and not over:
        ctx.fail("--create needs --over, to say what the new bank lies over.")
    with all_or_nothing("changed"):
        if over and create:
            with sstc.Bank(over[0], read_only=True) as lower:
                sstc.Bank.create(bank_path or default_bank(), lower.source_lang, lower.target_lang, over=over).close()
        elif over or none:
            with own_bank(bank_path, "lay over others") as bank:
                bank.lay_over(over or ())
    with open_bank(bank_path) as bank:
        facts: list[dict[str, Any]] = [
            layer.stats() | {"bank": layer.name or layer.path.name, "path": str(layer.path)} for layer in bank.layers
        ]
    if as_json:
        say(json_line({"layers": facts}))
        return
    say(*table([(own["path"], counted(own["examples"], "example"), counted(own["terms"], "term")) for own in facts]))
