"""Running every check on some segments."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from statistics import median

from sstc.batches import in_batches
from sstc.errors import InputError
from sstc.model import Example
from sstc.model.example import MAX_CHARACTERS
from sstc.progress import Progress, silent
from sstc.text.normalisation import is_blank
from sstc.tools.findings import Check, Fault, Finding, Segment
from sstc.tools.knowledge import engine_of, lexicon_of
from sstc.tools.qa.completeness import coverage_faults, untranslated_faults
from sstc.tools.qa.consistency import inconsistencies
from sstc.tools.qa.literals import literal_faults
from sstc.tools.qa.meaning import contradictions
from sstc.tools.qa.negation import negation_check
from sstc.tools.qa.sides import Side, SideReader
from sstc.tools.qa.terms import term_faults
from sstc.translator import Translator

SegmentLike = Segment | Example | tuple[str, str] | tuple[str, str, str]

_BATCH = 1000  # Segments.
_PRIOR = 10  # Segments that are taken to be as long as their sources, beside those given.

_reader_for = cache(SideReader)  # The workbench makes a checker at each keystroke.


class Checker:
    """Checks translations by a translator's bank as it is now. Threads may share one.

    The bank supplies the glossary, and tells how words are usually translated.
    """

    def __init__(self, translator: Translator) -> None:
        self._engine, self._lexicon = engine_of(translator), lexicon_of(translator)
        self._reader, self._negation_faults = _reader_for(self._lexicon.languages), negation_check(self._lexicon)

    def findings(self, segments: Iterable[SegmentLike], progress: Progress = silent) -> list[Finding]:
        """What is wrong in examples, or in tuples of a source, a target and perhaps a context, in their order."""
        given = list(map(_as_segment, segments))
        findings, ratio = list(inconsistencies(given)), _usual_ratio(given)
        for batch in in_batches(range(len(given)), _BATCH):
            progress("Checking", batch[0], len(given))
            for index, sides in zip(batch, self._reader.read([given[index] for index in batch]), strict=True):
                findings += (
                    Finding(index, given[index], *fault) for fault in self._faults(given[index], *sides, ratio)
                )
        return sorted(findings, key=lambda finding: (finding.index, list(Check).index(finding.check)))

    def _faults(self, segment: Segment, source: Side, target: Side, usual_ratio: float) -> Iterator[Fault]:
        if is_blank(segment.source):
            yield from [(Check.ADDITION, "this translates nothing in the source")] * (not is_blank(segment.target))
            return
        if is_blank(segment.target):
            yield Check.UNTRANSLATED, "there is no translation"
            return
        yield from literal_faults(segment, source, target, self._lexicon.languages)
        if left := dict.fromkeys(untranslated_faults(source, target, self._lexicon)):
            yield from left
            return
        yield from self._negation_faults(source, target)
        yield from contradictions(source, target)
        yield from term_faults(source, target, self._engine.within(segment.context))
        yield from coverage_faults(source, target, self._lexicon, usual_ratio)


def _usual_ratio(segments: Sequence[Segment]) -> float:
    """Of a target's length to its source's. A few segments cannot move it far from 1."""
    ratios = [len(target) / len(source) for source, target, *_ in segments if source and target and source != target]
    return median([1.0] * _PRIOR + ratios)


def _as_segment(given: SegmentLike) -> Segment:
    match given:
        case Segment():
            return given
        case Example():
            return Segment.of(given)
        case (str(), str(), *_) if max(len(given[0]), len(given[1])) <= MAX_CHARACTERS:
            return Segment(*given)
    raise InputError(f"{given!r:.60} cannot be checked. Give two texts of up to {MAX_CHARACTERS:,} characters each.")
