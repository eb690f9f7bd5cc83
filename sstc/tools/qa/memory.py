"""The part of a bank that is worth checking."""

from sstc import starter
from sstc.bank.bank import Bank
from sstc.model import Kind
from sstc.tools.findings import Segment


def segments_in_force(bank: Bank) -> list[Segment]:
    """Its own examples and corrections, but for those that a later correction or revision has overruled."""
    kinds = Kind.EXAMPLE, Kind.CORRECTION
    examples = [each for each in bank.examples(annotated=False) if each.kind in kinds and not starter.holds(each)]
    rulings = {(e.source, e.context): e for e in examples if e.revised}
    rulings |= {(e.source, e.context): e for e in examples if e.kind is Kind.CORRECTION}
    return [Segment.of(each) for each in examples if rulings.get((each.source, each.context), each) is each]
