"""`bkb tune`"""

from typing import TYPE_CHECKING, Annotated, Unpack

import typer

import sstc
from bkb.cli.banks import own_bank
from bkb.cli.failures import all_or_nothing
from bkb.cli.options import BankPath, Over
from bkb.cli.progress import shown_progress
from bkb.cli.reading import FileFlags, Pairs, Reading, languages_for, with_file_flags
from sstc.wording import counted

if TYPE_CHECKING:
    from sstc.bank.training import Tuning


@with_file_flags
def tune(
    files: Pairs,
    bank_path: BankPath = None,
    over: Over = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Chooses the pairs that are held out.")] = 0,
    **flags: Unpack[FileFlags],
) -> None:
    """Fit the bank's weights to pairs that it does not hold.

    A third of them are held out. The weights are stored only if they win on those by more than chance.
    """
    with sstc.Translator(own_bank(bank_path, "tune", over)) as translator:
        with all_or_nothing("changed"), shown_progress() as progress:
            reading = Reading(files, languages_for(translator.bank, flags), flags)
            tuning = translator.tune(list(reading.at_least_one(progress)), seed=seed, progress=progress)
        reading.conclude(_outcome_of(tuning))


def _outcome_of(tuning: "Tuning") -> str:
    trial = f"on the {tuning.held_out:,} held out, chrF went from {tuning.before:.2f} to {tuning.after:.2f}"
    if tuning.stored:
        return f"Tuned on {counted(tuning.sentences, 'sentence')}: {trial}."
    verdict = "which may be chance" if tuning.after > tuning.before else "which is no gain"
    return (
        f"The weights were not changed. Of {counted(tuning.sentences, 'sentence')}, {trial}, {verdict}. "
        "Tuning needs some hundreds of sentences, and helps most where they are unlike the bank's."
    )
