"""Keeping what is derived from a bank in step with its file."""

from __future__ import annotations

import logging
import subprocess
import sys
import threading
from pathlib import Path
from typing import NamedTuple

from sstc.checks.screening import is_broken
from sstc.engine.analysis.glossary import Glossary
from sstc.engine.engine import Engine
from sstc.engine.features import as_vector
from sstc.engine.segments import Segment, segments_of
from sstc.forest.building import build_arrays
from sstc.forest.folder import Arrays, Folder
from sstc.forest.shared import SharedForest
from sstc.kernel import Array
from sstc.model import Kind
from sstc.progress import Progress, silent
from sstc.store.file import Store
from sstc.store.rows import Row
from sstc.store.transactions import Change, Reader, Writer
from sstc.text.languages import base_language

log = logging.getLogger(__name__)

MAX_OVERLAY = 1000  # Examples. A bank is folded once its overlay has so many, or a tenth of the bank.
_QUICK = 1000  # A bank of up to so many examples is folded on the spot, and a larger one in the background.
_SOON = 5000  # So is one of up to this many after a removal, since until then the removed count in its statistics.


class State(NamedTuple):
    """A bank as it stood after one change."""

    change: Change
    engine: Engine
    weights: Array


class Keeper:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.languages = base_language(store.source_lang), base_language(store.target_lang)
        self.english = self.languages[0] == "en"
        self.folder = Folder(store.path)
        self._state: State | None = None
        self._lock = threading.Lock()
        self._folding: subprocess.Popen[bytes] | None = None

    def state(self, reader: Reader) -> State:
        """The state that a reader sees. Whoever changed the file, only what is new is read."""
        latest, state = reader.latest(), self._state
        if state and state.change == latest:
            return state
        with self._lock:
            if not (self._state and self._state.change == latest):
                self._state = self._advanced(reader, latest, self._state)
            return self._state

    def current(self) -> State:
        with self.store.reading() as reader:
            return self.state(reader)

    def prepare(self, progress: Progress) -> None:
        """Make the arrays now if they are missing, so that the next translation need not."""
        with self.store.reading() as reader:
            self._arrays(reader, reader.mark(), progress)

    def segments(self, text: str, context: str) -> tuple[State, list[Segment]]:
        """A text as the bank divides it now."""
        with self.store.reading() as reader:
            state = self.state(reader)
            return state, list(segments_of(text, context, state.engine.within(context), reader.with_source))

    def identity(self) -> str:
        """The token of the bank's creation, which only its copies share."""
        with self.store.reading() as reader:
            creation = reader.change(1)
        assert creation is not None
        return creation.token

    def record(
        self, writer: Writer, action: str, summary: str, fold: bool = False, progress: Progress = silent
    ) -> None:
        """End a change. The fold mark moves up to it if so asked or if that is quick, or else to a ready fold."""
        previous = writer.mark()
        ready = [change for change in writer.changes_with(self.folder.tokens()) if change.number > previous.number]
        mark = max([previous, *ready])
        size = writer.highest_number()
        due = writer.unfolded(mark.number) >= min(MAX_OVERLAY, 1 + size // 10)
        if fold or (due and size <= _QUICK) or (size <= _SOON and writer.removed_since(mark.number)):
            mark = mark._replace(number=writer.number, token=writer.token)
            self._arrays(writer, mark, progress)
        elif due:
            self._start_folding()
        if mark != previous:
            self.folder.keep_only([mark.token, previous.token])
        writer.record(action, summary, mark.number)

    def fold_ahead(self) -> None:
        """Make the arrays of the bank as it is now, for the next change to move the mark to."""
        with self.store.reading() as reader:
            latest = reader.latest()
        rows = list(self.store.rows(latest.number))
        self.folder.obtain(latest.token, lambda: build_arrays(_usable(rows), self.english, silent))
        with self.store.reading() as reader:
            if not reader.changes_with([latest.token]):  # It was undone meanwhile, or some of the rows were erased.
                self.folder.discard(latest.token)

    def close(self) -> None:
        if self._folding and self._folding.poll() is None:
            log.warning("The change is made. Waiting for the bank's arrays to be folded, which is seldom needed.")
            self._folding.wait()
        self._state = None
        self.store.close()

    def _advanced(self, reader: Reader, latest: Change, state: State | None) -> State:
        only_added_to = (
            state is not None
            and state.change.mark == latest.mark
            and reader.change(state.change.number) == state.change
            and not reader.removed_since(state.change.number)
        )
        if state and only_added_to:
            self._state = None  # A forest may be added to only once, even if that is interrupted.
            rows = _usable(reader.added_since(state.change.number))
            forest = state.engine.forest.adding(rows).gaining(reader.gains(state.change.number).values())
            glossary = Glossary(forest) if any(row.kind == Kind.TERM for row in rows) else state.engine.glossary
        else:
            folded = SharedForest.of(self._arrays(reader, reader.mark()), self.english)
            forest = folded.without(reader.removed_since(latest.mark))
            forest = forest.adding(_usable(reader.added_since(latest.mark))).gaining(reader.gains(0).values())
            glossary = Glossary(forest)
        return State(latest, Engine(forest, glossary), as_vector(reader.weights() or {}))

    def _arrays(self, reader: Reader, mark: Change, progress: Progress = silent) -> Arrays:
        return self.folder.obtain(
            mark.token, lambda: build_arrays(_usable(reader.rows(as_of=mark.number)), self.english, progress)
        )

    def _start_folding(self) -> None:
        """Another process does it, so that this one's threads do not wait for the interpreter's lock."""
        if self._folding is None or self._folding.poll() is not None:
            command = [sys.executable, "-P", "-m", __name__, str(self.store.path.resolve())]
            self._folding = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            )


def _usable(rows: list[Row]) -> list[Row]:
    """A bank may hold broken pairs from before there were rules. They teach nothing."""
    return [row for row in rows if not is_broken(row.source, row.target)]


if __name__ == "__main__":
    Keeper(Store(Path(sys.argv[1]), read_only=True)).fold_ahead()
