"""`bkb neural train`, and opening the model that it makes."""

from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from bkb.cli.banks import open_bank
from bkb.cli.options import path_option
from bkb.cli.progress import shown_progress
from bkb.cli.terminal import say, visible

if TYPE_CHECKING:
    from sstc.neural import NeuralTranslator

Form = Literal["transformer", "bert-encoder", "bert-embedding"]


def train(
    model: Annotated[Path, typer.Option(metavar="DIR", readable=False, help="The folder to keep the model in.")],
    bank_paths: Annotated[
        list[Path] | None, path_option("--bank", help="A bank to learn from. Repeat it for more source languages.")
    ] = None,
    form: Annotated[Form, typer.Option(help="From scratch, or on a frozen BERT.")] = "transformer",
    size: Annotated[Literal["tiny", "small", "paper"], typer.Option(help="The paper's needs a GPU.")] = "small",
    epochs: Annotated[int | None, typer.Option(min=1, metavar="N", help="By default those of the size.")] = None,
    bert: Annotated[
        str | None, typer.Option(metavar="NAME", help="On the Hugging Face Hub, or a folder. By default multilingual.")
    ] = None,
    seed: Annotated[int, typer.Option(min=0, metavar="N", help="The same seed gives the same model.")] = 0,
) -> None:
    """Train a neural translator on the examples of some banks.

    After Ctrl+C or a kill, the same command goes on from its last checkpoint.
    """
    if bert and form == "transformer":
        raise typer.BadParameter("it goes with --form bert-encoder or bert-embedding.", param_hint="--bert")
    from sstc import neural

    with ExitStack() as stack, shown_progress() as progress:
        banks = [stack.enter_context(open_bank(path)) for path in bank_paths or (None,)]
        neural.train(banks, model, form=form, size=size, epochs=epochs, bert=bert, seed=seed, progress=progress)
    say(visible(f"The model is in {model}. Give --model to translate, evaluate or adapt."))


def open_model(folder: Path, beam: int | None = None, profile: str | None = None) -> "NeuralTranslator":
    from sstc.neural import NeuralTranslator

    return NeuralTranslator(folder, profile=profile, **({} if beam is None else {"beam": beam}))


def refuse_with_model(ctx: typer.Context, flags: dict[str, object]) -> None:
    """`flags` are those that need a bank, each with whether it was given."""
    if given := [flag for flag, value in flags.items() if value]:
        ctx.fail(f"{given[0]} does not go with --model, which translates without a bank or its examples.")
