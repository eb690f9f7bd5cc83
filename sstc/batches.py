"""Lines in batches, and reading ahead without losing what was read."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

BATCH = 256  # Lines. So many are handed to a translator at once.

_Item = TypeVar("_Item")


def in_batches(items: Iterable[_Item], size: int) -> Iterator[list[_Item]]:
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch


class Batches:
    """Lines in lists. If reading them fails, the lists just end, and `finish` raises what went wrong."""

    def __init__(self, lines: Iterable[str], size: int) -> None:
        self._lines, self._size = lines, size
        self._error: Exception | None = None

    def __iter__(self) -> Iterator[list[str]]:
        batch: list[str] = []
        try:
            for line in self._lines:
                batch.append(line)
                if len(batch) == self._size:
                    yield batch
                    batch = []
        except Exception as error:
            self._error = error
        if batch:
            yield batch

    def finish(self) -> None:
        if self._error:
            raise self._error
