"""What a reviewer is told of a row: the engine's doubts, what would break the file, and the findings of `bkb qa`."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from bkb.formats.segments import Segment
from bkb.server import limits
from bkb.server.documents import schemas
from sstc import Result, Translator
from sstc.checks.placeholders import syntax_in
from sstc.model.elements import UNLINKED
from sstc.store.documents import DocumentRow, Documents
from sstc.tools import qa
from sstc.tools.qa.consistency import inconsistencies

_OF_SYNTAX = qa.Check.PLACEHOLDER, qa.Check.TAG


class Reviewer:
    """By the bank as it is now."""

    def __init__(self, translator: Translator) -> None:
        self._checker = qa.Checker(translator)

    def assess(
        self, segment: Segment, text: str, results: Sequence[Result] = (), refusal: str | None = None
    ) -> dict[str, Any]:
        """The `results` are those that a draft was made of. A `refusal` is why the bank would not learn the text."""
        is_held = text == segment.target and segment.approved
        fault = segment.fault(text) if text and not is_held else None
        problem = refusal or (fault and as_sentence(fault))
        is_checkable = segment.engine_sources and 0 < len(text) <= limits.TEXT_CHARACTERS
        assessment = schemas.Assessment(
            syntax=syntax_in(segment.plain_source),
            confidence=round(min(result.confidence for result in results), 3) if results else None,
            doubts=[doubt for result in results for doubt in _doubts(result)],
            problem=problem,
            findings=list(self._findings(segment, text, problem or "")) if is_checkable else [],
        )
        return assessment.model_dump(exclude_defaults=True)

    def _findings(self, segment: Segment, text: str, problem: str) -> Iterator[str]:
        """Less what the problem has said already."""
        for finding in self._checker.findings([(segment.plain_source, segment.plain(text), segment.context)]):
            if not (problem and (finding.check in _OF_SYNTAX or finding.message.lower() in problem.lower())):
                yield as_sentence(finding.message)
        if segment.accelerator and segment.plain(text) == text:
            yield f"The accelerator is missing. Put {segment.accelerator.mark} before the letter of your choice."


def put(documents: Documents, document: str, segments: Sequence[Segment], rows: Sequence[DocumentRow]) -> None:
    """Store rows, and note on them and on the other rows of their sources whether they agree."""
    changed, sources = {row.number: row for row in rows}, {segments[row.number].plain_source for row in rows}
    others = (number for number, segment in enumerate(segments) if segment.plain_source in sources)
    twins = [changed.get(row.number, row) for row in documents.numbered(document, others)]
    found = {twins[each.index].number: each.message for each in inconsistencies(list(_for_qa(twins, segments)))}
    for row in twins:
        message = as_sentence(found[row.number]) if row.number in found else None
        if message != row.assessment.get("inconsistency"):
            changed[row.number] = row._replace(assessment={**row.assessment, "inconsistency": message})
    documents.put(document, list(changed.values()))


def as_sentence(cause: str) -> str:
    return f"{cause[:1].upper()}{cause[1:].removesuffix('.')}."


def _for_qa(rows: Iterable[DocumentRow], segments: Sequence[Segment]) -> Iterator[qa.Segment]:
    for row in rows:
        segment = segments[row.number]
        yield qa.Segment(segment.plain_source, segment.plain(row.text or ""), row.context, f"row {row.number + 1}")


def _doubts(result: Result) -> Iterator[schemas.Doubt]:
    for doubt in result.warnings:
        own = [word for word in result.links.source if word.sentence == doubt.sentence]
        if words := [word for position, word in enumerate(own) if position in set(doubt.source)]:
            links = {(word.sentence, word.link) for word in words if word.link != UNLINKED}
            became = [result.text[w.start : w.end] for w in result.links.target if (w.sentence, w.link) in links]
            source = result.source[words[0].start : words[-1].end]
            yield schemas.Doubt(source=source, target=became, cause=doubt.cause.value)
