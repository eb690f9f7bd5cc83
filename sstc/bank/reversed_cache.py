"""The forest of a bank from its target language to its source language. Its arrays are built when first needed."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from sstc.bank.cache import ForestCache
from sstc.bank.reversed_store import ReversedStore
from sstc.forest.fold import Arrays
from sstc.languages.codes import base_language
from sstc.progress import Progress, silent
from sstc.store.file import Store
from sstc.store.rows import Row, digest
from sstc.store.transactions import Change, Reader


class ReversedCache(ForestCache):
    """The file finds examples only by their sources, so these arrays also have the digests of its targets, in order."""

    def __init__(self, original: Store) -> None:
        languages = base_language(original.source_lang), base_language(original.target_lang)
        super().__init__(ReversedStore(original, languages, self._numbers_of), reverse=True)
        self._overlay: tuple[Change | None, dict[int, list[int]]] = None, {}  # Its examples after a change, by digest.

    def build(self, rows: Iterable[Row], monolingual: list[str], progress: Progress = silent) -> Arrays:
        digests, numbers = array("q"), array("q")

        def noted(row: Row) -> Row:
            digests.append(digest(row.source))
            numbers.append(row.number)
            return row

        arrays = super().build(map(noted, rows), monolingual, progress)
        index = np.array([digests, numbers], np.int64).take(np.argsort(digests, kind="stable"), axis=1)
        return arrays | {"digests": index}

    def _numbers_of(self, reader: Reader, source: str) -> Iterable[int]:
        snapshot, wanted = self._seen_by(reader), digest(source)
        change, overlay = self._overlay
        if change != snapshot.state.change:
            change, overlay = snapshot.state.change, defaultdict(list)
            for row in reader.added_since(change.mark):
                overlay[digest(row.source)].append(row.number)
            self._overlay = change, overlay
        digests, numbers = snapshot.fold.arrays["digests"]
        folded = numbers[digests.searchsorted(wanted) : digests.searchsorted(wanted, "right")]
        return sorted({*folded.tolist(), *overlay.get(wanted, ())})
