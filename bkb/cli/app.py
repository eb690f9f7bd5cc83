"""The table of commands."""

from collections.abc import Callable
from typing import Annotated

import typer

from bkb.cli import (
    adapting,
    changes,
    exporting,
    importing,
    learning,
    looking,
    neural,
    removing,
    scoring,
    serve,
    translating,
    upkeep,
)
from bkb.cli.failures import explained
from bkb.cli.streams import check_standard_output
from bkb.cli.terminal import library_warnings, say

_COMMANDS: dict[str, Callable[..., None]] = {
    "import": importing.import_files,
    "translate": translating.translate,
    "learn": learning.learn,
    "serve": serve.serve,
    "search": looking.search,
    "show": looking.show,
    "export": exporting.export,
    "evaluate": scoring.evaluate,
    "tune": scoring.tune,
    "adapt": adapting.adapt,
    "history": changes.history,
    "undo": changes.undo,
    "remove": removing.remove,
    "erase": removing.erase,
    "stats": upkeep.stats,
    "check": upkeep.check,
    "rebuild": upkeep.rebuild,
}

app = typer.Typer(
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
for name, command in _COMMANDS.items():
    app.command(name)(explained()(command))  # Or typer would end an interrupted command without a word.

_neural = typer.Typer(no_args_is_help=True, help="Train the neural translators of the extra `neural`.")
_neural.command("train")(explained()(neural.train))
app.add_typer(_neural, name="neural")


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        say(f"bkb {version('sstc-mt')}")
        raise typer.Exit


@app.callback()
def _bkb(
    ctx: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Translate by example, from a bilingual knowledge bank.

    \b
      bkb import memory.tmx
      bkb translate "Open the new file." --explain
      bkb learn "Open the new file." "Buka fail baharu itu."
    """
    ctx.with_resource(library_warnings())
    with explained():
        check_standard_output()
