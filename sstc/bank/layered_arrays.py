"""The arrays that banks in layers translate from.

As a rule they are those of the largest bank, the base, and the others go in the overlay. So all clients' banks
share one general bank's arrays, and nothing of theirs is written there. A bank that is too large for an overlay is
folded with the base into joint arrays.
"""

from __future__ import annotations

import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import chain
from typing import NamedTuple

from sstc.bank.cache import ForestCache, paged, usable
from sstc.bank.layers import lies_over, names_of
from sstc.forest.fold import Arrays, Fold
from sstc.forest.folder import Folder, joint_token
from sstc.forest.layers import Layers
from sstc.progress import Progress, silent
from sstc.store.rows import Row
from sstc.store.transactions import Change, Reader

log = logging.getLogger(__name__)

MAX_OVERLAY = 5000  # Examples of one layer. Each process encodes those as it starts.
_QUICK = 3000  # Examples of all. Joint arrays of so few are built in memory, and not kept.


class Plan(NamedTuple):
    """What the arrays hold of each layer. It depends only on what they held at their fold marks."""

    layers: Layers
    sizes: list[int]
    marks: list[Change]  # Of a layer that is all in the overlay, its creation.
    monolingual: list[list[str]]  # Of each but the base. The overlay has no language model.

    @property
    def folded(self) -> list[int]:
        """The depths of the layers that have anything in the arrays."""
        held = zip(self.marks, self.monolingual, strict=True)
        return [
            depth for depth, (mark, text) in enumerate(held) if mark.number > 1 or text or depth == self.layers.base
        ]

    @property
    def is_kept_jointly(self) -> bool:
        return len(self.folded) > 1 and sum(self.sizes) > _QUICK

    def token(self, holder: int) -> str:
        """That of the joint arrays, as they are kept with the layer at a depth."""
        first, *lower = (mark.token for mark in self.marks[holder:])
        return joint_token(first, [*lower, *chain(*self.monolingual)])

    def in_forest(self, depth: int, rows: Iterable[Row]) -> Iterator[Row]:
        return (row._replace(number=self.layers.in_forest(depth, row.number)) for row in usable(rows))


class LayeredArrays:
    """From the banks' own caches, the first bank's first."""

    def __init__(self, caches: Sequence[ForestCache]) -> None:
        self._caches, self._paths = caches, [cache.store.file for cache in caches]
        self.names = names_of(self._paths)

    def plan(self, readers: Sequence[Reader], first: Change | None = None) -> Plan:
        """`first` is a fold mark that the first bank is yet to move to."""
        marks = [first or readers[0].mark(), *(reader.mark() for reader in readers[1:])]
        sizes = [reader.size_after(mark.number) for reader, mark in zip(readers, marks, strict=True)]
        base = max(reversed(range(len(sizes))), key=sizes.__getitem__)
        most = sizes[base] / 10 if sum(sizes) <= _QUICK else MAX_OVERLAY
        monolingual: list[list[str]] = [[] for _ in readers]
        for depth in set(range(len(readers))) - {base}:
            monolingual[depth] = readers[depth].monolingual_sentences(marks[depth].number)
            marks[depth] = marks[depth] if sizes[depth] > most else readers[depth].creation()
        return Plan(Layers(self.names, base), sizes, marks, monolingual)

    def fold(self, readers: Sequence[Reader], plan: Plan) -> Fold:
        """It is built if it is missing or damaged."""

        def build() -> Arrays:
            rows = [paged(reader, mark.number) for reader, mark in zip(readers, plan.marks, strict=True)]
            return self._build(plan, rows, _monolingual(readers, plan), silent)

        self._caches[0].folder.discard_other_joint_folds(plan.token(0))
        if plan.is_kept_jointly:
            folder, token = self._place(plan)
            folder.discard_other_joint_folds(token)
            return folder.obtain(token, build, must_keep=False)
        if plan.folded == [base := plan.layers.base]:
            return self._caches[base].arrays(readers[base], plan.marks[base], must_keep=False)
        return Fold(build())

    def build_ahead(self, progress: Progress = silent, first: Change | None = None) -> None:
        """Make the arrays that are missing and slow to make, while writers go on. `first` is as for `plan`."""
        for cache in self._caches:
            cache.build_if_slow()
        with readers_of(self._caches) as readers:
            if not (plan := self.plan(readers, first)).is_kept_jointly:
                return
            folder, token = self._place(plan)
            if folder.has(token):
                return
            monolingual = _monolingual(readers, plan)
        if progress is silent:
            log.warning("Building the joint arrays of %s, which later runs need not do.", ", ".join(self.names))
        rows = [list(cache.store.rows(mark.number)) for cache, mark in zip(self._caches, plan.marks, strict=True)]
        folder.obtain(token, lambda: self._build(plan, rows, monolingual, progress))
        with readers_of(self._caches) as readers:  # A change may have been undone meanwhile, or rows erased.
            marks = zip(readers, plan.marks, strict=True)
            is_in_history = all(reader.changes_with([mark.token]) for reader, mark in marks)
            if not is_in_history or self.plan(readers, first).monolingual != plan.monolingual:
                folder.discard(token)

    def _place(self, plan: Plan) -> tuple[Folder, str]:
        """Joint arrays are kept with the first bank.

        Only if they are all of a lower bank and of those that it remembers lying over, they are kept with that one, and
        so are shared by all that lie over it.
        """
        depth = plan.folded[0]
        holder = depth if depth and lies_over(self._caches[depth].store, self._paths[depth + 1 :]) else 0
        return Folder(self._paths[holder], self._caches[0].reverse, self._paths[holder + 1 :]), plan.token(holder)

    def _build(self, plan: Plan, rows: Sequence[Iterable[Row]], monolingual: list[str], progress: Progress) -> Arrays:
        from sstc.forest.building import build_arrays  # Translating seldom needs it.

        upwards = (plan.in_forest(depth, rows[depth]) for depth in reversed(range(len(rows))))
        return build_arrays(chain.from_iterable(upwards), self._caches[0].languages, progress, monolingual)


@contextmanager
def readers_of(caches: Sequence[ForestCache]) -> Iterator[list[Reader]]:
    with ExitStack() as stack:
        yield [stack.enter_context(cache.store.reading()) for cache in caches]


def _monolingual(readers: Sequence[Reader], plan: Plan) -> list[str]:
    of_base = readers[plan.layers.base].monolingual_sentences(plan.marks[plan.layers.base].number)
    return list(dict.fromkeys(chain(of_base, *plan.monolingual)))
