"""Quality assurance: what is wrong in a translation, whoever made it."""

from sstc.tools.qa.findings import Check, Finding
from sstc.tools.qa.inspection import Checker
from sstc.tools.qa.segments import Segment

__all__ = ["Check", "Checker", "Finding", "Segment"]
