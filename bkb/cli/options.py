"""The flags that several commands share."""

import os
from pathlib import Path
from typing import Annotated, Any

import typer

from sstc import InputError
from sstc.limits import MAX_BEAM


def path_option(*flags: str, help: str) -> Any:
    """A file that cannot be read is bad data, which its reader explains, and not bad usage."""
    return typer.Option(*flags, metavar="FILE", readable=False, help=help)


def path_argument(help: str) -> Any:
    return typer.Argument(metavar="FILE", readable=False, help=help)


def check_decoded(*arguments: str | None) -> None:
    """Refuse text that reached Python as bytes which its locale has no characters for."""
    try:
        "".join(filter(None, arguments)).encode()
    except UnicodeError:
        raise InputError("An argument is not UTF-8. Set the terminal to UTF-8, or give the text in a file.") from None


def _known_encoding(name: str | None) -> str | None:
    try:
        "a".encode(name or "utf-8")
    except (LookupError, UnicodeError):
        raise typer.BadParameter(f"{name!r} is not an encoding. Give one such as cp1252 or utf-16.") from None
    return name


def _origin_name(name: str | None) -> str | None:
    if name is not None and not (name.strip() and name.isprintable()):
        raise typer.BadParameter(f"{name!r} cannot name an origin. Give printable characters.")
    return name


def _cores_for_zero(jobs: int) -> int:
    return jobs or (len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1)


BankPath = Annotated[
    Path | None, path_option("--bank", help="The bank. By default $BKB_BANK, else one in your data folder.")
]
Over = Annotated[
    list[Path] | None,
    typer.Option(
        metavar="BANK", readable=False, help="A bank below this one, only to be read. Repeatable, the highest first."
    ),
]
Beam = Annotated[
    int | None, typer.Option(min=1, max=MAX_BEAM, metavar="N", help="A wider beam searches more, and is slower.")
]
Context = Annotated[
    str | None, typer.Option(metavar="TEXT", help="What tells two uses of one text apart, as a catalog's msgctxt does.")
]
Separator = Annotated[str | None, typer.Option(metavar="CHAR", help='What parts a table\'s cells, or "tab".')]
Header = Annotated[bool | None, typer.Option("--header/--no-header", help="Whether a table starts with headings.")]
Quoted = Annotated[
    bool | None, typer.Option("--quoted/--no-quoted", help="Whether quotes around a cell are the table's own.")
]
Encoding = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", callback=_known_encoding, help="Such as cp1252. By default what the file declares, else UTF-8."
    ),
]
ForcePairs = Annotated[
    bool, typer.Option("--force", help="Take pairs whose numbers differ, and what seems to be in the wrong language.")
]
Origin = Annotated[
    str | None,
    typer.Option(metavar="NAME", callback=_origin_name, help="Where it comes from, such as a client or a project."),
]
Jobs = Annotated[
    int,
    typer.Option(min=0, max=1024, metavar="N", callback=_cores_for_zero, help="Processes to use, or 0 for every core."),
]
Profile = Annotated[str | None, typer.Option(metavar="NAME", help="Use a profile that `bkb adapt` made.")]
Reverse = Annotated[
    bool, typer.Option("--reverse", help="Translate from the bank's target language into its source language.")
]
Model = Annotated[
    Path | None,
    typer.Option(metavar="DIR", readable=False, help="Use a model that `bkb neural train` made."),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
JsonLines = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
ParserName = Annotated[
    str | None, typer.Option("--parser", metavar="NAME", help="A spaCy model to make the source trees.")
]
