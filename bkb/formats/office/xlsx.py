"""Excel workbooks: the texts of cells, notes, charts and printed headers. Formulas stay as they are."""

import re
from collections.abc import Iterable, Iterator
from itertools import product

from bkb.formats.office import drawing
from bkb.formats.office.bilingual_sheets import fill_targets, header_of
from bkb.formats.office.cell_translations import cell_translations
from bkb.formats.office.cells import Strings, escaped, unescaped
from bkb.formats.office.descriptions import translate_descriptions
from bkb.formats.office.document import Document
from bkb.formats.office.inline import Node, Object, Role, Style, Text
from bkb.formats.syntax.markup import Element

_MARGINS = [f"{{*}}{pages}{edge}" for pages in ("odd", "even", "first") for edge in ("Header", "Footer")]
_MARGIN_PART = re.compile(r'(?P<text>(?:[^&]|&&)+)|&(?:"[^"]*"|K\S{6}|\d+|.?)')
_MARGIN_VALUES = {"&P", "&N", "&D", "&T", "&F", "&A", "&Z"}  # The page, the date and so on. Other codes set the type.
_LONGEST_MARGIN = 255
_LONGEST_HINTS = {"promptTitle": 32, "prompt": 255, "errorTitle": 32, "error": 255}  # Excel opens no file with more.


def translate(document: Document, main: str) -> None:
    """In a workbook that has a sheet with a target column, the other sheets are taken for notes, and stay."""
    package, workbook = document.package, document.package.parsed(main)
    sheets = {part: sheet.get("name", "") for sheet, part in package.related_by(main, workbook.iter("{*}sheet"))}
    shared = package.related(main, "sharedStrings")
    strings = Strings(document, workbook, map(package.parsed, shared))
    headers = {part: header for part in sheets if (header := header_of(strings, package.parsed(part)))}
    for part, header in headers.items():
        with document.editing(part) as sheet:
            fill_targets(strings, sheet, header)
    if headers:
        return
    translations = cell_translations(strings, main, sheets)
    for part in shared:
        with document.editing(part) as table:
            _rewrite(strings, table.iter(strings.prefix + "si"), translations)
    for part in sheets:
        _translate_sheet(strings, part, translations)
    tables = [table for part in sheets for table in package.related(part, "table")]
    for part in tables + package.related(main, "pivotCacheDefinition"):
        _rewrite_copies(document, part, translations)


def _rewrite_copies(document: Document, part: str, translations: dict[str, str]) -> None:
    """Excel opens no table that misnames a column, and a pivot table filters by the texts of its items."""
    with document.editing(part) as root:
        for element, attribute in product(root.iter("{*}tableColumn", "{*}s"), ("name", "totalsRowLabel", "v")):
            if translation := translations.get(unescaped(element.get(attribute))):
                document.set(element, attribute, escaped(translation).replace("\n", "_x000a_"))


def _rewrite(strings: Strings, found: Iterable[Element], translations: dict[str, str]) -> None:
    for string in list(found):
        if strings.text_of(string) in translations:
            strings.translate(string, is_copy=True)


def _translate_sheet(strings: Strings, part: str, translations: dict[str, str]) -> None:
    """What a formula or a chart has kept of a cell's text changes with that cell."""
    document = strings.document
    with document.editing(part) as sheet:
        _rewrite(strings, sheet.iter(strings.prefix + "is"), translations)
        for result in sheet.iterfind(f".//{strings.prefix}c[@t='str']/{strings.prefix}v"):
            document.set(result, None, translations.get(result.text or "", result.text or ""))
        for margin in sheet.iter(*_MARGINS):
            if 0 < len(text := "".join(_margin_parts(document, margin.text or ""))) <= _LONGEST_MARGIN:
                document.set(margin, None, text)
        translate_descriptions(document, sheet)
        for rule in sheet.iter("{*}dataValidation"):
            for name, longest in _LONGEST_HINTS.items():
                if (hint := document.label(rule.get(name, ""))) and len(hint) <= longest:
                    document.set(rule, name, hint)
    for notes in document.package.related(part, "comments", "threadedComment"):
        with document.editing(notes) as root:
            for note in root.iter("{*}text"):
                _translate_note(strings, note)
    drawing.translate_graphics(document, part, translations.get)


def _translate_note(strings: Strings, note: Element) -> None:
    """A comment in a thread is plain text, in which any mention of a person is marked by its place."""
    if len(note):
        strings.translate(note)
    elif next(note.itersiblings("{*}mentions"), None) is None:
        strings.document.translate_label(note, None)


def _margin_parts(document: Document, margin: str) -> Iterator[str]:
    """The translation of a printed header or footer, such as ``&LPrice list&RPage &P of &N``."""
    nodes, codes = list[Node](), dict[Node, str]()
    for part in _MARGIN_PART.finditer(margin):
        if part["text"]:
            nodes.append(Text(part[0].replace("&&", "&"), Style()))
        else:
            nodes.append(Object(Role.WORD if part[0] in _MARGIN_VALUES else Role.BREAK, ()))
            codes[nodes[-1]] = part[0]
    for node in document.translated(nodes, is_copy=True) or ():
        yield node.text.replace("&", "&&") if isinstance(node, Text) else codes[node]
