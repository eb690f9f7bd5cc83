"""`bkb adapt`, and the files of the profiles that it makes."""

import json
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Literal

import typer

import sstc
from bkb.cli import adaptation_report
from bkb.cli.banks import open_bank, own_bank
from bkb.cli.classifiers import classifier_at
from bkb.cli.neural import open_model, refuse_with_model
from bkb.cli.options import BankPath, Encoding, Json, Model, Over, path_argument, path_option
from bkb.cli.progress import shown_progress
from bkb.cli.streams import named, rereadable, write_from_bank
from bkb.cli.terminal import json_line, say
from sstc import InputError
from sstc.limits import CLASSIFIER_SECONDS, MAX_EPOCHS

Method = Literal["mo-reinforce", "reinforce"]


def adapt(
    ctx: typer.Context,
    file: Annotated[Path, path_argument("Rows of a label, a tab and a text in the source language.")],
    dev: Annotated[Path, path_option("--dev", help="More such rows, by which the best epoch is chosen.")],
    classifier: Annotated[str, typer.Option(metavar="MODULE:OBJECT|URL", help="It gives probabilities or labels.")],
    profile: Annotated[str, typer.Option(metavar="NAME", help="The name to keep the result under.")],
    bank_path: BankPath = None,
    over: Over = None,
    model: Model = None,
    method: Annotated[Method, typer.Option(help="Reinforce the best of five samples, or each.")] = "mo-reinforce",
    dropout: Annotated[bool, typer.Option("--dropout", help="Use dropout while sampling.")] = False,
    steering: Annotated[bool, typer.Option("--steering", help="Add a feature that is not in the paper.")] = False,
    epochs: Annotated[int, typer.Option(min=1, max=MAX_EPOCHS, metavar="N", help="At most so many.")] = MAX_EPOCHS,
    budget: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Ask the classifier about at most so many texts.")
    ] = None,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="How long to wait for the classifier's answer to a batch.")
    ] = CLASSIFIER_SECONDS,
    seed: Annotated[int, typer.Option(min=0, metavar="N", help="The same seed gives the same profile.")] = 0,
    force: Annotated[bool, typer.Option("--force", help="Keep the best epoch even if its gain may be noise.")] = False,
    as_json: Json = False,
    encoding: Encoding = None,
) -> None:
    """Learn a profile whose translations help a classifier of the target language.

    After Ctrl+C or a failure, the same command goes on from its last epoch.
    """
    if model:
        refuse_with_model(ctx, {"--bank": bank_path, "--over": over, "--steering": steering})
    with (
        nullcontext(open_model(model)) if model else sstc.Translator(own_bank(bank_path, "adapt", over)) as translator,
        shown_progress() as progress,
    ):
        rows = _read_labelled(file, encoding), _read_labelled(dev, encoding)
        result = translator.adapt(
            *rows,
            classifier_at(classifier),
            profile=profile,
            method=method,
            dropout=dropout,
            steering=steering,
            epochs=epochs,
            budget=budget,
            timeout=timeout,
            seed=seed,
            force=force,
            progress=progress,
        )
    if as_json:
        say(json_line(adaptation_report.as_fields(result)))
    else:
        say(*adaptation_report.as_lines(result, profile, dev))


def export_profile(file: Path, name: str, bank_path: Path | None, force: bool) -> None:
    with open_bank(bank_path) as bank:
        write_from_bank(file, json.dumps(bank.profile(name), ensure_ascii=False) + "\n", bank.path, force)


def import_profile(file: Path, name: str, bank_path: Path | None) -> None:
    with own_bank(bank_path, "add a profile to") as bank:
        text = rereadable(named(file)).plain_text(None).removeprefix("\ufeff")
        try:
            bank.add_profile(name, json.loads(text))
        except json.JSONDecodeError as error:
            raise InputError(f"{file}:{error.lineno}: this is not JSON, and so no profile: {error.msg}.") from None
        except InputError as error:
            raise InputError(f"{file}: {error}") from None
    say(f"Added the profile {name}.")


def _read_labelled(path: Path, encoding: str | None) -> list[tuple[str, str, str]]:
    from bkb.formats.tables import labelled

    return labelled.read(rereadable(named(path)), encoding)
