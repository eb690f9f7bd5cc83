"""What an XLIFF file tells of a translation's review, by the standard and in the markup of Trados, memoQ and Phrase.

A segment is the element that holds the <source>. A `mid` names one sentence of an XLIFF 1 unit that a tool has split.
"""

import re
from collections.abc import Iterator

from bkb.formats import statuses
from bkb.formats.intake import Skip
from bkb.formats.statuses import Status, status_of, truth_of
from bkb.formats.syntax.markup import Element, child

TRADOS = "{http://sdl.com/FileTypes/SdlXliff/1.0}"
MEMOQ = "{MQXliff}"
PHRASE = "{http://www.memsource.com/mxlf/2.0}"

DRAFT_STATE = "needs-review-translation"  # In XLIFF 1.

_NAME_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")  # Trados spells the sentence "4 a" as the mid "4_x0020_a".


def mark_of(segment: Element, mid: str | None) -> Skip | None:
    """What stands against a translation. Tools that confirm a draft leave the standard's state as it was."""
    of_tools = list(_tools_statuses(segment, mid))
    is_confirmed = bool(of_tools) and set(of_tools) <= {Status.TRANSLATED, Status.APPROVED, None}
    return statuses.mark_of([*_standard_statuses(segment, is_confirmed), *of_tools])


def is_locked(segment: Element, mid: str | None) -> bool:
    locks = [segment.get(f"{MEMOQ}locked"), segment.get(f"{PHRASE}locked")]
    locks += (definition.get("locked") for definition in trados_definitions(segment, mid))
    return any(lock and (lock == "locked" or truth_of(lock)) for lock in locks)


def is_unstarted(segment: Element, mid: str | None) -> bool:
    """Whether a target that copies its source is only a starting point."""
    if definitions := trados_definitions(segment, mid):
        return all(each.get("conf", "Draft") == "Draft" and each.get("origin") != "mt" for each in definitions)
    if segment.get(f"{MEMOQ}status") == "NotStarted":
        return True
    if truth_of(segment.get(f"{PHRASE}confirmed", "")) is False:
        return segment.get(f"{PHRASE}trans-origin") not in ("mt", "nt")  # "nt" is not for translation.
    state = _attribute_of_target(segment, "state") or segment.get("subState") or segment.get("state")
    return state in ("new", "needs-translation", "initial")


def trados_definitions(segment: Element, mid: str | None) -> list[Element]:
    """The <sdl:seg> of a sentence, or those of all the sentences."""
    found = list(segment.iterfind(f"{TRADOS}seg-defs/{TRADOS}seg"))
    if mid is None or not found:
        return found
    names = mid, _NAME_ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), mid)
    return [definition for definition in found if definition.get("id") in names]


def _standard_statuses(segment: Element, is_confirmed: bool) -> list[Status | None]:
    """Tools that approve a translation may leave its earlier state and qualifier as they were."""
    spelt = _attribute_of_target(segment, "state") or segment.get("state", "")
    state = None if is_confirmed and spelt == DRAFT_STATE else status_of(spelt)
    prefix, _, sub_state = segment.get("subState", "").rpartition(":")
    is_own = prefix == "sstc"  # It comes with the state "initial", so a reviewer who changed that has overruled it.
    qualifier = status_of(_attribute_of_target(segment, "state-qualifier") or ("" if is_own else sub_state))
    approved = truth_of(segment.get("approved", ""))
    if Status.REJECTED in (state, qualifier):
        return [Status.REJECTED]
    if approved or (approved is None and state is Status.APPROVED):
        return [Status.APPROVED]
    return [state, qualifier, None if approved is None else Status.UNAPPROVED]


def _tools_statuses(segment: Element, mid: str | None) -> Iterator[Status | None]:
    """In each, a person confirms a segment. Where its text came from matters only until then."""
    definitions = trados_definitions(segment, mid)
    for definition in definitions:
        level = status_of(definition.get("conf", "")) or Status.UNAPPROVED
        yield from (level, _machine(definition.get("origin", "")) if level is Status.UNAPPROVED else None)
    if not definitions and trados_definitions(segment, None):
        yield Status.UNAPPROVED
    if status := segment.get(f"{MEMOQ}status"):
        yield status_of(status) or Status.UNAPPROVED
    if (step := segment.get(f"{PHRASE}confirmed")) is not None:
        is_open = truth_of(step) is False
        yield from (Status.UNAPPROVED, _machine(segment.get(f"{PHRASE}trans-origin", ""))) if is_open else (None,)


def _attribute_of_target(segment: Element, name: str) -> str:
    target = child(segment, "target")
    return "" if target is None else target.get(name, "")


def _machine(origin: str) -> Status | None:
    return Status.MACHINE if statuses.is_machine(origin) else None
