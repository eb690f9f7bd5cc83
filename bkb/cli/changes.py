"""`bkb history` and `bkb undo`: taking changes back."""

from datetime import datetime

from bkb.cli.banks import open_bank, own_bank
from bkb.cli.options import BankPath
from bkb.cli.terminal import say, table, visible


def history(bank_path: BankPath = None) -> None:
    """List the bank's changes, oldest first."""
    with open_bank(bank_path) as bank:
        changes = bank.history()
    say(*table([(str(change.number), _local(change.time), change.action, change.summary) for change in changes]))


def undo(bank_path: BankPath = None) -> None:
    """Take back the whole of the last change."""
    from sstc.bank.removal import ERASE

    with own_bank(bank_path, "undo a change in") as bank:
        change = bank.undo()
        if change.action == ERASE:
            say(f"Took the erasure of {change.summary} off the history. What was erased cannot come back.")
            return
        say(visible(f"Undid change {change.number} ({change.action}, {_local(change.time)}): {change.summary}"))


def _local(time: str) -> str:
    return datetime.fromisoformat(time).astimezone().strftime("%Y-%m-%d %H:%M")
