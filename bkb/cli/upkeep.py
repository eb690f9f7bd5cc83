"""`bkb stats`, `bkb check`, `bkb rebuild` and `bkb annotate`: the bank as a whole."""

from bkb.cli.banks import is_starter, open_bank, own_bank
from bkb.cli.failures import all_or_nothing
from bkb.cli.options import BankPath, Json, ParserName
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
    """Check the bank's file and every S-SSTC in it."""
    with open_bank(bank_path) as bank:
        with shown_progress() as progress:
            problems = bank.check(progress=progress)
        if problems:
            say(*map(visible, problems))
            raise BankError(f"{bank.path}: the bank has {counted(len(problems), 'fault')}. Restore it from a copy.")
        say(f"The bank is sound: {counted(len(bank), 'example')}, all well formed.")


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
