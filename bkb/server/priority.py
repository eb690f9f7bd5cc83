"""Letting work that nobody is waiting for give way, since all threads share the interpreter's lock."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

_LONGEST_WAIT = 0.5  # Seconds, at a time. What has priority may itself be waiting, as for another program's import.


class Priority:
    def __init__(self) -> None:
        self._condition, self._holders = threading.Condition(), 0

    @contextmanager
    def taken(self) -> Iterator[None]:
        self._count(1)
        try:
            yield
        finally:
            self._count(-1)

    def give_way(self, *progress: object) -> None:
        """Wait while any thread has taken priority. It can stand in for a callback on progress."""
        with self._condition:
            self._condition.wait_for(lambda: not self._holders, _LONGEST_WAIT)

    def _count(self, step: int) -> None:
        with self._condition:
            self._holders += step
            self._condition.notify_all()
