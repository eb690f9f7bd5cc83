"""The first rows of a document: from its file's segments, and from any translations that were kept for them."""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence

import polib

from bkb.formats.job import Given
from bkb.formats.segments import Segment
from bkb.server.documents import schemas
from sstc.store.documents import DocumentRow, State
from sstc.tools.quote import words_in


def rows_for(segments: Sequence[Segment], kept: Iterable[schemas.KeptRow]) -> tuple[list[DocumentRow], list[str]]:
    """The rows, and a warning that quotes each kept translation for which there is none."""
    waiting = defaultdict[tuple[str, str], deque[schemas.KeptRow]](deque)
    for row in kept:
        waiting[row.source, row.context].append(row)
    rows = [_row(number, segment) for number, segment in enumerate(segments)]
    for number in sorted(range(len(rows)), key=lambda number: segments[number].target is not None):
        if waiting and (taken := _take(segments[number], waiting)):
            state = State.CONFIRMED if taken.approved else State.EDITED
            text = segments[number].tidied(taken.text)
            rows[number] = rows[number]._replace(text=text, state=state, machine=False, edited=1)
    lost = (row for rest in waiting.values() for row in rest if row.text is not None)
    return rows, [f'No row is "{row.source}" now. Its translation was "{row.text}".' for row in lost]


def as_kept(row: DocumentRow) -> schemas.KeptRow:
    text = None if row.state is State.DRAFT else row.text
    return schemas.KeptRow(source=row.source, context=row.context, text=text, confirmed=row.state is State.CONFIRMED)


def catalog_of(texts: Iterable[tuple[str, str]]) -> bytes:
    """A PO file with an empty entry for each source and its context."""
    catalog = polib.POFile(wrapwidth=0)
    catalog.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
    catalog.extend(polib.POEntry(msgid=source, msgctxt=context or None) for source, context in texts)
    return str(catalog).encode()


def _row(number: int, segment: Segment) -> DocumentRow:
    words = words_in(segment.plain_source)
    row = DocumentRow(number, segment.source, segment.context, segment.engine_sources, words)
    if segment.target is None and not segment.approved:
        return row
    return row._replace(
        text=segment.target or "", state=State.CONFIRMED if segment.approved else State.DRAFT, machine=False
    )


def _take(segment: Segment, waiting: defaultdict[tuple[str, str], deque[schemas.KeptRow]]) -> Given | None:
    """Release 0.1.0 had a row for each text that the engine was asked for: without accelerators, and choices apart."""
    if rest := waiting[segment.source, segment.context]:
        row = rest.popleft()
        return None if row.text is None else Given(row.text, row.confirmed)
    parts: dict[str, schemas.KeptRow | None] = {}

    def translate(text: str, /, *, context: str = "") -> Given:
        part = parts[text] = waiting[text, context].popleft() if waiting[text, context] else None
        return Given(part.text if part and part.text else text)

    text = segment.draft(translate)
    typed = [part for part in parts.values() if part and part.text]
    if text is None:
        for part in typed:
            waiting[part.source, part.context].append(part)
    if text is None or not typed:
        return None
    return Given(text, len(typed) == len(parts) and all(part.confirmed for part in typed))
