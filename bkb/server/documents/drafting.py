"""Bringing stale rows up to date, a few at a time: the engine's drafts, and what a reviewer is told of each row."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from bkb.formats.job import Given
from bkb.formats.segments import Segment
from bkb.server import batching, outlines
from bkb.server.documents import following, review, schemas
from bkb.server.documents.library import Library
from bkb.server.schemas import Draft
from sstc import Result, Translator
from sstc.batches import BATCH, in_batches

_BATCH = 20  # Rows. Those that come into sight may have to wait for so many.
_ALTERNATIVES = 4
_DRAFTERS = 2  # More would only wait for the interpreter's lock.


def draft_some(library: Library, document: str, drafting: schemas.Drafting) -> schemas.Changes:
    """Those that are asked for first, if any of them is stale; else those nearest to them, the undrafted first."""
    following.follow(library, document)
    with library.reading(document) as (documents, _):
        stale, undrafted = set(documents.stale(document)), set(documents.undrafted(document))
    if first := [number for number in drafting.first if number in stale]:
        with library.service.priority.taken():
            refresh(library, document, first)
    else:
        start = min(drafting.first, default=0)
        others = sorted(stale, key=lambda number: (number not in undrafted, number < start, abs(number - start)))
        refresh(library, document, others[:_BATCH], between=library.service.priority.give_way)
    return library.changes(document, drafting.since)


def draft_all(library: Library, document: str, numbers: Sequence[int]) -> None:
    """For someone who is waiting. Half of the time goes to kernels, which run beside the other threads."""
    with ThreadPoolExecutor(_DRAFTERS, "drafter") as pool:
        list(pool.map(partial(refresh, library, document, assess=False), in_batches(numbers, BATCH)))


def refresh(
    library: Library,
    document: str,
    numbers: Sequence[int],
    assess: bool = True,
    between: Callable[[], None] = lambda: None,
) -> None:
    """Those of the rows that are stale. Unassessed, they are far quicker to draft, and stay so."""
    if not numbers:
        return
    translator, segments = library.service.translator, library.segments(document)
    with library.reading(document) as (documents, before):
        rows = [row for row in documents.numbered(document, numbers) if row.stale]
    drafts = _drafts(translator, [segments[row.number] for row in rows if row.machine])
    reviewer, fresh = review.Reviewer(translator), {}
    for row in rows:
        between()
        text, results = next(drafts) if row.machine else (row.text or "", [])
        first = row.previous or row.text
        new = row._replace(text=text, previous=first if row.machine and first != text else None, stale=not assess)
        if assess:
            refusal = row.assessment.get("problem") if not row.machine else None
            new = new._replace(assessment=reviewer.assess(segments[row.number], text, results, refusal))
        fresh[row.number, row.revision] = new
    with library.changing(document) as (documents, after):
        unedited = (fresh.get((row.number, row.revision)) for row in documents.numbered(document, numbers))
        is_outdated = after.followed != before.followed
        rows = [row._replace(stale=row.stale or is_outdated) for row in unedited if row]
        review.put(documents, document, segments, rows)


def details(library: Library, document: str, number: int) -> Draft:
    """The engine's draft of a row. Its texts have the row's accelerator, and its outline has none."""
    (segment,) = library.numbered(document, [number])
    result = library.service.translator.translate(segment.plain_source, segment.context, alternatives=_ALTERNATIVES)
    draft = outlines.draft_of(result)
    others = [segment.marked(text) for text in draft.alternatives]
    return draft.model_copy(update={"text": segment.marked(draft.text), "alternatives": others})


def _drafts(translator: Translator, segments: Sequence[Segment]) -> Iterator[tuple[str, list[Result]]]:
    """Each segment's draft, with the results that it was made of. One that is not sound is shown as it is."""
    texts = list(dict.fromkeys((source, segment.context) for segment in segments for source in segment.engine_sources))
    results = {texts[place]: result for place, result in batching.translate_each(translator, texts)}
    used: list[Result] = []

    def translate(text: str, /, *, context: str = "") -> Given:
        used.append(results.get((text, context)) or translator.translate(text, context))
        return Given(used[-1].text)

    for segment in segments:
        used = []
        text = segment.draft(translate)
        if text is None:
            text = segment.marked(translate(segment.plain_source, context=segment.context).text)
        yield segment.tidied(text), used
