"""What a PO or XLIFF file holds, piece by piece, to tell whether another one holds it too."""

from collections import Counter
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from lxml import etree

from bkb.formats.catalogs import xliff
from bkb.formats.files import File
from bkb.formats.syntax.markup import Element, name_of
from bkb.formats.syntax.po_text import PoText
from bkb.formats.syntax.xml_text import XmlText


class Item(NamedTuple):
    """Such as a comment, or an entry's translation together with its state."""

    place: Hashable
    value: Hashable
    fillable: bool = False  # Whether filling a file can add such an item to it.


def of_po(file: File, encoding: str | None) -> Counter[Item]:
    """Where a message is in the program, and the date of the template, are nobody's work and are left out."""
    catalog = PoText(file, encoding)
    items = [Item(name, value, True) for name, value in catalog.metadata.items() if name != "POT-Creation-Date"]
    for entry in catalog.entries:
        message = (entry.context, *entry.sources)
        items.append(Item(message, ""))
        if any(entry.targets):
            items.append(Item(message, tuple(entry.targets), fillable=entry.fuzzy))
    for line in (line.strip() for _, line in catalog.lines()):
        if line.startswith("#,"):
            items += [Item("flag", flag.strip(), True) for flag in line[2:].split(",")]
        elif line.startswith("#") and not line.startswith("#:"):
            items.append(Item("comment", line))
    return Counter(items)


def of_xliff(file: File, encoding: str | None) -> Counter[Item]:
    root = XmlText(file, encoding).root
    nodes = [*root.itersiblings(preceding=True), *root.iter(etree.Comment), *root.itersiblings()]
    return Counter([*(Item("comment", node.text) for node in nodes), *_xliff_items(root, ())])


def _xliff_items(element: Element, place: tuple[str, ...]) -> Iterator[Item]:
    place = (*place, name_of(element), element.get("id") or element.get("original", ""))
    if name_of(element) == "target" and not xliff.is_blank(element):
        segment = next(element.iterancestors())
        state = element.get("state") or segment.get("state", "")
        markup = etree.tostring(element, with_tail=False)
        yield Item(place, (markup, state), fillable=state in ("needs-review-translation", "initial"))
        return
    yield from (Item(place, attribute, True) for attribute in element.items())
    texts = [element.text, *(node.tail for node in element)]
    yield from (Item(place, text.strip()) for text in texts if text and text.strip())
    for inner in element.iterchildren("*"):
        yield from _xliff_items(inner, place)
