"""Whether a translation says the opposite of its source, or gives another day or number in words."""

from collections.abc import Iterator
from functools import reduce
from operator import or_

from sstc.languages import meanings
from sstc.tools.findings import Check, Fault
from sstc.tools.qa.sides import Side

# The meanings from the first to the last exclude one another.
_CONTRASTS = {
    Check.MEANING: [("on", "off"), ("upper_bound", "lower_bound"), ("more", "less"), ("before", "after")],
    Check.NUMBER: [
        *(("morning", "evening"), ("two", "nine"), ("teen", "ten"), ("hundred", "billion")),
        *(("january", "december"), ("monday", "sunday")),
    ],
}


def contradictions(source: Side, target: Side) -> Iterator[Fault]:
    """People paraphrase, so a meaning that is only missing is let pass. One whose rival stands in its place is not."""
    missing = ~reduce(or_, (marker.may_say for marker in target.markers), 0)
    unsaid = ~reduce(or_, (marker.says for marker in source.markers), 0)
    for check, contrasts in _CONTRASTS.items() if source.markers and target.markers else ():
        for rivals in (meanings.bits_of(*ends) for ends in contrasts):
            if (ours := _saying(source, rivals & missing)) and (theirs := _saying(target, rivals & unsaid)):
                yield check, f"the source has {ours}, but the target {theirs}"


def _saying(side: Side, bits: int) -> str:
    """The first marker that says any of these meanings, in quotes; or ""."""
    return next((side.quoted(start, end) for start, end, says, _ in side.markers if says & bits), "")
