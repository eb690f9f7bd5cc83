"""Worker processes that can be ended at any moment.

A `ProcessPoolExecutor` waits for a frozen worker when it shuts down, and its workers share one pipe, which one that is
killed may leave half written. Here each has a pipe of its own, and a thread that feeds it.
"""

import atexit
import multiprocessing
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from typing import Any

_Task = tuple[Future[Any], Callable[..., Any], tuple[Any, ...], dict[str, Any]]


class WorkerProcesses(Executor):
    """Starts a process with each task, up to so many. Shutting down kills them, so their work must change nothing."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._tasks: SimpleQueue[_Task | None] = SimpleQueue()
        self._processes: list[BaseProcess] = []
        atexit.register(self.shutdown)

    def submit(self, function: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Future[Any]:
        if len(self._processes) < self._most:
            self._start_worker()
        future: Future[Any] = Future()
        self._tasks.put((future, function, arguments, keywords))
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        atexit.unregister(self.shutdown)
        for process in self._processes:
            process.kill()
            self._tasks.put(None)
        for process in self._processes:
            process.join(1)  # One that waits for a disk may not even die.

    def _start_worker(self) -> None:
        spawn = multiprocessing.get_context("spawn")
        ours, theirs = spawn.Pipe()
        with theirs:
            process = spawn.Process(target=_work, args=[theirs])
            process.start()
        self._processes.append(process)
        threading.Thread(target=self._feed, args=[ours], daemon=True).start()

    def _feed(self, worker: Connection) -> None:
        with worker:
            for future, *call in iter(self._tasks.get, None):
                if future.set_running_or_notify_cancel():
                    try:
                        worker.send(call)
                        result, error = worker.recv()
                    except Exception as failure:  # It has ended, or something cannot be pickled.
                        result, error = None, failure
                    future.set_exception(error) if error else future.set_result(result)


def _work(caller: Connection) -> None:
    """It ends when the caller does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, ConnectionError):
        while True:
            function, arguments, keywords = caller.recv()
            try:
                caller.send((function(*arguments, **keywords), None))
            except Exception as error:
                caller.send((None, error))
