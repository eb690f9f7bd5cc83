"""`bkb history`, `bkb undo` and `bkb remove`: taking changes back."""

from datetime import datetime
from typing import Annotated

import typer

from bkb.cli.banks import open_bank, own_bank
from bkb.cli.looking import number_in
from bkb.cli.options import BankPath, check_decoded
from bkb.cli.terminal import say, table, visible
from sstc import InputError
from sstc.wording import counted


def history(bank_path: BankPath = None) -> None:
    """List the bank's changes, oldest first."""
    with open_bank(bank_path) as bank:
        changes = bank.history()
    say(*table([(str(change.number), _local(change.time), change.action, change.summary) for change in changes]))


def undo(bank_path: BankPath = None) -> None:
    """Take back the whole of the last change."""
    with own_bank(bank_path, "undo a change in") as bank:
        change = bank.undo()
        say(visible(f"Undid change {change.number} ({change.action}, {_local(change.time)}): {change.summary}"))


def remove(
    ctx: typer.Context,
    examples: Annotated[
        list[str] | None, typer.Argument(metavar="EXAMPLE", help="Numbers of examples, or one source text.")
    ] = None,
    bank_path: BankPath = None,
    source: Annotated[str | None, typer.Option(metavar="TEXT", help="Every example of this source.")] = None,
    term: Annotated[str | None, typer.Option(metavar="TEXT", help="This term of the glossary.")] = None,
    origin: Annotated[str | None, typer.Option(metavar="NAME", help="All that came from this origin.")] = None,
    profile: Annotated[str | None, typer.Option(metavar="NAME", help="This profile.")] = None,
) -> None:
    """Drop examples, a term, all of one origin, or a profile.

    `bkb undo` brings them back.
    """
    numbers = [number for name in examples or [] if (number := number_in(name)) is not None]
    sources = [name for name in examples or [] if number_in(name) is None] + ([] if source is None else [source])
    if len(sources) > 1 or (sources and numbers):
        ctx.fail("Give numbers, or one source in quotes.")
    if bool(numbers or sources or term is not None or origin is not None) == (profile is not None):
        ctx.fail("Say what to remove: numbers, a source, --term or --origin; or else --profile.")
    check_decoded(*sources, term, origin, profile)
    with own_bank(bank_path, "remove from") as bank:
        if profile is not None:
            bank.remove_profile(profile)
            say(visible(f"Removed the profile {profile}. `bkb undo` takes that back."))
            return
        count = bank.remove(*numbers, source=sources[0] if sources else None, term=term, origin=origin)
        if not count:
            advice = (
                "`bkb stats` lists the origins." if origin is not None else "`bkb search` finds examples and terms."
            )
            raise InputError(f"{bank.path}: nothing there matches, so nothing was removed. {advice}")
        noun = "example" if numbers or sources or origin is not None else "term"
        say(f"Removed {counted(count, noun)}. `bkb undo` takes that back.")


def _local(time: str) -> str:
    return datetime.fromisoformat(time).astimezone().strftime("%Y-%m-%d %H:%M")
