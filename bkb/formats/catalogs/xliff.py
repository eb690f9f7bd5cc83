"""Examples from XLIFF 1.2 and 2, streamed; and what filling such a file needs to know of it too."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from bkb.formats.catalogs.xliff_review import mark_of
from bkb.formats.files import File
from bkb.formats.intake import Intake, ReadOptions, Skip
from bkb.formats.languages import pick
from bkb.formats.messages.examples import examples_of, masked
from bkb.formats.messages.inline import Code, Piece, Shape
from bkb.formats.syntax import markup
from bkb.formats.syntax.markup import XML_LANG, XML_SPACE, Element, all_text, line_of, name_of
from sstc.errors import InputError
from sstc.model import Example

if TYPE_CHECKING:
    from bkb.formats.syntax.xml_text import XmlText

UNITS = ("trans-unit", "unit")

_OPENERS, _CLOSERS = ("bpt", "bx", "sc"), ("ept", "ex", "ec")


def read(file: File, intake: Intake) -> Iterator[Example]:
    others: dict[str, None] = {}
    found = False
    for unit in markup.streamed(file, intake.options.encoding, "xliff", *UNITS):
        for segment in segments_of(unit):
            codes = languages_of(segment)
            if order := pick(codes, *intake.options.languages):
                found = True
                yield from _examples(file, unit, segment, order, intake)
            else:
                others.update(dict.fromkeys(codes))
                intake.skip(Skip.OTHER_LANGUAGE)
    if others and not found:
        raise intake.other_languages(file, others)


def languages(file: File, options: ReadOptions) -> tuple[str, ...]:
    units = markup.streamed(file, options.encoding, "xliff", *UNITS)
    codes = (code for unit in units for segment in segments_of(unit) for code in languages_of(segment) if code)
    return tuple(dict.fromkeys(codes))


def segments_of(unit: Element) -> list[Element]:
    """The elements that hold a <source> and perhaps a <target>. In XLIFF 1 that is the unit itself."""
    return [unit] if name_of(unit) == "trans-unit" else list(unit.iterchildren("{*}segment"))


def child(parent: Element, name: str) -> Element | None:
    return next(parent.iterchildren(f"{{*}}{name}"), None)


def languages_of(segment: Element) -> tuple[str, str]:
    def language(side: str, *attributes: str) -> str:
        element = child(segment, side)
        return _inherited(segment, *attributes) or ("" if element is None else element.get(XML_LANG, ""))

    return language("source", "source-language", "srcLang"), language("target", "target-language", "trgLang")


def is_translatable(segment: Element) -> bool:
    return _inherited(segment, "translate") != "no" and segment.get("restype") != "x-gettext-domain-header"


def is_blank(element: Element | None) -> bool:
    """Whether there is neither text nor a code. Tools leave the marks of empty segments in an empty target."""
    if element is None:
        return True
    return not all_text(element).strip() and all(name_of(inner) == "mrk" for inner in element.iterdescendants("*"))


def context_of(unit: Element) -> str:
    return unit.get("resname") or unit.get("name", "")


def pieces_of(file: File, element: Element, document: XmlText | None = None) -> list[Piece]:
    """The content of a source or target. The codes have their markup only if there is a `document` to take it from."""
    pieces = list(_pieces(file, element, document))
    if _inherited(element, XML_SPACE) == "preserve":
        return pieces
    return [re.sub(r"\n[ \t]+", " ", piece) if isinstance(piece, str) else piece for piece in pieces]


def _examples(file: File, unit: Element, segment: Element, order: tuple[int, int], intake: Intake) -> Iterator[Example]:
    source, target = child(segment, "source"), child(segment, "target")
    if source is None:
        intake.reject(file.error("there is no <source>. Add one.", line_of(segment)))
    elif not is_translatable(segment) or is_blank(source):
        intake.skip(Skip.UNTRANSLATABLE)
    elif target is None or is_blank(target):
        intake.skip(Skip.UNTRANSLATED)
    else:
        for sides in _sentences(segment, target) or [(source, target)]:
            mark = None if is_blank(sides[1]) else mark_of(unit, segment, target, sides[1].get("mid"))
            yield from intake.taken(mark, partial(_pair, file, unit, segment, sides[order[0]], sides[order[1]]))


def _pair(
    file: File, unit: Element, segment: Element, source: Element, target: Element, intake: Intake
) -> Iterator[Example]:
    try:
        texts = masked(pieces_of(file, source), pieces_of(file, target))
    except InputError as error:
        intake.reject(error)
    else:
        yield from examples_of(intake, file, line_of(segment), *texts, intake.context_of(context_of(unit)))


def _sentences(unit: Element, target: Element) -> list[tuple[Element, Element]]:
    """The matching parts of an XLIFF 1 unit that a tool has split."""
    if (split := child(unit, "seg-source")) is None:
        return []
    sources, targets = (
        {mark.get("mid"): mark for mark in side.iter("{*}mrk") if mark.get("mtype") == "seg"}
        for side in (split, target)
    )
    return [(mark, targets[name]) for name, mark in sources.items() if name in targets]


def _inherited(element: Element, *attributes: str) -> str:
    values = (holder.get(name) for holder in (element, *element.iterancestors()) for name in attributes)
    return next(filter(None, values), "")


def _pieces(file: File, parent: Element, document: XmlText | None) -> Iterator[Piece]:
    yield parent.text or ""
    for node in parent:
        markup.refuse_entity(file, node)
        name = name_of(node)
        protected = node.get("mtype") == "protected" or node.get("translate") == "no"
        if name in ("g", "pc") or (name == "mrk" and node.get("mtype") == "seg"):
            key = (name, node.get("id") or node.get("mid"))
            start, end = (document.start_tag(node), document.end_tag(node)) if document else ("", "")
            yield Code(Shape.OPEN, key, start, _original_data(node, "dataRefStart"))
            yield from _pieces(file, node, document)
            yield Code(Shape.CLOSE, key, end, _original_data(node, "dataRefEnd"))
        elif name == "mrk" and not protected:  # A remark about the source, which a translation does without.
            yield from _pieces(file, node, document)
        elif name and name not in ("sm", "em"):
            yield _code_of(node, document.whole(node) if document else "")
        yield node.tail or ""


def _code_of(node: Element, spelling: str) -> Code:
    name = name_of(node)
    native = node.text or node.get("equiv-text") or _original_data(node, "dataRef") or node.get("equiv", "")
    if name in _OPENERS or name in _CLOSERS:
        key = ("pair", node.get("rid") or node.get("startRef") or node.get("id"))
        return Code(Shape.OPEN if name in _OPENERS else Shape.CLOSE, key, spelling, native)
    is_layout = name in ("it", "cp") or native.startswith("<") or node.get("ctype") in ("lb", "pb", "image")
    is_layout = is_layout or node.get("type") in ("fmt", "image")
    return Code(Shape.EMPTY if is_layout else Shape.WORD, (name, node.get("id") or native), spelling, native)


def _original_data(node: Element, reference: str) -> str:
    """The native code that XLIFF 2 keeps apart, in its unit's <originalData>."""
    units = node.iterancestors("{*}unit") if node.get(reference) else ()
    found = (data.text for unit in units for data in unit.iter("{*}data") if data.get("id") == node.get(reference))
    return next(found, "") or ""
