"""`bkb translate`"""

import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from enum import StrEnum
from itertools import count, tee
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bkb.cli import rendering
from bkb.cli.banks import open_translator
from bkb.cli.options import BankPath, Beam, Context, Encoding, Jobs, Profile, check_decoded, path_option
from bkb.cli.progress import UNKNOWN, shown_progress, tracked
from bkb.cli.rendering import Translated
from bkb.cli.streams import Line, check_not_bank, lines_of, named, writing
from bkb.cli.terminal import is_terminal, listed, note
from sstc.progress import Progress, silent
from sstc.wording import counted

if TYPE_CHECKING:
    from sstc import Result, Translator

MAX_ALTERNATIVES = 100  # The translator's limit, which cannot be imported without numba.


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    XML = "xml"


def translate(
    ctx: typer.Context,
    text: Annotated[
        str | None, typer.Argument(metavar="TEXT", help="In quotes, and after -- if it starts with a dash.")
    ] = None,
    bank_path: BankPath = None,
    input_path: Annotated[Path | None, path_option("-i", "--input", help="Translate this file.")] = None,
    output_path: Annotated[Path | None, path_option("-o", "--output", help="Write here. It may be the input.")] = None,
    form: Annotated[Format, typer.Option("--format", help="JSON and XML have the trees too.")] = Format.TEXT,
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
    profile: Profile = None,
    encoding: Encoding = None,
) -> None:
    """Translate a text, a file, or standard input.

    In PO, XLIFF, Android strings, JSON, HTML and Markdown files only the text changes, and a catalog's empty entries
    are filled for review. Any other file, and standard input, is translated line for line.
    """
    if text is not None and input_path:
        ctx.fail("Give TEXT or -i FILE, not both.")
    if form == Format.XML and (explain or alternatives):
        ctx.fail("XML has no place for --explain or --alternatives. Use --format text or json.")
    if min_confidence and (explain or alternatives or form != Format.TEXT):
        ctx.fail("--min-confidence goes with plain translations only. JSON and --explain give each confidence.")
    source, output = named(input_path), named(output_path)
    document = source if source and _is_document(source) else None
    if document and (explain or alternatives or context or form != Format.TEXT):
        ctx.fail(f"{document} keeps its own format, so --format, --explain, --alternatives and --context do not apply.")
    check_decoded(text, context)

    with open_translator(bank_path, beam, profile, quiet=not (source or is_terminal(sys.stderr))) as translator:
        bank, doubts = translator.bank, _Doubts(min_confidence)
        check_not_bank(output, bank.path)
        if document:
            _translate_document(translator, document, output, min_confidence, encoding)
            return
        lines, copies = tee(lines_of(source, encoding) if text is None else [Line("the text", text)])
        results = translator.translate_many((c.text for c in copies), context, alternatives=alternatives, jobs=jobs)
        with _progress_if(bool(source and output)) as progress, writing(output) as stream:
            translated = doubts.watching(zip(lines, tracked(results, progress, "Translating"), strict=True))
            if form == Format.XML:
                rendering.write_xml(translated, stream, context or "", bank.source_lang, bank.target_lang)
            elif form == Format.JSON:
                rendering.write_json(translated, stream)
            elif explain or alternatives:
                rendering.write_details(translated, stream, explain)
            else:
                rendering.write_text(translated, stream, min_confidence, as_file=bool(output))
        doubts.report()


class _Doubts:
    """What a reviewer should hear of, once all is translated."""

    def __init__(self, min_confidence: float) -> None:
        self._min_confidence = min_confidence
        self._unknown: dict[str, None] = {}
        self._doubtful = 0

    def watching(self, translated: Iterable[Translated]) -> Iterator[Translated]:
        for line, result in translated:
            if rendering.is_doubtful(result, self._min_confidence):
                self._doubtful += 1
            else:
                self.see(result)
            yield line, result

    def see(self, result: "Result") -> None:
        self._unknown.update(dict.fromkeys(result.unknown))

    def report(self) -> None:
        if self._unknown:
            note(f"Copied {counted(len(self._unknown), 'unknown word')}: {listed(list(self._unknown))}")
        if self._doubtful:
            note(f"Left {counted(self._doubtful, 'doubtful line')} untranslated.")


def _is_document(path: Path) -> bool:
    from bkb.formats.documents import is_document

    return is_document(path)


def _progress_if(wanted: bool) -> AbstractContextManager[Progress]:
    return shown_progress() if wanted else nullcontext(silent)


def _translate_document(
    translator: "Translator", document: Path, output: Path | None, min_confidence: float, encoding: str | None
) -> None:
    from tempfile import TemporaryDirectory

    from bkb.formats.documents import translate_file

    bank, doubts, done = translator.bank, _Doubts(min_confidence), count(1)

    def translate_one(text: str, /, *, context: str = "") -> "Result":
        result = translator.translate(text, context)
        progress("Translating", next(done), UNKNOWN)
        if not rendering.is_doubtful(result, min_confidence):
            doubts.see(result)
        return result

    with TemporaryDirectory() as folder:
        path = output or Path(folder, document.name)
        with shown_progress() as progress:
            report = translate_file(
                document,
                path,
                translate_one,
                bank.target_lang,
                min_confidence,
                source_lang=bank.source_lang,
                encoding=encoding,
            )
        if output is None:
            with writing(None) as stream:
                stream.write(path.read_bytes())
                stream.flush()
    for warning in report.warnings:
        note(warning)
    doubts.report()
    note(f"{output or document}: {report}.")
