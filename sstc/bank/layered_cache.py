"""The one forest of several banks in layers, kept in step with all their files.

It is the arrays of the largest, the base, with the examples of the others in the overlay. So any number of small banks
can share one large bank's arrays, and nothing of theirs is ever written there. If the others are too much for an
overlay, joint arrays are built of all, and kept with the first bank.
"""

from __future__ import annotations

import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain
from typing import NamedTuple

from sstc.bank.cache import Cache, ForestCache, Rankings, State, only_added_to, own_gains, paged, usable
from sstc.bank.layers import names_of
from sstc.engine.analysis.glossary import Glossary
from sstc.engine.engine import Engine
from sstc.engine.segments import RankingOf
from sstc.errors import BankError
from sstc.forest.fold import Arrays, Fold
from sstc.forest.folder import Folder, joint_token
from sstc.forest.layers import Layers
from sstc.forest.shared import SharedForest
from sstc.learning.precedence import following, trusting_from_here
from sstc.learning.weights import from_differences
from sstc.model import Kind
from sstc.progress import Progress, silent
from sstc.store.rows import Row
from sstc.store.transactions import Change, Reader

log = logging.getLogger(__name__)

MAX_OVERLAY = 3000  # Examples of the other layers. Each process encodes those as it starts.
_FEW = 1000  # A layer of up to so many examples never outweighs those below it by its size alone.


class _Plan(NamedTuple):
    """How the layers make one forest. It depends only on what each held at its fold mark."""

    layers: Layers
    marks: list[Change]
    sizes: list[int]
    has_monolingual: bool  # Outside the base. The overlay has no language model.

    @property
    def is_small(self) -> bool:
        """Whether joint arrays are so quickly built that they are not kept."""
        return sum(self.sizes) <= MAX_OVERLAY

    @property
    def is_joint(self) -> bool:
        others = sum(self.sizes) - (base := self.sizes[self.layers.base])
        return self.has_monolingual or others > (base / 10 if self.is_small else MAX_OVERLAY)

    @property
    def token(self) -> str:
        return joint_token(self.marks[0].token, [mark.token for mark in self.marks[1:]])

    def needs_precedence(self, depth: int) -> bool:
        below = sum(self.sizes[depth + 1 :])
        return depth + 1 < len(self.sizes) and self.sizes[depth] <= max(_FEW, 10 * below)


class _Snapshot(NamedTuple):
    state: State
    changes: list[Change]
    rankings: list[Rankings]
    fold: Fold

    def is_of(self, readers: Sequence[Reader]) -> bool:
        return self.changes == [reader.latest() for reader in readers] and not self.fold.has_changed()


class LayeredCache(Cache):
    """From the banks' own caches, the first bank's first. Threads may share one."""

    def __init__(self, caches: Sequence[ForestCache]) -> None:
        super().__init__()
        first, *lower = paths = [cache.store.path for cache in caches]
        self._caches, self._names, self._folder = caches, names_of(paths), Folder(first, caches[0].reverse, lower)
        self._languages = caches[0].languages
        self._snapshot: _Snapshot | None = None

    def state(self, reader: Reader) -> State:
        with _readers_of(self._caches[1:]) as lower:
            return self._seen_by([reader, *lower]).state

    def latest(self) -> Change:
        return _as_one([cache.latest() for cache in self._caches])

    def prepare(self, progress: Progress = silent, first: Change | None = None) -> None:
        """Writers go on meanwhile. `first` is a fold mark that the first bank is yet to move to."""
        for cache in self._caches:
            cache.build_if_slow()
        with _readers_of(self._caches) as readers:
            plan = self._plan(readers, first)
            if plan.is_small or not plan.is_joint or self._folder.has(plan.token):
                return
            monolingual = _monolingual(readers, plan)
        if progress is silent:
            log.warning("Building the joint arrays of %s, which later runs need not do.", ", ".join(self._names))
        rows = [list(cache.store.rows(mark.number)) for cache, mark in zip(self._caches, plan.marks, strict=True)]
        self._folder.obtain(plan.token, lambda: self._build(plan, rows, monolingual, progress))
        with _readers_of(self._caches) as readers:  # A change may have been undone meanwhile, or rows erased.
            if not all(reader.changes_with([mark.token]) for reader, mark in zip(readers, plan.marks, strict=True)):
                self._folder.discard(plan.token)

    def clear(self) -> None:
        self._snapshot = None

    @contextmanager
    def _reading(self) -> Iterator[tuple[State, list[RankingOf]]]:
        with _readers_of(self._caches) as readers:
            if (snapshot := self._snapshot) and snapshot.is_of(readers):
                yield self._read_by(readers, snapshot)
                return
            is_ready = snapshot and _marks_of(snapshot.changes) == _marks_of(reader.latest() for reader in readers)
        if not is_ready:
            with self._building, suppress(BankError):  # Reading them finds another way, or fails alike.
                self.prepare()
        with _readers_of(self._caches) as readers:
            yield self._read_by(readers, self._seen_by(readers))

    def _read_by(self, readers: Sequence[Reader], snapshot: _Snapshot) -> tuple[State, list[RankingOf]]:
        return snapshot.state, list(map(Rankings.read_by, snapshot.rankings, readers, self._names))

    def _seen_by(self, readers: Sequence[Reader]) -> _Snapshot:
        with self._lock:
            if not (self._snapshot and self._snapshot.is_of(readers)):
                snapshot, self._snapshot = self._snapshot, None  # A forest may be added to only once.
                self._snapshot = (snapshot and _advanced(snapshot, readers)) or self._afresh(readers)
            return self._snapshot

    def _afresh(self, readers: Sequence[Reader]) -> _Snapshot:
        plan = self._plan(readers)
        fold, layers, upwards = self._fold(readers, plan), plan.layers, list(enumerate(readers))[::-1]
        removed: list[int] = []
        added: list[Row] = []
        for depth, reader in upwards:
            mark = plan.marks[depth].number if plan.is_joint or depth == layers.base else 0
            removed += (layers.in_forest(depth, number) for number in (reader.removed_since(mark) if mark else ()))
            added += _in_forest(layers, depth, reader.added_since(mark))
        forest = SharedForest.of(fold.arrays, self._languages, layers).without(removed).adding(added)
        for depth, reader in upwards:
            if plan.needs_precedence(depth):
                forest = following(trusting_from_here(forest), depth)
            forest = forest.gaining(own_gains(reader, 0))
        return _snapshot_of(readers, Engine(forest, Glossary(forest)), list(map(Rankings.of, readers)), fold)

    def _plan(self, readers: Sequence[Reader], first: Change | None = None) -> _Plan:
        marks = [first or readers[0].mark(), *(reader.mark() for reader in readers[1:])]
        sizes = [reader.size_after(mark.number) for reader, mark in zip(readers, marks, strict=True)]
        base = max(reversed(range(len(sizes))), key=sizes.__getitem__)
        others = (depth for depth in range(len(sizes)) if depth != base)
        has_monolingual = any(readers[depth].monolingual_sentences(marks[depth].number) for depth in others)
        return _Plan(Layers(self._names, base), marks, sizes, has_monolingual)

    def _fold(self, readers: Sequence[Reader], plan: _Plan) -> Fold:
        def build() -> Arrays:
            rows = [paged(reader, mark.number) for reader, mark in zip(readers, plan.marks, strict=True)]
            return self._build(plan, rows, _monolingual(readers, plan), silent)

        self._folder.discard_other_joint_folds(plan.token)
        if not plan.is_joint:
            base = plan.layers.base
            return self._caches[base].arrays(readers[base], plan.marks[base], must_keep=False)
        return Fold(build()) if plan.is_small else self._folder.obtain(plan.token, build, must_keep=False)

    def _build(self, plan: _Plan, rows: Sequence[Iterable[Row]], monolingual: list[str], progress: Progress) -> Arrays:
        from sstc.forest.building import build_arrays  # Translating seldom needs it.

        upwards = (_in_forest(plan.layers, depth, rows[depth]) for depth in reversed(range(len(rows))))
        return build_arrays(chain.from_iterable(upwards), self._languages, progress, monolingual)


def _advanced(snapshot: _Snapshot, readers: Sequence[Reader]) -> _Snapshot | None:
    """With the corrections and terms that the first bank has gained. None if anything else has changed."""
    (first, *lower), (earlier, *others), engine = readers, snapshot.changes, snapshot.state.engine
    if others != [reader.latest() for reader in lower] or not only_added_to(first, earlier, first.latest()):
        return None
    rows = first.added_since(earlier.number)
    if snapshot.fold.has_changed() or any(row.kind == Kind.EXAMPLE for row in rows):
        return None
    forest = engine.forest.adding(list(_in_forest(engine.forest.layers, 0, rows)))
    forest = forest.gaining(own_gains(first, earlier.number))
    glossary = Glossary(forest) if any(row.kind == Kind.TERM for row in rows) else engine.glossary
    rankings = [snapshot.rankings[0].advanced(first, earlier.number, rows), *snapshot.rankings[1:]]
    return _snapshot_of(readers, Engine(forest, glossary), rankings, snapshot.fold)


def _snapshot_of(readers: Sequence[Reader], engine: Engine, rankings: list[Rankings], fold: Fold) -> _Snapshot:
    """The weights are those of the highest bank that was tuned."""
    changes, tuned = [reader.latest() for reader in readers], (reader.weights() for reader in readers)
    weights = from_differences(next((own for own in tuned if own is not None), {}))
    return _Snapshot(State(_as_one(changes), engine, weights), changes, rankings, fold)


@contextmanager
def _readers_of(caches: Sequence[ForestCache]) -> Iterator[list[Reader]]:
    with ExitStack() as stack:
        yield [stack.enter_context(cache.store.reading()) for cache in caches]


def _as_one(changes: Sequence[Change]) -> Change:
    """The first bank's, with a token that tells the states of the others apart too."""
    return changes[0]._replace(token=" ".join(change.token for change in changes))


def _marks_of(changes: Iterable[Change]) -> list[int]:
    return [change.mark for change in changes]


def _in_forest(layers: Layers, depth: int, rows: Iterable[Row]) -> Iterator[Row]:
    return (row._replace(number=layers.in_forest(depth, row.number)) for row in usable(rows))


def _monolingual(readers: Sequence[Reader], plan: _Plan) -> list[str]:
    each = (reader.monolingual_sentences(mark.number) for reader, mark in zip(readers, plan.marks, strict=True))
    return list(dict.fromkeys(chain.from_iterable(each)))
