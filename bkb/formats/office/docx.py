"""Word documents: the body, headers, footers, notes, comments and text boxes."""

from lxml import etree

from bkb.formats.office import drawing
from bkb.formats.office.document import Document
from bkb.formats.office.runs import is_fallback, namespace_of
from bkb.formats.office.wordprocessing import Paragraphs
from bkb.formats.syntax.markup import Element

_STORIES = "footnotes", "endnotes", "header", "footer", "comments"
_AFTER_LANGUAGE = "eastAsianLayout", "specVanish", "oMath"  # Among a run's properties, whose order is fixed.


def translate(document: Document, main: str) -> None:
    package = document.package
    for part in dict.fromkeys([main, *package.related(main, *_STORIES)]):
        with document.editing(part) as root:
            _translate_story(Paragraphs(document, namespace_of(root)), root)
            drawing.translate_text(document, root)
        drawing.translate_graphics(document, part)
    for part in package.related(main, "styles"):
        with document.editing(part) as root:
            _set_language(document, root)


def _translate_story(paragraphs: Paragraphs, root: Element) -> None:
    w = paragraphs.prefix
    for language in root.iter(w + "lang"):
        paragraphs.document.retag(language, w + "val")
    for paragraph in list(root.iter(w + "p")):
        if not any(map(paragraphs.holds_value, paragraph.iterancestors(w + "sdt"))):
            paragraphs.translate(paragraph, is_fallback(paragraph))


def _set_language(document: Document, styles: Element) -> None:
    """In every style that has one, and by default. A style's language is often only that of its author's computer."""
    w, defaults = f"{{{namespace_of(styles)}}}", styles
    for name in ("docDefaults", "rPrDefault", "rPr"):
        if defaults.find(w + name) is None:
            defaults.insert(0, etree.SubElement(defaults, w + name))
        defaults = next(defaults.iterchildren(w + name))
    if (default := defaults.find(w + "lang")) is None:
        later = next(defaults.iterchildren(*(w + name for name in _AFTER_LANGUAGE)), None)
        defaults.insert(
            len(defaults) if later is None else defaults.index(later), default := styles.makeelement(w + "lang")
        )
    for language in (default, *styles.iterfind(f".//{w}lang[@{w}val]")):
        document.set(language, w + "val", str(document.language))
