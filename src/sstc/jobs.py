"""Translating in several processes. Each maps the same arrays, so the bank is in memory once."""

from __future__ import annotations

import multiprocessing
import signal
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sstc.engine.exact import ExactMatch
from sstc.errors import SSTCError
from sstc.result import Result

if TYPE_CHECKING:
    from sstc.translator import Translator

_BATCH = 100  # Lines.


@dataclass(frozen=True)
class _Task:
    kind: type[Translator]
    bank: Path
    beam: int
    profile: str | None
    context: str | None
    alternatives: int


def translate_in_processes(
    translator: Translator, lines: Iterable[str], context: str | None, alternatives: int, jobs: int
) -> Iterator[Result]:
    task = _Task(
        type(translator), translator.bank.path.resolve(), translator._beam, translator._profile, context, alternatives
    )
    rest = iter(lines)
    batches = iter(lambda: list(islice(rest, _BATCH)), [])
    for line in next(batches, []):  # A short input needs no workers, and a long one finds the kernels compiled.
        yield translator.translate(line, context, alternatives=alternatives)
    spawn = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(jobs, spawn, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        running: deque[Future[tuple[str, list[Result]]]] = deque()
        while True:
            running.extend(pool.submit(_work, task, batch) for batch in islice(batches, 2 * jobs - len(running)))
            if not running:
                return
            try:
                token, results = running.popleft().result()
            except BrokenProcessPool as error:
                advice = "Use fewer jobs, and in a script start them under `if __name__ == '__main__':`."
                raise SSTCError(f"a worker process stopped before it was done. {advice}") from error
            state = translator.bank._keeper.current()
            for result in results:
                if token == state.change.token:
                    yield _with_forest(result, state.engine.forest)
                else:  # The bank has changed, so the worker's derivation means nothing here.
                    yield translator.translate(result.source, context, alternatives=alternatives)


def _work(task: _Task, lines: list[str]) -> tuple[str, list[Result]]:
    """The results without their forest, which stays behind, and the token of the state that gave them all."""
    translator = _translator(task)
    before = translator.bank._keeper.current().change
    results = [translator.translate(line, task.context, alternatives=task.alternatives) for line in lines]
    unchanged = translator.bank._keeper.current().change == before
    return before.token if unchanged else "", [_with_forest(result, None) for result in results]


@cache
def _translator(task: _Task) -> Translator:
    return task.kind(task.bank, beam=task.beam, profile=task.profile)


def _with_forest(result: Result, forest: Any) -> Result:
    sentences = [s if isinstance(s, ExactMatch) else s._replace(forest=forest) for s in result._sentences]
    return replace(result, _sentences=sentences)
