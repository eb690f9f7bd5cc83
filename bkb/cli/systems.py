"""What translates for a command: a bank, in this process or in others, or a neural model."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from bkb.cli.banks import open_translator
from bkb.cli.cluster import cluster_at
from bkb.cli.neural import open_model
from sstc.batches import BATCH, in_batches

if TYPE_CHECKING:
    from sstc import Result
    from sstc.neural.translator import NeuralResult

AnyResult: TypeAlias = "Result | NeuralResult"

Requests: TypeAlias = Sequence[tuple[str, str]]  # Texts, each with its context.

_BLAS = "scipy.linalg.cython_blas"


class System(NamedTuple):
    """`translate` takes a text and `translate_batches` lists of them, and then each a context."""

    path: Path
    source_langs: list[str]
    target_lang: str
    translate: Callable[[str, str | None], AnyResult]
    translate_batches: Callable[[Iterable[list[str]], str | None], Iterator[AnyResult]]
    by_context: Callable[[Requests], dict[str, list[int]]]
    over: Sequence[Path] = ()  # The lower banks.

    def translate_each(self, requests: Requests) -> Iterator[tuple[int, AnyResult]]:
        """Each result with the place of its request, in the order that makes the largest batches."""
        for context, places in self.by_context(requests).items():
            batches = in_batches((requests[place][0] for place in places), BATCH)
            yield from zip(places, self.translate_batches(batches, context), strict=True)


@contextmanager
def bank_system(
    path: Path | None,
    beam: int | None,
    profile: str | None,
    jobs: int,
    scheduler: str | None = None,
    alternatives: int = 0,
    quiet: bool = False,
    reverse: bool = False,
    over: Sequence[Path] | None = None,
) -> Iterator[System]:
    from sstc.bank.contexts import by_context
    from sstc.translator import view_of

    with (
        open_translator(path, beam, profile, quiet=quiet, reverse=reverse, over=over) as translator,
        _without_blas() if scheduler is None else cluster_at(scheduler) as cluster,
    ):
        executor, workers = (cluster.executor, max(jobs, cluster.threads)) if cluster else (None, jobs)

        many = partial(translator.translate_many, alternatives=alternatives, jobs=workers, executor=executor)

        def translate_batches(batches: Iterable[list[str]], context: str | None) -> Iterator[Result]:
            if workers > 1 or executor:  # They last as long as one call does, and make their own batches.
                return many(chain.from_iterable(batches), context)
            return chain.from_iterable(many(batch, context) for batch in batches)

        bank = view_of(translator)
        languages = [bank.source_lang], bank.target_lang
        lower = [layer.path for layer in bank.layers[1:]]
        yield System(bank.path, *languages, translator.translate, translate_batches, partial(by_context, bank), lower)


@contextmanager
def model_system(folder: Path, beam: int | None, profile: str | None, line_by_line: bool = False) -> Iterator[System]:
    model = open_model(folder, beam, profile)

    def translate_batches(batches: Iterable[list[str]], _context: str | None) -> Iterator[NeuralResult]:
        lines = chain.from_iterable(batches)
        return map(model.translate, lines) if line_by_line else model.translate_many(lines)

    yield System(
        folder,
        model.source_langs,
        model.target_lang,
        lambda text, _: model.translate(text),
        translate_batches,
        lambda requests: {"": list(range(len(requests)))},
    )


@contextmanager
def _without_blas() -> Iterator[None]:
    """No kernel uses it, but numba would spend a third of a short run loading scipy's."""
    hidden = _BLAS not in sys.modules
    sys.modules.setdefault(_BLAS, None)  # type: ignore[arg-type]
    try:
        yield
    finally:
        if hidden:
            del sys.modules[_BLAS]
