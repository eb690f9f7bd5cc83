"""Qt Linguist's ``.ts``: its messages, and examples from them."""

import re
from collections.abc import Iterator

from bkb.formats.files import File
from bkb.formats.intake import Intake, ReadOptions, Skip
from bkb.formats.languages import pick
from bkb.formats.messages.examples import examples_of, masked
from bkb.formats.messages.inline import Code, Piece, Shape
from bkb.formats.syntax.markup import Element, all_text, child, line_of, name_of, refuse_entity
from bkb.formats.syntax.xml_text import XmlText
from sstc.model import Example

_EITHER_NUMBER = re.compile(r"(?<=[a-z])\((e?s)\)")  # As in "%n file(s)".


def document_of(file: File, encoding: str | None) -> XmlText:
    """TypeScript has the same suffix."""
    if "<TS" not in file.text(encoding or "latin-1"):
        raise file.error("this is not a file of Qt Linguist, so it cannot be translated or read. Give one with a <TS>.")
    return XmlText(file, encoding)


def read(file: File, intake: Intake) -> Iterator[Example]:
    xml = document_of(file, intake.options.encoding)
    if not (order := pick(found := _languages_of(xml), *intake.options.languages)):
        raise intake.other_languages(file, found)
    for message in xml.root.iter("message"):
        targets = targets_of(xml, message)
        if is_obsolete(message):
            intake.skip(Skip.OBSOLETE)
        elif not any(targets):
            intake.unpaired(file, line_of(message), message.findtext("source", ""))
        elif intake.takes(Skip.FUZZY if state_of(message) == "unfinished" else None):
            pairs = list(zip(sources_of(xml, message, len(targets)), targets, strict=True))
            for pair in pairs[:2]:  # Further forms have the same source as the second.
                source, target = masked(pair[order[0]], pair[order[1]])
                yield from examples_of(intake, file, line_of(message), source, target, text_in(message, "comment"))


def languages(file: File, options: ReadOptions) -> tuple[str, ...]:
    return tuple(filter(None, _languages_of(document_of(file, options.encoding))))


def sources_of(xml: XmlText, message: Element, forms: int) -> list[list[Piece]]:
    """The source of each form. Of several, the first is the singular: "%n file" for "%n file(s)"."""
    pieces = pieces_of(xml, child(message, "source"))
    if message.get("numerus") != "yes":
        return [pieces] * forms
    endings = ["" if form == 0 and forms > 1 else r"\1" for form in range(forms)]
    return [[_EITHER_NUMBER.sub(end, each) if isinstance(each, str) else each for each in pieces] for end in endings]


def targets_of(xml: XmlText, message: Element) -> list[list[Piece]]:
    """Of a form with variants for length, the first, which is the fullest."""
    translation = child(message, "translation")
    forms = [] if translation is None else translation.findall("numerusform") or [translation]
    return [pieces_of(xml, next(form.iterchildren("lengthvariant"), form)) for form in forms]


def pieces_of(xml: XmlText, element: Element | None) -> list[Piece]:
    """A <byte> stands for a control character."""
    if element is None:
        return []
    pieces: list[Piece] = [element.text or ""]
    for node in element:
        refuse_entity(xml.file, node)
        if name_of(node) == "byte":
            pieces.append(Code(Shape.EMPTY, node.get("value"), xml.whole(node)))
        pieces.append(node.tail or "")
    return [piece for piece in pieces if piece]


def text_in(parent: Element | None, name: str) -> str:
    return "" if parent is None or (found := child(parent, name)) is None else all_text(found)


def state_of(message: Element) -> str:
    return "unfinished" if (translation := child(message, "translation")) is None else translation.get("type", "")


def is_obsolete(message: Element) -> bool:
    return state_of(message) in ("vanished", "obsolete")


def _languages_of(xml: XmlText) -> tuple[str, str]:
    return xml.root.get("sourcelanguage") or "en", xml.root.get("language", "")
