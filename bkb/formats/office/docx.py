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
    package, shown, lists = document.package, set[str | None](), set[str | None]()
    for part in dict.fromkeys([main, *package.related(main, *_STORIES)]):
        with document.editing(part) as root:
            paragraphs = Paragraphs(document, namespace_of(root))
            _translate_story(paragraphs, root)
            drawing.translate_text(document, root)
        drawing.translate_graphics(document, part)
        shown.update(map(paragraphs.bound_property, root.iter(paragraphs.prefix + "sdt")))
        lists |= _lists_in(root)
    for part in package.related(main, "styles"):
        with document.editing(part) as root:
            _set_language(document, root)
        lists |= _lists_in(root)
    for part in package.related(main, "numbering"):
        with document.editing(part) as root:
            _translate_numbering(document, root, lists)
    if names := [f"{{*}}{name}" for name in shown if name]:
        for part in package.related("", "core-properties") + package.related(main, "customXml"):
            with document.editing(part) as root:
                for element in root.iter(*names):
                    document.translate_label(element, None)


def _translate_story(paragraphs: Paragraphs, root: Element) -> None:
    """A control that shows a property is translated by itself, since Word fills it from that property again."""
    w, document = paragraphs.prefix, paragraphs.document
    for language in root.iter(w + "lang"):
        document.retag(language, w + "val")
    for element in list(root.iter(w + "p", w + "sdtContent")):
        controls = list(filter(paragraphs.holds_value, element.iterancestors(w + "sdt")))
        if not controls and element.tag == w + "p" and not paragraphs.is_listing(element):
            paragraphs.translate(element, is_fallback(element))
        elif controls and paragraphs.bound_property(controls[0]) and element.find(w + "r") is not None:
            paragraphs.translate(element, is_copy=True)
    for watermark in root.iter("{*}textpath"):
        document.translate_label(watermark, "string")


def _lists_in(root: Element) -> set[str | None]:
    w = f"{{{namespace_of(root)}}}"
    return {element.get(w + "val") for element in root.iter(w + "numId")}


def _translate_numbering(document: Document, root: Element, used: set[str | None]) -> None:
    """Words in the numbers of the lists that are used, as in "Chapter %1"."""
    w = f"{{{namespace_of(root)}}}"
    lists = [element for element in root.iterchildren(w + "num") if element.get(w + "numId") in used]
    bases = {base.get(w + "val") for element in lists for base in element.iter(w + "abstractNumId")}
    lists += [element for element in root.iterchildren(w + "abstractNum") if element.get(w + "abstractNumId") in bases]
    for label in (label for element in lists for label in element.iter(w + "lvlText")):
        document.translate_numbering(label, w + "val")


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
        document.set(language, w + "val", document.language)
