"""Showing how far a long job is: as a bar on a terminal, and as a line now and then in a log."""

import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TypeVar

from bkb.cli.terminal import is_terminal, note
from sstc.progress import Progress

UNKNOWN = 0  # As a total.

_QUIET_SECONDS = 1  # A job that ends sooner logs nothing.
_SECONDS_BETWEEN_LINES = 10

_Item = TypeVar("_Item")


def shown_progress() -> AbstractContextManager[Progress]:
    return _bar() if is_terminal(sys.stderr) else nullcontext(_Log())


def tracked(items: Iterable[_Item], progress: Progress, stage: str, total: int = UNKNOWN) -> Iterator[_Item]:
    for done, item in enumerate(items, 1):
        progress(stage, done, total)
        yield item


def _amount(done: int, total: int) -> str:
    return f"{done / total:.0%}" if total else f"{done:,}"


@contextmanager
def _bar() -> Iterator[Progress]:
    from rich import progress as bars
    from rich.console import Console

    columns = "{task.description}", bars.BarColumn(), "{task.fields[amount]}", bars.TimeElapsedColumn()
    console = Console(stderr=True, soft_wrap=True)
    with bars.Progress(*columns, console=console, transient=True, redirect_stdout=False) as display:
        current: dict[str, bars.TaskID] = {}

        def update(stage: str, done: int, total: int) -> None:
            if stage not in current:
                if current:
                    display.remove_task(current.popitem()[1])
                current[stage] = display.add_task(stage, total=total or None, amount="")
            display.update(current[stage], completed=done, amount=_amount(done, total))

        yield update


class _Log:
    def __init__(self) -> None:
        self._stage = ""
        self._started = self._last_line = time.monotonic()

    def __call__(self, stage: str, done: int, total: int) -> None:
        now = time.monotonic()
        due = stage != self._stage or now > self._last_line + _SECONDS_BETWEEN_LINES
        if due and now >= self._started + _QUIET_SECONDS:
            note(f"{stage}: {_amount(done, total)}")
            self._stage, self._last_line = stage, now
