"""A pass over a file of the exchange format, which checks every element against the schema and knows its line."""

from __future__ import annotations

import re
from collections.abc import Generator, Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import partial
from itertools import chain
from pathlib import Path
from typing import BinaryIO, cast

from lxml import etree

from bkb.formats.files import File
from bkb.formats.xml.schema import declarations
from sstc.errors import IllFormedError
from sstc.model import SSTC, Sentence, TranslationElement
from sstc.model.example import error_at

VERSION = 1
STATE_FORMAT = 3  # Up to format 2, a <state> does not say its format, and holds whole weights under older names.
MAX_TREE_DEPTH = 2_040  # libxml2 reads no document more than 2,048 elements deep.

TOO_DEEP = f"the tree is more than {MAX_TREE_DEPTH:,} nodes deep, too deep for XML. Split the example into sentences."

_SCHEMA_HINT = "{http://www.w3.org/2001/XMLSchema-instance}"  # The namespace of xsi:noNamespaceSchemaLocation.
_CHUNK_BYTES = 1 << 16
_LAST_KNOWN_LINE = 65_534  # libxml2 keeps an element's line in 16 bits, and beyond that it guesses.


@dataclass(slots=True)
class Element:
    tag: str
    attributes: dict[str, str]
    line: int
    text: str = ""
    children: list[Element] = field(default_factory=list)

    def get(self, attribute: str) -> str:
        return self.attributes.get(attribute, "")

    def all(self, tag: str) -> list[Element]:
        return [child for child in self.children if child.tag == tag]


class LineError(Exception):
    """A fault at a line. Whoever catches it knows the file and the example."""

    def __init__(self, line: int, problem: str | IllFormedError) -> None:
        super().__init__(line, problem)
        self.line, self.problem = line, str(problem)


class Document:
    """One pass over a file."""

    def __init__(self, path: str | Path | File) -> None:
        self.file = path if isinstance(path, File) else File.at(path)
        self._open: list[Element] = []  # From the root down to the element being read.

    def elements(self) -> Generator[Element, None, None]:
        """The root without its children, then each whole child of it."""
        try:
            with self.file.open() as stream:
                for event, markup, line in _events(stream):
                    if event == "start":
                        self._start(markup, line)
                        if markup.tag == "bkb":
                            yield self._open[0]
                    elif (element := self._end(markup)).tag in declarations()["bkb"].children:
                        yield element
                        _forget(markup, line)
        except LineError as error:
            name = self._open[1].get("id") if len(self._open) > 1 else ""
            raise error_at(f"{self.file.path}:{error.line}", name, error.problem) from None

    def _start(self, markup: etree._Element, line: int) -> None:
        if line <= _LAST_KNOWN_LINE:
            line = cast(int, markup.sourceline)
        element = Element(markup.tag, dict(cast("list[tuple[str, str]]", markup.items())), line)
        if not self._open:
            _check_root(element, doctype=bool(markup.getroottree().docinfo.internalDTD))
        else:
            _check_child(self._open[-1], element)
        if len(self._open) > 1:
            self._open[-1].children.append(element)
        self._open.append(element)
        _check_attributes(element)
        if len(self._open) > MAX_TREE_DEPTH + 3:  # Under <bkb>, <example> and the side.
            raise LineError(line, TOO_DEEP)

    def _end(self, markup: etree._Element) -> Element:
        element = self._open[-1]
        if declarations()[element.tag].has_text:
            element.text = (markup.text or "").strip()
        else:
            _check_blank(markup.text, element.tag, element.line)
            for child in markup:
                _check_blank(child.tail, element.tag, element.line)
        return self._open.pop()


def _events(stream: BinaryIO) -> Iterator[tuple[str, etree._Element, int]]:
    """Start and end tags, each with its line: the parser is fed no more than a line at a time."""
    parser = etree.XMLPullParser(
        events=("start", "end"),
        resolve_entities=False,
        no_network=True,
        huge_tree=True,
        remove_comments=True,
        remove_pis=True,
    )
    events = cast("Iterator[tuple[str, etree._Element]]", parser.read_events())
    line = 1
    for chunk in chain(iter(partial(stream.readline, _CHUNK_BYTES), b""), [None]):
        fault = _feed(parser, chunk, line)
        if fault and chunk is None:  # The file is cut short, and lxml has made up the missing end tags.
            raise fault
        for event, markup in events:  # What came before a fault tells which example it is in.
            yield event, markup, line
        if fault:
            raise fault
        if chunk and chunk.endswith(b"\n"):
            line += 1


def _feed(parser: etree.XMLPullParser, chunk: bytes | None, line: int) -> LineError | None:
    """Parse a chunk, or finish at None, and return the syntax error if there is one."""
    try:
        if chunk is None:
            parser.close()
        else:
            parser.feed(chunk)
    except etree.XMLSyntaxError as error:
        return LineError(error.lineno or line, _syntax_problem(error.msg))
    # With entities off, lxml raises nothing for one such as &nbsp;. It logs it and starts on a new document.
    log = parser.feed_error_log
    if log and (errors := log.filter_from_errors()):
        return LineError(errors[0].line, _syntax_problem(errors[0].message))
    return None


def _syntax_problem(report: str) -> str:
    reason = re.sub(r",? line \d+, column \d+$", "", report).partition("\n")[0].rstrip(". ")
    if re.search("encoding|UTF-8", reason):
        return f"the bytes cannot be decoded ({reason}). Save the file as UTF-8, and declare no other encoding."
    if re.search("entity|Unescaped", reason, re.IGNORECASE):
        return f"this is not well-formed XML ({reason}). Write & as &amp;, < as &lt;, and other characters as they are."
    if re.search("no element found|Document is empty|Start tag expected", reason):
        return "the file holds no XML. Give a file whose root is <bkb>."
    return f"this is not well-formed XML ({reason}). Mend the markup there."


def _forget(example: etree._Element, line: int) -> None:
    """Free the example before this one. It was kept until now because the text after it was still to come."""
    if (previous := example.getprevious()) is not None:
        _check_blank(previous.tail, "bkb", line)
        cast(etree._Element, example.getparent()).remove(previous)


def _check_root(root: Element, doctype: bool) -> None:
    if root.tag != "bkb":
        raise LineError(root.line, f"the root element is <{root.tag}>. Give a file whose root is <bkb>.")
    if doctype:
        raise LineError(root.line, "the file has a DOCTYPE, and entities are not read. Remove the DOCTYPE.")
    version = root.attributes.get("version", str(VERSION)).strip()
    if version != str(VERSION):
        newer = re.fullmatch("[0-9]{1,9}", version) and int(version) > VERSION
        advice = "Upgrade sstc-mt." if newer else f'Write version="{VERSION}".'
        raise LineError(root.line, f'the file is of version "{version}", and only {VERSION} can be read. {advice}')


def _check_child(parent: Element, child: Element) -> None:
    allowed = declarations()[parent.tag].children
    if child.tag not in allowed:
        advice = _advice(child.tag, allowed, "<{}>")
        raise LineError(child.line, f"<{parent.tag}> cannot hold <{child.tag}>. {advice}")


def _check_attributes(element: Element) -> None:
    allowed = declarations()[element.tag].attributes
    for name in element.attributes:
        if name not in allowed and not name.startswith(_SCHEMA_HINT):
            advice = _advice(name, allowed, '"{}"')
            raise LineError(element.line, f'<{element.tag}> has no attribute "{name}". {advice}')


def _check_blank(text: str | None, tag: str, line: int) -> None:
    if text and not text.isspace():
        advice = "Put the sentence in its text attribute." if tag in ("source", "target") else "Remove it."
        raise LineError(line, f'<{tag}> cannot hold the loose text "{" ".join(text.split())[:40]}". {advice}')


def _advice(unknown: str, known: tuple[str, ...], spelling: str) -> str:
    if close := get_close_matches(unknown.lower(), known, n=1, cutoff=0.7):
        return f"Did you mean {spelling.format(close[0])}?"
    return f"Remove it, or use {' or '.join(map(spelling.format, known))}." if known else "Remove it."


def absent_snodes_mean(
    source: Sentence | SSTC, target: Sentence | SSTC, stree_pairs: tuple[TranslationElement, ...] | None
) -> str:
    """The default of the `snodes` attribute: an example that has everything else has no SNODE pairs on purpose."""
    return "none" if isinstance(source, SSTC) and isinstance(target, SSTC) and stree_pairs else "unknown"
