"""The parts of an open bank, which the library uses and `Bank` hides."""

from functools import cached_property

from sstc.bank import compaction
from sstc.bank.background import BackgroundCompaction
from sstc.bank.cache import ForestCache
from sstc.bank.reversed_cache import ReversedCache
from sstc.languages.codes import base_language
from sstc.leftovers import clear_leftovers
from sstc.progress import Progress, silent
from sstc.store.file import Store
from sstc.store.transactions import Writer


class Backend:
    """The `store` is the truth, and the `cache` holds what is derived from it."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.cache = ForestCache(store)
        self.languages = base_language(store.source_lang), base_language(store.target_lang)
        self._background = BackgroundCompaction(store.path)

    @cached_property
    def reversed_cache(self) -> ReversedCache:
        return ReversedCache(self.store)

    def identity(self) -> str:
        """The token of the bank's creation, which only its copies share."""
        with self.store.reading() as reader:
            creation = reader.change(1)
        assert creation is not None
        return creation.token

    def record(
        self, writer: Writer, action: str, summary: str, fold: bool = False, progress: Progress = silent
    ) -> None:
        """End a change, and compact the overlay if that is due or `fold` asks for it."""
        writer.record(action, summary, compaction.next_mark(self.cache, self._background, writer, fold, progress))

    def repair_arrays(self, progress: Progress = silent) -> list[str]:
        """Verify every array of both directions, and rebuild what is damaged. Returns a line on each such file."""
        clear_leftovers(self.store.path.resolve().parent)
        damaged = [path for cache in (self.cache, self.reversed_cache) for path in cache.repair(progress)]
        return [f"{path}: this file was damaged, so the arrays were rebuilt. Nothing was lost." for path in damaged]

    def close(self) -> None:
        self._background.wait()
        self.cache.clear()
        if "reversed_cache" in vars(self):
            self.reversed_cache.clear()
        self.store.close()
