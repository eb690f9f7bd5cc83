"""Telling which examples are new to a bank, which stored ones they replace, and which terms they contradict.

A pair that two origins or files bring is stored for each, so that either can be removed, but it counts once. When a
file is imported again, the translations that it has for a source replace those that it had.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from operator import itemgetter
from pathlib import PurePosixPath

from sstc.bank.correction_direction import made_in_reverse
from sstc.bank.editing import has_other_heads
from sstc.bank.origins import file_of
from sstc.checks.screening import Fault, UnfitError
from sstc.engine.analysis.glossary import term_key
from sstc.model import Annotation, Example, Kind, Review
from sstc.model.sentence import Sentence
from sstc.model.tree import SSTC
from sstc.store.rows import Row
from sstc.store.transactions import Reader
from sstc.text.case import fold
from sstc.text.normalisation import plain

_Rivals = dict[int, Example]  # Examples of one kind, source and context, by their places in a batch.
_Texts = tuple[str, str]  # A source and a target.
_Supplier = tuple[str, str]  # "file" or "origin", and its name.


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
        rows = _Stored(_withdraw(group, rivals, stored.get(key, []), admission))
        if key[0] == Kind.TERM and rivals and not replace_terms:
            rivals = _without_conflicts(rivals, rows, admission.conflicts)
        _admit(rivals, rows, admission)
    admission.to_store.sort(key=itemgetter(0))
    return admission


def is_repeat(reader: Reader, corrections: Sequence[Example], in_reverse: bool) -> bool:
    """Whether the last change has made the same corrections in the same direction, so that they need not be stored."""
    latest = reader.latest()
    if latest.action != "learn" or bool(made_in_reverse(reader, latest.number - 1)) != in_reverse:
        return False
    learned = {_rivalry(row): row for row in reader.added_since(latest.number - 1)}
    return all(
        (row := learned.get(key)) and _Stored([row]).holding(example) and _agrees(row, example.annotation)
        for key, example in {_rivalry(example): example for example in corrections}.items()
    )


class _Stored:
    """The rows of one kind, source and context, oldest first. They may be thousands, so they are looked up by hash."""

    def __init__(self, rows: list[Row]) -> None:
        self.rows = rows
        self._holding: defaultdict[tuple[_Texts, str | None, str | None], list[Row]] = defaultdict(list)
        self._texts_from: defaultdict[_Supplier, set[_Texts]] = defaultdict(set)
        for row in rows:
            for origin, file in product((row.origin, None), (row.file, None)):
                self._holding[_texts(row), origin, file].append(row)
            for supplier in _suppliers(row):
                self._texts_from[supplier].add(_texts(row))

    def twins(self, example: Example) -> list[Row]:
        """Those with its texts, whoever brought them."""
        return self._holding.get((_texts(example), None, None), [])

    def holding(self, example: Example) -> list[Row]:
        """Those that make storing it needless. What has no origin, or no file, is anybody's."""
        origins, files = ((name, "") if name else (None,) for name in (example.origin, example.file))
        return [row for names in product(origins, files) for row in self._holding.get((_texts(example), *names), [])]

    def are_revised_by(self, example: Example) -> bool:
        """Whether it is a later word on their source, from the origin of one, its file or a namesake of that."""
        related = _suppliers(example) | {("file", PurePosixPath(file_of(example)).name)}
        return any(texts != _texts(example) for supplier in related for texts in self._texts_from.get(supplier, ()))

    def outdated_by(self, rivals: _Rivals) -> list[Row]:
        """The translations that their file has changed for others.

        To bring only some of them again changes nothing, as when one example's tree has been edited.
        """
        changed = (e for e in rivals.values() if e.count > sum(row.seen for row in self.holding(e)))
        files, brought = {supplier for e in changed for supplier in _suppliers(e)}, _brought(rivals)
        return [row for row in self.rows if files & _file_of(row) and not _is_among(row, brought)]


def _withdraw(group: _Rivals, rivals: _Rivals, rows: list[Row], admission: Admission) -> list[Row]:
    """Remove what a file had brought, and has since marked as rejected. Returns the other rows."""
    marked = _brought(group), _brought(rivals)
    rejected = {row.number for row in rows if _is_among(row, marked[0]) and not _is_among(row, marked[1])}
    admission.to_remove |= rejected
    admission.withdrawn += len(rejected)
    return [row for row in rows if row.number not in rejected]


def _without_conflicts(terms: _Rivals, stored: _Stored, conflicts: list[UnfitError]) -> _Rivals:
    """Where the bank has no term that stands, the first of the new ones does."""
    rows, outdated = stored.rows, set(stored.outdated_by(terms))
    standing = [row for row in rows if fold(row.target) == fold(rows[-1].target) and row not in outdated]
    holder = standing[-1] if standing else next(iter(terms.values()))
    agreeing = {place: term for place, term in terms.items() if fold(term.target) == fold(holder.target)}
    where = (isinstance(holder, Example) and holder.place) or file_of(holder) or "the glossary"
    for term in (term for place, term in terms.items() if place not in agreeing):
        cause = f'the term "{term.source:.60}" is "{term.target:.60}" here, but "{holder.target:.60}" in {where}'
        conflicts.append(UnfitError(term, Fault.CONFLICT, cause))
    return agreeing


def _admit(rivals: _Rivals, stored: _Stored, admission: Admission) -> None:
    first, outdated = len(admission.to_store), stored.outdated_by(rivals)
    admission.to_remove.update(row.number for row in outdated)
    known, outdated_files = set(map(_texts, stored.rows)), {file for row in outdated for file in _file_of(row)}
    annotations: defaultdict[_Texts, set[Annotation | None]] = defaultdict(set)
    for example in rivals.values():
        annotations[_texts(example)].add(example.annotation)
    for place, example in rivals.items():
        given = annotations.pop(_texts(example), None)  # Only the first with these texts gives its annotation.
        reannotated = _reannotate(place, example, stored.twins(example), given, admission) if given else set()
        if any(row in reannotated or _agrees(row, example.annotation) for row in stored.holding(example)):
            continue
        revised = stored.are_revised_by(example)
        is_new = revised or _texts(example) not in known
        admission.store(place, replace(example, revised=True) if revised else example, is_new=is_new)
        admission.revised += not outdated_files.isdisjoint(_suppliers(example))
        known.add(_texts(example))
    if stored.rows and rivals and stored.rows[0].kind in (Kind.TERM, Kind.CORRECTION):
        _renew(rivals, stored, [example for _, example in admission.to_store[first:]], admission)


def _reannotate(
    place: int, example: Example, twins: list[Row], given: set[Annotation | None], admission: Admission
) -> set[Row]:
    """Give an example's annotation to the rows with its texts, whoever brought them, unless theirs is `given` too."""
    standing = [row for row in twins if row.number not in admission.to_remove]
    stale = [row for row in standing if not any(_agrees(row, annotation) for annotation in given)]
    for row in stale:
        as_held = replace(example, origin=row.origin, file=row.file, count=row.seen, revised=row.revised)
        admission.store(place, as_held, instead_of=[row])
    return set(stale)


def _renew(rivals: _Rivals, stored: _Stored, new: list[Example], admission: Admission) -> None:
    """The newest term or correction holds, so the batch's last is stored again if a rival has come since."""
    place = max(rivals)
    if (last := rivals[place]).target != (new or stored.rows)[-1].target:
        admission.store(place, last, instead_of=stored.holding(last))


def _suppliers(example: Example | Row) -> set[_Supplier]:
    return {(what, name) for what, name in (("file", file_of(example)), ("origin", example.origin)) if name}


def _file_of(row: Row) -> set[_Supplier]:
    """An example is from a row's file if it has one of these. A row with no file belongs to all of its origin."""
    return {("file", row.file)} if row.file else _suppliers(row)


def _brought(examples: _Rivals) -> set[tuple[_Texts, _Supplier]]:
    return {(_texts(example), supplier) for example in examples.values() for supplier in _suppliers(example)}


def _is_among(row: Row, brought: set[tuple[_Texts, _Supplier]]) -> bool:
    return any((_texts(row), file) in brought for file in _file_of(row))


def _texts(example: Example | Row) -> _Texts:
    return example.source, example.target


def _rivalry(example: Example | Row) -> tuple[str, ...]:
    return example.kind, (term_key if example.kind == Kind.TERM else plain)(example.source), example.context


def _agrees(row: Row, given: Annotation | None) -> bool:
    """Whether a stored example has every part that is given."""
    if given is None:
        return True
    stored = row.pair()
    sides = (given.source, stored.source), (given.target, stored.target)
    elements = (given.snode_pairs, stored.snode_pairs), (given.stree_pairs, stored.stree_pairs)
    return all(_is_side(side, own) for side, own in sides) and all(pairs in (None, own) for pairs, own in elements)


def _is_side(given: Sentence | SSTC, stored: SSTC) -> bool:
    if isinstance(given, SSTC):
        return given == stored and not has_other_heads(given, stored)
    return given == stored.sentence
