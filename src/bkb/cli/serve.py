"""`bkb serve`"""

import gc
from pathlib import Path
from typing import Annotated

import typer

import sstc
from bkb.cli.banks import open_translator
from bkb.cli.options import BankPath
from bkb.cli.terminal import note, say
from sstc.extras import needing


def serve(
    ctx: typer.Context,
    bank_path: BankPath = None,
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="Or 0 for any free port.")] = 8000,
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="Any but loopback needs a key.")] = "127.0.0.1",
    api_key: Annotated[
        str | None, typer.Option(metavar="KEY", envvar="BKB_API_KEY", help="What clients must give to use the bank.")
    ] = None,
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A name by which clients reach the server. Needs a key.")
    ] = None,
    read_only: Annotated[bool, typer.Option("--read-only", help="Refuse every change to the bank.")] = False,
) -> None:
    """Run the post-editing workbench and the HTTP API.

    Weblate, OmegaT and other clients of LibreTranslate can use the same address.
    """
    with needing("server", "`bkb serve`"):
        import python_multipart  # noqa: F401 - Starlette would miss it only when a form came.

        from bkb.server.running import address_of, listen, server_of
        from bkb.server.settings import Settings

    try:
        settings = Settings(host, api_key, read_only, tuple(allow_host or ()))
    except sstc.InputError as error:
        ctx.fail(str(error))

    with listen(host, port) as listener, _open(bank_path, read_only) as translator:
        server = server_of(translator, settings)
        _collect_garbage_as_usual()
        say(f"The workbench is at {address_of(listener)}")
        note("Press Ctrl+C to stop.")
        server.run([listener])


def _open(path: Path | None, read_only: bool) -> "sstc.Translator":
    translator = open_translator(path)
    if not read_only:
        return translator
    with translator:
        return sstc.Translator(sstc.Bank(translator.bank.path, read_only=True))


def _collect_garbage_as_usual() -> None:
    """Commands put that off, to end sooner. Here each correction would leave a dead copy of some arrays for long."""
    gc.freeze()  # What is loaded by now stays, so collections need not look at it.
    gc.collect()
    gc.set_threshold(700)
