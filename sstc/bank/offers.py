"""What an import offered to the bank, whether or not the bank took it.

An example that is passed over, as present already or in conflict, may be needed once an earlier change is undone. So
the import's request names a row for every example: its own, or one that says just the same, or else a dormant one.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from sstc.bank import editing, storing
from sstc.bank.admission import Admission, admission_of
from sstc.bank.reversed_store import ReversedWriter
from sstc.model import Example, Kind, Review
from sstc.store.requests import Request, Role
from sstc.store.rows import Row
from sstc.store.transactions import Reader, Writer
from sstc.store.undoing import Replayer
from sstc.text.case import fold

Annotate = Callable[[dict[int, Example]], dict[int, Row]]  # Of examples by their places in a batch.


def admit(reader: Reader, batch: Sequence[Example], replace_terms: bool) -> Admission:
    """What the user has edited since a file brought it counts as present, so that the edit outlasts an import."""
    if not (edited := editing.edited_away(reader)):
        return admission_of(reader, batch, replace_terms)
    places = [place for place, example in enumerate(batch) if editing.key_of(example) not in edited]
    admission = admission_of(reader, [batch[place] for place in places], replace_terms)
    to_store = [(places[index], example) for index, example in admission.to_store]
    return replace(admission, to_store=to_store, new={places[index] for index in admission.new})


def write(
    writer: Writer,
    batch: Sequence[Example],
    admission: Admission,
    annotated: Mapping[int, Row],
    annotate: Annotate,
    replace_terms: bool,
) -> list[Row]:
    """Store what was admitted, and record all that was offered. Returns the rows that are now in force."""
    if isinstance(writer, ReversedWriter):  # Replaying admits in the bank's own direction, so this is to stay as it is.
        return storing.write(writer, [e for _, e in admission.to_store], [annotated[p] for p, _ in admission.to_store])
    admitted = {place for place, example in admission.to_store if _is_as_offered(example, batch[place])}
    passed_over = {place: example for place, example in enumerate(batch) if place not in admitted}
    numbers, dormant = _rows_for(writer, passed_over, annotate)
    entries = [(place, example, annotated[place]) for place, example in admission.to_store]
    entries += [(place, batch[place], row) for place, row in dormant.items()]
    entries.sort(key=lambda entry: entry[0])  # Of rival terms and corrections, the last holds.

    first = writer.highest_number() + 1
    rows = storing.write(writer, [example for _, example, _ in entries], [row for *_, row in entries])
    for number, (place, example, _) in enumerate(entries, first):
        if _is_as_offered(example, batch[place]):
            numbers[place] = number
    asleep = {numbers[place] for place in dormant}
    writer.make_dormant(asleep)
    _describe(writer.request, ((numbers[place], batch[place]) for place in sorted(numbers)))
    writer.request.replace_terms = replace_terms
    return [row for number, row in enumerate(rows, first) if number not in asleep]


def replay(replayer: Replayer, request: Request) -> list[Example]:
    """Offer the batch again, to the bank as it now stands. Returns the examples that it takes."""
    roles = request.examples
    rows = {row.number: row for row in replayer.numbered(roles[Role.OFFERED] + roles[Role.REJECTED], removed_too=True)}
    annotated, revised = set(roles[Role.ANNOTATED]), set(roles[Role.REVISED])
    batch = [
        replace(rows[number].example(number in annotated), revised=number in revised, review=review)
        for role, review in ((Role.OFFERED, Review.APPROVED), (Role.REJECTED, Review.REJECTED))
        for number in dict.fromkeys(roles[role])
    ]
    admission = admit(replayer, batch, request.replace_terms)
    replayer.remove(admission.to_remove)
    own: dict[tuple[object, ...], Row] = {}
    if not all(_is_as_offered(example, batch[place]) for place, example in admission.to_store):
        own = {_held_as(row.example(annotated=False)): row for row in replayer.dormant_rows()}
    for place, example in admission.to_store:
        row = rows[batch[place].number]
        if not _is_as_offered(example, batch[place]):  # Another origin's example, which takes on its annotation.
            copy = row._replace(number=0, origin=example.origin, file=example.file, seen=example.count)
            row = own.get(_held_as(example), copy)
        replayer.wake([row._replace(revised=example.revised)])
    return [example for _, example in admission.to_store]


def _rows_for(
    reader: Reader, examples: dict[int, Example], annotate: Annotate
) -> tuple[dict[int, int], dict[int, Row]]:
    """By their places: the numbers of the rows that stand for some examples, and annotated rows for the others.

    A term or a correction always gets a row of its own, whose number says how new it is. A rejected example that the
    bank has never held gets none, since it can never remove anything.
    """
    twins: defaultdict[tuple[str, ...], list[Row]] = defaultdict(list)
    for source in {fold(example.source) for example in examples.values()}:
        in_force = reader.with_source(source)
        for row in dict.fromkeys([*in_force, *reversed(reader.with_source(source, removed_too=True))]):
            twins[row.identity].append(row)
    numbers, dormant, unknown = {}, {}, {}
    for place, example in examples.items():
        own = twins[example.kind, example.source, example.target, example.context]
        same = [row for row in own if (row.origin, row.file, row.name, row.seen) == _held_as(example)[:4]]
        if same and (example.kind in (Kind.EXAMPLE, Kind.ENTRY) or example.review is Review.REJECTED):
            numbers[place] = same[0].number
        elif own and example.annotation is None:
            dormant[place] = own[0]._replace(name=example.name)
        elif own or example.review is not Review.REJECTED:
            unknown[place] = example
    return numbers, dormant | (annotate(unknown) if unknown else {})


def _describe(request: Request, offered: Iterable[tuple[int, Example]]) -> None:
    roles = request.examples
    roles.pop(Role.ADDED, None)
    roles[Role.OFFERED] = []
    for number, example in offered:
        roles[Role.REJECTED if example.review is Review.REJECTED else Role.OFFERED].append(number)
        if example.annotation is not None:
            roles[Role.ANNOTATED].append(number)
        if example.revised:
            roles[Role.REVISED].append(number)


def _is_as_offered(example: Example, offered: Example) -> bool:
    return example is offered or _held_as(example) == _held_as(offered)


def _held_as(example: Example) -> tuple[object, ...]:
    names = example.origin, example.file, example.name, example.count
    return *names, example.kind, example.source, example.target, example.context
