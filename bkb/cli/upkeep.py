"""The commands for the bank as a whole: `stats`, `check`, `backup`, `salvage`, `rebuild` and `annotate`."""

from pathlib import Path
from typing import Annotated

import typer

import sstc
from bkb.cli.banks import is_starter, open_bank, own_bank, own_path
from bkb.cli.failures import all_or_nothing
from bkb.cli.options import BankPath, Json, ParserName, path_argument
from bkb.cli.progress import shown_progress
from bkb.cli.terminal import json_line, listed, say, table, visible
from sstc import BankError
from sstc.wording import counted


def stats(bank_path: BankPath = None, as_json: Json = False) -> None:
    """Count what the bank holds."""
    with open_bank(bank_path) as bank:
        facts = {"bank": str(bank.path), "starter": is_starter(bank_path), **bank.stats()}
    if as_json:
        say(json_line(facts))
        return
    rows = {
        "Bank": "the starter" if facts["starter"] else facts["bank"],
        "Languages": f"{facts['source_lang']} to {facts['target_lang']}",
        **({"Lies over": ", ".join(facts["over"])} if facts["over"] else {}),
        "Examples": f"{facts['examples']:,}",
        "Corrections": f"{facts['corrections']:,} of those",
        "Glossary": counted(facts["terms"], "term"),
        "Dictionary": counted(facts["entries"], "entry"),
        "Monolingual": counted(facts["monolingual"], "sentence"),
        "Origins": _largest(facts["origins"]),
        "Annotators": _largest(facts["annotators"]),
        "Weights": "tuned" if facts["tuned"] else "default",
        "Profiles": ", ".join(facts["profiles"]) or "none",
        "Changes": f"{facts['changes']:,}",
    }
    say(*table(list(rows.items())))


def check(bank_path: BankPath = None) -> None:
    """Check the bank's file, every S-SSTC in it, and its arrays. Damaged arrays are rebuilt."""
    from sstc.bank import checking
    from sstc.bank.bank import backend_of
    from sstc.store.failures import DAMAGED

    with open_bank(bank_path) as bank:
        with shown_progress() as progress:
            faults = checking.faults(backend_of(bank).store, progress)
            repairs = [] if faults else backend_of(bank).repair_arrays(progress)
        say(*map(visible, faults + repairs))
        if faults:
            raise BankError(f"{bank.path}: {DAMAGED}")
        if repairs:
            raise BankError(f"{bank.path}: its arrays had {counted(len(repairs), 'damaged file')}. It is sound now.")
        _ = bank.layers  # They must be there.
        say(f"The bank is sound: {counted(len(bank), 'example')}, all well formed.")


def backup(
    path: Annotated[Path, path_argument("Where to keep the copy.")],
    bank_path: BankPath = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the file if there is one.")] = False,
) -> None:
    """Copy the bank with its history and the workbench's documents, safely even while it is in use.

    The copy is a bank. To restore it, move it into the bank's place.
    """
    with sstc.Bank(own_path(bank_path, "back up"), read_only=True) as bank:
        bank.backup(path, force=force)
    say(visible(f"Backed up {bank.path} to {path}."))


def salvage(path: Annotated[Path, path_argument("The new bank to make.")], bank_path: BankPath = None) -> None:
    """Save what is readable in a damaged bank, as a new bank. The damaged file is left as it is."""
    with all_or_nothing("saved"), shown_progress() as progress:
        bank = sstc.Bank.salvage(own_path(bank_path, "salvage"), path, progress=progress)
    with bank:
        say(visible(f"Saved {bank.history()[-1].summary} in {path}. The history could not be saved."))


def rebuild(bank_path: BankPath = None) -> None:
    """Fold every change into the bank's arrays now.

    That also happens by itself, as changes mount up.
    """
    with own_bank(bank_path, "rebuild") as bank:
        with all_or_nothing("changed"), shown_progress() as progress:
            bank.rebuild(progress=progress)
        say(f"Rebuilt the arrays of {counted(len(bank), 'example')}.")


def annotate(bank_path: BankPath = None, parser: ParserName = None) -> None:
    """Guess again the trees that an earlier release guessed.

    With --parser, that model makes every guessed tree again. Links and given trees stay as they are.
    """
    with own_bank(bank_path, "annotate") as bank:
        with all_or_nothing("changed"), shown_progress() as progress:
            count = bank.annotate(parser, progress=progress)
        say(f"Annotated {counted(count, 'example')} again." if count else "No tree needs annotating again.")


def _largest(counts: dict[str, int]) -> str:
    return listed([f"{name or 'none'} ({count:,})" for name, count in counts.items()], most=5) or "none"
