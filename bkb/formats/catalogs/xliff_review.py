"""What an XLIFF file tells of a translation's review, by the standard and in the markup of Trados, memoQ and Phrase."""

from collections.abc import Iterator

from bkb.formats import statuses
from bkb.formats.intake import Skip
from bkb.formats.statuses import Status, status_of, truth_of
from bkb.formats.syntax.markup import Element

_TRADOS = "{http://sdl.com/FileTypes/SdlXliff/1.0}"
_MEMOQ = "{MQXliff}"
_PHRASE = "{http://www.memsource.com/mxlf/2.0}"


def mark_of(unit: Element, segment: Element, target: Element, sentence: str | None) -> Skip | None:
    """What stands against a target, or against the sentence of it that has the given `mid`."""
    return statuses.mark_of([*_standard_statuses(unit, segment, target), *_tools_statuses(unit, sentence)])


def _standard_statuses(unit: Element, segment: Element, target: Element) -> list[Status | None]:
    """Tools that approve a translation may leave its earlier state and qualifier as they were."""
    state = status_of(target.get("state") or segment.get("state", ""))
    prefix, _, sub_state = segment.get("subState", "").rpartition(":")
    is_own = prefix == "sstc"  # It comes with the state "initial", so a reviewer who changed that has overruled it.
    qualifier = status_of(target.get("state-qualifier") or ("" if is_own else sub_state))
    approved = truth_of(unit.get("approved", ""))
    if Status.REJECTED in (state, qualifier):
        return [Status.REJECTED]
    if approved or (approved is None and state is Status.APPROVED):
        return [Status.APPROVED]
    return [state, qualifier, None if approved is None else Status.UNAPPROVED]


def _tools_statuses(unit: Element, sentence: str | None) -> Iterator[Status | None]:
    """In each, a person confirms a segment. Where its text came from matters only until then."""
    for definition in unit.iter(f"{_TRADOS}seg"):
        if definition.get("id") == sentence:
            level = status_of(definition.get("conf", "")) or Status.UNAPPROVED
            yield from (level, _machine(definition.get("origin", "")) if level is Status.UNAPPROVED else None)
    if status := unit.get(f"{_MEMOQ}status"):
        yield status_of(status) or Status.UNAPPROVED
    if truth_of(unit.get(f"{_PHRASE}confirmed", "")) is False:
        yield from (Status.UNAPPROVED, _machine(unit.get(f"{_PHRASE}trans-origin", "")))


def _machine(origin: str) -> Status | None:
    return Status.MACHINE if statuses.is_machine(origin) else None
