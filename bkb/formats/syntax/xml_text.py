"""An XML file as a tree and as its exact text. Writing the tree out again would respell what nobody changed."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from xml.sax.saxutils import escape, quoteattr

from lxml import etree

from bkb.formats.files import File
from bkb.formats.syntax.edits import Edit, Original
from bkb.formats.syntax.markup import Element, ill_formed

_MARKUP = re.compile(
    r"""<!--.*?--> | <!\[CDATA\[.*?\]\]> | <\?.*?\?> | <!(?:"[^"]*"|'[^']*'|[^>\[])*+
    | (?P<tag> <(?:"[^"]*"|'[^']*'|[^>])*+> )""",
    re.DOTALL | re.VERBOSE,
)
_ATTRIBUTE = re.compile(r"""\s([^\s=]+)\s*=\s*("[^"]*"|'[^']*')""")


class Span(NamedTuple):
    """``<a>text</a>`` is ``Span(0, 3, 7, 11)``, and ``<a/>`` is ``Span(0, 4, 4, 4)``."""

    start: int
    inner_start: int
    inner_end: int
    end: int


class XmlText(Original):
    def __init__(self, file: File, encoding: str | None) -> None:
        self.file = file
        self.root = self._parsed(file.text(encoding).encode() if encoding else file.content(), utf8=bool(encoding))
        self._encoding = encoding or self.root.getroottree().docinfo.encoding or "utf-8"
        super().__init__(file.text(self._encoding))
        self.spans = dict(zip(self.root.iter("*"), self._spans(), strict=True))

    def whole(self, element: Element) -> str:
        return self.text[self.spans[element].start : self.spans[element].end]

    def start_tag(self, element: Element) -> str:
        return self.text[self.spans[element].start : self.spans[element].inner_start]

    def end_tag(self, element: Element) -> str:
        return self.text[self.spans[element].inner_end : self.spans[element].end]

    def gap(self, element: Element) -> str:
        return self.gap_before(self.spans[element].start)

    def set_attributes(self, element: Element, attributes: dict[str, str]) -> Edit:
        span = self.spans[element]
        return Edit(span.start, span.inner_start, self._start_tag_with(element, attributes))

    def rewrite(self, element: Element, content: str, attributes: dict[str, str] | None = None) -> Edit:
        tag = re.sub(r"\s*/>$", ">", self._start_tag_with(element, attributes or {}))
        return Edit(self.spans[element].start, self.spans[element].end, f"{tag}{content}</{self._name(element)}>")

    def insert_before(self, element: Element, markup: str) -> Edit:
        return Edit(self.spans[element].start, self.spans[element].start, markup + self.gap(element))

    def insert_after(self, element: Element, markup: str) -> Edit:
        return Edit(self.spans[element].end, self.spans[element].end, self.gap(element) + markup)

    def escape(self, text: str) -> str:
        return escape(text, {"\r": "&#13;", "\n": self.newline})

    def output(self, edits: Iterable[Edit]) -> bytes:
        """The edited file in its own encoding, checked to be well-formed still."""
        text = self.edited(edits)
        self._parsed(text.encode(), utf8=True)
        return text.encode(self._encoding, "xmlcharrefreplace")

    def _name(self, element: Element) -> str:
        """As the file spells it, with any prefix."""
        return re.split(r"[\s/>]", self.start_tag(element)[1:], maxsplit=1)[0]

    def _start_tag_with(self, element: Element, attributes: dict[str, str]) -> str:
        tag, missing = self.start_tag(element), dict(attributes)
        tag = _ATTRIBUTE.sub(
            lambda old: f"{old[0][0]}{old[1]}={quoteattr(missing.pop(old[1]))}" if old[1] in missing else old[0], tag
        )
        stem = tag[:-1].removesuffix("/").rstrip()
        return stem + "".join(f" {name}={quoteattr(value)}" for name, value in missing.items()) + tag[len(stem) :]

    def _parsed(self, content: bytes, utf8: bool) -> Element:
        parser = etree.XMLParser(encoding="utf-8" if utf8 else None, resolve_entities=False, no_network=True)
        try:
            return etree.fromstring(content, parser)
        except etree.XMLSyntaxError as error:
            raise ill_formed(self.file, error.msg, error.lineno) from None

    def _spans(self) -> Iterator[Span]:
        """In the order of the start tags. The text is known to be well-formed."""
        spans: list[Span] = []
        opened: list[int] = []
        for match in _MARKUP.finditer(self.text):
            if match["tag"] and match["tag"].startswith("</"):
                number = opened.pop()
                spans[number] = spans[number]._replace(inner_end=match.start(), end=match.end())
            elif match["tag"]:
                if not match["tag"].endswith("/>"):
                    opened.append(len(spans))
                spans.append(Span(match.start(), match.end(), match.end(), match.end()))
        return iter(spans)
