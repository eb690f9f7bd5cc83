"""From examples to the rows that a bank is to store: telling those that are new to it, and annotating them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from sstc.annotation.annotator import Annotator
from sstc.annotation.edits import DraftWord
from sstc.bank.keeper import Keeper
from sstc.model import Annotation, Example, Kind
from sstc.model.tree import SSTC
from sstc.progress import Progress
from sstc.store.rows import Row
from sstc.store.transactions import Reader
from sstc.text.case import fold
from sstc.wording import counted

_BULK = 50  # An aligner is trained for so many sentences or more, unless they are under a hundredth of the bank.
_TEACHERS = 50_000  # It learns from up to so many of the bank's examples as well.


def merged(examples: Iterable[Example]) -> tuple[list[Example], int]:
    """Each distinct example once, with its repeats in its count; and how many repeats there were.

    Terms and corrections keep the place of their last mention, since the newest of them holds.
    """
    distinct: dict[tuple[object, ...], Example] = {}
    repeats = 0
    for example in examples:
        key = *_identity(example), example.annotation, example.name
        if key in distinct:
            first = distinct.pop(key) if _newest_holds(example) else distinct[key]
            example, repeats = replace(first, count=first.count + example.count), repeats + 1
        distinct[key] = example
    return list(distinct.values()), repeats


def newcomers(reader: Reader, examples: list[Example]) -> tuple[list[Example], list[int]]:
    """The examples to add, and the numbers of the stored ones that they replace.

    A stored example is replaced by one with its texts and another annotation. A term or a correction also replaces
    itself where a rival has come since, so as to be the newest again.
    """
    if not reader.highest_number():
        return examples, []
    last = {_rivalry(example): example for example in examples if _newest_holds(example)}
    new, replaced, kept = [], set[int](), set[int]()
    for example in examples:
        rows = reader.with_source(example.source)
        twins = [row for row in rows if _identity(row) == _identity(example)]
        same = [row for row in twins if _agrees(row, example.annotation)]
        if same and last.get(_rivalry(example)) is example:
            newest = [row for row in rows if _rivalry(row) == _rivalry(example)][-1]
            same = same if newest in twins else []
        if same:
            kept.update(row.number for row in same)
        else:
            new.append(example)
            replaced.update(row.number for row in twins)
    return new, sorted(replaced - kept)


def annotated(
    keeper: Keeper,
    examples: list[Example],
    progress: Progress,
    parser: str | None = None,
    drafts: Mapping[str, Sequence[DraftWord]] | None = None,
) -> list[Row]:
    with keeper.store.reading() as reader:
        forest, teachers = keeper.state(reader).engine.forest, _teachers(reader, examples)
    annotator = Annotator(forest.vocabulary, forest.counts, keeper.languages, parser, progress, drafts or {})
    return annotator.annotate(examples, teachers)


def summary_of(rows: list[Row]) -> str:
    if len(rows) == 1:
        return f"{rows[0].kind}: {rows[0].source:.60} → {rows[0].target:.60}"
    origins = list(dict.fromkeys(row.origin for row in rows if row.origin))
    kinds = ", ".join(counted(count, kind) for kind, count in Counter(row.kind for row in rows).items())
    return kinds + (f" from {origins[0] if len(origins) == 1 else counted(len(origins), 'origin')}" if origins else "")


def _teachers(reader: Reader, new: list[Example]) -> list[Row] | None:
    """The stored examples that an aligner is to learn from, or None if too few are new to be worth training one."""
    sentences = (Kind.EXAMPLE, Kind.CORRECTION)
    plain = sum(e.kind in sentences and not (e.annotation and e.annotation.complete) for e in new)
    if plain < max(_BULK, reader.highest_number() / 100):
        return None
    rows = [row for row in reader.rows() if row.kind in sentences]
    return rows[:: 1 + len(rows) // _TEACHERS]


def _identity(example: Example | Row) -> tuple[str, ...]:
    return example.kind, example.source, example.target, example.context


def _newest_holds(example: Example) -> bool:
    return example.kind in (Kind.TERM, Kind.CORRECTION)


def _rivalry(example: Example | Row) -> tuple[str, ...]:
    return example.kind, fold(example.source) if example.kind == Kind.TERM else example.source, example.context


def _agrees(row: Row, given: Annotation | None) -> bool:
    """Whether a stored example has every part that is given."""
    if given is None:
        return True
    stored = row.pair()
    sides = (given.source, stored.source), (given.target, stored.target)
    elements = (given.snode_pairs, stored.snode_pairs), (given.stree_pairs, stored.stree_pairs)
    return all(side == (own if isinstance(side, SSTC) else own.sentence) for side, own in sides) and all(
        pairs in (None, own) for pairs, own in elements
    )
