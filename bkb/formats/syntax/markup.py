"""Other people's XML, parsed so that no entity or DTD is ever fetched."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Literal, cast

from lxml import etree

from bkb.formats.files import File
from sstc.errors import InputError

Element = etree._Element

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_CHUNK_BYTES = 1 << 16


def name_of(element: Element) -> str:
    """The tag without its namespace; empty for a comment or an entity."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def line_of(element: Element) -> int:
    return cast(int, element.sourceline)


def all_text(element: Element) -> str:
    return "".join(map(str, element.itertext()))


def child(parent: Element, name: str) -> Element | None:
    return next(parent.iterchildren(f"{{*}}{name}"), None)


def plain_attributes(element: Element) -> dict[str, str]:
    """Those in no namespace."""
    return {str(name): str(value) for name, value in element.items() if "{" not in str(name)}


def inherited(element: Element, *attributes: str) -> str:
    """The value of the first of these attributes that an element has, or else its nearest ancestor."""
    values = (holder.get(name) for holder in (element, *element.iterancestors()) for name in attributes)
    return next(filter(None, values), "")


def root_name(file: File, encoding: str | None) -> str:
    """The name of the root element, or nothing if the file does not start as XML."""
    try:
        return name_of(next(_elements(file, encoding, "start", None)))
    except InputError:
        return ""


def streamed(file: File, encoding: str | None, root: str, *names: str) -> Iterator[Element]:
    """Each whole element of these names, inside its ancestors. What came before it has been freed."""
    if (found := name_of(next(_elements(file, encoding, "start", None)))) != root:
        raise file.error(f"the root element is <{found}>, not <{root}>. Give the file the suffix of its format.")
    for element in _elements(file, encoding, "end", [f"{{*}}{name}" for name in names]):
        yield element
        element.clear()
        for kept in (element, *element.iterancestors()):
            while (parent := kept.getparent()) is not None and kept.getprevious() is not None:
                del parent[0]


def _elements(
    file: File, encoding: str | None, event: Literal["start", "end"], tags: list[str] | None
) -> Iterator[Element]:
    # Left as it is, huge_tree holds nesting to 256 levels and a text to 10 MB.
    parser = etree.XMLPullParser(
        events=(event,), tag=tags, encoding="utf-8" if encoding else None, resolve_entities=False, no_network=True
    )
    events = cast("Iterator[tuple[str, Element]]", parser.read_events())
    try:
        for chunk in _chunks(file, encoding, _CHUNK_BYTES if tags else 64):
            parser.feed(chunk)
            for fault in parser.feed_error_log.filter_from_fatals():  # lxml only logs an unknown entity.
                raise ill_formed(file, fault.message, fault.line)
            for _, element in events:
                yield element
        parser.close()
    except etree.XMLSyntaxError as error:
        raise ill_formed(file, error.msg, error.lineno) from None
    for _, element in events:
        yield element


def _chunks(file: File, encoding: str | None, size: int) -> Iterator[bytes]:
    if encoding:
        yield from map(str.encode, file.chunks(encoding, size))
    else:
        with file.open() as stream:
            yield from iter(partial(stream.read, size), b"")


def ill_formed(file: File, report: str, line: int | None) -> InputError:
    first_line = report.partition("\n")[0]
    reason = re.sub(r",? (use|try) XML_PARSE_HUGE.*|,? line \d+, column \d+$", "", first_line).rstrip(". ")
    if re.search("encoding|UTF-8", reason):
        hint = "Or name its encoding, as in --encoding cp1252."
        return file.error(f"the bytes cannot be decoded ({reason}). Save it as UTF-8.", line, hint)
    if re.search("depth|limit|too (long|big)|amplification|loop", reason, re.IGNORECASE):
        return file.error(f"the XML is past a limit on nesting or size ({reason}). Simplify it there.", line)
    return file.error(f"this is not well-formed XML ({reason}). Check that the file is whole, or mend it there.", line)


def refuse_entity(file: File, node: Element) -> None:
    if isinstance(node, etree._Entity):
        raise file.error(f"entities such as {node.text} are not read. Write the text itself.", line_of(node))
