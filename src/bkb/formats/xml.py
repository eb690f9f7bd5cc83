"""The lossless exchange format: one ``<bkb>`` with an ``<example>`` a sentence pair. The schema is ``bkb.xsd``.

Reading and writing both stream, so memory holds one example at a time.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import BinaryIO, NamedTuple, cast

from lxml import etree

from bkb.formats.files import File
from sstc.errors import IllFormedError, InputError
from sstc.model import SSTC, Annotation, Example, IntervalSet, Kind, Node, Sentence, TranslationElement
from sstc.model.example import error_at
from sstc.model.rules import IllFormedElementError
from sstc.model.tree import sentence_of

VERSION = 1
SCHEMA = Path(__file__).with_name("bkb.xsd")
MAX_TREE_DEPTH = 2_040  # libxml2 reads no document more than 2,048 elements deep.

_TOO_DEEP = f"the tree is more than {MAX_TREE_DEPTH:,} nodes deep, too deep for XML. Split the example into sentences."


def read(path: str | Path | File, reject: Callable[[InputError], None] | None = None) -> Iterator[Example]:
    """The examples of a file, in order. The first fault raises an InputError that gives its line.

    If there is a `reject`, it is handed the error of each ill-formed example instead, and reading goes on.
    """
    document = _Document(path)
    with closing(document.elements()) as elements:
        next(elements)
        for element in elements:
            try:
                example = _placed_example_of(element, document.file.path)
            except InputError as error:
                if reject is None:
                    raise
                reject(error)
            else:
                yield example


def languages(path: str | Path | File) -> tuple[str | None, str | None]:
    """The source and target languages that a file declares."""
    with closing(_Document(path).elements()) as elements:
        root = next(elements)
    return root.get("source-lang") or None, root.get("target-lang") or None


def write(examples: Iterable[Example], stream: BinaryIO, source_lang: str | None, target_lang: str | None) -> None:
    """Write a UTF-8 document. An error leaves it unclosed, so that it cannot pass for a whole one."""
    declared = {"version": str(VERSION), "source-lang": source_lang, "target-lang": target_lang}
    try:
        root = etree.Element("bkb", _non_empty(declared))
    except ValueError:
        raise InputError(f"XML cannot hold {source_lang!r} and {target_lang!r}. Use codes such as en and ms.") from None
    stream.write(b'<?xml version="1.0" encoding="UTF-8"?>\n')
    stream.write(etree.tostring(root, encoding="UTF-8").removesuffix(b"/>") + b">\n")
    for example in examples:
        stream.write(b"  " + etree.tostring(_markup_of(example), encoding="UTF-8") + b"\n")
    stream.write(b"</bkb>\n")


# From bytes to elements


class _Allowed(NamedTuple):
    attributes: tuple[str, ...]
    children: tuple[str, ...] = ()


_GRAMMAR = {
    "bkb": _Allowed(("version", "source-lang", "target-lang"), ("example",)),
    "example": _Allowed(
        ("id", "origin", "context", "kind", "count", "annotator", "snodes"), ("source", "target", "snode", "stree")
    ),
    "source": _Allowed(("text",), ("w", "node")),
    "target": _Allowed(("text",), ("w", "node")),
    "w": _Allowed(()),
    "node": _Allowed(("label", "pos", "snode", "stree"), ("node",)),
    "snode": _Allowed(("source", "target")),
    "stree": _Allowed(("source", "target")),
}
_SCHEMA_HINT = "{http://www.w3.org/2001/XMLSchema-instance}"  # The namespace of xsi:noNamespaceSchemaLocation.
_CHUNK_BYTES = 1 << 16
_LAST_KNOWN_LINE = 65_534  # libxml2 keeps an element's line in 16 bits, and beyond that it guesses.


@dataclass(slots=True)
class _Element:
    tag: str
    attributes: dict[str, str]
    line: int
    text: str = ""
    children: list[_Element] = field(default_factory=list)

    def get(self, attribute: str) -> str:
        return self.attributes.get(attribute, "")

    def all(self, tag: str) -> list[_Element]:
        return [child for child in self.children if child.tag == tag]


class _LineError(Exception):
    """A fault at a line. Whoever catches it knows the file and the example."""

    def __init__(self, line: int, problem: str | IllFormedError) -> None:
        super().__init__(line, problem)
        self.line, self.problem = line, str(problem)


class _Document:
    """One pass over a file, which checks every element and attribute against the grammar."""

    def __init__(self, path: str | Path | File) -> None:
        self.file = path if isinstance(path, File) else File.at(path)
        self._open: list[_Element] = []  # From the root down to the element being read.

    def elements(self) -> Generator[_Element, None, None]:
        """The root without its children, then each whole example."""
        try:
            with self.file.open() as stream:
                for event, markup, line in _events(stream):
                    if event == "start":
                        self._start(markup, line)
                        if markup.tag == "bkb":
                            yield self._open[0]
                    elif (element := self._end(markup)).tag == "example":
                        yield element
                        _forget(markup, line)
        except _LineError as error:
            name = self._open[1].get("id") if len(self._open) > 1 else ""
            raise error_at(f"{self.file.path}:{error.line}", name, error.problem) from None

    def _start(self, markup: etree._Element, line: int) -> None:
        if line <= _LAST_KNOWN_LINE:
            line = cast(int, markup.sourceline)
        element = _Element(markup.tag, dict(cast("list[tuple[str, str]]", markup.items())), line)
        if not self._open:
            _check_root(element, doctype=bool(markup.getroottree().docinfo.internalDTD))
        else:
            _check_child(self._open[-1], element)
        if len(self._open) > 1:
            self._open[-1].children.append(element)
        self._open.append(element)
        _check_attributes(element)
        if len(self._open) > MAX_TREE_DEPTH + 3:  # Under <bkb>, <example> and the side.
            raise _LineError(line, _TOO_DEEP)

    def _end(self, markup: etree._Element) -> _Element:
        element = self._open[-1]
        if element.tag == "w":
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


def _feed(parser: etree.XMLPullParser, chunk: bytes | None, line: int) -> _LineError | None:
    """Parse a chunk, or finish at None, and return the syntax error if there is one."""
    try:
        if chunk is None:
            parser.close()
        else:
            parser.feed(chunk)
    except etree.XMLSyntaxError as error:
        return _LineError(error.lineno or line, _syntax_problem(error.msg))
    # With entities off, lxml raises nothing for one such as &nbsp;. It logs it and starts on a new document.
    log = parser.feed_error_log
    if log and (errors := log.filter_from_errors()):
        return _LineError(errors[0].line, _syntax_problem(errors[0].message))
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


def _check_root(root: _Element, doctype: bool) -> None:
    if root.tag != "bkb":
        raise _LineError(root.line, f"the root element is <{root.tag}>. Give a file whose root is <bkb>.")
    if doctype:
        raise _LineError(root.line, "the file has a DOCTYPE, and entities are not read. Remove the DOCTYPE.")
    version = root.attributes.get("version", str(VERSION)).strip()
    if version != str(VERSION):
        newer = re.fullmatch("[0-9]{1,9}", version) and int(version) > VERSION
        advice = "Upgrade sstc-mt." if newer else f'Write version="{VERSION}".'
        raise _LineError(root.line, f'the file is of version "{version}", and only {VERSION} can be read. {advice}')


def _check_child(parent: _Element, child: _Element) -> None:
    allowed = _GRAMMAR[parent.tag].children
    if child.tag not in allowed:
        advice = _advice(child.tag, allowed, "<{}>")
        raise _LineError(child.line, f"<{parent.tag}> cannot hold <{child.tag}>. {advice}")


def _check_attributes(element: _Element) -> None:
    allowed = _GRAMMAR[element.tag].attributes
    for name in element.attributes:
        if name not in allowed and not name.startswith(_SCHEMA_HINT):
            advice = _advice(name, allowed, '"{}"')
            raise _LineError(element.line, f'<{element.tag}> has no attribute "{name}". {advice}')


def _check_blank(text: str | None, tag: str, line: int) -> None:
    if text and not text.isspace():
        advice = "Put the sentence in its text attribute." if tag in ("source", "target") else "Remove it."
        raise _LineError(line, f'<{tag}> cannot hold the loose text "{" ".join(text.split())[:40]}". {advice}')


def _advice(unknown: str, known: tuple[str, ...], spelling: str) -> str:
    if close := get_close_matches(unknown.lower(), known, n=1, cutoff=0.7):
        return f"Did you mean {spelling.format(close[0])}?"
    return f"Remove it, or use {' or '.join(map(spelling.format, known))}." if known else "Remove it."


# From elements to examples

_interval_set = lru_cache(maxsize=1024)(IntervalSet)  # A few hundred short intervals make up most of any bank.


def _placed_example_of(element: _Element, path: str) -> Example:
    try:
        return _example_of(element, place=f"{path}:{element.line}")
    except _LineError as error:
        raise error_at(f"{path}:{error.line}", element.get("id"), error.problem) from None


def _example_of(element: _Element, place: str) -> Example:
    source, target = _only(element, "source"), _only(element, "target")
    count = element.attributes.get("count", "1").strip()
    if not re.fullmatch("[0-9]{1,15}", count):
        raise _LineError(element.line, f'the count "{count}" is not usable. Write a whole number of 1 to 15 digits.')
    bare = len(element.children) == 2 and not (source.children or target.children or element.get("snodes"))
    return Example(
        source=source.get("text"),
        target=target.get("text"),
        origin=element.get("origin"),
        context=element.get("context"),
        name=element.get("id"),
        kind=cast(Kind, element.get("kind") or Kind.EXAMPLE),  # Example turns the string into a Kind, or refuses it.
        count=int(count),
        annotator=element.get("annotator"),
        annotation=None if bare else _annotation_of(element, _side_of(source), _side_of(target)),
        place=place,
    )


def _only(example: _Element, tag: str) -> _Element:
    sides = example.all(tag)
    if not sides:
        raise _LineError(example.line, f'there is no <{tag}>. Add <{tag} text="…"/>.')
    if len(sides) > 1:
        raise _LineError(sides[1].line, f"there is a second <{tag}>. Give it an <example> of its own.")
    if "text" not in sides[0].attributes:
        raise _LineError(sides[0].line, f'<{tag}> has no text attribute. Add text="…" with the exact sentence.')
    return sides[0]


def _annotation_of(example: _Element, source: Sentence | SSTC, target: Sentence | SSTC) -> Annotation:
    snodes, strees = example.all("snode"), example.all("stree")
    snode_pairs, stree_pairs = tuple(map(_pair_of, snodes)), tuple(map(_pair_of, strees))
    absence = example.get("snodes")
    if absence not in ("", "none", "unknown"):
        raise _LineError(example.line, f'snodes="{absence}" has no meaning. Write "none" or "unknown".')
    if absence and snodes:
        raise _LineError(example.line, f'snodes="{absence}" contradicts the <snode> elements. Remove the attribute.')
    snodes_given = snodes or (absence or _absent_snodes_mean(source, target, stree_pairs)) == "none"
    try:
        return Annotation(source, target, snode_pairs if snodes_given else None, stree_pairs or None)
    except IllFormedElementError as error:
        pairs = zip(snodes + strees, snode_pairs + stree_pairs, strict=True)
        raise _LineError(next(element.line for element, pair in pairs if pair is error.element), error) from None
    except IllFormedError as error:
        raise _LineError(example.line, error) from None


def _absent_snodes_mean(
    source: Sentence | SSTC, target: Sentence | SSTC, stree_pairs: tuple[TranslationElement, ...] | None
) -> str:
    """The default of the `snodes` attribute: an example that has everything else has no SNODE pairs on purpose."""
    return "none" if isinstance(source, SSTC) and isinstance(target, SSTC) and stree_pairs else "unknown"


def _pair_of(element: _Element) -> TranslationElement:
    return TranslationElement(_intervals(element, "source"), _intervals(element, "target"))


def _intervals(element: _Element, attribute: str) -> IntervalSet:
    try:
        return _interval_set(element.get(attribute))
    except IllFormedError as error:
        raise _LineError(element.line, error) from None


def _side_of(side: _Element) -> Sentence | SSTC:
    text, words, roots = side.get("text"), [word.text for word in side.all("w")], side.all("node")
    if len(roots) > 1:
        raise _LineError(roots[1].line, f"the {side.tag} has a second root. Put both under one <node>.")
    try:
        sentence = Sentence.of_words(text, words) if words else Sentence.split(text)
        return SSTC(sentence, _tree_of(roots[0], sentence)) if roots else sentence
    except IllFormedError as error:
        raise _LineError(side.line, error) from None


def _tree_of(root: _Element, sentence: Sentence) -> Node:
    preorder = []
    waiting = [root]
    while waiting:
        element = waiting.pop()
        snode, stree = _intervals(element, "snode"), _intervals(element, "stree")
        if stree.end > len(sentence):
            raise _LineError(element.line, sentence.overrun(f'the STREE {stree} of node "{element.get("label")}"'))
        preorder.append((element, snode, stree))
        waiting += reversed(element.children)

    built: list[Node] = []
    for element, snode, stree in reversed(preorder):
        children = [built.pop() for _ in element.children]
        try:
            built.append(Node(element.get("label"), snode, stree, children, element.get("pos")))
        except IllFormedError as error:
            raise _LineError(element.line, error) from None
    return built.pop()


# From examples to markup


def _markup_of(example: Example) -> etree._Element:
    attributes = {
        "id": example.name,
        "origin": example.origin,
        "context": example.context,
        "kind": example.kind.value if example.kind != Kind.EXAMPLE else "",
        "count": str(example.count) if example.count != 1 else "",
        "annotator": example.annotator,
    }
    markup = etree.Element("example", _non_empty(attributes))
    etree.SubElement(markup, "source", text=example.source)
    etree.SubElement(markup, "target", text=example.target)
    if example.annotation:
        try:
            _add_annotation(markup, example.annotation)
        except InputError as error:
            raise example.error(str(error)) from None
    etree.indent(markup, level=1)
    for word in markup.iter("w"):  # The words of a sentence share a line.
        if (following := word.getnext()) is not None and following.tag == "w":
            word.tail = None
    return markup


def _add_annotation(example: etree._Element, annotation: Annotation) -> None:
    source, target = example
    _add_side(source, annotation.source)
    _add_side(target, annotation.target)
    for tag, pairs in (("snode", annotation.snode_pairs), ("stree", annotation.stree_pairs)):
        for pair in pairs or ():
            etree.SubElement(example, tag, source=str(pair.source), target=str(pair.target))
    if not annotation.snode_pairs:
        absence = "unknown" if annotation.snode_pairs is None else "none"
        bare = len(example) == 2 and len(source) == len(target) == 0
        if bare or absence != _absent_snodes_mean(annotation.source, annotation.target, annotation.stree_pairs):
            example.set("snodes", absence)


def _add_side(markup: etree._Element, side: Sentence | SSTC) -> None:
    words = sentence_of(side).words
    if list(words) != side.text.split():
        for word in words:
            etree.SubElement(markup, "w").text = word
    if isinstance(side, SSTC):
        ancestors = [markup]
        for depth, node in side.root.walk():
            if depth >= MAX_TREE_DEPTH:
                raise InputError(_TOO_DEEP)
            ancestors[depth + 1 :] = [_add_node(ancestors[depth], node)]


def _add_node(parent: etree._Element, node: Node) -> etree._Element:
    attributes = {"label": node.label, "pos": node.pos, "snode": str(node.snode), "stree": str(node.stree)}
    try:
        return etree.SubElement(parent, "node", _non_empty(attributes))
    except ValueError:
        raise InputError(
            f"the label or pos of node {node.label!r} has a character that XML cannot hold. Remove it."
        ) from None


def _non_empty(attributes: dict[str, str] | dict[str, str | None]) -> dict[str, str]:
    return {name: value for name, value in attributes.items() if value}
