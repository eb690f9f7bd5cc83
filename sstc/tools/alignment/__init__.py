"""Pairing the sentences of a document with those of its translation."""

from sstc.tools.alignment.aligner import UnrelatedError, align
from sstc.tools.alignment.beads import SURE, Bead

__all__ = ["SURE", "Bead", "UnrelatedError", "align"]
