"""What the three Office Open XML formats share: a paragraph is runs, each with its properties and its text."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from copy import deepcopy

from lxml import etree

from bkb.formats.office.document import Document
from bkb.formats.office.inline import Group, Node, Object, Style, Text
from bkb.formats.syntax.markup import XML_SPACE, Element


class Runs:
    """Reads and writes the paragraphs of one vocabulary. `namespace` differs between strict and transitional files."""

    IGNORED: frozenset[str] = frozenset()  # Properties, as elements or attributes, that do not show on the page.
    NAMES: Mapping[str, str] = {}  # The attribute of each property that names a font or a style. {} is the namespace.
    PRESERVES_SPACE = True  # Whether spaces at the ends of a text need `xml:space`.

    def __init__(self, document: Document, namespace: str) -> None:
        self.document, self.prefix = document, f"{{{namespace}}}"
        self._ignored = {*self.IGNORED, *(self.prefix + name for name in self.IGNORED)}
        self._names = {self.prefix + name: attribute.format(self.prefix) for name, attribute in self.NAMES.items()}

    def nodes_of(self, parent: Element) -> list[Node]:
        raise NotImplementedError

    def translate(self, paragraph: Element, is_copy: bool = False) -> None:
        if nodes := self.document.translated(self.nodes_of(paragraph), is_copy):
            self.refill(paragraph, nodes)

    def name_of(self, element: Element) -> str:
        """A name in another namespace keeps that."""
        return str(element.tag).removeprefix(self.prefix)

    def style_of(self, run: Element) -> Style:
        properties = run[0] if len(run) and self.name_of(run[0]) == "rPr" else None
        if properties is None:
            return Style((), (run,))
        names = (child.get(self._names[child.tag], "") for child in properties if child.tag in self._names)
        return Style(tuple(self._described(properties)), (run,), tuple(names))

    def refill(self, parent: Element, nodes: Sequence[Node]) -> None:
        parent.text, parent[:] = None, list(self._elements(nodes))

    def new_run(self, style: Style) -> Element:
        old = style.elements[0]
        run = old.makeelement(self.prefix + "r", old.attrib, {old.prefix: self.prefix[1:-1]})  # type: ignore[arg-type]
        if len(old) and self.name_of(old[0]) == "rPr":
            run.append(deepcopy(old[0]))
        return run

    def add_text(self, run: Element, text: str) -> None:
        attributes = {XML_SPACE: "preserve"} if self.PRESERVES_SPACE and text != " ".join(text.split()) else {}
        etree.SubElement(run, self.prefix + "t", attributes).text = text

    def _described(self, properties: Element) -> Iterator[Hashable]:
        yield from sorted(item for item in properties.items() if item[0] not in self._ignored)
        for child in properties:
            if child.tag not in self._ignored:
                yield child.tag, *child.items(), *(self._described(child) if len(child) else ())

    def _elements(self, nodes: Sequence[Node]) -> Iterator[Element]:
        for node in nodes:
            match node:
                case Text(text, style):
                    self.add_text(run := self.new_run(style), text)
                    yield run
                case Group(element=None):
                    yield from self._elements([*node.opening, *node.nodes, *node.closing])
                case Group(element=Element() as element):
                    self.refill(element, node.nodes)
                    yield self.outermost(element)
                case Object(content=Element() as element, style=Style() as style):
                    (run := self.new_run(style)).append(element)
                    yield run
                case Object(content=Element() as element):
                    yield element
                case Object(content=[*inner]):
                    yield from self._elements(inner)

    def outermost(self, holder: Element) -> Element:
        """The paragraph's child for an element that holds a group's nodes."""
        return holder


def is_fallback(element: Element) -> bool:
    """Whether it is in the second copy of a text box or shape, which is for programs that cannot show the first."""
    return next(element.iterancestors("{*}Fallback"), None) is not None


def namespace_of(element: Element) -> str:
    return etree.QName(element).namespace or ""
