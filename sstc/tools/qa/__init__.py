"""Quality assurance: what is wrong in a translation, whoever made it."""

from sstc.tools.findings import Check, Finding, Segment
from sstc.tools.qa.inspection import Checker
from sstc.tools.qa.memory import segments_in_force

__all__ = ["Check", "Checker", "Finding", "Segment", "segments_in_force"]
