"""Android's string resources: examples from two files joined by name, and what filling one needs to know of it too."""

import re
from collections.abc import Iterator

from lxml import etree

from bkb.formats.catalogs import record
from bkb.formats.drafts import text_of
from bkb.formats.files import File
from bkb.formats.intake import Intake, Skip
from bkb.formats.messages.examples import examples_of, masked
from bkb.formats.messages.inline import Code, Piece, Shape
from bkb.formats.syntax.markup import Element, all_text, line_of, name_of
from bkb.formats.syntax.xml_text import XmlText
from sstc.model import Example

REVIEW = "Needs review."  # A comment that starts so marks the resource after it as a draft.

HTML_TAG = re.compile(r"(</?[A-Za-z][^<>]*>)")  # As text, for the app to parse.

_SYNTAX = re.compile(r'\\u([0-9A-Fa-f]{4})|\\(.)|(")|([ \t\r\n]+)|(<[A-Za-z][^<>"]*(?:"[^<>"]*"[^<>"]*)+>)', re.DOTALL)
_REFERENCE = re.compile(r"\s*[@?][\w.:+*/]+\s*")
_KINDS = ("string", "plurals", "string-array")


def read_pair(source_file: File, target_file: File, intake: Intake) -> Iterator[Example]:
    sources, targets = (XmlText(file, intake.options.encoding) for file in (source_file, target_file))
    records, translations = (record.read(source_file.path), record.read(target_file.path)), resources_of(targets)
    for name, resource in resources_of(sources).items():
        translation = translations.pop(name, None)
        if not is_translatable(resource):
            intake.skip(Skip.UNTRANSLATABLE)
        elif translation is None:
            intake.unpaired(source_file, line_of(resource), "".join(map(str, resource.itertext())).strip())
        elif not intake.takes(Skip.FUZZY if marks_before(translation) or marks_before(resource) else None):
            continue
        elif len(holders := holders_of(name, resource)) != len(counterparts := holders_of(name, translation)):
            problem = f'the array "{resource.get("name")}" is not as long as its source. Give it every item.'
            intake.reject(target_file.error(problem, line_of(translation)))
        else:
            for key, holder in holders.items():
                ours, theirs = _forms(sources, holder), _forms(targets, counterparts[key])
                texts = "\n".join(map(text_of, ours.values())), "\n".join(map(text_of, theirs.values()))
                if record.has_stale(records, key, texts, intake.options.languages):
                    intake.skip(Skip.OBSOLETE)
                    continue
                line, context = line_of(counterparts[key]), intake.context_of(resource.get("name", ""))
                for label, item in items_of(holder).items():
                    if label in theirs and has_text(item):
                        yield from examples_of(intake, target_file, line, *masked(ours[label], theirs[label]), context)
    intake.skip(Skip.OBSOLETE, len(translations))


def resources_of(document: XmlText) -> dict[str, Element]:
    """Those that hold text, under names such as ``string/save``, or ``string/save@tablet`` for one product's."""
    if name_of(document.root) != "resources":
        raise document.file.error("the root element is not <resources>. Give an Android strings.xml.")
    found = {}
    for each in document.root.iterchildren("*"):
        if (kind := name_of(each)) in _KINDS or (kind, each.get("type")) == ("item", "string"):
            product = f"@{each.get('product')}" if each.get("product") else ""
            found[f"{each.get('type') or kind}/{each.get('name', '')}{product}"] = each
    return found


def holders_of(name: str, resource: Element) -> dict[str, Element]:
    """The elements that each hold one message, by its key: an array's items, or the resource itself."""
    if name_of(resource) != "string-array":
        return {name: resource}
    return {f"{name}/{position}": item for position, item in enumerate(resource.iterchildren("item"))}


def items_of(holder: Element) -> dict[str, Element]:
    """The elements that hold the texts of a message or of a resource, by quantity or position."""
    items = [holder] if name_of(holder) in ("string", "item") else holder.iterchildren("item")
    return {item.get("quantity", str(position)): item for position, item in enumerate(items)}


def is_translatable(resource: Element, holder: Element | None = None) -> bool:
    """Whether a resource, or that one message of it, has text to translate."""
    part = resource if holder is None else holder
    is_barred = any(each.get("translatable") == "false" for each in (part, *part.iterancestors()))
    return not is_barred and any(map(has_text, items_of(part).values()))


def note_before(element: Element) -> list[Element]:
    """The comment that tells translators of an element, if it has one: no blank line parts the two."""
    before = element.getprevious()
    return [before] if isinstance(before, etree._Comment) and (before.tail or "").count("\n") == 1 else []


def marks_before(resource: Element) -> list[Element]:
    """The comment that marks a resource as a draft, if it has one."""
    before = resource.getprevious()
    return [before] if isinstance(before, etree._Comment) and (before.text or "").strip().startswith(REVIEW) else []


def tags_in(holder: Element) -> dict[str, str]:
    """From each tag of HTML in a message's text, as `pieces_of` gives it, to its spelling."""
    return {_Unescaper().text(tag): tag for tag in HTML_TAG.findall(all_text(holder)) if _is_balanced(tag)}


def is_blank(element: Element) -> bool:
    return not all_text(element).strip(' \t\r\n"')


def has_text(item: Element) -> bool:
    """Whether an item is neither empty nor a reference to another resource."""
    return not is_blank(item) and not _REFERENCE.fullmatch(all_text(item))


def pieces_of(document: XmlText, item: Element) -> list[Piece]:
    """An item as the app shows it: escapes are resolved, and space outside quotes is collapsed."""
    if _REFERENCE.fullmatch(reference := all_text(item).strip()):
        return [Code(Shape.WORD, reference, reference)]
    pieces, unescaper = list(_pieces(document, item)), _Unescaper()
    pieces[0] = str(pieces[0]).lstrip(" \t\r\n")
    pieces[-1] = re.sub(r"(?<![\\ \t\r\n])[ \t\r\n]+$", "", str(pieces[-1]))
    return [unescaper.text(piece) if isinstance(piece, str) else piece for piece in pieces]


class _Unescaper:
    """For the parts of one text, in order. The quotes in a tag of HTML stay, escaped or not."""

    def __init__(self) -> None:
        self._quoted = False

    def text(self, written: str) -> str:
        halves = _SYNTAX.sub(self._resolved, written).encode("utf-16", "surrogatepass")
        return halves.decode("utf-16", "surrogatepass")  # \uD83D\uDE00 is one character.

    def _resolved(self, match: re.Match[str]) -> str:
        if match[5]:
            return "<" + _Unescaper().text(re.sub(r'\\?"', r'\\"', match[5][1:-1])) + ">"
        if match[3]:
            self._quoted = not self._quoted
            return ""
        if match[4]:
            return match[4] if self._quoted else " "
        return chr(int(match[1], 16)) if match[1] else {"n": "\n", "t": "\t"}.get(match[2], match[2])


def _is_balanced(tag: str) -> bool:
    """Whether a tag's spelling is sound outside quotes, where Android refuses a bare apostrophe."""
    return tag.count('"') % 2 == 0 and not re.search(r"(?<!\\)'", tag)


def _forms(document: XmlText, holder: Element) -> dict[str, list[Piece]]:
    return {label: pieces_of(document, item) for label, item in items_of(holder).items()}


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
