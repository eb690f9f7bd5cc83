"""Adding a batch of examples to a bank, as one change."""

import logging
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial

from sstc import starter
from sstc.bank import offers, origins, storing
from sstc.bank.admission import Admission, merged
from sstc.bank.backend import Backend
from sstc.bank.compaction import MAX_OVERLAY
from sstc.bank.direction import check_direction
from sstc.checks.screening import LeaveOut, screened
from sstc.errors import BankError
from sstc.model import Example, Kind, Review
from sstc.progress import Progress
from sstc.store.rows import Row
from sstc.store.transactions import Reader, Writer
from sstc.text.token_cache import tokenising_once
from sstc.wording import counted

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Added:
    """What became of the examples that were not left out."""

    new: int
    present: int  # The bank had them already, or they were repeats.
    revised: int = 0  # Of the new, those that replace their file's earlier translation.
    withdrawn: int = 0  # Stored examples that were removed, since their file has come to reject them.


@dataclass(frozen=True)
class Import:
    """How a batch is to be added. The fields are the arguments of `Bank.add`."""

    backend: Backend
    parser: str | None
    force: bool
    replace_terms: bool
    leave_out: LeaveOut
    progress: Progress

    @tokenising_once()
    def add(self, examples: Iterable[Example]) -> Added:
        """The change is recorded once the examples and their rows are let go, since a fold needs their memory."""
        with ExitStack() as transaction:
            added, record = self._write(list(examples), transaction)
            if record:
                record()
        if record and self.backend.lower:
            with suppress(BankError):  # The examples are stored, and translating finds another way.
                self.backend.cache.prepare(self.progress)
        return added

    def _write(self, given: list[Example], transaction: ExitStack) -> tuple[Added, Callable[[], None] | None]:
        """Annotating takes long, and so is done before other writers are shut out."""
        backend = self.backend
        fit = admissible(backend, (e for e in given if e.review is not Review.REJECTED), self.force, self.leave_out)
        batch = merged([*fit, *(example for example in given if example.review is Review.REJECTED)])
        with backend.store.reading() as reader:
            seen, (named, admission, files) = reader.latest(), self._admission(reader, batch)
        rows = self._annotated(dict(admission.to_store))
        writer = transaction.enter_context(backend.store.changing())
        if writer.latest() != seen:
            named, admission, files = self._admission(writer, batch)
            rows |= self._annotated({place: e for place, e in admission.to_store if place not in rows})
        for conflict in admission.conflicts:
            self.leave_out(conflict)
        present = len(fit) - len(admission.new) - len(admission.conflicts)
        added = Added(len(admission.new), present, admission.revised, admission.withdrawn)
        if not (admission.to_store or admission.to_remove):
            writer.add_files(files)
            return added, None
        return added, partial(self._record, writer, files, *self._store(writer, named, admission, rows))

    def _admission(self, reader: Reader, batch: list[Example]) -> tuple[list[Example], Admission, dict[str, str]]:
        examples, files = origins.named(reader, batch)
        return examples, offers.admit(reader, examples, self.replace_terms), files

    def _annotated(self, examples: dict[int, Example]) -> dict[int, Row]:
        rows = storing.annotated(self.backend, list(examples.values()), self.progress, self.parser)
        return dict(zip(examples, rows, strict=True))

    def _store(
        self, writer: Writer, batch: list[Example], admission: Admission, annotated: dict[int, Row]
    ) -> tuple[str, int, int]:
        """Returns the change's summary, how many rows it adds, and how many of the starter's it removes."""
        examples = [example for _, example in admission.to_store]
        displaced = displaced_starter(writer, examples)
        writer.remove([*admission.to_remove, *displaced])
        rows = offers.write(writer, batch, admission, annotated, self._annotated, self.replace_terms)
        return storing.summary_of(rows or writer.changed_by(writer.number)), len(rows), len(displaced)

    def _record(self, writer: Writer, files: dict[str, str], summary: str, stored: int, displaced: int) -> None:
        fold = stored + displaced >= min(MAX_OVERLAY, writer.size() / 10)
        self.backend.record(writer, "import", summary, fold, self.progress)
        writer.add_files(files)
        if displaced:
            log.warning("Your own examples take the place of the starter's %s.", counted(displaced, "example"))


def admissible(backend: Backend, examples: Iterable[Example], force: bool, leave_out: LeaveOut) -> list[Example]:
    """All that is to be stored passes through here, be it an example, a term or a correction."""
    fit = list(screened(examples, backend.languages, force, leave_out))
    if not force:
        check_direction(fit, backend.cache.current().engine.forest, backend.languages)
    return fit


def displaced_starter(reader: Reader, new: list[Example]) -> list[int]:
    """The starter answers beside a user's corrections and terms, but never mixes with their memory."""
    if not any(example.kind is Kind.EXAMPLE and not starter.holds(example) for example in new):
        return []
    rows = reader.from_origin(starter.ORIGIN)
    return [row.number for row in rows if isinstance(row, Row) and starter.holds(row.example(annotated=False))]
