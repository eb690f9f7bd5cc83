"""Examples from translators' files. Each format's module is loaded only when a file needs it."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from itertools import islice
from pathlib import Path
from types import ModuleType

from bkb.formats.files import File
from bkb.formats.finding import files_at
from bkb.formats.intake import Intake, OtherLanguagesError, ReadOptions, Skip, Tally
from bkb.formats.kinds import KEYED_TEXT, is_prose
from bkb.formats.languages import same_language
from bkb.formats.pairing import are_named_as_pair, pairs_among
from bkb.formats.signatures import check_not_binary
from sstc.errors import InputError
from sstc.model import Example, MonolingualText

__all__ = ["ReadOptions", "Skip", "Tally", "declared_languages", "read_examples", "read_monolingual"]

# A module of a format with both languages in a file has `read(file, intake)` and `languages(file, options)`.
# One of a format with a file a language has `read_pair(source_file, target_file, intake)`.
_BY_SUFFIX = {
    **dict.fromkeys([".tsv", ".tab", ".csv"], "tables.delimited"),
    **dict.fromkeys([".xlsx", ".xlsm"], "tables.xlsx"),
    **dict.fromkeys([".po", ".pot"], "catalogs.po"),
    **dict.fromkeys([".mo", ".gmo"], "catalogs.mo"),
    **dict.fromkeys([".xlf", ".xliff", ".sdlxliff", ".mxliff", ".mqxliff"], "catalogs.xliff"),
    **dict.fromkeys([".json", ".arb"], "catalogs.json"),
    **KEYED_TEXT,
    ".xcstrings": "catalogs.xcstrings",
    ".tmx": "corpora.tmx",
    ".tbx": "corpora.tbx",
    ".conllu": "corpora.conllu",
}
_BY_ROOT = {
    "bkb": "xml.importing",
    "tmx": "corpora.tmx",
    **dict.fromkeys(["martif", "tbx"], "corpora.tbx"),
    "xliff": "catalogs.xliff",
    "resources": "catalogs.android",
    "TS": "catalogs.qt",
}
_TEXT, _DOCUMENTS = "corpora.text", "corpora.documents"
_UNREADABLE = {".xls", ".ods", ".tar", ".tgz", ".bz2", ".xz", ".7z", ".bkb"}
_KNOWN = "a table, TMX, TBX, a catalog such as XLIFF, PO or JSON, CoNLL-U, bank XML, or a document and its translation"


def read_examples(
    paths: Iterable[str | Path], options: ReadOptions | None = None, tally: Tally | None = None
) -> Iterator[Example]:
    """The examples in files, folders and archives, streamed. A fault raises an InputError, perhaps after some."""
    intake = Intake(options or ReadOptions(), tally or Tally())
    for example in _examples(paths, intake):
        intake.tally.read += 1
        yield example


def read_monolingual(
    paths: Iterable[str | Path], options: ReadOptions | None = None, tally: Tally | None = None
) -> Iterator[MonolingualText]:
    """The lines of plain text in the target language, streamed; and of a bank's export, its monolingual sentences."""
    intake = Intake(options or ReadOptions(), tally or Tally())
    for file in (file for path in paths for file in files_at(path)):
        if file.named or file.suffix == ".txt" or same_language(file.suffix[1:], intake.options.target_lang):
            module = _module("xml.importing" if file.suffix == ".xml" else "corpora.monolingual")
            for text in module.read_monolingual(file, intake):
                intake.tally.read += 1
                yield text
        else:
            intake.skip(Skip.FILE_OF_OTHER_KIND)


def declared_languages(path: str | Path, options: ReadOptions | None = None) -> tuple[str, ...]:
    """The language codes that a file declares, as it spells them and with its source first. There may be none."""
    options = options or ReadOptions()
    found: list[str] = []
    for file in files_at(path):
        if (name := _format_of(file, options)) and not _is_half(file, name, options):
            found += _module(name).languages(file, options)
    return tuple(dict.fromkeys(found))


def _examples(paths: Iterable[str | Path], intake: Intake) -> Iterator[Example]:
    halves: dict[str, list[File]] = {}
    refusals: list[InputError] = []
    searched, paths = [], list(paths)
    are_workbooks = len(paths) == 2 and all(Path(path).suffix.lower() == ".xlsx" for path in paths)
    translated = are_workbooks and are_named_as_pair([File.at(path) for path in paths], intake.options.languages)
    for path in paths:
        files = list(files_at(path))
        if not any(file.named for file in files):
            searched.append(str(path))
        for file in files:
            name = _DOCUMENTS if translated else _format_of(file, intake.options)
            if name is None:
                intake.skip(Skip.FILE_OF_OTHER_KIND)
            elif _is_half(file, name, intake.options):
                halves.setdefault(name, []).append(file)
            else:
                yield from _unless_in_other_languages(_module(name).read(file, intake), file, intake, refusals)
    if len(halves.get(_TEXT, ())) == len(halves.get(_DOCUMENTS, ())) == 1:  # One document, in two formats.
        halves = halves | {
            _TEXT: [],
            _DOCUMENTS: [file for name, (file, *_) in halves.items() if name in (_TEXT, _DOCUMENTS)],
        }
    for name, files in halves.items():
        for source, target in pairs_among(files, intake):
            yield from _module(name).read_pair(source, target, intake)
    if not intake.tally.read and refusals:
        raise refusals[0]
    if not intake.tally.read and searched:
        found = f" (skipped: {intake.tally})" if intake.tally.skipped else ""
        source_lang, target_lang = intake.options.languages
        raise InputError(
            f"{searched[0]}: nothing there is from {source_lang} to {target_lang}{found}. "
            "Check --from and --to, or name the files themselves."
        )


def _unless_in_other_languages(
    examples: Iterator[Example], file: File, intake: Intake, refusals: list[InputError]
) -> Iterator[Example]:
    try:
        yield from examples
    except OtherLanguagesError as error:
        if file.named and not intake.options.skip_invalid:
            raise
        intake.skip(Skip.FILE_OF_OTHER_LANGUAGE)
        refusals.append(error)


def _format_of(file: File, options: ReadOptions) -> str | None:
    """The name of the module that reads a file. None is for a file that was not asked for and is of no known kind."""
    if file.suffix in _BY_SUFFIX:
        return _BY_SUFFIX[file.suffix]
    if file.suffix == ".ts" and file.named:
        return _BY_ROOT["TS"]
    if file.suffix in (".xml", ".ts"):  # In a project, most of the latter are TypeScript.
        return _format_by_root(file, options)
    if is_prose(file.name) or file.suffix in (".srt", ".vtt"):
        return _DOCUMENTS
    if not file.named:
        return _TEXT if file.suffix == ".txt" or _is_language(file.suffix, options) else None
    with file.open() as stream:
        start = stream.read(512)
    if file.suffix in _UNREADABLE:
        raise file.error(f"{file.suffix} files hold no examples that can be read. Give {_KNOWN}; gzip and zip will do.")
    check_not_binary(file)
    if start.removeprefix(b"\xef\xbb\xbf").startswith((b"<?xml", b"<bkb", b"<tmx", b"<xliff")):
        return _format_by_root(file, options)
    if _is_language(file.suffix, options):
        return _TEXT
    lines = [line for line in islice(file.lines(options.encoding), 20) if line.strip()]
    tabular = options.separator or options.columns or 2 * sum("\t" in line for line in lines) >= len(lines)
    return "tables.delimited" if tabular else _TEXT


def _format_by_root(file: File, options: ReadOptions) -> str | None:
    """A named file of no known kind goes to the bank's own format, whose errors say the most."""
    from bkb.formats.syntax.markup import root_name

    return _BY_ROOT.get(root_name(file, options.encoding), _BY_ROOT["bkb"] if file.named else None)


def _is_half(file: File, name: str, options: ReadOptions) -> bool:
    """Whether a file holds only one of the two languages."""
    if name == "corpora.conllu":
        return not _module(name).has_both_sides(file, options)
    return name in ("catalogs.android", "catalogs.json", *KEYED_TEXT.values(), _TEXT, _DOCUMENTS)


def _is_language(suffix: str, options: ReadOptions) -> bool:
    return any(same_language(suffix[1:], code) for code in options.languages)


def _module(name: str) -> ModuleType:
    return import_module(f"bkb.formats.{name}")
