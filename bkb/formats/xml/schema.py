"""What each element may hold, as the published schema declares it.

The reader checks names by this, and not by a validator, so that it can stream, and can say what was probably meant.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from lxml import etree

SCHEMA = Path(__file__).with_name("bkb.xsd")

_XS = "{http://www.w3.org/2001/XMLSchema}"


class Declaration(NamedTuple):
    attributes: tuple[str, ...]
    children: tuple[str, ...]
    has_text: bool


@cache
def declarations() -> dict[str, Declaration]:
    """By the element's name, which has one type wherever it stands."""
    schema = etree.parse(SCHEMA).getroot()
    named_types = {each.get("name"): each for each in schema.iterchildren(f"{_XS}complexType")}
    return {
        element.get("name", ""): _declaration_of(
            named_types.get(element.get("type"), element.find(f"{_XS}complexType"))
        )
        for element in schema.iter(f"{_XS}element")
    }


def _declaration_of(complex_type: etree._Element | None) -> Declaration:
    if complex_type is None:
        return Declaration((), (), has_text=True)
    children = (
        element
        for element in complex_type.iter(f"{_XS}element")
        if next(element.iterancestors(f"{_XS}complexType")) is complex_type
    )
    return Declaration(
        tuple(attribute.get("name", "") for attribute in complex_type.iterchildren(f"{_XS}attribute")),
        tuple(child.get("name", "") for child in children),
        has_text=complex_type.get("mixed") == "true",
    )
