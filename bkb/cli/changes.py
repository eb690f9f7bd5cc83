"""`bkb history`, `bkb undo` and `bkb redo`: taking changes back, and bringing them back."""

from datetime import datetime
from typing import TYPE_CHECKING, Annotated

import typer

from bkb.cli.banks import open_bank, own_bank
from bkb.cli.failures import all_or_nothing
from bkb.cli.options import BankPath
from bkb.cli.terminal import note, say, table, visible
from sstc.wording import counted

if TYPE_CHECKING:
    from sstc.store.transactions import Change


def history(bank_path: BankPath = None) -> None:
    """List the bank's changes, oldest first."""
    with open_bank(bank_path) as bank:
        changes, undone = bank.history(), bank.undone()
    say(*table([(str(change.number), _local(change.time), change.action, change.summary) for change in changes]))
    if undone:
        note(f"`bkb redo` can bring back {counted(len(undone), 'change')}.")


def undo(
    number: Annotated[
        int | None, typer.Argument(metavar="N", help="Its number in `bkb history`. By default the last change.")
    ] = None,
    bank_path: BankPath = None,
) -> None:
    """Take back the whole of one change, and leave the later ones."""
    from sstc.bank.removal import ERASE

    with own_bank(bank_path, "undo a change in") as bank:
        with all_or_nothing("undone"):
            change = bank.undo(number)
        if change.action == ERASE:
            say(f"Took the erasure of {change.summary} off the history. What was erased cannot come back.")
        else:
            say(f"Undid {_described(change)}")


def redo(bank_path: BankPath = None) -> None:
    """Bring back the change that was undone last, unless another has been made since."""
    with own_bank(bank_path, "redo a change in") as bank:
        with all_or_nothing("redone"):
            change = bank.redo()
        say(f"Redid {_described(change)}")


def _described(change: "Change") -> str:
    return visible(f"change {change.number} ({change.action}, {_local(change.time)}): {change.summary}")


def _local(time: str) -> str:
    return datetime.fromisoformat(time).astimezone().strftime("%Y-%m-%d %H:%M")
