"""Sharing lines out among the workers of an executor. Each opens the bank once, and maps the same arrays."""

from __future__ import annotations

import logging
import socket
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple, Protocol

from sstc.bank.bank import Bank, backend_of
from sstc.batches import Batches
from sstc.errors import BankError
from sstc.processes import WorkerProcesses
from sstc.result import Result

log = logging.getLogger(__name__)

PATIENCE = 60  # Seconds that a batch is waited for, which is enough for a new worker to compile.

_BATCH = 100  # Lines.
_OPENING = threading.Lock()


class UnseenBankError(BankError):
    """No batch can succeed, so the caller is told."""


class Translates(Protocol):
    """What a worker uses of a translator."""

    @property
    def bank(self) -> Bank: ...

    def translate(self, text: str, context: str | None = None, *, alternatives: int = 0) -> Result: ...

    def translate_many(
        self, lines: Iterable[str], context: str | None = None, *, alternatives: int = 0
    ) -> Iterator[Result]: ...


class WorkerConfig(NamedTuple):
    """What a worker needs to make a translator like the caller's."""

    make: Callable[..., Translates]
    layers: tuple[Path, ...]  # The bank, and those that it lies over.
    identity: str  # Only their copies share it.
    beam: int
    profile: str | None
    reverse: bool


class BatchResult(NamedTuple):
    token: str  # Of the state of the bank that gave all the results, or "" if it changed meanwhile.
    results: list[Result]


class WorkerPool:
    """It translates for itself whatever a worker fails to, so the results are always those of one process."""

    def __init__(self, translator: Translates, config: WorkerConfig, context: str | None, alternatives: int) -> None:
        self._translator, self._config, self._context, self._alternatives = translator, config, context, alternatives
        self._stalled = False
        self._warnings: set[str] = set()

    def with_processes(self, lines: Iterable[str], jobs: int) -> Iterator[Result]:
        rest = iter(lines)
        yield from map(self._here, islice(rest, _BATCH))  # A short input needs no workers. A long one has compiled.
        with WorkerProcesses(jobs) as pool:
            yield from self.with_executor(rest, pool, jobs)

    def with_executor(self, lines: Iterable[str], executor: Executor, workers: int) -> Iterator[Result]:
        """Two batches for each worker are under way at a time, however long the input is."""
        batches = Batches(lines, _BATCH)
        handed_out = ((batch, self._submit(executor, batch)) for batch in batches)
        running = deque(islice(handed_out, 2 * workers))
        try:
            while running:
                yield from self._results(*running[0])
                running.popleft()
                running.extend(islice(handed_out, 1))
        finally:
            for _, future in running:
                future.cancel()
        batches.finish()

    def _submit(self, executor: Executor, batch: list[str]) -> Future[BatchResult]:
        try:
            return executor.submit(translate_batch, self._config, batch, self._context, self._alternatives)
        except Exception as error:  # A broken or closed executor raises what its own library defines.
            failed: Future[BatchResult] = Future()
            failed.set_exception(error)
            return failed

    def _results(self, batch: list[str], future: Future[BatchResult]) -> Iterator[Result]:
        done = self._await(future)
        for number, line in enumerate(batch):
            if done and done.token == backend_of(self._translator.bank).cache.latest().token:
                yield done.results[number]
                continue
            if done:
                self._warn("A worker saw the bank as it was at another time")
            yield self._here(line)

    def _await(self, future: Future[BatchResult]) -> BatchResult | None:
        """Once the workers have been too slow, none is waited for until one has answered."""
        try:
            done, self._stalled = future.result(0 if self._stalled else PATIENCE), False
        except UnseenBankError:
            raise
        except TimeoutError:
            self._stalled = True
            self._warn(f"No worker has answered for {PATIENCE} s")
        except Exception as error:
            self._warn("A worker stopped before it was done", f" ({type(error).__name__}: {error!s:.200})")
        else:
            return done
        future.cancel()
        return None

    def _here(self, line: str) -> Result:
        return self._translator.translate(line, self._context, alternatives=self._alternatives)

    def _warn(self, problem: str, cause: str = "") -> None:
        if problem not in self._warnings:
            self._warnings.add(problem)
            log.warning("%s%s, so this process translates those lines itself.", problem, cause)


def translate_batch(config: WorkerConfig, lines: list[str], context: str | None, alternatives: int) -> BatchResult:
    with _OPENING:
        translator = _open(config, tuple(map(_file_at, config.layers)))
    backend = backend_of(translator.bank)
    before = backend.cache.latest()
    results = list(translator.translate_many(lines, context, alternatives=alternatives))
    return BatchResult(before.token if backend.cache.latest() == before else "", results)


def _file_at(path: Path) -> int | None:
    """Changes when a newer copy is moved over the bank."""
    try:
        return path.stat().st_ino
    except OSError:
        return None


@lru_cache(maxsize=4)
def _open(config: WorkerConfig, _files: tuple[int | None, ...]) -> Translates:
    first, *lower = config.layers
    problem = f"{first}: a worker on {socket.gethostname()} cannot see this bank{' or one below it' * bool(lower)}."
    advice = "Put it in a folder that every worker has under the same path."
    try:
        translator = config.make(
            Bank(first, over=lower), beam=config.beam, profile=config.profile, reverse=config.reverse
        )
    except BankError as error:
        raise UnseenBankError(f"{problem} {advice} It was told: {error}") from error
    if backend_of(translator.bank).identity() != config.identity:
        raise UnseenBankError(f"{problem} It has another there. {advice}")
    return translator
