"""The content of an XLIFF source or target, as text and inline codes."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator
from itertools import takewhile
from typing import TYPE_CHECKING

from bkb.formats.catalogs.xliff_review import MEMOQ
from bkb.formats.files import File
from bkb.formats.messages.inline import Code, Piece, Shape, protected, with_pairs
from bkb.formats.syntax import markup
from bkb.formats.syntax.markup import XML_SPACE, Element, inherited, name_of

if TYPE_CHECKING:
    from bkb.formats.syntax.xml_text import XmlText

WRAPPERS = ("g", "pc", "mrk")  # Their content is text, where that of other elements is a program's code.

_OPENERS, _CLOSERS = ("bpt", "bx", "sc"), ("ept", "ex", "ec")


def pieces_of(file: File, element: Element, document: XmlText | None = None) -> list[Piece]:
    """With a `document`, the codes have their markup, and annotations such as a term's are codes too."""
    pieces = _with_protected_spans(element, list(_pieces(file, element, document)), document)
    if inherited(element, XML_SPACE) != "preserve":
        pieces = [re.sub(r"\n[ \t]+", " ", piece) if isinstance(piece, str) else piece for piece in pieces]
    return with_pairs(pieces)


def has_text(element: Element) -> bool:
    """Whether there is any outside the codes."""
    wrappers = (node for node in element if name_of(node) in WRAPPERS)
    texts = (element.text, *(node.tail for node in element))
    return any(text and not text.isspace() for text in texts) or any(map(has_text, wrappers))


def _pieces(file: File, parent: Element, document: XmlText | None) -> Iterator[Piece]:
    yield parent.text or ""
    for node in parent:
        markup.refuse_entity(file, node)
        name, kind = name_of(node), node.get("mtype", "")
        is_annotation = name == "mrk" and kind not in ("seg", "protected") and node.get("translate") != "no"
        if is_annotation and (document is None or kind.startswith(("x-sdl-", "x-mq-"))):  # These tell of one side.
            yield from () if _is_deleted(node) else _pieces(file, node, document)
        elif name in ("g", "pc") or is_annotation or (name, kind) == ("mrk", "seg"):
            key = (name, node.get("id") or node.get("mid") or node)
            start, end = (document.start_tag(node), document.end_tag(node)) if document else ("", "")
            yield Code(Shape.OPEN, key, start, _original_data(node, "dataRefStart"))
            yield from _pieces(file, node, document)
            yield Code(Shape.CLOSE, key, end, _original_data(node, "dataRefEnd"))
        elif name:
            yield _code_of(node, document.whole(node) if document else "")
        yield node.tail or ""


def _is_deleted(mark: Element) -> bool:
    """By a tracked change of Trados or memoQ."""
    return mark.get("mtype") in ("x-sdl-deleted", "x-sdl-feedback-deleted") or mark.get(f"{MEMOQ}tctype") == "del"


def _code_of(node: Element, spelling: str) -> Code:
    name = name_of(node)
    if name in ("sm", "em"):
        return Code(
            Shape.OPEN if name == "sm" else Shape.CLOSE, ("sm", node.get("id") or node.get("startRef")), spelling
        )
    native = node.text or node.get("equiv-text") or _original_data(node, "dataRef") or node.get("disp")
    native = native or node.get("equiv", "")
    if name in _OPENERS or name in _CLOSERS:
        key = ("pair", node.get("rid") or node.get("startRef") or node.get("id"))
        return Code(Shape.OPEN if name in _OPENERS else Shape.CLOSE, key, spelling, native)
    is_layout = name in ("it", "cp") or native.startswith("<") or node.get("ctype") in ("lb", "pb", "image")
    is_layout = is_layout or node.get("type") in ("fmt", "image")
    shape, key = Shape.EMPTY if is_layout else Shape.WORD, (name, node.get("id") or native)
    return Code(shape, key, spelling, native, node.get("equiv") or node.get("id", ""))


def _original_data(node: Element, reference: str) -> str:
    """The native code that XLIFF 2 keeps apart, in its unit's <originalData>."""
    units = node.iterancestors("{*}unit") if node.get(reference) else ()
    found = (data.text for unit in units for data in unit.iter("{*}data") if data.get("id") == node.get(reference))
    return next(found, "") or ""


def _with_protected_spans(element: Element, pieces: list[Piece], document: XmlText | None) -> list[Piece]:
    """In XLIFF 2, all from <sm translate="no"/> to its <em/> is one code. It may start or end in another segment."""
    unit = next(element.iterancestors("{*}unit"), None)
    if unit is None or next(unit.iter("{*}sm"), None) is None:
        return pieces
    barred = {("sm", mark.get("id")) for mark in unit.iter("{*}sm") if mark.get("translate") == "no"}
    opened = set[Hashable]()
    for side in takewhile(lambda side: side is not element, unit.iter(element.tag)):
        for marker in side.iter("{*}sm", "{*}em"):
            opened ^= {_code_of(marker, "").key} & barred
    result, span, spans, escape = list[Piece](), list[Piece](), 0, document.escape if document else str
    for piece in pieces:
        is_marker = isinstance(piece, Code) and isinstance(piece.key, tuple) and piece.key[0] == "sm"
        if isinstance(piece, Code) and piece.key in barred:
            opened ^= {piece.key}
        elif not opened:
            result += [] if is_marker and document is None else [piece]
            continue
        span.append(piece)
        if not opened:
            result.append(protected(span, ("span", spans := spans + 1), escape))
            span = []
    return [*result, protected(span, ("span", 0), escape)] if span else result
