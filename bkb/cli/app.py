"""The table of commands."""

from importlib import import_module
from typing import Annotated

import typer

from bkb.cli.failures import explained
from bkb.cli.streams import check_standard_output
from bkb.cli.terminal import library_warnings, say

_COMMANDS = {  # The module and the function of each.
    "import": ("importing", "import_files"),
    "translate": ("translating", "translate"),
    "update": ("updating", "update"),
    "approve": ("updating", "approve"),
    "learn": ("learning", "learn"),
    "align": ("aligning", "align"),
    "quote": ("quoting", "quote"),
    "qa": ("checking", "qa"),
    "terms": ("terms", "terms"),
    "serve": ("serve", "serve"),
    "search": ("looking", "search"),
    "lookup": ("lookup", "lookup"),
    "show": ("looking", "show"),
    "export": ("exporting", "export"),
    "evaluate": ("evaluating", "evaluate"),
    "tune": ("tuning", "tune"),
    "adapt": ("adapting", "adapt"),
    "merge": ("merging", "merge"),
    "history": ("changes", "history"),
    "undo": ("changes", "undo"),
    "redo": ("changes", "redo"),
    "edit": ("editing", "edit"),
    "remove": ("removing", "remove"),
    "erase": ("removing", "erase"),
    "stats": ("upkeep", "stats"),
    "layers": ("layers", "layers"),
    "check": ("upkeep", "check"),
    "backup": ("upkeep", "backup"),
    "salvage": ("upkeep", "salvage"),
    "rebuild": ("upkeep", "rebuild"),
    "annotate": ("upkeep", "annotate"),
}


def application(first_argument: str = "") -> typer.Typer:
    """If the first argument names a command, only that is loaded."""
    app = typer.Typer(
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )
    app.callback()(_bkb)
    if first_argument in _COMMANDS:
        _add(app, first_argument, *_COMMANDS[first_argument])
        return app
    for name, place in _COMMANDS.items():
        _add(app, name, *place)
    neural = typer.Typer(no_args_is_help=True, help="Train the neural translators of the extra `neural`.")
    _add(neural, "train", "neural", "train")
    app.add_typer(neural, name="neural")
    return app


def _add(app: typer.Typer, name: str, module: str, function: str) -> None:
    command = getattr(import_module(f"bkb.cli.{module}"), function)
    app.command(name)(explained()(command))  # Or typer would end an interrupted command without a word.


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        say(f"bkb {version('sstc-mt')}")
        raise typer.Exit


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
