"""`bkb adapt`, and the files of the profiles that it makes."""

import json
import sys
from contextlib import nullcontext
from functools import reduce
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any

import typer

import sstc
from bkb.cli.banks import open_bank, own_bank
from bkb.cli.neural import open_model, refuse_with_model
from bkb.cli.options import BankPath, Encoding, Model, Over, path_argument, path_option
from bkb.cli.progress import shown_progress
from bkb.cli.streams import named, rereadable, waiting_lines, write_from_bank
from bkb.cli.terminal import say
from sstc import InputError
from sstc.limits import MAX_EPOCHS


def adapt(
    ctx: typer.Context,
    file: Annotated[Path, path_argument("Rows of a label, a tab and a text in the source language.")],
    dev: Annotated[Path, path_option("--dev", help="More such rows, by which the best epoch is chosen.")],
    classifier: Annotated[str, typer.Option(metavar="MODULE:OBJECT", help="It has predict_proba and classes_.")],
    profile: Annotated[str, typer.Option(metavar="NAME", help="The name to keep the result under.")],
    bank_path: BankPath = None,
    over: Over = None,
    model: Model = None,
    dropout: Annotated[bool, typer.Option("--dropout", help="Use dropout while sampling.")] = False,
    epochs: Annotated[int, typer.Option(min=1, max=MAX_EPOCHS, metavar="N", help="At most so many.")] = MAX_EPOCHS,
    seed: Annotated[int, typer.Option(min=0, metavar="N", help="The same seed gives the same profile.")] = 0,
    encoding: Encoding = None,
) -> None:
    """Learn a profile whose translations help a classifier of the target language."""
    if model:
        refuse_with_model(ctx, {"--bank": bank_path, "--over": over})
    with (
        nullcontext(open_model(model)) if model else sstc.Translator(own_bank(bank_path, "adapt", over)) as translator,
        shown_progress() as progress,
    ):
        rows = _read_labelled(file, encoding), _read_labelled(dev, encoding)
        result = translator.adapt(
            *rows, _load(classifier), profile=profile, dropout=dropout, epochs=epochs, seed=seed, progress=progress
        )
    kept = f"Kept epoch {result.epoch}" if result.epoch else "No epoch beat the start, which was kept"
    say(f"{kept} as the profile {profile}. Macro-F1 on {dev} went from {result.before:.1f} to {result.after:.1f}.")


def export_profile(file: Path, name: str, bank_path: Path | None, force: bool) -> None:
    with open_bank(bank_path) as bank:
        write_from_bank(file, json.dumps(bank.profile(name), ensure_ascii=False) + "\n", bank.path, force)


def import_profile(file: Path, name: str, bank_path: Path | None) -> None:
    with own_bank(bank_path, "add a profile to") as bank:
        text = "\n".join(line.text for lines in waiting_lines(named(file), None) for line in lines)
        try:
            bank.add_profile(name, json.loads(text))
        except json.JSONDecodeError as error:
            raise InputError(f"{file}:{error.lineno}: this is not JSON, and so no profile: {error.msg}.") from None
        except InputError as error:
            raise InputError(f"{file}: {error}") from None
    say(f"Added the profile {name}.")


def _read_labelled(path: Path, encoding: str | None) -> list[tuple[str, str]]:
    from bkb.formats.tables import labelled

    return labelled.read(rereadable(named(path)), encoding)


def _load(address: str) -> Any:
    """The module may be in the current folder."""
    module, _, attributes = address.partition(":")
    if not (module and attributes):
        raise InputError(f"{address!r} does not name a classifier. Give MODULE:OBJECT, such as topics:classifier.")
    sys.path.insert(0, str(Path.cwd()))
    try:
        return reduce(getattr, attributes.split("."), import_module(module))
    except Exception as error:  # It is the user's code, and may raise anything.
        raise InputError(f"the classifier {address} cannot be imported: {type(error).__name__}: {error}") from error
