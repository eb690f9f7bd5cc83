"""`bkb export`"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from bkb.cli.adapting import export_profile
from bkb.cli.banks import open_bank
from bkb.cli.options import BankPath, path_argument
from bkb.cli.progress import shown_progress, tracked
from bkb.cli.streams import check_not_bank, named, writing
from bkb.cli.terminal import note
from sstc.wording import counted


class Format(StrEnum):
    XML = "xml"
    TMX = "tmx"
    TSV = "tsv"
    CSV = "csv"
    CONLLU = "conllu"


def export(
    file: Annotated[Path, path_argument("Its suffix names the format, and a further .gz packs it. Or - to print.")],
    bank_path: BankPath = None,
    form: Annotated[Format | None, typer.Option("--format", help="Where the name has no suffix to tell.")] = None,
    profile: Annotated[str | None, typer.Option(metavar="NAME", help="Write only this profile, as JSON.")] = None,
) -> None:
    """Write the bank as XML, TMX, TSV, CSV or CoNLL-U.

    Only XML loses nothing.
    """
    if profile is not None:
        export_profile(file, profile, bank_path)
        return
    from bkb.formats.files import File
    from bkb.formats.writing import write_examples, write_stream

    output = named(file)
    suffix = File.at(output).suffix[1:] if output else ""
    name = form or (suffix if output else Format.XML)
    with open_bank(bank_path) as bank, shown_progress() as progress:
        check_not_bank(output, bank.path)
        examples = bank.examples(annotated=name in (Format.XML, Format.CONLLU))
        if output and name == suffix:
            examples = tracked(examples, progress, "Exporting", len(bank))
            written = write_examples(examples, output, bank.source_lang, bank.target_lang)
        else:
            with writing(output) as stream:
                written = write_stream(examples, stream, name, bank.source_lang, bank.target_lang)
                stream.flush()
    if written.flattened:
        note(f"Tabs and line breaks became spaces in {counted(written.flattened, 'example')}. XML keeps them.")
    if output:
        note(f"Wrote {counted(written.examples, 'example')} to {output}.")
