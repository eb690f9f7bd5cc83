"""`bkb translate`"""

import sys
from contextlib import AbstractContextManager, nullcontext
from enum import StrEnum
from itertools import chain, tee
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bkb.cli import rendering
from bkb.cli.doubts import Doubts
from bkb.cli.failures import BAD_DATA
from bkb.cli.file_translator import FileTranslator, Redraft
from bkb.cli.neural import refuse_with_model
from bkb.cli.options import (
    BankPath,
    Beam,
    Context,
    Encoding,
    Header,
    Jobs,
    Model,
    Over,
    Profile,
    Quoted,
    Reverse,
    Separator,
    check_decoded,
    path_option,
)
from bkb.cli.progress import shown_progress, tracked
from bkb.cli.streams import Force, Line, named, output_place, waiting_lines
from bkb.cli.systems import System, bank_system, model_system
from bkb.cli.terminal import is_terminal, note
from sstc import InputError
from sstc.limits import MAX_ALTERNATIVES
from sstc.permissions import most_private
from sstc.progress import Progress, silent

if TYPE_CHECKING:
    from bkb.formats.output import Output


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    XML = "xml"
    CONLLU = "conllu"


_TREE_FORMATS = {Format.XML: "XML", Format.CONLLU: "CoNLL-U"}


def translate(
    ctx: typer.Context,
    text: Annotated[
        str | None, typer.Argument(metavar="TEXT", help="In quotes, and after -- if it starts with a dash.")
    ] = None,
    bank_path: BankPath = None,
    over: Over = None,
    model: Model = None,
    input_path: Annotated[Path | None, path_option("-i", "--input", help="Translate this file.")] = None,
    output_path: Annotated[Path | None, path_option("-o", "--output", help="Write to this file.")] = None,
    force: Force = False,
    redraft: Redraft = False,
    form: Annotated[Format, typer.Option("--format", help="All but text have the trees too.")] = Format.TEXT,
    explain: Annotated[bool, typer.Option("--explain", help="Show each piece with its example.")] = False,
    alternatives: Annotated[
        int, typer.Option(min=0, max=MAX_ALTERNATIVES, metavar="N", help="Also give the next best translations.")
    ] = 0,
    context: Context = None,
    min_confidence: Annotated[
        float, typer.Option(min=0, max=1, metavar="X", help="Leave untranslated whatever is less certain.")
    ] = 0,
    beam: Beam = None,
    jobs: Jobs = 1,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Use the workers of this Dask cluster, which see the bank.")
    ] = None,
    profile: Profile = None,
    reverse: Reverse = False,
    encoding: Encoding = None,
    columns: Annotated[
        str | None, typer.Option(metavar="LIST", help="A table's source and target, by number or heading: 2,3.")
    ] = None,
    separator: Separator = None,
    header: Header = None,
    quoted: Quoted = None,
) -> None:
    """Translate a text, a file, or standard input.

    In documents, catalogs, tables, subtitles and web pages only the text changes, and a catalog's empty entries
    are filled for review. Plain text (.txt) and standard input are translated line for line. Other files are refused.

    A catalog at the output's path keeps its translations, and gets drafts for what is new or has changed. Any other
    output is replaced only if nothing in it is lost. A message that cannot be translated safely is left, and the
    exit code is then 1.
    """
    if text is not None and input_path:
        ctx.fail("Give TEXT or -i FILE, not both.")
    if form in _TREE_FORMATS and (explain or alternatives):
        ctx.fail(f"{_TREE_FORMATS[form]} has no place for --explain or --alternatives. Use --format text or json.")
    if min_confidence and (explain or alternatives or form != Format.TEXT):
        ctx.fail("--min-confidence goes with plain translations only. JSON and --explain give each confidence.")
    source, output = named(input_path), named(output_path)
    document = source if source and _is_document(source) else None
    if document and (explain or alternatives or context or form != Format.TEXT):
        ctx.fail(f"{document} keeps its own format, so --format, --explain, --alternatives and --context do not apply.")
    if scheduler is not None and document:
        ctx.fail("--scheduler shares out lines of plain text. Translate a catalog or a page without it.")
    table = columns, separator, header, quoted
    if any(flag is not None for flag in table) and not (document and _is_table(document)):
        ctx.fail("--columns, --separator, --header and --quoted go with -i and a CSV or TSV file.")
    check_decoded(text, context)

    if model:
        details = {"--explain": explain, "--alternatives": alternatives, f"--format {form}": form in _TREE_FORMATS}
        sharing = {"--jobs": jobs > 1, "--scheduler": scheduler}
        banks = {"--bank": bank_path, "--over": over}
        refuse_with_model(ctx, {**banks, "--context": context, "--reverse": reverse, **details, **sharing})
        opening = model_system(model, beam, profile, line_by_line=not source)
    else:
        quiet = not (source or is_terminal(sys.stderr))
        opening = bank_system(bank_path, beam, profile, jobs, scheduler, alternatives, quiet, reverse, over)

    with opening as system:
        doubts = Doubts(min_confidence)
        if document:
            _translate_document(system, document, output, doubts, encoding, force, redraft, table)
            return
        if source:
            _check_plain(source, system)
        detailed = explain or bool(alternatives) or form != Format.TEXT
        destination = _output_for(output, force, text, source, [system.path, *system.over] if detailed else [])
        batches, copies = tee(waiting_lines(source, encoding) if text is None else [[Line("the text", text)]])
        lines = chain.from_iterable(batches)
        results = system.translate_batches(([line.text for line in copy] for copy in copies), context)
        with _progress_if(bool(source and output)) as progress, destination.open() as stream:
            translated = doubts.watching(zip(lines, tracked(results, progress, "Translating"), strict=True))
            if form in _TREE_FORMATS:
                languages = system.source_langs[0], system.target_lang
                rendering.write_drafts(translated, stream, form, context or "", languages)
            elif form == Format.JSON:
                rendering.write_json(translated, stream)
            elif explain or alternatives:
                rendering.write_details(translated, stream, explain)
            else:
                rendering.write_text(translated, stream, min_confidence, as_file=bool(output))
        doubts.report()


def _is_document(path: Path) -> bool:
    from bkb.formats.kinds import check_translatable, is_document

    if path.is_dir():
        raise InputError(f"{path}: this is a folder. `bkb update {path}` translates the catalogs in it.")
    if is_document(path):
        check_translatable(path)
    return is_document(path)


def _is_table(path: Path) -> bool:
    from bkb.formats.kinds import BY_SUFFIX, SHEET

    return BY_SUFFIX.get(path.suffix.lower()) == SHEET


def _check_plain(path: Path, system: System) -> None:
    """A pipe is plain text, as standard input is."""
    from bkb.formats.files import File
    from bkb.formats.kinds import check_signature, check_translatable

    if path.is_file():
        check_translatable(path, [*system.source_langs, system.target_lang])
        check_signature(File.at(path))


def _output_for(path: Path | None, force: bool, text: str | None, source: Path | None, banks: list[Path]) -> "Output":
    """Where lines go. `banks` are given if the lines tell more of them than a translation does."""
    from bkb.formats.output import Output

    standard_input = sys.stdin.buffer if text is None and sys.stdin else None
    permissions = most_private(banks) if banks else None
    output = Output(output_place(path), force=force, source=source or standard_input, permissions=permissions)
    output.protect_source()
    return output


def _progress_if(wanted: bool) -> AbstractContextManager[Progress]:
    return shown_progress() if wanted else nullcontext(silent)


def _translate_document(
    system: System,
    document: Path,
    output: Path | None,
    doubts: Doubts,
    encoding: str | None,
    force: bool,
    redraft: bool,
    table: tuple[str | None, str | None, bool | None, bool | None],
) -> None:
    from bkb.formats.job import TableOptions
    from bkb.formats.kinds import is_binary

    if not output and is_terminal(sys.stdout) and is_binary(document):
        raise InputError(f"{document}: its translation cannot be shown in a terminal. Name a file for it with -o.")
    with _progress_if(bool(output) or not is_terminal(sys.stdout)) as progress:
        translator = FileTranslator(system, doubts, progress, redraft)
        report = translator.translate(document, output_place(output), encoding, force, TableOptions(*table))
    for warning in report.notes(output):
        note(warning)
    doubts.report()
    note(f"{output or document}: {report}.")
    if report.unsafe:
        raise typer.Exit(BAD_DATA)
