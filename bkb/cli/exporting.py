"""`bkb export`"""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from bkb.cli.adapting import export_profile
from bkb.cli.banks import own_bank
from bkb.cli.options import BankPath, path_argument
from bkb.cli.progress import shown_progress
from bkb.cli.streams import Force, named, output_place
from bkb.cli.terminal import is_terminal, note
from sstc import InputError
from sstc.model.monolingual import MONOLINGUAL_SENTENCE
from sstc.progress import silent
from sstc.wording import counted


class Format(StrEnum):
    XML = "xml"
    TMX = "tmx"
    TBX = "tbx"
    TSV = "tsv"
    CSV = "csv"
    CONLLU = "conllu"


def export(
    ctx: typer.Context,
    file: Annotated[Path, path_argument("Its suffix names the format, and a further .gz packs it. Or - to print.")],
    bank_path: BankPath = None,
    form: Annotated[Format | None, typer.Option("--format", help="Write this, whatever the suffix.")] = None,
    profile: Annotated[str | None, typer.Option(metavar="NAME", help="Write only this profile, as JSON.")] = None,
    since: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Write only the changes after this one, for `bkb merge`.")
    ] = None,
    force: Force = False,
) -> None:
    """Write the bank as XML, TMX, TSV, CSV or CoNLL-U, or its terms as TBX.

    Only XML has the trees, what corrections taught, the tuning, the profiles and the monolingual text. A new bank
    that imports it translates alike. The starter's examples are never written.
    """
    if since is not None and (form or profile is not None):
        ctx.fail("--since writes a file of changes. Leave out --format and --profile.")
    if since is not None:
        _export_changes(file, since, bank_path, force)
        return
    if profile is not None:
        export_profile(file, profile, bank_path, force)
        return
    from bkb.formats.output import is_stream
    from bkb.formats.writing import format_of, write_examples

    place = output_place(file)
    name = form or format_of(place)
    with own_bank(bank_path, "export") as bank, shown_progress() as progress:
        languages, shown = (bank.source_lang, bank.target_lang), silent if is_stream(place) else progress
        written = write_examples(bank, place, *languages, format_name=name, force=force, progress=shown)
        sentences = bank.stats()["monolingual"]
    if sentences and name != Format.XML:
        note(f"Left out {counted(sentences, MONOLINGUAL_SENTENCE)}, which only XML holds.")
    if written.starter:
        note(f"Left out the starter's {counted(written.starter, 'example')}.")
    if written.not_terms:
        note(f"Left out {counted(written.not_terms, 'example')}, since TBX holds only terms.")
    if written.flattened:
        note(f"Tabs and line breaks became spaces in {counted(written.flattened, 'example')}. XML keeps them.")
    if named(file):
        monolingual = f" and {counted(sentences, MONOLINGUAL_SENTENCE)}" if sentences and name == Format.XML else ""
        note(f"Wrote {counted(written.examples, 'term' if name == Format.TBX else 'example')}{monolingual} to {file}.")


def _export_changes(file: Path, since: int, bank_path: Path | None, force: bool) -> None:
    from bkb.formats.output import Output
    from bkb.formats.writing import FORMATS

    if any(suffix[1:].lower() in FORMATS for suffix in file.suffixes) or (not named(file) and is_terminal(sys.stdout)):
        raise InputError(f"{file}: changes have a format of their own. Name a file such as monday.changes.")
    with own_bank(bank_path, "export") as bank:
        content = bank.changes_since(since)
        with Output(output_place(file), force=force, permissions=bank.path.stat()).open() as stream:
            stream.write(content)
    if named(file):
        note(f"Wrote the changes after change {since} to {file}, for `bkb merge {file}`.")
