"""The parts of an open bank, which the library uses and `Bank` hides."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import product
from pathlib import Path
from weakref import WeakSet

from sstc.bank import compaction, layers
from sstc.bank.background import BackgroundCompaction
from sstc.bank.cache import Cache, ForestCache
from sstc.bank.layered_cache import LayeredCache
from sstc.bank.reversed_cache import ReversedCache
from sstc.languages.codes import base_language
from sstc.leftovers import clear_leftovers
from sstc.progress import Progress, silent
from sstc.store.file import Store
from sstc.store.transactions import Writer


class Backend:
    """The `store` is the truth, and the `own_cache` holds what is derived from it. The `cache` has the lower banks too.

    Without `over`, those are the ones that it remembers. They are opened when first needed, so that a bank can be
    looked after even if they are gone.
    """

    def __init__(self, store: Store, over: Sequence[Path] | None = ()) -> None:
        self.store, self._over = store, over
        self.own_cache = ForestCache(store)
        self.languages = base_language(store.source_lang), base_language(store.target_lang)
        self.views = WeakSet[Backend]()  # Those that have it the other way round.
        self._background = BackgroundCompaction(store.path)

    @cached_property
    def lower(self) -> list[Backend]:
        """Each on its own, from the highest down."""
        over = layers.remembered(self.store) if self._over is None else self._over
        stores = layers.lower_stores(self.store.path, (self.store.source_lang, self.store.target_lang), over)
        self._background.over = [store.path for store in stores]
        return list(map(Backend, stores))

    @cached_property
    def layers(self) -> list[Backend]:
        """This bank on its own, and then the lower ones."""
        return [Backend(self.store) if self.lower else self, *self.lower]

    @cached_property
    def cache(self) -> Cache:
        return LayeredCache([own.own_cache for own in (self, *self.lower)]) if self.lower else self.own_cache

    @cached_property
    def reversed_cache(self) -> ReversedCache:
        return ReversedCache(self.store)

    def identity(self) -> str:
        """The tokens of the creation of each layer, which only its copies share."""
        with self.store.reading() as reader:
            return " ".join([reader.creation().token, *(lower.identity() for lower in self.lower)])

    def follow_layers(self, always: bool = False) -> None:
        """Once the bank remembers other lower banks. Those that were named stay, unless it is to do so `always`."""
        if always or self._over is None:
            self._close_lower()
            self._over = None
            for view, name in product([self, *self.views], ("lower", "layers", "cache")):
                vars(view).pop(name, None)

    def record(
        self, writer: Writer, action: str, summary: str, fold: bool = False, progress: Progress = silent
    ) -> None:
        """End a change, and compact the overlay if that is due or `fold` asks for it."""
        is_layered = bool(self._over or writer.lower_banks())
        mark = compaction.next_mark(self.own_cache, self._background, writer, fold, progress, is_layered)
        writer.record(action, summary, mark)

    def repair_arrays(self, progress: Progress = silent) -> list[str]:
        """Verify every array of both directions, and rebuild what is damaged. Returns a line on each such file."""
        clear_leftovers(self.store.path.resolve().parent)
        damaged = [path for cache in (self.own_cache, self.reversed_cache) for path in cache.repair(progress)]
        return [f"{path}: this file was damaged, so the arrays were rebuilt. Nothing was lost." for path in damaged]

    def close(self) -> None:
        self._background.wait()
        self._close_lower()
        self._clear_caches()
        self.store.close()

    def _clear_caches(self) -> None:
        for cache in list(vars(self).values()):
            if isinstance(cache, Cache):
                cache.clear()

    def _close_lower(self) -> None:
        for layer in vars(self).get("layers") or vars(self).get("lower", ()):
            if layer is not self:
                layer.close()
