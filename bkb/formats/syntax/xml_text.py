"""An XML file as a tree and as its exact text. Writing the tree out again would respell what nobody changed."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple
from xml.sax.saxutils import escape, quoteattr

from lxml import etree

from bkb.formats.files import File
from bkb.formats.syntax.edits import Edit, Original
from bkb.formats.syntax.markup import Element, ill_formed

_MARKUP = re.compile(
    r"""(?P<comment> <!--.*?--> ) | <!\[CDATA\[.*?\]\]> | <\?.*?\?> | <!(?:"[^"]*"|'[^']*'|[^>\[])*+
    | (?P<tag> <(?:"[^"]*"|'[^']*'|[^>])*+> )""",
    re.DOTALL | re.VERBOSE,
)
_ATTRIBUTE = re.compile(r"""(\s+)([^\s=]+)\s*=\s*("[^"]*"|'[^']*')""")

Attributes = Mapping[str, str | None]  # By name as it is spelt. None takes an attribute away.


class Span(NamedTuple):
    """``<a>text</a>`` is ``Span(0, 3, 7, 11)``, and ``<a/>`` is ``Span(0, 4, 4, 4)``."""

    start: int
    inner_start: int
    inner_end: int
    end: int

    @property
    def whole(self) -> tuple[int, int]:
        return self.start, self.end


def spelt_attributes(attributes: Attributes) -> str:
    return "".join(f" {name}={quoteattr(value)}" for name, value in attributes.items() if value is not None)


class XmlText(Original):
    def __init__(self, file: File, encoding: str | None) -> None:
        self.file = file
        self.root = self._parsed(file.text(encoding).encode() if encoding else file.content(), utf8=bool(encoding))
        self._encoding = encoding or self.root.getroottree().docinfo.encoding or "utf-8"
        super().__init__(file.text(self._encoding))
        self.spans = dict(zip(self.root.iter("*", etree.Comment), self._spans(), strict=True))

    def whole(self, element: Element) -> str:
        return self.text[self.spans[element].start : self.spans[element].end]

    def start_tag(self, element: Element) -> str:
        return self.text[self.spans[element].start : self.spans[element].inner_start]

    def end_tag(self, element: Element) -> str:
        return self.text[self.spans[element].inner_end : self.spans[element].end]

    def inner(self, element: Element, edits: Iterable[Edit] = ()) -> str:
        return self.edited(edits, self.spans[element].inner_start, self.spans[element].inner_end)

    def missing_prefixes(self, other: "XmlText") -> dict[str, str]:
        """The attributes that the root needs before it can hold markup from another file."""
        return {f"xmlns:{name}": uri for name, uri in other.root.nsmap.items() if name and name not in self.root.nsmap}

    def gap(self, element: Element) -> str:
        return self.gap_before(self.spans[element].start)

    def set_attributes(self, element: Element, attributes: Attributes) -> Edit:
        span = self.spans[element]
        return Edit(span.start, span.inner_start, self._start_tag_with(element, attributes))

    def rewrite(self, element: Element, content: str, attributes: Attributes | None = None) -> Edit:
        tag = re.sub(r"\s*/>$", ">", self._start_tag_with(element, attributes or {}))
        return Edit(self.spans[element].start, self.spans[element].end, f"{tag}{content}</{self._name(element)}>")

    def insert_before(self, element: Element, markup: str) -> Edit:
        return Edit(self.spans[element].start, self.spans[element].start, markup + self.gap(element))

    def insert_after(self, element: Element, markup: str) -> Edit:
        return Edit(self.spans[element].end, self.spans[element].end, self.gap(element) + markup)

    def removal(self, node: Element) -> Edit:
        """Of an element or a comment, with its line if it starts one."""
        return Edit(self.spans[node].start - len(self.gap(node)), self.spans[node].end, "")

    def extension(self, element: Element, markup: str, attributes: dict[str, str]) -> list[Edit]:
        """The edits that put markup after an element's last child, and set attributes."""
        if not self.end_tag(element):
            return [self.rewrite(element, markup + self.newline, attributes)]
        end = self.spans[element].inner_start + len(self.inner(element).rstrip())
        return [self.set_attributes(element, attributes), Edit(end, end, markup)]

    def escape(self, text: str) -> str:
        return escape(text, {"\r": "&#13;", "\n": self.newline})

    def output(self, edits: Iterable[Edit]) -> bytes:
        """The edited file in its own encoding, checked to be well-formed still."""
        text = self.edited(edits)
        self._parsed(text.encode(), utf8=True)
        return text.encode(self._encoding, "xmlcharrefreplace")

    def after(self, edits: Iterable[Edit], path: str | None = None) -> "XmlText":
        return XmlText(File.holding(self.output(edits), path or self.file.path), self._encoding)

    def _name(self, element: Element) -> str:
        """As the file spells it, with any prefix."""
        return re.split(r"[\s/>]", self.start_tag(element)[1:], maxsplit=1)[0]

    def _start_tag_with(self, element: Element, attributes: Attributes) -> str:
        missing = dict(attributes)

        def respelt(old: re.Match[str]) -> str:
            if old[2] not in missing:
                return old[0]
            if (value := missing.pop(old[2])) is None:
                return ""
            return old[0] if value == element.get(old[2]) else f"{old[1]}{old[2]}={quoteattr(value)}"

        tag = _ATTRIBUTE.sub(respelt, self.start_tag(element))
        stem = tag[:-1].removesuffix("/").rstrip()
        return stem + spelt_attributes(missing) + tag[len(stem) :]

    def _parsed(self, content: bytes, utf8: bool) -> Element:
        parser = etree.XMLParser(encoding="utf-8" if utf8 else None, resolve_entities=False, no_network=True)
        try:
            return etree.fromstring(content, parser)
        except etree.XMLSyntaxError as error:
            raise ill_formed(self.file, error.msg, error.lineno) from None

    def _spans(self) -> Iterator[Span]:
        """Of the root and its elements and comments, in order. The text is known to be well-formed."""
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
            elif match["comment"] and opened:
                spans.append(Span(match.start(), match.end(), match.end(), match.end()))
        return iter(spans)
