"""`bkb serve`"""

import gc
import os
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

import sstc
from bkb.cli.banks import open_translator
from bkb.cli.failures import all_or_nothing
from bkb.cli.options import BankPath, Over, Reverse
from bkb.cli.terminal import is_terminal, note, say
from sstc.extras import needing


def serve(
    bank_path: BankPath = None,
    over: Over = None,
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="Or 0 for any free port.")] = 8000,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where to listen. Any but loopback lets other machines connect.")
    ] = "127.0.0.1",
    api_key: Annotated[
        str | None,
        typer.Option(
            metavar="KEY",
            envvar="BKB_API_KEY",
            help="A key of your own. Prefer the variable, which other users cannot see in the list of processes.",
        ),
    ] = None,
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A name by which clients reach the server. Repeatable.")
    ] = None,
    read_only: Annotated[bool, typer.Option("--read-only", help="Refuse every change to the bank.")] = False,
    reverse: Reverse = False,
) -> None:
    """Run the post-editing workbench and the HTTP API.

    Every client needs the API key. Unless you give one, it is made for you and kept, and the printed address
    carries it. Weblate, OmegaT and other clients of LibreTranslate can use the same server.
    """
    with needing("server", "`bkb serve`"):
        import python_multipart  # noqa: F401 - Starlette would miss it only when a form came.

        from bkb.server.running import address_of, listen, server_of
        from bkb.server.settings import Settings

    with ExitStack() as stack:
        with all_or_nothing("served"):
            listener = stack.enter_context(listen(host, port))
            translator = stack.enter_context(_open(bank_path, over, read_only, reverse))
            settings = Settings(host, _user_key() if api_key is None else api_key, read_only, tuple(allow_host or ()))
        server = server_of(translator, settings)
        _collect_garbage_as_usual()
        shows_key = api_key is None or is_terminal(sys.stdout)  # A secret of the user's own is copied into no log.
        say(f"The workbench is at {address_of(listener, settings.api_key if shows_key else None)}")
        note("Press Ctrl+C to stop.")
        server.run([listener])


def _user_key() -> str:
    from bkb.server.key import key_file, make_key, new_key, read_key

    try:
        path = key_file()
    except sstc.BankError:
        note("There is no home folder to keep a key in. This run has its own. $BKB_API_KEY sets one.")
        return new_key()
    existed = os.path.lexists(path)
    if key := read_key(path):
        return key
    try:
        key = make_key(path)
    except OSError as error:
        note(f"Cannot keep a key in {path}: {error.strerror or error}. This run has its own. $BKB_API_KEY sets one.")
        return new_key()
    if existed:
        note(f"The key in {path} was damaged or open to other users, so it was replaced. Give clients the new one.")
    return key


def _open(path: Path | None, over: list[Path] | None, read_only: bool, reverse: bool) -> "sstc.Translator":
    translator = open_translator(path, reverse=reverse, over=over)
    if not read_only:
        return translator
    with translator:
        return sstc.Translator(sstc.Bank(translator.bank.path, read_only=True, over=over), reverse=reverse)


def _collect_garbage_as_usual() -> None:
    """Commands put that off, to end sooner. Here each correction would leave a dead copy of some arrays for long."""
    gc.freeze()  # What is loaded by now stays, so collections need not look at it.
    gc.collect()
    gc.set_threshold(700)
