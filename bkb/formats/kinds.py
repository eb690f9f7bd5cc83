"""Which module translates a file, and which files are refused because their format is not understood."""

import re
from collections.abc import Collection
from pathlib import Path

from bkb.formats.files import File
from bkb.formats.languages import same_language
from bkb.formats.signatures import ADVICE, check_not_binary

# Each of these modules has `fill(job) -> bytes`.
PO, XLIFF = "catalogs.po_filling", "catalogs.xliff_filling"
JSON, ANDROID = "catalogs.json_filling", "catalogs.android_filling"
TEXT, OFFICE = "prose.text", "office.filling"
_WORKBOOKS = ".xlsx", ".xlsm", ".xltx", ".xltm"
QT, XCSTRINGS, SHEET = "catalogs.qt_filling", "catalogs.xcstrings_filling", "catalogs.sheet_filling"
BILINGUAL = (PO, XLIFF, QT, XCSTRINGS, SHEET)
KEYED_TEXT = {  # These have `read_pair` too.
    ".properties": "catalogs.properties",
    ".strings": "catalogs.apple_strings",
    ".stringsdict": "catalogs.apple_plurals",
    **dict.fromkeys([".yaml", ".yml"], "catalogs.yaml"),
    ".ftl": "catalogs.fluent",
}
UNMARKED = (JSON, SHEET, *KEYED_TEXT.values())  # Only the record beside such a file tells which texts are drafts.
BY_SUFFIX = {
    **dict.fromkeys([".po", ".pot"], PO),
    **dict.fromkeys([".xlf", ".xliff", ".sdlxliff", ".mxliff", ".mqxliff"], XLIFF),
    **dict.fromkeys([".json", ".arb"], JSON),
    **KEYED_TEXT,
    ".ts": QT,
    ".xcstrings": XCSTRINGS,
    **dict.fromkeys([".csv", ".tsv", ".tab"], SHEET),
    **dict.fromkeys([".srt", ".vtt"], "subtitles.filling"),
    **dict.fromkeys([".html", ".htm", ".xhtml"], "prose.html"),
    **dict.fromkeys([".md", ".markdown"], "prose.markdown"),
    **dict.fromkeys([".docx", ".docm", ".dotx", ".dotm", ".pptx", ".pptm", ".ppsx", ".potx"], OFFICE),
    **dict.fromkeys([".odt", ".ott", ".odp", ".otp", *_WORKBOOKS], OFFICE),
}
_BY_ROOT = {"resources": ANDROID, "xliff": XLIFF}
_TEXT_SUFFIXES = ("", ".txt", ".text", ".src")

_OTHER_KIND = (
    "this kind of file cannot be translated. Give an office document, a catalog such as PO, XLIFF or JSON, a table, "
    "subtitles, HTML, Markdown or text."
)
_UNKNOWN = f"{_OTHER_KIND} If it is plain text, give it the suffix .txt."
_SUBTITLES = "this kind of subtitles cannot be translated. Convert them to SRT or WebVTT."
_PIPE = "Plain text can also be piped to `bkb translate`, which takes standard input line for line."
_REFUSED = {
    **dict.fromkeys([".ass", ".ssa", ".sbv"], _SUBTITLES),
    **dict.fromkeys([".mo", ".gmo", ".tmx", ".conllu", ".bkb", ".zip", ".gz"], _OTHER_KIND),
    **dict.fromkeys([".toml", ".ini", ".resx", ".tbx"], _OTHER_KIND),
}
_SIGNATURE = re.compile(  # How files start that are no plain text, whatever they are called.
    rb"""(?:\xef\xbb\xbf)? (?: WEBVTT\s | \d+\r?\n[\d:,]{12}\ --> | <\?xml\s | (?i:<!doctype\s)
    | PK\x03\x04 | (?:\#.*\n|\r?\n)*+ msgid\ " )""",
    re.VERBOSE,
)
_SIGNATURE_BYTES = 4096


def is_document(path: str | Path) -> bool:
    """Whether a file's suffix is that of a format, and so it is not to be translated line for line."""
    return Path(path).suffix.lower() in {*BY_SUFFIX, *_REFUSED, *ADVICE, ".xml"}


def is_prose(path: str | Path) -> bool:
    """Whether a document is translated a paragraph at a time, rather than a message at a time."""
    suffix = Path(path).suffix.lower()
    return BY_SUFFIX.get(suffix, "").startswith(("prose.", OFFICE)) and suffix not in _WORKBOOKS


def is_binary(path: str | Path) -> bool:
    return BY_SUFFIX.get(Path(path).suffix.lower()) == OFFICE


def check_translatable(path: str | Path, languages: Collection[str] = ("en", "ms")) -> None:
    """Refuse a file by its suffix. That of plain text may be one of the `languages`, as in ``news.en``."""
    suffix = Path(path).suffix.lower()
    if suffix in ADVICE:
        raise File.at(path).error(ADVICE[suffix])
    if suffix in _REFUSED:
        raise File.at(path).error(_REFUSED[suffix], command_hint=_PIPE)
    if not (
        is_document(path) or suffix in _TEXT_SUFFIXES or any(same_language(suffix[1:], code) for code in languages)
    ):
        raise File.at(path).error(_UNKNOWN, command_hint=_PIPE)


def check_signature(file: File) -> None:
    """Refuse a file that has the name of plain text, but starts as another format does."""
    check_not_binary(file)
    with file.open() as stream:
        if _SIGNATURE.match(stream.read(_SIGNATURE_BYTES)):
            raise file.error("this is not plain text. Give the file the suffix of its format.", command_hint=_PIPE)


def module_for(file: File, encoding: str | None, languages: Collection[str]) -> str:
    """The name, under `bkb.formats`, of the module that translates a file."""
    check_not_binary(file)
    check_translatable(file.path, languages)
    suffix = Path(file.path).suffix.lower()
    if suffix in BY_SUFFIX:
        return BY_SUFFIX[suffix]
    if suffix != ".xml":
        check_signature(file)
        return TEXT
    from bkb.formats.syntax.markup import root_name
    from bkb.formats.syntax.xml_text import XmlText

    if name := _BY_ROOT.get(root_name(file, encoding)):
        return name
    XmlText(file, encoding)  # Its error is the more exact, if it has one.
    raise file.error(_OTHER_KIND)
