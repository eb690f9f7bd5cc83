"""The rules that a pair must pass to be stored, whoever brings it."""

import logging
from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple

from sstc.checks.numbers import number_fault
from sstc.checks.placeholders import placeholder_fault
from sstc.errors import InputError
from sstc.model import Example, Kind, Review
from sstc.text.normalisation import is_blank

log = logging.getLogger(__name__)


class Fault(StrEnum):
    """Why a pair is not stored. The value reads well after a number: "3 with broken placeholders"."""

    INVISIBLE = "with no visible text"
    PLACEHOLDERS = "with broken placeholders"
    NUMBERS = "with other numbers"
    SWAPPED = "the wrong way round"
    DRAFT = "unedited draft(s)"
    CONFLICT = "in conflict with another term"


class Remedy(NamedTuple):
    """What the user can do about a fault: mend it, or perhaps insist by an option."""

    mend: str
    option: str | None = None

    def __str__(self) -> str:
        return f"{self.mend} To take it as it is, give --{self.option}." if self.option else self.mend


REMEDIES = {
    Fault.INVISIBLE: Remedy("Give each side a text."),
    Fault.PLACEHOLDERS: Remedy("Keep the source's placeholders and tags. To reorder some, number them: %2$d, %1$s."),
    Fault.NUMBERS: Remedy("Check the numbers.", "force"),
    Fault.SWAPPED: Remedy("Put the source first.", "force"),
    Fault.DRAFT: Remedy("A draft is learned once it is edited.", "approved"),
    Fault.CONFLICT: Remedy("The term in force stays.", "replace"),
}


class UnfitError(InputError):
    """A pair breaks a rule. The `cause` starts with its place, if it has one."""

    def __init__(self, example: Example, fault: Fault, cause: str) -> None:
        self.example, self.fault, self.cause = example, fault, str(example.error(f"{cause}."))
        super().__init__(f"{self.cause} {REMEDIES[fault]}")


LeaveOut = Callable[[UnfitError], None]  # Is told of each pair that is not stored. If it raises, none is.


def warn(error: UnfitError) -> None:
    log.warning('Left out "%.60s": %s', error.example.source, error)


def refuse(error: UnfitError) -> None:
    raise error


def screened(
    examples: Iterable[Example], languages: tuple[str, str], force: bool, leave_out: LeaveOut
) -> Iterator[Example]:
    """Those that pass. `force` lets numbers differ, as they always may in a dictionary: `14 July` is a feast's name."""
    for example in examples:
        source, target = example.source, example.target
        if example.review is Review.DRAFT:
            leave_out(unedited(example))
        elif is_blank(source) or is_blank(target):
            side = "source" if is_blank(source) else "target"
            leave_out(UnfitError(example, Fault.INVISIBLE, f"the {side} has only invisible characters"))
        elif cause := placeholder_fault(source, target):
            leave_out(UnfitError(example, Fault.PLACEHOLDERS, cause))
        elif not (force or example.kind is Kind.ENTRY) and (cause := number_fault(source, target, languages)):
            leave_out(UnfitError(example, Fault.NUMBERS, cause))
        else:
            yield example


def unedited(example: Example) -> UnfitError:
    return UnfitError(example, Fault.DRAFT, f'the translation of "{example.source:.60}" is the engine\'s own draft')


def is_broken(source: str, target: str) -> bool:
    """Whether a pair is never to be served, though a bank may hold it from before there were rules."""
    return is_blank(target) or placeholder_fault(source, target) is not None
