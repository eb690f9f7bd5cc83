"""A bank's forest, engine and weights, kept in memory and in step with its file."""

from __future__ import annotations

import threading
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from sstc.checks.screening import is_broken
from sstc.engine.analysis.glossary import Glossary
from sstc.engine.engine import Engine
from sstc.engine.ranking import RankingCache
from sstc.engine.segments import Divided, segments_of
from sstc.forest.folder import Arrays, Folder
from sstc.forest.shared import SharedForest
from sstc.kernel import Array
from sstc.languages.codes import base_language
from sstc.learning.weights import from_differences
from sstc.model import Kind
from sstc.progress import Progress, silent
from sstc.store.file import Store
from sstc.store.rows import Row
from sstc.store.transactions import Change, Reader


class State(NamedTuple):
    """A bank as it stood after one change."""

    change: Change
    engine: Engine
    weights: Array


class _Snapshot(NamedTuple):
    state: State
    rankings: RankingCache


class ForestCache:
    """Threads may share one."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._languages = base_language(store.source_lang), base_language(store.target_lang)
        self.folder = Folder(store.path)
        self._snapshot: _Snapshot | None = None
        self._lock = threading.Lock()

    def state(self, reader: Reader) -> State:
        """The state that a reader sees. Whoever changed the file, only what is new is read."""
        return self._seen_by(reader).state

    def current(self) -> State:
        with self.store.reading() as reader:
            return self.state(reader)

    def prepare(self, progress: Progress) -> None:
        """Make the arrays now if they are missing, so that the next translation need not."""
        with self.store.reading() as reader:
            self.arrays(reader, reader.mark(), progress)

    def divided(self, texts: Iterable[tuple[str, str]]) -> tuple[State, list[Divided]]:
        """Texts with their contexts, as one state of the bank divides them. Writers wait meanwhile."""
        with self.store.reading() as reader:
            state, rankings = self._seen_by(reader)
            ranking_of, within = partial(rankings.ranking, rows_of=reader.with_source), state.engine.within
            return state, [(text, list(segments_of(text, own, within(own), ranking_of))) for text, own in texts]

    def arrays(self, reader: Reader, mark: Change, progress: Progress = silent) -> Arrays:
        """Those of the bank as it was after a change. They are built if the folder lacks them."""
        return self.folder.obtain(
            mark.token,
            lambda: self.build(reader.rows(as_of=mark.number), reader.monolingual_sentences(mark.number), progress),
        )

    def build(self, rows: list[Row], monolingual: list[str], progress: Progress = silent) -> Arrays:
        from sstc.forest.building import build_arrays  # Translating does not need it.

        return build_arrays(_usable(rows), self._languages, progress, monolingual)

    def clear(self) -> None:
        self._snapshot = None

    def _seen_by(self, reader: Reader) -> _Snapshot:
        latest, snapshot = reader.latest(), self._snapshot
        if snapshot and snapshot.state.change == latest:
            return snapshot
        with self._lock:
            if not (self._snapshot and self._snapshot.state.change == latest):
                self._snapshot = self._advanced(reader, latest, self._snapshot)
            return self._snapshot

    def _advanced(self, reader: Reader, latest: Change, snapshot: _Snapshot | None) -> _Snapshot:
        state, rankings = snapshot or (None, RankingCache())
        only_added_to = (
            state is not None
            and state.change.mark == latest.mark
            and reader.change(state.change.number) == state.change
            and not reader.removed_since(state.change.number)
        )
        if state and only_added_to:
            self._snapshot = None  # A forest may be added to only once, even if that is interrupted.
            rows = _usable(reader.added_since(state.change.number))
            forest = state.engine.forest.adding(rows).gaining(reader.gains(state.change.number).values())
            glossary = Glossary(forest) if any(row.kind == Kind.TERM for row in rows) else state.engine.glossary
            rankings = rankings.without(row.source for row in rows)
        else:
            rankings = RankingCache()
            folded = SharedForest.of(self.arrays(reader, reader.mark()), self._languages)
            forest = folded.without(reader.removed_since(latest.mark))
            forest = forest.adding(_usable(reader.added_since(latest.mark))).gaining(reader.gains(0).values())
            glossary = Glossary(forest)
        return _Snapshot(State(latest, Engine(forest, glossary), from_differences(reader.weights() or {})), rankings)


def _usable(rows: list[Row]) -> list[Row]:
    """A bank may hold broken pairs from before there were rules. They teach nothing."""
    return [row for row in rows if not is_broken(row.source, row.target)]
