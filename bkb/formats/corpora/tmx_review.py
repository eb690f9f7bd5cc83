"""What a TMX unit tells of its review. The standard has no state, but tools note one in properties and authors."""

import re
from collections.abc import Iterator
from functools import lru_cache

from bkb.formats import statuses
from bkb.formats.intake import Skip
from bkb.formats.statuses import Status, is_machine, status_of, truth_of
from bkb.formats.syntax.markup import Element

# A field of the user's own is "Att::Status" or "Txt::Status" in Trados 2007, and "x-Status:SinglePicklist" in Studio.
_PROPERTY = re.compile(r"(?:x-|att::|txt::)?([^:]*).*", re.IGNORECASE | re.DOTALL)
_STATE = re.compile("(review|translation|approval)?(status|state)|confirmationlevel|statequalifier")
_APPROVAL = ("approved", "reviewed", "confirmed")


def mark_of(unit: Element, source: Element, target: Element, own: bool) -> Skip | None:
    """What stands against two variants of a unit. In our `own` files, an origin is a name and says nothing of that."""
    found = [Status.MACHINE if _is_signed_by_machine(unit, source, target) else None]
    for name, value in _properties(unit, source, target):
        if _STATE.fullmatch(name) or name in _APPROVAL:
            truth = truth_of(value) if name in _APPROVAL else None
            found.append(status_of(value) if truth is None else Status.APPROVED if truth else Status.UNAPPROVED)
        elif name == "origin" and not own and is_machine(value):  # Trados has "Nmt", and OmegaT "MT:[DeepL]".
            found.append(Status.MACHINE)
    return statuses.mark_of(found)


def _properties(*holders: Element) -> Iterator[tuple[str, str]]:
    for holder in holders:
        for prop in holder.iterchildren("{*}prop"):
            yield _name_of(prop.get("type", "")), prop.text or ""


@lru_cache(maxsize=256)
def _name_of(property_type: str) -> str:
    return re.sub("[^a-z]", "", _PROPERTY.sub(r"\1", property_type, count=1).lower())


def _is_signed_by_machine(unit: Element, source: Element, target: Element) -> bool:
    """Whether a machine was the last to write either text."""
    if is_machine(
        target.get("changeid") or unit.get("changeid") or target.get("creationid") or unit.get("creationid", "")
    ):
        return True
    return any(
        is_machine(variant.get("changeid") or variant.get("creationid", "")) and not _was_changed_after(unit, variant)
        for variant in (source, target)
    )


def _was_changed_after(unit: Element, variant: Element) -> bool:
    """Dates such as 20240131T120000Z sort as texts. Without them, only a second author shows a change."""
    changed, written = unit.get("changedate"), variant.get("changedate") or variant.get("creationdate")
    if not unit.get("changeid"):
        return False
    if changed and written:
        return changed > written
    return not variant.get("changeid") and unit.get("changeid") != unit.get("creationid")
