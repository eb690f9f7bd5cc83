"""Android's string resources: examples from two files joined by name, and what filling one needs to know of it too."""

import re
from collections.abc import Iterator

from lxml import etree

from bkb.formats.files import File
from bkb.formats.intake import Intake, Skip
from bkb.formats.messages.examples import examples_of, masked
from bkb.formats.messages.inline import Code, Piece, Shape
from bkb.formats.syntax.markup import Element, all_text, line_of, name_of
from bkb.formats.syntax.xml_text import XmlText
from sstc.model import Example

REVIEW = "Needs review."  # A comment that starts so marks the resource after it as a draft.

_SYNTAX = re.compile(r'\\u([0-9A-Fa-f]{4})|\\(.)|(")|([ \t\r\n]+)', re.DOTALL)
_REFERENCE = re.compile(r"\s*[@?][\w.:+*/]+\s*")


def read_pair(source_file: File, target_file: File, intake: Intake) -> Iterator[Example]:
    sources, targets = (XmlText(file, intake.options.encoding) for file in (source_file, target_file))
    translations = resources_of(targets)
    for key, resource in resources_of(sources).items():
        translation = translations.pop(key, None)
        if not is_translatable(resource):
            intake.skip(Skip.UNTRANSLATABLE)
        elif translation is None:
            intake.skip(Skip.UNTRANSLATED)
        elif not intake.takes(Skip.FUZZY if is_draft(translation) or is_draft(resource) else None):
            continue
        elif name_of(resource) == "string-array" and len(items_of(resource)) != len(items_of(translation)):
            problem = f'the array "{resource.get("name")}" is not as long as its source. Give it every item.'
            intake.reject(target_file.error(problem, line_of(translation)))
        else:
            translated, context = items_of(translation), intake.context_of(key[1])
            for label, item in items_of(resource).items():
                if label in translated and has_text(item):
                    texts = masked(pieces_of(sources, item), pieces_of(targets, translated[label]))
                    yield from examples_of(intake, target_file, line_of(translated[label]), *texts, context)
    intake.skip(Skip.OBSOLETE, len(translations))


def resources_of(document: XmlText) -> dict[tuple[str, str, str], Element]:
    """By kind, name and product."""
    if name_of(document.root) != "resources":
        raise document.file.error("the root element is not <resources>. Give an Android strings.xml.")
    found = document.root.iterchildren("string", "plurals", "string-array")
    return {(name_of(each), each.get("name", ""), each.get("product", "")): each for each in found}


def items_of(resource: Element) -> dict[str, Element]:
    """The elements that hold a resource's texts, by quantity or position."""
    items = [resource] if name_of(resource) == "string" else resource.iterchildren("item")
    return {item.get("quantity", str(position)): item for position, item in enumerate(items)}


def is_translatable(resource: Element) -> bool:
    return resource.get("translatable") != "false" and any(map(has_text, items_of(resource).values()))


def is_draft(resource: Element) -> bool:
    before = resource.getprevious()
    return isinstance(before, etree._Comment) and (before.text or "").strip().startswith(REVIEW)


def is_blank(element: Element) -> bool:
    return not all_text(element).strip(' \t\r\n"')


def has_text(item: Element) -> bool:
    """Whether an item is neither empty nor a reference to another resource."""
    return not is_blank(item) and not _REFERENCE.fullmatch(all_text(item))


def pieces_of(document: XmlText, item: Element) -> list[Piece]:
    """An item as the app shows it: escapes are resolved, and space outside quotes is collapsed."""
    quoted = False

    def resolved(match: re.Match[str]) -> str:
        nonlocal quoted
        if match[3]:
            quoted = not quoted
            return ""
        if match[4]:
            return match[4] if quoted else " "
        return chr(int(match[1], 16)) if match[1] else {"n": "\n", "t": "\t"}.get(match[2], match[2])

    def text_of(written: str) -> str:
        halves = _SYNTAX.sub(resolved, written).encode("utf-16", "surrogatepass")  # \uD83D\uDE00 is one character.
        return halves.decode("utf-16", "surrogatepass")

    pieces = list(_pieces(document, item))
    pieces[0] = str(pieces[0]).lstrip(" \t\r\n")
    pieces[-1] = re.sub(r"(?<![\\ \t\r\n])[ \t\r\n]+$", "", str(pieces[-1]))
    return [text_of(piece) if isinstance(piece, str) else piece for piece in pieces]


def _pieces(document: XmlText, parent: Element) -> Iterator[Piece]:
    yield parent.text or ""
    for node in parent:
        if isinstance(node, etree._Entity):
            yield Code(Shape.WORD, node.text, node.text or "")
        elif name_of(node) == "g":  # <xliff:g> holds what must not be translated.
            yield Code(Shape.WORD, node.get("id") or node.text, document.whole(node), node.text or "")
        elif name_of(node):
            start, end = document.start_tag(node), document.end_tag(node)
            yield Code(Shape.OPEN if end else Shape.EMPTY, start, start, start)
            if end:
                yield from _pieces(document, node)
                yield Code(Shape.CLOSE, start, end, end)
        yield node.tail or ""
