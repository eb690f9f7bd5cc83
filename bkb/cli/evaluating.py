"""`bkb evaluate`: scoring a system against a file's translations, alone or beside a second."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path
from typing import Annotated, Unpack

import typer

from bkb.cli.neural import refuse_with_model
from bkb.cli.options import BankPath, Beam, Jobs, Json, Model, Over, Profile, Reverse, path_option
from bkb.cli.progress import shown_progress, tracked
from bkb.cli.reading import FileFlags, Pairs, Reading, languages_among, with_file_flags
from bkb.cli.score_report import ScoreReport, Sentence
from bkb.cli.streams import named, waiting_lines
from bkb.cli.systems import System, bank_system, model_system
from bkb.cli.terminal import json_line, listed, note, say
from sstc import InputError
from sstc.progress import Progress
from sstc.wording import counted


@with_file_flags
def evaluate(
    ctx: typer.Context,
    files: Pairs,
    bank_path: BankPath = None,
    over: Over = None,
    model: Model = None,
    against: Annotated[
        Path | None, path_option("--against", help="Compare with this bank, model, or file of a translation a line.")
    ] = None,
    against_profile: Annotated[
        str | None, typer.Option(metavar="NAME", help="Compare with this profile, of the same bank or of --against.")
    ] = None,
    lines: Annotated[int, typer.Option(min=0, metavar="N", help="Show so many of the lines that differ most.")] = 5,
    as_json: Json = False,
    beam: Beam = None,
    jobs: Jobs = 1,
    profile: Profile = None,
    reverse: Reverse = False,
    **flags: Unpack[FileFlags],
) -> None:
    """Score translations with BLEU and chrF, and compare two settings.

    Each score has its 95% confidence interval, and a comparison has a paired bootstrap test.

    With --reverse the files are still the bank's way round: their targets are translated, and their sources expected.
    """
    from bkb.formats.output import is_bank

    if model:
        refuse_with_model(ctx, {"--bank": bank_path, "--over": over, "--jobs": jobs > 1, "--reverse": reverse})
    if against and against.is_dir():
        refuse_with_model(ctx, {"--reverse": reverse})
    outputs = against if against and not (against.is_dir() or (against.is_file() and is_bank(against))) else None
    if outputs and against_profile is not None:
        ctx.fail("--against-profile needs a bank or a model, and --against names a file of translations.")

    def opened(path: Path | None, name: str | None) -> AbstractContextManager[System]:
        """The system at a path, or else the command's own."""
        if folder := (path if path.is_dir() else None) if path else model:
            return model_system(folder, beam, name)
        return bank_system(path or bank_path, beam, name, jobs, reverse=reverse, over=None if path else over)

    with ExitStack() as stack:
        first = stack.enter_context(opened(None, profile))
        has_second = not outputs and (against or against_profile is not None)
        second = stack.enter_context(opened(against, against_profile)) if has_second else None
        progress = stack.enter_context(shown_progress())
        if second:
            _check_same_languages(first, second)
        own = ([first.target_lang], first.source_langs[0]) if reverse else (first.source_langs, first.target_lang)
        reading = Reading(files, languages_among(first.path, *own, flags), flags)
        sentences = [Sentence.of(example, reverse) for example in reading.at_least_one(progress)]
        others = _lines_of(outputs, flags["encoding"], len(sentences), reading) if outputs else None
        texts, exact = _translations(first, sentences, progress)
        others = _translations(second, sentences, progress)[0] if second else others
    if reading.skipped:
        note(reading.skipped)
    report = ScoreReport.of(sentences, texts, others, first.target_lang, lines)
    if as_json:
        say(json_line({"sentences": len(texts), "exact_matches": 0 if model else exact, **report.to_dict()}))
        return
    held = "" if model else f", of which the bank holds {exact:,}"
    say(*report.own_scores(), f"{counted(len(texts), 'sentence')}{held}.")
    if others is not None:
        say(*report.comparison(" ".join(str(name) for name in (against, against_profile) if name)))


def _check_same_languages(first: System, second: System) -> None:
    from bkb.formats.languages import same_language

    has_source = any(same_language(own, other) for own in first.source_langs for other in second.source_langs)
    if not (has_source and same_language(first.target_lang, second.target_lang)):
        own, other = (f"{listed(system.source_langs)} to {system.target_lang}" for system in (first, second))
        raise InputError(f"{second.path}: it translates {other}, and {first.path} {own}. Compare two of one pair.")


def _lines_of(path: Path, encoding: str | None, count: int, reading: Reading) -> list[str]:
    """A blank line is an empty translation, unless it comes after the last."""
    texts = [line.text for batch in waiting_lines(named(path), encoding) for line in batch]
    if len(texts) < count or any(text.strip() for text in texts[count:]):
        problem = f"{path}: it has {counted(len(texts), 'line')}, for {counted(count, 'sentence')}."
        raise InputError(" ".join(filter(None, [problem, reading.skipped, "Give one translation a line, in order."])))
    return texts[:count]


def _translations(system: System, sentences: Sequence[Sentence], progress: Progress) -> tuple[list[str], int]:
    """Also how many are exact matches."""
    texts, exact = [""] * len(sentences), 0
    results = system.translate_each([(sentence.source, sentence.context) for sentence in sentences])
    for place, result in tracked(results, progress, "Translating", len(sentences)):
        texts[place], exact = result.text, exact + (result.confidence == 1)
    return texts, exact
