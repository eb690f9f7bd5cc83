"""The parts of an open bank, which the library uses and `Bank` hides."""

from sstc.bank import compaction
from sstc.bank.background import BackgroundCompaction
from sstc.bank.cache import ForestCache
from sstc.languages.codes import base_language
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

    def close(self) -> None:
        self._background.wait()
        self.cache.clear()
        self.store.close()
