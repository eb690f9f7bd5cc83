"""What a person does to rows: typing in them, and confirming them, which teaches the bank."""

from collections.abc import Sequence
from contextlib import suppress

from bkb.formats.segments import Segment
from bkb.server import changes
from bkb.server.documents import drafting, review, schemas
from bkb.server.documents.following import fingerprint, follow
from bkb.server.documents.library import Library
from bkb.server.refusals import reason_for
from bkb.server.schemas import Correction
from sstc import BankError, Example, InputError
from sstc.checks.screening import refuse
from sstc.store.documents import DocumentRow, State


def edit(library: Library, document: str, asked: schemas.Edits) -> schemas.Changes:
    _save(library, document, asked.edits, State.EDITED)
    return library.changes(document, asked.since)


def confirm(library: Library, document: str, asked: schemas.Confirmation) -> schemas.Changes:
    """The text is saved whatever becomes of it. A row is learned once, however often it is confirmed."""
    (segment,), notes = _editable(library, document, [asked]), list[str]()
    with library.reading(document) as (documents, _):
        (row,), is_repeat = documents.numbered(document, [asked.row]), documents.has_made(asked.id)
    is_learned = row.state is State.CONFIRMED and row.correction and _is_as_asked(row, segment, asked)
    if not (is_repeat or is_learned):
        try:
            correction, notes = _learn(library, segment, asked)
        except InputError as error:
            _save(
                library, document, [asked], State.EDITED, refusal=review.as_sentence(reason_for(error)), is_done=False
            )
            raise
        except BankError:  # It is learned when it is sent again. Meanwhile it can be downloaded.
            with suppress(BankError):
                _save(library, document, [asked], State.CONFIRMED, is_done=False)
            raise
        _save(library, document, [asked], State.CONFIRMED, correction)
        follow(library, document)
        drafting.refresh(library, document, [] if asked.next is None else [asked.next])
    return library.changes(document, asked.since).model_copy(update={"notes": notes})


def _editable(library: Library, document: str, edits: Sequence[schemas.Edit]) -> list[Segment]:
    segments = library.numbered(document, [edit.row for edit in edits])
    if any(segment.unit.known.locked for segment in segments):
        raise InputError("the file has locked this row, so it cannot be changed.")
    return segments


def _learn(library: Library, segment: Segment, asked: schemas.Confirmation) -> tuple[str, list[str]]:
    """What stands for the change, if one was made, and the notes on it."""
    text, translator = segment.tidied(asked.text), library.service.translator
    if fault := segment.fault(text):
        raise InputError(review.as_sentence(fault))
    pairs, notes = segment.pairs(text), list[str]()
    if library.service.settings.read_only or not pairs:
        return "", notes
    if len(pairs) == 1:
        [(source, target)], outline = pairs, asked.outline
        fits = outline and (outline.source.text, outline.target.text) == (source, target)
        given = {"context": segment.context, "outline": outline if fits else None, "force": asked.force}
        notes = changes.learn(
            translator, Correction.model_validate({"source": source, "target": target, **given})
        ).notes
    else:
        examples = [Example(*pair, context=segment.context) for pair in pairs]
        translator.learn_many(examples, force=asked.force, leave_out=refuse)
    return fingerprint(translator.bank.history()[-1]), notes


def _save(
    library: Library,
    document: str,
    edits: Sequence[schemas.Edit],
    state: State,
    correction: str = "",
    refusal: str | None = None,
    is_done: bool = True,
) -> None:
    """An edit that is not done may be sent again."""
    reviewer, segments = review.Reviewer(library.service.translator), _editable(library, document, edits)
    texts = [segment.tidied(edit.text or "") for edit, segment in zip(edits, segments, strict=True)]
    assessments = [reviewer.assess(*pair, refusal=refusal) for pair in zip(segments, texts, strict=True)]
    all_segments = library.segments(document)
    with library.changing(document) as (documents, found):
        rows = {row.number: row for row in documents.numbered(document, (edit.row for edit in edits))}
        changed = {}
        for edit, segment, text, assessment in zip(edits, segments, texts, assessments, strict=True):
            row = rows[edit.row]
            if documents.has_made(edit.id) or (state is State.EDITED and not refusal and _stays(row, segment, edit)):
                continue
            new = row._replace(text=text, state=state, machine=False, stale=False, assessment=assessment)
            if edit.text is None:
                new = row._replace(text=None, state=State.DRAFT, machine=True, stale=True, assessment={})
            rows[edit.row] = changed[edit.row] = new._replace(
                previous=None,
                outline=edit.outline.model_dump() if edit.outline else None,
                correction=correction,
                displaced=_displaced(row, edit, text),
                author=edit.author,
                edited=found.revision + 1,
            )
            if is_done:
                documents.note_made(document, edit.id)
        review.put(documents, document, all_segments, list(changed.values()))


def _stays(row: DocumentRow, segment: Segment, edit: schemas.Edit) -> bool:
    """Whether typing has left a confirmed row as it was."""
    return row.state is State.CONFIRMED and _is_as_asked(row, segment, edit)


def _is_as_asked(row: DocumentRow, segment: Segment, edit: schemas.Edit) -> bool:
    has_outline = edit.outline is None or edit.outline.model_dump() == row.outline
    return edit.text is not None and segment.tidied(edit.text) == row.text and has_outline


def _displaced(row: DocumentRow, edit: schemas.Edit, text: str) -> str | None:
    """What gives way to a new draft, or was typed by another author unseen. It is kept while this one types on."""
    if edit.text is None and not row.machine:
        return row.text
    if row.author != edit.author:
        return row.text if row.edited > edit.seen and row.text != text else None
    return row.displaced if row.displaced != text else None
