"""The parts of an open bank, which the library uses and `Bank` hides."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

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
    looked after even if they are gone. To find them may read the file, and so is not for inside a `Reader`.
    """

    _layered: LayeredCache | None = None

    def __init__(self, store: Store, over: Sequence[Path] | None = ()) -> None:
        self.store, self._over = store, over
        self.own_cache = ForestCache(store)
        self.languages = base_language(store.source_lang), base_language(store.target_lang)
        self._below: _Below | None = None
        self._background = BackgroundCompaction(store.file)

    @property
    def lower(self) -> list[Backend]:
        """Each on its own, from the highest down, as the layers remember them now."""
        below = self._below
        if not below or any(watch.has_changed() for watch in below.watches):
            self._close_lower()
            below = self._below = self._open_lower()
        return below.banks

    @property
    def layers(self) -> list[Backend]:
        """This bank on its own, and then the lower ones."""
        return [self._alone, *lower] if (lower := self.lower) else [self]

    @property
    def cache(self) -> Cache:
        caches, layered = [own.own_cache for own in (self, *self.lower)], self._layered
        if not (layered and layered.caches == caches):
            layered = self._layered = LayeredCache(caches) if len(caches) > 1 else None
        return layered or self.own_cache

    @cached_property
    def reversed_cache(self) -> ReversedCache:
        return ReversedCache(self.store)

    def identity(self) -> str:
        """The tokens of the creation of each layer, which only its copies share."""
        return " ".join(layers.identity_of(own.store) for own in (self, *self.lower))

    def lay_over(self, over: Sequence[Path]) -> None:
        """From now on it has the lower banks that it remembers, even if others were named."""
        lower = layers.to_remember(self.store.path, (self.store.source_lang, self.store.target_lang), over)
        with self.store.changing() as writer:
            if lower != writer.lower_banks():
                writer.request.over = lower
                self.record(writer, layers.LAYERS, layers.summary_of(lower))
                self.discard_joint_arrays()
        self._close_lower()
        self._over = None

    def discard_joint_arrays(self) -> None:
        """They hold the text of banks that this one may no longer lie over."""
        self.own_cache.folder.discard_other_joint_folds("")

    def record(
        self, writer: Writer, action: str, summary: str, fold: bool = False, progress: Progress = silent
    ) -> None:
        """End a change, and compact the overlay if that is due or `fold` asks for it."""
        is_layered = bool(self._over or writer.lower_banks())
        mark = compaction.next_mark(self.own_cache, self._background, writer, fold, progress, is_layered)
        writer.record(action, summary, mark)

    def repair_arrays(self, progress: Progress = silent) -> list[str]:
        """Verify every array of both directions, and rebuild what is damaged. Returns a line on each such file."""
        clear_leftovers(self.store.file.parent)
        damaged = [path for cache in (self.own_cache, self.reversed_cache) for path in cache.repair(progress)]
        return [f"{path}: this file was damaged, so the arrays were rebuilt. Nothing was lost." for path in damaged]

    def close(self) -> None:
        self._background.wait()
        self._close_lower()
        self._clear_caches()
        if alone := vars(self).pop("_alone", None):
            alone.close()
        self.store.close()

    def _clear_caches(self) -> None:
        for cache in list(vars(self).values()):
            if isinstance(cache, Cache):
                cache.clear()

    @cached_property
    def _alone(self) -> Backend:
        return Backend(self.store)

    def _open_lower(self) -> _Below:
        watches = [layers.Watch(self.store)] if self._over is None else []
        over = layers.remembered(self.store) if self._over is None else self._over
        stores = layers.lower_stores(self.store.path, (self.store.source_lang, self.store.target_lang), over)
        self._background.over = [store.file for store in stores]
        banks = list(map(Backend, stores))
        return _Below(banks, watches + [layers.Watch(bank.store) for bank in banks])

    def _close_lower(self) -> None:
        below, self._below = self._below, None
        for bank in below.banks if below else ():
            bank.close()


class _Below(NamedTuple):
    banks: list[Backend]
    watches: list[layers.Watch]  # Of the layers that have a say in which those are.
