"""The one forest, engine and weights of several banks in layers, kept in step with all their files."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

from sstc.bank.cache import Cache, ForestCache, Rankings, State, only_added_to, own_gains
from sstc.bank.layered_arrays import LayeredArrays, Plan, readers_of
from sstc.engine.analysis.glossary import Glossary
from sstc.engine.engine import Engine
from sstc.engine.segments import RankingOf
from sstc.errors import BankError
from sstc.forest.fold import Fold
from sstc.forest.shared import SharedForest
from sstc.learning.precedence import putting_first
from sstc.learning.weights import from_differences
from sstc.model import Kind
from sstc.progress import Progress
from sstc.store.rows import Row
from sstc.store.transactions import Change, Reader


class _Snapshot(NamedTuple):
    state: State
    changes: list[Change]  # The latest of each layer.
    rankings: list[Rankings]
    plan: Plan
    fold: Fold

    def is_of(self, changes: list[Change]) -> bool:
        return self.changes == changes and not self.fold.has_changed()

    def read_by(self, readers: Sequence[Reader]) -> tuple[State, list[RankingOf]]:
        return self.state, list(map(Rankings.read_by, self.rankings, readers, self.plan.layers.names))


class LayeredCache(Cache):
    """From the banks' own caches, the first bank's first."""

    def __init__(self, caches: Sequence[ForestCache]) -> None:
        super().__init__()
        self.caches, self._arrays = caches, LayeredArrays(caches)
        self._snapshot: _Snapshot | None = None

    def state(self, reader: Reader) -> State:
        with readers_of(self.caches[1:]) as lower:
            return self._seen_by([reader, *lower]).state

    def latest(self) -> Change:
        return _as_one([cache.latest() for cache in self.caches])

    def prepare(self, progress: Progress) -> None:
        self._arrays.build_ahead(progress)

    def clear(self) -> None:
        self._snapshot = None

    @contextmanager
    def _reading(self) -> Iterator[tuple[State, list[RankingOf]]]:
        with readers_of(self.caches) as readers:
            snapshot, changes = self._snapshot, _latest(readers)
            if snapshot and snapshot.is_of(changes):
                yield snapshot.read_by(readers)
                return
        if not snapshot or any(old.mark != new.mark for old, new in zip(snapshot.changes, changes, strict=True)):
            with self._building, suppress(BankError):  # Reading them finds another way, or fails alike.
                self._arrays.build_ahead()
        with readers_of(self.caches) as readers:
            yield self._seen_by(readers).read_by(readers)

    def _seen_by(self, readers: Sequence[Reader]) -> _Snapshot:
        with self._lock:
            if not (self._snapshot and self._snapshot.is_of(_latest(readers))):
                snapshot, self._snapshot = self._snapshot, None  # A forest may be added to only once.
                self._snapshot = (snapshot and _advanced(snapshot, readers)) or self._afresh(readers)
            return self._snapshot

    def _afresh(self, readers: Sequence[Reader]) -> _Snapshot:
        plan, upwards = self._arrays.plan(readers), list(enumerate(readers))[::-1]
        fold, removed, added = self._arrays.fold(readers, plan), list[int](), list[Row]()
        for depth, reader in upwards:
            mark = plan.marks[depth].number
            removed += (plan.layers.in_forest(depth, number) for number in reader.removed_since(mark) if mark > 1)
            added += plan.in_forest(depth, reader.added_since(mark))
        forest = SharedForest.of(fold.arrays, self.caches[0].languages, plan.layers).without(removed).adding(added)
        for depth, reader in upwards:
            forest = putting_first(forest, depth, plan.sizes).gaining(own_gains(reader, 0))
        changes, rankings = _latest(readers), list(map(Rankings.of, readers))
        return _Snapshot(_state_of(readers, changes, Engine(forest, Glossary(forest))), changes, rankings, plan, fold)


def _advanced(snapshot: _Snapshot, readers: Sequence[Reader]) -> _Snapshot | None:
    """With the corrections and terms that the first bank has gained. None if anything else has changed."""
    first, changes, (earlier, *lower), engine = readers[0], _latest(readers), snapshot.changes, snapshot.state.engine
    if changes[1:] != lower or snapshot.fold.has_changed() or not only_added_to(first, earlier, changes[0]):
        return None
    rows = first.added_since(earlier.number)
    if any(row.kind == Kind.EXAMPLE for row in rows):
        return None
    forest = engine.forest.adding(list(snapshot.plan.in_forest(0, rows))).gaining(own_gains(first, earlier.number))
    glossary = Glossary(forest) if any(row.kind == Kind.TERM for row in rows) else engine.glossary
    rankings = [snapshot.rankings[0].advanced(first, earlier.number, rows), *snapshot.rankings[1:]]
    state = _state_of(readers, changes, Engine(forest, glossary))
    return snapshot._replace(state=state, changes=changes, rankings=rankings)


def _state_of(readers: Sequence[Reader], changes: Sequence[Change], engine: Engine) -> State:
    """The weights are those of the highest bank that was tuned."""
    tuned = (weights for reader in readers if (weights := reader.weights()) is not None)
    return State(_as_one(changes), engine, from_differences(next(tuned, {})))


def _latest(readers: Sequence[Reader]) -> list[Change]:
    return [reader.latest() for reader in readers]


def _as_one(changes: Sequence[Change]) -> Change:
    """The first bank's, with a token that tells the states of the others apart too."""
    return changes[0]._replace(token=" ".join(change.token for change in changes))
