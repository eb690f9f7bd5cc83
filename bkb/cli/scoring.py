"""`bkb evaluate` and `bkb tune`, which compare the bank's translations with a file's."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Unpack

import typer

import sstc
from bkb.cli.banks import own_bank
from bkb.cli.failures import all_or_nothing
from bkb.cli.neural import refuse_with_model
from bkb.cli.options import BankPath, Beam, Jobs, Json, Model, Over, Profile, Reverse, path_argument
from bkb.cli.progress import shown_progress, tracked
from bkb.cli.reading import FileFlags, Reading, languages_among, languages_for, with_file_flags
from bkb.cli.systems import bank_system, model_system
from bkb.cli.terminal import json_line, note, say, table
from sstc.wording import counted

if TYPE_CHECKING:
    from sstc.bank.training import Tuning

Pairs = Annotated[list[Path], path_argument("Sentences and their translations, as `import` takes them.")]

_BLEU_TOKENISERS = {"zh": "zh", **dict.fromkeys(["ja", "th", "lo", "km", "my"], "char")}  # For scripts without spaces.


@with_file_flags
def evaluate(
    ctx: typer.Context,
    files: Pairs,
    bank_path: BankPath = None,
    over: Over = None,
    model: Model = None,
    as_json: Json = False,
    beam: Beam = None,
    jobs: Jobs = 1,
    profile: Profile = None,
    reverse: Reverse = False,
    **flags: Unpack[FileFlags],
) -> None:
    """Score translations with BLEU and chrF.

    With --reverse the files are still the bank's way round: their targets are translated, and their sources expected.
    """
    if model:
        refuse_with_model(ctx, {"--bank": bank_path, "--over": over, "--jobs": jobs > 1, "--reverse": reverse})
    with (
        model_system(model, beam, profile)
        if model
        else bank_system(bank_path, beam, profile, jobs, reverse=reverse, over=over) as system,
        shown_progress() as progress,
    ):
        sources, target = (
            ([system.target_lang], system.source_langs[0]) if reverse else (system.source_langs, system.target_lang)
        )
        reading = Reading(files, languages_among(system.path, sources, target, flags), flags)
        examples = list(reading.at_least_one(progress))
        pairs = [(e.target, e.source) if reverse else (e.source, e.target) for e in examples]
        each = system.translate_each([(pair[0], e.context) for pair, e in zip(pairs, examples, strict=True)])
        results = tracked(each, progress, "Translating", len(examples))
        scored = ((result.text, pairs[place][1], result.confidence == 1 and not model) for place, result in results)
        texts, references, exact = zip(*scored, strict=True)
        scores = _scores(texts, references, system.target_lang)
    if reading.skipped:
        note(reading.skipped)
    if as_json:
        say(json_line({"sentences": len(texts), "exact_matches": sum(exact), **scores}))
    else:
        rows = [
            (name, f"{scores[name.lower()]:6.2f}", scores[f"{name.lower()}_signature"]) for name in ("BLEU", "chrF")
        ]
        held = "" if model else f", of which the bank holds {sum(exact):,}"
        say(*table(rows), f"{counted(len(texts), 'sentence')}{held}.")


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


def _scores(texts: Sequence[str], references: Sequence[str], target_lang: str) -> dict[str, Any]:
    from sacrebleu.metrics.bleu import BLEU
    from sacrebleu.metrics.chrf import CHRF

    from bkb.formats.languages import base_of

    metrics = {"bleu": BLEU(tokenize=_BLEU_TOKENISERS.get(base_of(target_lang)), force=True), "chrf": CHRF()}
    scores = {name: round(metric.corpus_score(texts, [references]).score, 2) for name, metric in metrics.items()}
    return scores | {f"{name}_signature": str(metric.get_signature()) for name, metric in metrics.items()}
