"""What translates for a command: a bank, in this process or in others, or a neural model."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from bkb.cli.banks import open_translator
from bkb.cli.cluster import cluster_at
from bkb.cli.neural import open_model

if TYPE_CHECKING:
    from sstc import Result
    from sstc.neural.translator import NeuralResult

AnyResult: TypeAlias = "Result | NeuralResult"

_BLAS = "scipy.linalg.cython_blas"


class System(NamedTuple):
    """Each of its two functions also takes a context."""

    path: Path
    source_langs: list[str]
    target_lang: str
    translate: Callable[[str, str | None], AnyResult]
    translate_many: Callable[[Iterable[str], str | None], Iterator[AnyResult]]


@contextmanager
def bank_system(
    path: Path | None,
    beam: int | None,
    profile: str | None,
    jobs: int,
    scheduler: str | None = None,
    alternatives: int = 0,
    quiet: bool = False,
) -> Iterator[System]:
    with (
        open_translator(path, beam, profile, quiet=quiet) as translator,
        _without_blas() if scheduler is None else cluster_at(scheduler) as cluster,
    ):
        executor, workers = (cluster.executor, max(jobs, cluster.threads)) if cluster else (None, jobs)

        def translate_many(lines: Iterable[str], context: str | None) -> Iterator[Result]:
            return translator.translate_many(lines, context, alternatives=alternatives, jobs=workers, executor=executor)

        bank = translator.bank
        yield System(bank.path, [bank.source_lang], bank.target_lang, translator.translate, translate_many)


@contextmanager
def model_system(folder: Path, beam: int | None, profile: str | None, line_by_line: bool = False) -> Iterator[System]:
    model = open_model(folder, beam, profile)
    yield System(
        folder,
        model.source_langs,
        model.target_lang,
        lambda text, _: model.translate(text),
        lambda lines, _: map(model.translate, lines) if line_by_line else model.translate_many(lines),
    )


@contextmanager
def _without_blas() -> Iterator[None]:
    """No kernel uses it, but numba would spend a third of a short run loading scipy's."""
    hidden = sys.modules.setdefault(_BLAS, None) is None  # type: ignore[arg-type]
    try:
        yield
    finally:
        if hidden:
            del sys.modules[_BLAS]
