"""What the checks report."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from sstc.tools.qa.segments import Segment


class Check(StrEnum):
    UNTRANSLATED = "untranslated"
    PLACEHOLDER = "placeholder"
    TAG = "tag"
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
