"""A bank's forest, engine and weights, kept in memory and in step with its file."""

from __future__ import annotations

import logging
import os
import threading
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple
from weakref import WeakSet

from sstc.bank.correction_direction import is_reversed, made_in_reverse
from sstc.bank.reversed_store import OTHER_DIRECTION
from sstc.checks.screening import is_broken
from sstc.engine.analysis.glossary import Glossary
from sstc.engine.engine import Engine
from sstc.engine.ranking import RankingCache
from sstc.engine.segments import Divided, RankingOf, segments_of
from sstc.errors import BankError
from sstc.forest.fold import Arrays, Fold
from sstc.forest.folder import Folder
from sstc.forest.shared import SharedForest
from sstc.kernel import Array
from sstc.languages.codes import base_language
from sstc.learning.weights import from_differences
from sstc.model import Kind
from sstc.progress import Progress, silent
from sstc.store.file import Store
from sstc.store.rows import Row
from sstc.store.transactions import Change, Element, Reader

log = logging.getLogger(__name__)

_PAGE = 10_000  # Rows. All of a large bank's would take more memory than its arrays.
_SLOW = 10_000  # Examples. A wait for the arrays of so many is explained.


class State(NamedTuple):
    """A bank as it stood after one change."""

    change: Change
    engine: Engine
    weights: Array


class Rankings(NamedTuple):
    """Those of the exact matches in one state of a bank."""

    kept: RankingCache
    in_reverse: frozenset[int]  # The numbers of the corrections that were made in reverse.

    @classmethod
    def of(cls, reader: Reader) -> Rankings:
        return cls(RankingCache(), frozenset(made_in_reverse(reader, 0)))

    def advanced(self, reader: Reader, since: int, added: Iterable[Row]) -> Rankings:
        kept = self.kept.without(row.source for row in added)
        return Rankings(kept, self.in_reverse | made_in_reverse(reader, since))

    def read_by(self, reader: Reader, bank: str = "") -> RankingOf:
        return partial(self.kept.ranking, rows_of=partial(self._rows_of, reader), bank=bank)

    def _rows_of(self, reader: Reader, source: str) -> list[Row]:
        """To say that *padam* is *delete* is not to say that *delete* must be *padam*, and no longer *hapus*."""
        rows = reader.with_source(source)
        if len(rows) < 2:
            return rows
        return [row._replace(kind=Kind.EXAMPLE) if self._is_opposite(row, reader) else row for row in rows]

    def _is_opposite(self, row: Row, reader: Reader) -> bool:
        return row.kind == Kind.CORRECTION and (row.number in self.in_reverse) != is_reversed(reader)


class _Snapshot(NamedTuple):
    state: State
    rankings: Rankings
    fold: Fold

    def is_of(self, change: Change) -> bool:
        return self.state.change == change and not self.fold.has_changed()


class Cache(ABC):
    """What translates, by one bank or by several in layers. Threads may share one."""

    def __init__(self) -> None:
        self._lock, self._building = threading.Lock(), threading.Lock()
        _caches.add(self)

    @abstractmethod
    def state(self, reader: Reader) -> State:
        """The state that a reader of the first bank sees. Whoever changed the file, only what is new is read."""

    @abstractmethod
    def latest(self) -> Change:
        """That of the current state."""

    @abstractmethod
    def prepare(self, progress: Progress) -> None:
        """Make the arrays now if they are missing, so that the next translation need not."""

    @abstractmethod
    def clear(self) -> None:
        """Let go of the arrays."""

    def current(self) -> State:
        with self._reading() as (state, _):
            return state

    def divided(self, texts: Iterable[tuple[str, str]]) -> tuple[State, list[Divided]]:
        """Texts with their contexts, as one state of the bank divides them. Writers wait meanwhile."""
        with self._reading() as (state, rankings_of):
            within = state.engine.within
            return state, [(text, list(segments_of(text, own, within(own), rankings_of))) for text, own in texts]

    @abstractmethod
    def _reading(self) -> AbstractContextManager[tuple[State, list[RankingOf]]]:
        """A large bank's missing arrays are built first, since a transaction would hold writers up for so long."""


class ForestCache(Cache):
    """That of one bank."""

    def __init__(self, store: Store, reverse: bool = False) -> None:
        super().__init__()
        self.store, self.reverse = store, reverse
        self.languages = base_language(store.source_lang), base_language(store.target_lang)
        self.folder = Folder(store.file, reverse)
        self._snapshot: _Snapshot | None = None

    def state(self, reader: Reader) -> State:
        return self._seen_by(reader).state

    def latest(self) -> Change:
        with self.store.reading() as reader:
            return reader.latest()

    def prepare(self, progress: Progress) -> None:
        with self.store.reading() as reader:
            self.arrays(reader, reader.mark(), progress)

    def arrays(self, reader: Reader, mark: Change, progress: Progress = silent, must_keep: bool = True) -> Fold:
        """Those of the bank as it was after a change. They are built if they are missing or damaged."""
        if mark.number == 1:
            return self._empty_arrays()
        return self.folder.obtain(
            mark.token,
            lambda: self.build(paged(reader, mark.number), reader.monolingual_sentences(mark.number), progress),
            must_keep,
        )

    def build_ahead(self, change: Change) -> None:
        """Make the arrays of a change, while writers go on.

        The rows are read before the folder is locked, since a writer may be waiting for a reader that waits for it.
        """
        with self.store.reading() as reader:
            monolingual = reader.monolingual_sentences(change.number)
        rows = deque(self.store.rows(change.number))
        self.folder.obtain(change.token, lambda: self.build((rows.popleft() for _ in range(len(rows))), monolingual))
        with self.store.reading() as reader:
            if not reader.changes_with([change.token]):  # It was undone meanwhile, or some of the rows were erased.
                self.folder.discard(change.token)

    def build_if_slow(self) -> None:
        """Make the missing arrays of a large bank, while writers go on."""
        with self.store.reading() as reader:
            if self.folder.has((mark := reader.mark()).token) or reader.size() < _SLOW:
                return
        with self._building, suppress(BankError):  # Reading them finds another way, or fails alike.
            if not self.folder.has(mark.token):
                log.warning("Building the bank's arrays for %s to %s, which later runs need not do.", *self.languages)
                self.build_ahead(mark)

    def repair(self, progress: Progress = silent) -> list[Path]:
        """Read every byte of the arrays, and build them again if they are damaged. Returns the files that were."""
        with self.store.reading() as reader:
            mark = reader.mark()
        damaged = {
            token: self.folder.damaged_files(token) for token in dict.fromkeys([mark.token, *self.folder.tokens()])
        }
        if damaged[mark.token]:
            self.clear()
            self.prepare(progress)
        return [path for paths in damaged.values() for path in paths]

    def build(self, rows: Iterable[Row], monolingual: list[str], progress: Progress = silent) -> Arrays:
        from sstc.forest.building import build_arrays  # Translating does not need it.

        return build_arrays(usable(rows), self.languages, progress, monolingual)

    def clear(self) -> None:
        self._snapshot = None

    def _empty_arrays(self) -> Fold:
        """Every bank starts with the same, so they are not kept on disk. An overlay writes to its own copy."""
        if (key := (self.languages, self.reverse)) not in _empty:
            _empty[key] = self.build((), [])
        return Fold({name: array.copy() for name, array in _empty[key].items()})

    @contextmanager
    def _reading(self) -> Iterator[tuple[State, list[RankingOf]]]:
        with self.store.reading() as reader:
            snapshot = self._snapshot
            if snapshot and snapshot.is_of(reader.latest()):
                yield snapshot.state, [snapshot.rankings.read_by(reader)]
                return
        self.build_if_slow()
        with self.store.reading() as reader:
            snapshot = self._seen_by(reader)
            yield snapshot.state, [snapshot.rankings.read_by(reader)]

    def _seen_by(self, reader: Reader) -> _Snapshot:
        latest, snapshot = reader.latest(), self._snapshot
        if snapshot and snapshot.is_of(latest):
            return snapshot
        with self._lock:
            if not (self._snapshot and self._snapshot.is_of(latest)):
                self._snapshot = self._advanced(reader, latest, self._snapshot)
            return self._snapshot

    def _advanced(self, reader: Reader, latest: Change, snapshot: _Snapshot | None) -> _Snapshot:
        if snapshot and not snapshot.fold.has_changed() and only_added_to(reader, snapshot.state.change, latest):
            state, rankings, fold = snapshot
            self._snapshot = None  # A forest may be added to only once, even if that is interrupted.
            rows = list(usable(reader.added_since(state.change.number)))
            forest = state.engine.forest.adding(rows).gaining(own_gains(reader, state.change.number))
            glossary = Glossary(forest) if any(row.kind == Kind.TERM for row in rows) else state.engine.glossary
            rankings = rankings.advanced(reader, state.change.number, rows)
        else:
            rankings, fold = Rankings.of(reader), self.arrays(reader, reader.mark(), must_keep=False)
            forest = SharedForest.of(fold.arrays, self.languages).without(reader.removed_since(latest.mark))
            forest = forest.adding(list(usable(reader.added_since(latest.mark)))).gaining(own_gains(reader, 0))
            glossary = Glossary(forest)
        weights = from_differences(reader.weights() or {})
        return _Snapshot(State(latest, Engine(forest, glossary), weights), rankings, fold)


_caches: WeakSet[Cache] = WeakSet()
_empty: dict[tuple[tuple[str, str], bool], Arrays] = {}  # By languages and direction.


def _renew_locks() -> None:
    """A thread that held one is not in a forked child to release it."""
    for cache in _caches:
        cache._lock, cache._building = threading.Lock(), threading.Lock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_renew_locks)


def only_added_to(reader: Reader, earlier: Change, latest: Change) -> bool:
    is_in_history = earlier.mark == latest.mark and reader.change(earlier.number) == earlier
    return is_in_history and not reader.removed_since(earlier.number)


def own_gains(reader: Reader, since: int) -> list[dict[Element, float]]:
    """Those of each correction after a change that was made in the reader's direction."""
    return [own for own in reader.gains(since).values() if OTHER_DIRECTION not in own]


def paged(reader: Reader, as_of: int) -> Iterator[Row]:
    last = 0
    while page := reader.rows(last, _PAGE, as_of):
        yield from page
        last = page[-1].number


def usable(rows: Iterable[Row]) -> Iterator[Row]:
    """A bank may hold broken pairs from before there were rules. They teach nothing."""
    return (row for row in rows if not is_broken(row.source, row.target))
