"""The text of shapes, charts and SmartArt (DrawingML), which is the same in Word, PowerPoint and Excel."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from bkb.formats.office.descriptions import translate_descriptions
from bkb.formats.office.document import Document
from bkb.formats.office.inline import Node, Object, Role, Style, Text, is_note
from bkb.formats.office.runs import Runs, is_fallback
from bkb.formats.syntax.markup import Element

_NAMESPACES = "http://schemas.openxmlformats.org/drawingml/2006/main", "http://purl.oclc.org/ooxml/drawingml/main"
_GRAPHICS = "drawing", "chart", "chartUserShapes", "diagramData", "diagramDrawing"
_LABELS = "{*}strCache", "{*}strLit", "{*}multiLvlStrCache"

Label = Callable[[str], str | None]  # The translation of a cell that a chart shows.


class _Paragraphs(Runs):
    IGNORED = frozenset({"lang", "altLang", "dirty", "err", "noProof", "smtClean", "smtId"})
    NAMES: Mapping[str, str] = {"latin": "typeface"}
    PRESERVES_SPACE = False

    def nodes_of(self, parent: Element) -> list[Node]:
        nodes: list[Node] = []
        for child in parent:
            name = self.name_of(child)
            if name == "r":
                text = child.findtext(self.prefix + "t", "")
                is_raised = len(child) > 1 and child[0].get("baseline", "0")[:1] not in "0-"
                nodes.append(
                    Object(Role.MARK, child) if is_raised and is_note(text, nodes) else Text(text, self.style_of(child))
                )
            elif name not in ("pPr", "endParaRPr"):
                nodes.append(Object(Role.LINE_BREAK if name == "br" else Role.WORD, child))
        return nodes

    def refill(self, parent: Element, nodes: Sequence[Node]) -> None:
        first, last = parent.findall(self.prefix + "pPr"), parent.findall(self.prefix + "endParaRPr")
        super().refill(parent, nodes)
        parent[:0] = first
        parent.extend(last)

    def new_run(self, style: Style) -> Element:
        run = super().new_run(style)
        for properties in run:
            properties.set("lang", self.document.language)
            properties.attrib.pop("err", "")  # A spelling mistake in the source.
        return run


def translate_text(document: Document, root: Element, is_copy: bool = False) -> None:
    for namespace in _NAMESPACES:
        paragraphs = _Paragraphs(document, namespace)
        for paragraph in list(root.iter(paragraphs.prefix + "p")):
            paragraphs.translate(paragraph, is_copy or is_fallback(paragraph))
    translate_descriptions(document, root)
    retag(document, root)


def retag(document: Document, root: Element) -> None:
    for properties in root.iter(
        *(f"{{{space}}}{name}" for space in _NAMESPACES for name in ("rPr", "defRPr", "endParaRPr"))
    ):
        document.retag(properties, "lang")


def translate_graphics(document: Document, part: str, label: Label | None = None) -> None:
    """The charts and diagrams of a part. A diagram's drawing repeats the text of its data."""
    for kind, graphic in _graphics(document, part):
        with document.editing(graphic) as root:
            translate_text(document, root, is_copy=kind == "diagramDrawing")
            for value in (value for labels in root.iter(*_LABELS) for value in labels.iter("{*}v")):
                if translation := (label or document.label)(value.text or ""):
                    document.set(value, None, translation)


def _graphics(document: Document, part: str) -> Iterator[tuple[str, str]]:
    """Each once, with its kind."""
    waiting = [part]
    for holder in waiting:
        found = sorted(document.package.relationships(holder).values())
        for kind, graphic in (each for each in found if each.kind in _GRAPHICS and each.part not in document.edited):
            waiting.append(graphic)
            yield kind, graphic
