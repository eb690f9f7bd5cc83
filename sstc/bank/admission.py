"""Telling which examples are new to a bank, which stored ones they replace, and which terms they contradict.

A pair that two origins or files bring is stored for each, so that either can be removed, but it counts once. When a
file is imported again, the translations that it has for a source replace those that it had.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from operator import itemgetter
from pathlib import PurePosixPath

from sstc.bank.origins import file_of
from sstc.checks.screening import Fault, UnfitError
from sstc.model import Annotation, Example, Kind, Review
from sstc.model.tree import SSTC
from sstc.store.rows import Row
from sstc.store.transactions import Reader
from sstc.text.case import fold
from sstc.text.normalisation import plain

_Rivals = dict[int, Example]  # Examples of one kind, source and context, by their places in a batch.


@dataclass(slots=True)
class Admission:
    """What is to become of a batch."""

    to_store: list[tuple[int, Example]] = field(default_factory=list)  # Each with the place of its texts in the batch.
    to_remove: set[int] = field(default_factory=set)  # The numbers of stored examples.
    conflicts: list[UnfitError] = field(default_factory=list)
    new: set[int] = field(default_factory=set)  # The places of the examples that tell the bank anything new.
    revised: int = 0  # How many of those replace another translation.
    withdrawn: int = 0  # How many stored examples their files now reject.

    def store(self, place: int, example: Example, instead_of: Iterable[Row] = (), is_new: bool = True) -> None:
        self.to_store.append((place, example))
        for row in instead_of:
            self.to_remove.add(row.number)
        if is_new:
            self.new.add(place)


def merged(examples: Iterable[Example]) -> list[Example]:
    """Each distinct example once, with its repeats in its count.

    A correction keeps the place of its last mention, since the newest holds.
    """
    distinct: dict[tuple[object, ...], Example] = {}
    for example in examples:
        held_as = example.origin, example.file, example.path, example.kind, example.review is Review.REJECTED
        key = *_texts(example), example.context, *held_as, example.annotation, example.name
        if key in distinct:
            first = distinct.pop(key) if example.kind is Kind.CORRECTION else distinct[key]
            example = replace(first, count=first.count + example.count)
        distinct[key] = example
    return list(distinct.values())


def admission_of(reader: Reader, examples: Sequence[Example], replace_terms: bool) -> Admission:
    """A term that contradicts the one in force is a conflict, unless it revises that one or is to replace it."""
    groups: defaultdict[tuple[str, ...], _Rivals] = defaultdict(dict)
    for place, example in enumerate(examples):
        groups[_rivalry(example)][place] = example
    stored = defaultdict(list)
    for source in {fold(example.source) for example in examples} if reader.highest_number() else ():
        for row in reader.with_source(source):
            stored[_rivalry(row)].append(row)

    admission = Admission()
    for key, group in groups.items():
        rivals = {place: example for place, example in group.items() if example.review is not Review.REJECTED}
        if len(rivals) == 1 and key not in stored:  # As nearly all are, so this spares most of the time.
            admission.store(*rivals.popitem())
            continue
        rows = _withdraw(group, rivals, stored[key], admission) if key in stored else []
        if key[0] == Kind.TERM and rivals and not replace_terms:
            rivals = _without_conflicts(rivals, rows, admission.conflicts)
        _admit(rivals, rows, admission)
    admission.to_store.sort(key=itemgetter(0))
    return admission


def _withdraw(group: _Rivals, rivals: _Rivals, rows: list[Row], admission: Admission) -> list[Row]:
    """Remove what a file had brought, and has since marked as rejected. Returns the other rows."""
    rejected = [row for row in rows if _is_brought(row, group) and not _is_brought(row, rivals)]
    admission.to_remove.update(row.number for row in rejected)
    admission.withdrawn += len(rejected)
    return [row for row in rows if row not in rejected]


def _without_conflicts(terms: _Rivals, rows: list[Row], conflicts: list[UnfitError]) -> _Rivals:
    """Where the bank has no term that stands, the first of the new ones does."""
    outdated = _outdated(terms, rows)
    standing = [row for row in rows if fold(row.target) == fold(rows[-1].target) and row not in outdated]
    holder = standing[-1] if standing else next(iter(terms.values()))
    agreeing = {place: term for place, term in terms.items() if fold(term.target) == fold(holder.target)}
    where = (isinstance(holder, Example) and holder.place) or file_of(holder) or "the glossary"
    for term in (term for place, term in terms.items() if place not in agreeing):
        cause = f'the term "{term.source:.60}" is "{term.target:.60}" here, but "{holder.target:.60}" in {where}'
        conflicts.append(UnfitError(term, Fault.CONFLICT, cause))
    return agreeing


def _admit(rivals: _Rivals, rows: list[Row], admission: Admission) -> None:
    first, outdated = len(admission.to_store), _outdated(rivals, rows)
    admission.to_remove.update(row.number for row in outdated)
    known = set(map(_texts, rows))
    for place, example in rivals.items():
        twins = [row for row in rows if _texts(row) == _texts(example)]
        reannotated = _reannotate(place, example, twins, rivals, admission) if twins else []
        if any(_holds(row, example) and (row in reannotated or _agrees(row, example.annotation)) for row in twins):
            continue
        revised = any(_is_revised_by(row, example) for row in rows)
        is_new = revised or _texts(example) not in known
        admission.store(place, replace(example, revised=True) if revised else example, is_new=is_new)
        admission.revised += any(_is_from_file_of(row, example) for row in outdated)
        known.add(_texts(example))
    if rows and rivals and rows[0].kind in (Kind.TERM, Kind.CORRECTION):
        _renew(rivals, rows, [example for _, example in admission.to_store[first:]], admission)


def _reannotate(place: int, example: Example, twins: list[Row], rivals: _Rivals, admission: Admission) -> list[Row]:
    """Give an example's annotation to the rows with its texts, whoever brought them, unless the batch has theirs."""
    annotations = [rival.annotation for rival in rivals.values() if _texts(rival) == _texts(example)]
    standing = [row for row in twins if row.number not in admission.to_remove]
    stale = [row for row in standing if not any(_agrees(row, annotation) for annotation in annotations)]
    for row in stale:
        as_held = replace(example, origin=row.origin, file=row.file, count=row.seen, revised=row.revised)
        admission.store(place, as_held, instead_of=[row])
    return stale


def _renew(rivals: _Rivals, rows: list[Row], stored: list[Example], admission: Admission) -> None:
    """The newest term or correction holds, so the batch's last is stored again if a rival has come since."""
    place = max(rivals)
    if (last := rivals[place]).target != (stored or rows)[-1].target:
        admission.store(place, last, instead_of=[row for row in rows if _holds(row, last)])


def _outdated(rivals: _Rivals, rows: list[Row]) -> list[Row]:
    """The stored translations that their file has changed for others.

    To bring only some of them again changes nothing, as when one example's tree has been edited.
    """
    changed = [e for e in rivals.values() if e.count > sum(row.seen for row in rows if _holds(row, e))]
    return [row for row in rows if any(_is_from_file_of(row, e) for e in changed) and not _is_brought(row, rivals)]


def _is_from_file_of(row: Row, example: Example) -> bool:
    return file_of(row) == file_of(example) != "" or (not row.file and _share_origin(row, example))


def _is_revised_by(row: Row, example: Example) -> bool:
    """Whether an example is a later word on a row's source, from its origin, its file or a namesake of that."""
    is_namesake = file_of(row) == PurePosixPath(file_of(example)).name != ""
    is_related = is_namesake or _share_origin(row, example) or _is_from_file_of(row, example)
    return is_related and _texts(row) != _texts(example)


def _share_origin(row: Row, example: Example) -> bool:
    return row.origin == example.origin != ""


def _is_brought(row: Row, examples: _Rivals) -> bool:
    return any(_texts(row) == _texts(example) and _is_from_file_of(row, example) for example in examples.values())


def _holds(row: Row, example: Example) -> bool:
    """Whether a row makes storing an example needless. What has no origin, or no file, is anybody's."""
    names = {row.origin, example.origin}, {row.file, example.file}
    return _texts(row) == _texts(example) and all(len(both - {""}) < 2 for both in names)


def _texts(example: Example | Row) -> tuple[str, str]:
    return example.source, example.target


def _rivalry(example: Example | Row) -> tuple[str, ...]:
    return example.kind, fold(example.source) if example.kind == Kind.TERM else plain(example.source), example.context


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
