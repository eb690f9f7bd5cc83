"""OpenDocument texts and presentations, as LibreOffice saves them."""

import re
from collections.abc import Sequence

from lxml import etree

from bkb.formats.languages import same_language
from bkb.formats.office.code import is_code_style
from bkb.formats.office.descriptions import translate_descriptions
from bkb.formats.office.document import Document
from bkb.formats.office.inline import Group, Node, Object, Role, Style, Text, is_note
from bkb.formats.signatures import PASSWORD
from bkb.formats.syntax.markup import Element, name_of

_OFFICE, _TEXT, _FO, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "text", "xsl-fo-compatible", "style")
)
_LIBREOFFICE = "{urn:org:documentfoundation:names:experimental:office:xmlns:loext:1.0}"
_GROUPS = {_TEXT + name for name in ("a", "meta", "bookmark-ref", "reference-ref", "sequence-ref")}
_BREAKS = {_TEXT + "tab": Role.BREAK, _TEXT + "line-break": Role.LINE_BREAK}
_UNSEEN = re.compile(r"\}(?:name|family|rsid|(?:rfc-)?language.*|country.*)$")  # Attributes of a style.
_RAISED = re.compile(r"super|[1-9]")
_MARK = re.compile(r"note|annotation|bookmark|change|soft-page-break|number|.*-(?:mark|start|end)")
_RANGE = re.compile(r"(annotation|bookmark|change|.*-mark|fieldmark)(?:-start|-end)?")
_SPACES = re.compile(r"[ \t\r\n]+")
_NUMBER_AFFIXES = _STYLE + "num-prefix", _STYLE + "num-suffix", _LIBREOFFICE + "num-list-format"
_MOST_SPACES = 1_000

_Styles = dict[str | None, tuple[tuple[str, str], ...]]  # By name, the attributes that show on the page.


def translate(document: Document) -> None:
    package = document.package
    if package.parsed("META-INF/manifest.xml").find(".//{*}encryption-data") is not None:
        raise document.job.file.error(PASSWORD)
    charts = [part for part in package.parts if part.endswith("/content.xml")]
    for part in ("content.xml", *filter(package.__contains__, ["styles.xml"]), *charts):
        if part in charts and not _is_chart(document, part):
            continue
        with document.editing(part) as root:
            styles = _automatic_styles(root)
            for paragraph in list(filter(_is_wording, root.iter(_TEXT + "p", _TEXT + "h"))):
                if nodes := document.translated(_nodes_of(paragraph, Style(), styles)):
                    _refill(paragraph, nodes)
            _translate_labels(document, root)
            translate_descriptions(document, root)
            _set_language(document, root)
    if "meta.xml" in package:
        document.retag_properties("meta.xml")


def _is_chart(document: Document, part: str) -> bool:
    return b"<office:chart" in document.package.content(part)


def _translate_labels(document: Document, root: Element) -> None:
    """The texts that a table of contents, a cell and the numbers of a list are made from."""
    for title in root.iter(_TEXT + "index-title-template"):
        document.translate_label(title, None)
    for cell in root.iter("{*}table-cell"):
        document.translate_label(cell, _OFFICE + "string-value")
    for level in root.iter(_TEXT + "list-level-style-number", _TEXT + "outline-level-style"):
        for name in _NUMBER_AFFIXES:
            document.translate_numbering(level, name)


def _is_wording(paragraph: Element) -> bool:
    """Not a listing of code, deleted text, the display of a number, or a master slide's prompt."""
    if is_code_style(paragraph.get(_TEXT + "style-name", "")):
        return False
    for holder in paragraph.iterancestors():
        attributes = {etree.QName(name).localname: value for name, value in holder.items()}
        is_value = attributes.get("value-type", "string") != "string" or "formula" in attributes
        if is_value or holder.tag == _TEXT + "tracked-changes" or attributes.get("placeholder") == "true":
            return False
    return True


def _automatic_styles(root: Element) -> _Styles:
    """LibreOffice gives the letters of each editing session a style of their own, even if they look the same."""
    return {
        style.get(_STYLE + "name"): tuple(
            (str(name), str(value))
            for each in style.iter("*")
            for name, value in each.items()
            if not _UNSEEN.search(str(name))
        )
        for style in root.iterfind(f"{{*}}automatic-styles/{_STYLE}style[@{_STYLE}family='text']")
    }


def _nodes_of(parent: Element, style: Style, styles: _Styles) -> list[Node]:
    """A style is that of all the spans around a text."""
    nodes: list[Node] = [Text(_SPACES.sub(" ", parent.text), style)] if parent.text else []
    for child in parent:
        if child.tag == _TEXT + "span":
            name = child.get(_TEXT + "style-name")
            own = styles.get(name, (("name", name or ""),))
            is_raised = _RAISED.match(dict(own).get(_STYLE + "text-position", ""))
            if (_TEXT + "display", "none") in own or (is_raised and is_note(child.text or "", nodes)):
                nodes.append(Object(Role.MARK, child, style))
            else:
                names = (*style.names, *(value for attribute, value in own if attribute.endswith("name")))
                nodes += _nodes_of(child, Style((*style.properties, *own), (*style.elements, child), names), styles)
        elif child.tag == _TEXT + "s":
            count = child.get(_TEXT + "c", "1")
            nodes.append(Text(" " * min(int(count) if count.isdecimal() else 1, _MOST_SPACES), style))
        elif child.tag in _GROUPS:
            nodes.append(Group(_nodes_of(child, style, styles), child))
        else:
            nodes.append(Object(_role_of(child), child, style, _range_of(child)))
        nodes += [Text(_SPACES.sub(" ", child.tail), style)] if child.tail else []
    return nodes


def _role_of(element: Element) -> Role:
    if element.tag in _BREAKS:
        return _BREAKS[element.tag]
    floats = element.get(_TEXT + "anchor-type", "as-char") != "as-char"
    return Role.MARK if floats or not name_of(element) or _MARK.fullmatch(name_of(element)) else Role.WORD


def _range_of(element: Element) -> tuple[str, str] | None:
    names = [str(value) for name, value in element.items() if str(name).endswith(("}name", "}change-id", "}id"))]
    return (found[1], names[0]) if names and (found := _RANGE.fullmatch(name_of(element))) else None


def _refill(parent: Element, nodes: Sequence[Node]) -> None:
    parent.text, parent[:] = None, []
    _add_nodes(parent, nodes)


def _add_nodes(parent: Element, nodes: Sequence[Node]) -> None:
    for node in nodes:
        match node:
            case Text(text, style):
                _add_text(_spanned(parent, style), text)
            case Group(element=Element() as element):
                _refill(element, node.nodes)
                element.tail = None
                parent.append(element)
            case Object(content=Element() as element):
                element.tail = None
                _spanned(parent, node.style or Style()).append(element)
            case Object(content=[*inner]):
                _add_nodes(parent, inner)


def _spanned(parent: Element, style: Style) -> Element:
    """Where something in a style goes next: in new spans, or in the last ones if they are the same."""
    for span in style.elements:
        last = parent[-1] if len(parent) and not parent[-1].tail else None
        is_same = last is not None and (last.tag, last.items()) == (span.tag, span.items())
        parent = parent[-1] if is_same else etree.SubElement(parent, span.tag, span.attrib)  # type: ignore[arg-type]
    return parent


def _add_text(parent: Element, text: str) -> None:
    """A space that starts a paragraph or follows another is shown only if it is an element."""
    starts_paragraph = parent.tag in (_TEXT + "p", _TEXT + "h") and not (parent.text or len(parent))
    for number, part in enumerate(re.split(r"((?<= ) +|^ +)" if starts_paragraph else r"((?<= ) +)", text)):
        if number % 2:
            etree.SubElement(parent, _TEXT + "s", {_TEXT + "c": str(len(part))} if len(part) > 1 else {})
        elif len(parent):
            parent[-1].tail = (parent[-1].tail or "") + part
        else:
            parent.text = (parent.text or "") + part


def _set_language(document: Document, root: Element) -> None:
    """In the defaults, and in each style that names the source language."""
    subtags = document.language.split("-")
    for properties in root.iter(_STYLE + "text-properties"):
        language = properties.get(_FO + "language", "")
        is_default = any(True for _ in properties.iterancestors(_STYLE + "default-style"))
        if is_default or (language and same_language(language, document.job.source_lang or "en")):
            document.set(properties, _FO + "language", subtags[0])
            document.set(properties, _FO + "country", subtags[-1] if len(subtags) > 1 else "none")
            properties.attrib.pop(_STYLE + "rfc-language-tag", "")
