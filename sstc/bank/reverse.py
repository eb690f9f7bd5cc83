"""A bank the other way round, for a translator and a server that go from its target language to its source language."""

from sstc.bank.backend import Backend
from sstc.bank.bank import Bank, backend_of, bank_of
from sstc.bank.reversed_store import ReversedWriter
from sstc.model import Example, Kind
from sstc.progress import Progress, silent
from sstc.store.transactions import Writer
from sstc.text.case import fold


class ReversedBackend(Backend):
    """The original decides when to fold, for both directions."""

    def __init__(self, original: Backend) -> None:
        self._original = original
        self.own_cache = original.reversed_cache
        self.store, self.languages = self.own_cache.store, original.languages[::-1]

    @property
    def lower(self) -> list[Backend]:
        return list(map(ReversedBackend, self._original.lower))

    @property
    def layers(self) -> list[Backend]:
        return list(map(ReversedBackend, self._original.layers))

    def record(
        self, writer: Writer, action: str, summary: str, fold: bool = False, progress: Progress = silent
    ) -> None:
        assert isinstance(writer, ReversedWriter)
        self._original.record(writer.original, action, summary, fold, progress)

    def repair_arrays(self, progress: Progress = silent) -> list[str]:
        return self._original.repair_arrays(progress)

    def close(self) -> None:
        self._original.close()
        self._clear_caches()


def reversed_bank(bank: Bank) -> Bank:
    """A view of the same file, in which every example has its sides swapped."""
    return bank_of(ReversedBackend(backend_of(bank)))


def put_in_force(view: Bank, term: Example) -> None:
    """Of the terms that share a target, the newest holds in reverse. So one that the bank has may be stored again."""
    backend = backend_of(view)
    with backend.store.changing() as writer:
        rows = [row for row in writer.with_source(term.source) if (row.kind, row.context) == (Kind.TERM, term.context)]
        own = [row for row in rows if fold(row.target) == fold(term.target)]
        if own and rows[-1] not in own:
            writer.remove([own[-1].number])
            writer.add(own[-1:])
            backend.record(writer, "import", f"term: {term.source:.60} → {term.target:.60}")
