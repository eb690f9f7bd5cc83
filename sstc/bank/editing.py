"""Editing one example. Its new version is a row of its own, for each origin that had brought it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from sstc.bank import storing
from sstc.bank.backend import Backend
from sstc.bank.reversed_store import OTHER_DIRECTION
from sstc.checks.screening import refuse, screened
from sstc.engine.analysis.glossary import term_key
from sstc.errors import InputError
from sstc.model import SSTC, Annotation, Example, Kind
from sstc.model.example import flat_gains
from sstc.model.outline import heads_of
from sstc.model.sentence import Sentence
from sstc.progress import silent
from sstc.store.requests import Request, Role
from sstc.store.rows import Row
from sstc.store.stamps import MERGE
from sstc.store.transactions import Element, Reader
from sstc.store.undoing import Replayer
from sstc.text.case import fold
from sstc.text.tokens import sentence_of, tokenise

EDIT = "edit"  # The action, in the history.


def with_texts(example: Example, source: str | None, target: str | None) -> Example:
    """A side whose text stays keeps a tree that was given. All else is to be annotated afresh."""
    new = Example(example.source if source is None else source, example.target if target is None else target)
    if (new.source, new.target) == (example.source, example.target):
        return example
    sides = [_side_for(example.pair.source, new.source), _side_for(example.pair.target, new.target)]
    annotation = Annotation(sides[0], sides[1]) if any(isinstance(side, SSTC) for side in sides) else None
    return replace(example, source=new.source, target=new.target, annotator="", annotation=annotation)


def edit(backend: Backend, old: Example, new: Example, force: bool) -> int:
    """Give an example the texts, context and annotation of another. Returns the number that it has then."""
    if _is_unchanged(old, new):
        return old.number
    (new,) = screened([replace(new, kind=old.kind, name=old.name)], backend.languages, force, refuse)
    (annotated,) = storing.annotated(backend, [new], silent)
    with backend.store.changing() as writer:
        if not (named := writer.named(old.number)):
            raise InputError(f"example {old.number} was removed or edited meanwhile, so nothing was changed.")
        rows = [*named, *twins_of(writer, named)]
        if old.kind is Kind.TERM:
            _check_uncontradicted(writer, new, rows)
        gains = writer.gains(0) if old.kind is Kind.CORRECTION else {}
        versions = [_in_place_of(row, new, gains.get(row.number, {})) for row in rows]
        writer.request.examples[Role.EARLIER] = earlier_versions(writer, rows)
        writer.remove(row.number for row in rows)
        number = writer.highest_number() + 1
        stored = storing.write(writer, versions, [annotated] * len(versions))
        backend.record(writer, EDIT, storing.summary_of(stored[:1]))
    return number


def replay(replayer: Replayer, request: Request) -> None:
    """It takes the place of whichever version is in force. Where none is, there is nothing to edit.

    If the version that it replaced has been erased, it stands by itself.
    """
    roles = request.examples
    versions = replayer.numbered(roles[Role.ADDED], removed_too=True)
    if not roles[Role.REMOVED]:
        replayer.wake(versions)
        return
    rows = in_force_as(replayer, roles[Role.REMOVED] + no_longer_edited(replayer, roles[Role.EARLIER]))
    replayer.remove(row.number for row in rows)
    own = {(version.origin, version.file): version for version in [*replayer.dormant_rows(), *versions]}
    for row in rows if versions else ():
        copy = versions[0]._replace(number=0, origin=row.origin, file=row.file, seen=row.seen)
        replayer.wake([own.pop((row.origin, row.file), copy)._replace(revised=row.revised)])


def has_other_heads(given: SSTC, stored: SSTC) -> bool:
    """Whether it says which word of a node heads the others, and says otherwise. Equal trees may differ in that."""
    return given.word_tree is not None and given.word_tree.heads != heads_of(stored)


def twins_of(reader: Reader, rows: Iterable[Row], removed_too: bool = False) -> list[Row]:
    """The same examples, as other origins or files brought them."""
    return [
        twin
        for row in rows
        for twin in reader.with_source(row.source, removed_too)
        if twin.identity == row.identity and (twin.origin, twin.file) != (row.origin, row.file)
    ]


def in_force_as(reader: Reader, numbers: list[int]) -> list[Row]:
    """The rows by which the bank now holds the examples that had these numbers."""
    found = []
    for row in reader.numbered(numbers, removed_too=True):
        same = [other for other in reader.with_source(row.source) if other.identity == row.identity]
        found += [row, *twins_of(reader, [row])] if row in same else same
    return list(dict.fromkeys(found))


def earlier_versions(reader: Reader, rows: Iterable[Row]) -> list[int]:
    """The numbers of those that edits had replaced."""
    numbers = {row.number for row in rows}
    return sorted({number for old, new in _edits(reader) if new & numbers for number in old})


def later_versions(reader: Reader, rows: Iterable[Row]) -> set[int]:
    """The numbers of those that edits have made of them."""
    numbers = {row.number for row in rows}
    return {number for old, new in _edits(reader) if old & numbers for number in new}


def no_longer_edited(reader: Reader, earlier: list[int]) -> list[int]:
    """Those of some earlier versions whose edits have been undone, so that they stand for the later ones again."""
    return sorted(set(earlier).difference(*(old for old, _ in _edits(reader)))) if earlier else []


def edited_away(reader: Reader) -> set[tuple[str, ...]]:
    """The key of each earlier wording of the edited examples that are in force, be they edited here or merged."""
    keys: set[tuple[str, ...]] = set()
    for old, new in _edits(reader):
        if current := reader.numbered(new):
            keys |= set(map(key_of, reader.numbered(old, removed_too=True))) - set(map(key_of, current))
    for roles in (merge.examples for merge in reader.requests(MERGE).values() if merge.examples[Role.EDITED]):
        holders = {(row.origin, row.file) for row in reader.numbered(roles[Role.ADDED])}
        earlier = reader.numbered(roles[Role.EDITED], removed_too=True)
        keys |= {key_of(row) for row in earlier if (row.origin, row.file) in holders}
    return keys


def key_of(example: Example | Row) -> tuple[str, ...]:
    return example.kind, example.source, example.target, example.context, example.origin, example.file


def _is_unchanged(old: Example, new: Example) -> bool:
    if (new.source, new.target, new.context, new.annotation) != (old.source, old.target, old.context, old.annotation):
        return False
    return not (has_other_heads(new.pair.source, old.pair.source) or has_other_heads(new.pair.target, old.pair.target))


def _edits(reader: Reader) -> Iterator[tuple[set[int], set[int]]]:
    """For each edit in the history, the numbers of all the versions before it, and of those that it made."""
    for roles in (request.examples for request in reader.requests(EDIT).values()):
        yield {*roles[Role.REMOVED], *roles[Role.EARLIER]}, set(roles[Role.ADDED])


def _check_uncontradicted(reader: Reader, term: Example, edited: list[Row]) -> None:
    """The newest term holds, so an edit would otherwise put another out of force."""
    key = Kind.TERM, term_key(term.source), term.context
    rivals = [row for row in reader.with_source(term.source) if (row.kind, term_key(row.source), row.context) == key]
    if rivals and (holder := rivals[-1]) not in edited and fold(holder.target) != fold(term.target):
        raise InputError(
            f'the term "{holder.source:.60}" is "{holder.target:.60}" in example {holder.number}, so nothing was '
            "changed. Edit that one instead, or remove it first."
        )


def _in_place_of(row: Row, new: Example, gains: dict[Element, float]) -> Example:
    """A correction whose texts change loses what it taught, but keeps the direction that it was made in."""
    is_same_lesson = (new.source, new.target) == (row.source, row.target)
    kept = flat_gains(
        {element: gain for element, gain in gains.items() if is_same_lesson or element == OTHER_DIRECTION}
    )
    return replace(new, origin=row.origin, file=row.file, count=row.seen, revised=bool(row.revised), gains=kept)


def _side_for(tree: SSTC, text: str) -> Sentence | SSTC:
    return tree if tree.text == text and not tree.guesser else sentence_of(tokenise(text), text)
