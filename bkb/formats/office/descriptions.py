"""Texts that are read out or that pop up: the alternative texts of pictures and tables, and the tips of links."""

import re

from bkb.formats.office.document import Document
from bkb.formats.syntax.markup import Element, name_of

_ATTRIBUTES = {
    **dict.fromkeys(["docPr", "cNvPr"], ("title", "descr")),
    **dict.fromkeys(["hyperlink", "hlinkClick"], ("tooltip",)),
    **dict.fromkeys(["tblCaption", "tblDescription"], ("val",)),
    **dict.fromkeys(["shape", "group"], ("alt",)),
    "a": ("title",),
}
_ELEMENTS = [f"{{urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0}}{name}" for name in ("title", "desc")]
_FILE_NAME = re.compile(r"\\|\.[A-Za-z]{3,4}$|^(?=.*[\d_])\S+$")  # What Office puts there if the author writes nothing.
_LONGEST_TIP = 255  # Excel opens no file with more.


def translate_descriptions(document: Document, root: Element) -> None:
    for element in root.iter(*(f"{{*}}{name}" for name in _ATTRIBUTES)):
        for attribute, text in element.items():
            name = str(attribute).rpartition("}")[2]
            translation = _translation(document, str(text)) if name in _ATTRIBUTES[name_of(element)] else None
            if translation and (name != "tooltip" or len(translation) <= _LONGEST_TIP):
                document.set(element, str(attribute), translation)
    for element in root.iter(*_ELEMENTS):
        if translation := _translation(document, element.text or ""):
            document.set(element, None, translation)


def _translation(document: Document, text: str) -> str | None:
    return None if _FILE_NAME.search(text) else document.label(text)
