"""Translating a file so that only its text changes. Each format's module is loaded only when a file needs it."""

from functools import partial
from importlib import import_module
from pathlib import Path

from bkb.formats.batching import TranslateEach, in_two_passes
from bkb.formats.files import File
from bkb.formats.job import Job, Report, Translate, Translation
from bkb.formats.output import Output, Place

__all__ = ["Report", "Translate", "Translation", "is_document", "translate_file"]

# Each of these modules has `fill(job) -> bytes`.
_PO, _XLIFF = "catalogs.po_filling", "catalogs.xliff_filling"
_JSON, _ANDROID = "catalogs.json_filling", "catalogs.android_filling"
_BY_SUFFIX = {
    **dict.fromkeys([".po", ".pot"], _PO),
    **dict.fromkeys([".xlf", ".xliff", ".sdlxliff", ".mxliff", ".mqxliff"], _XLIFF),
    **dict.fromkeys([".json", ".arb"], _JSON),
    **dict.fromkeys([".html", ".htm", ".xhtml"], "prose.html"),
    **dict.fromkeys([".md", ".markdown"], "prose.markdown"),
}
_BY_ROOT = {"resources": _ANDROID, "xliff": _XLIFF}

_OTHER_KIND = "this kind of file cannot be translated. Give PO, XLIFF, Android strings, JSON, HTML, Markdown or text."
_TABLE = (
    "a table cannot be translated, since its columns would be mixed up. Save the column to translate as a .txt file, "
    "or pipe it to `bkb translate`, which takes standard input line for line."
)
_SUBTITLES = (
    "subtitles cannot be translated, since their times and cues would be damaged. Convert them to PO or XLIFF, "
    "or pipe their text to `bkb translate`, which takes standard input line for line."
)
_NOT_TEXT = {  # Translating these line for line would spoil them.
    **dict.fromkeys([".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".ods"], _TABLE),
    **dict.fromkeys([".srt", ".vtt", ".ass", ".ssa", ".sbv"], _SUBTITLES),
    **dict.fromkeys([".mo", ".gmo", ".tmx", ".conllu", ".bkb", ".zip", ".gz"], _OTHER_KIND),
    **dict.fromkeys([".docx", ".odt", ".pptx", ".pdf", ".rtf"], _OTHER_KIND),
    **dict.fromkeys([".yaml", ".yml", ".toml", ".ini", ".properties", ".strings", ".resx", ".ts"], _OTHER_KIND),
}


def is_document(path: str | Path) -> bool:
    """Whether a file's suffix says that it is more than plain text, and so not to be translated line for line."""
    return Path(path).suffix.lower() in {*_BY_SUFFIX, *_NOT_TEXT, ".xml"}


def is_prose(path: str | Path) -> bool:
    """Whether a document is translated a paragraph at a time, rather than a message at a time."""
    return _BY_SUFFIX.get(Path(path).suffix.lower(), "").startswith("prose.")


def check_translatable(path: str | Path) -> None:
    if problem := _NOT_TEXT.get(Path(path).suffix.lower()):
        raise File.at(path).error(problem)


def translate_file(
    in_path: str | Path,
    out_path: Place,
    translate: Translate,
    target_lang: str,
    min_confidence: float = 0.0,
    *,
    source_lang: str | None = None,
    encoding: str | None = None,
    force: bool = False,
    translate_each: TranslateEach | None = None,
) -> Report:
    """Translate a catalog, a page or a text to a path, all at once, or to an open stream.

    A file at `out_path` is replaced only with `force`, or if nothing in it is lost. So a PO or XLIFF file may be filled
    in place, and an Android or JSON output keeps its translations and gets those that it lacks.
    With `translate_each`, the texts are translated together.
    """
    output = Output(out_path, force=force, source=in_path)
    file = File.at(in_path)
    name = _format_of(file, encoding)
    job = Job(file, translate, source_lang, target_lang, min_confidence, encoding, None, output.is_source, output.path)
    filled = partial(in_two_passes, fill, translate_each) if translate_each else fill
    if name.startswith("catalogs."):
        from bkb.formats.catalogs import outputs

        writers = {_PO: outputs.po, _XLIFF: outputs.xliff, _JSON: outputs.json, _ANDROID: outputs.android}
        writers[name](job, filled, output)
    else:
        output.protect_source()
        with output.open() as stream:
            stream.write(filled(job))
    return job.report


def fill(job: Job) -> bytes:
    """The translation of a job's file."""
    content: bytes = import_module(f"bkb.formats.{_format_of(job.file, job.encoding)}").fill(job)
    return content


def _format_of(file: File, encoding: str | None) -> str:
    check_translatable(file.path)
    suffix = Path(file.path).suffix.lower()
    if suffix != ".xml":
        return _BY_SUFFIX.get(suffix, "prose.text")
    from bkb.formats.syntax.markup import root_name
    from bkb.formats.syntax.xml_text import XmlText

    if name := _BY_ROOT.get(root_name(file, encoding)):
        return name
    XmlText(file, encoding)  # Its error is the more exact, if it has one.
    raise file.error(_OTHER_KIND)
