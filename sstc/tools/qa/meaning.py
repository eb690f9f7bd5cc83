"""Whether a translation says the opposite of its source, or gives another day or number in words."""

from collections.abc import Iterator
from functools import reduce
from operator import or_

from sstc.languages import meanings
from sstc.tools.qa.findings import Check, Fault
from sstc.tools.qa.segments import Marked, Side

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
    for check, contrasts in _CONTRASTS.items() if source.markers and target.markers else ():
        for rivals in (meanings.bits_of(*ends) for ends in contrasts):
            ours, theirs = _unmatched(source, target, rivals), _unmatched(target, source, rivals)
            if ours and theirs:
                yield check, f"the source has {source.quoted(*ours[:2])}, but the target {target.quoted(*theirs[:2])}"


def _unmatched(side: Side, other: Side, rivals: int) -> Marked | None:
    said = reduce(or_, (marker.may_say for marker in other.markers))
    return next((marker for marker in side.markers if marker.says & rivals & ~said), None)
