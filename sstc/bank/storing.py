"""From examples to stored rows: annotating them, writing them, and saying so in the history."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from sstc.bank.backend import Backend
from sstc.model import Example, Kind
from sstc.progress import Progress
from sstc.store.rows import AnyRow, Row
from sstc.store.transactions import Reader, Writer
from sstc.wording import counted

if TYPE_CHECKING:
    from sstc.annotation.edits import DraftWord

_BULK = 50  # An aligner is trained for so many sentences or more, unless they are under a hundredth of the bank.
_MAX_TRAINING = 50_000  # It learns from up to so many of the bank's examples as well.
_ENOUGH = 15_000  # If the bank has fewer, those that it lies over make up the rest.
_SENTENCES = Kind.EXAMPLE, Kind.CORRECTION


def annotated(
    backend: Backend,
    examples: list[Example],
    progress: Progress,
    parser: str | None = None,
    drafts: Mapping[str, Sequence[DraftWord]] | None = None,
) -> list[Row]:
    from sstc.annotation.annotator import Annotator  # Translating does not need it.

    cache, lower = backend.cache, backend.lower
    with backend.store.reading() as reader:
        forest, training = cache.state(reader).engine.forest, _training_rows(reader, lower, examples)
    annotator = Annotator(forest.vocabulary, forest.counts, backend.languages, parser, progress, drafts or {})
    return annotator.annotate(examples, training)


def write(writer: Writer, examples: Sequence[Example], annotated: Sequence[Row]) -> list[Row]:
    """Store examples with their gains. Their rows were annotated before their origins were settled."""
    rows = list(map(_as_held, annotated, examples))
    for number, example in enumerate(examples, writer.add(rows)):
        if example.kind is Kind.CORRECTION:
            writer.add_gains({(source, target): gain for source, target, gain in example.gains}, number)
    return rows


def summary_of(rows: Sequence[AnyRow]) -> str:
    if len(rows) == 1 and isinstance(rows[0], Row):
        return f"{rows[0].kind}: {rows[0].source:.60} → {rows[0].target:.60}"
    origins = list(dict.fromkeys(row.origin for row in rows if row.origin))
    kinds = ", ".join(counted(count, kind) for kind, count in Counter(row.kind for row in rows).items())
    return kinds + (f" from {origins[0] if len(origins) == 1 else counted(len(origins), 'origin')}" if origins else "")


def _as_held(row: Row, example: Example) -> Row:
    origin, file, count, revised = held = example.origin, example.file, example.count, example.revised
    is_same = held == (row.origin, row.file, row.seen, row.revised)
    return row if is_same else row._replace(origin=origin, file=file, seen=count, revised=revised)


def _training_rows(reader: Reader, lower: Sequence[Backend], new: list[Example]) -> list[Row] | None:
    """The stored examples that an aligner is to learn from, or None if too few are new to be worth training one."""
    plain = sum(e.kind in _SENTENCES and not (e.annotation and e.annotation.complete) for e in new)
    if plain < max(_BULK, reader.size() / 100):
        return None
    rows = _sample(reader.rows(), _MAX_TRAINING)
    for bank in lower:
        if len(rows) < _ENOUGH:
            rows += _sample(bank.store.rows(), _ENOUGH - len(rows))
    return rows


def _sample(rows: Iterable[Row], most: int) -> list[Row]:
    sentences = [row for row in rows if row.kind in _SENTENCES]
    return sentences[:: 1 + len(sentences) // most]
