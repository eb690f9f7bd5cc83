"""What the checks of `sstc.tools.qa` take and report. It loads none of the engine."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from sstc.model import Example


class Segment(NamedTuple):
    """Either text may be empty, as where an entry has no translation."""

    source: str
    target: str
    context: str = ""
    place: str = ""  # Such as "ms.po:12".

    @classmethod
    def of(cls, example: Example) -> "Segment":
        place = example.place or (f"example {example.number}" if example.number else "")
        return cls(example.source, example.target, example.context, place)


class Check(StrEnum):
    UNTRANSLATED = "untranslated"
    PLACEHOLDER = "placeholder"
    TAG = "tag"
    ADDRESS = "address"
    NUMBER = "number"
    NEGATION = "negation"
    MEANING = "meaning"
    TERM = "term"
    OMISSION = "omission"
    ADDITION = "addition"
    INCONSISTENCY = "inconsistency"


Fault = tuple[Check, str]


@dataclass(frozen=True, slots=True)
class Finding:
    """One thing that is wrong with the segment that was given at this `index`."""

    index: int
    segment: Segment
    check: Check
    message: str

    def to_dict(self) -> dict[str, Any]:
        """As values that JSON can hold."""
        return {"check": self.check.value, "message": self.message, **self.segment._asdict()}
