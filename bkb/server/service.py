"""What the routes share: the translator, the settings, and the threads that do the work."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated, TypeVar

from fastapi import Depends, HTTPException, Request

from bkb.server.priority import Priority
from bkb.server.settings import Settings
from sstc import Bank, Translator
from sstc.translator import view_of

_READERS = 2  # With more, a change waits longer for the interpreter's lock and no sentence comes sooner.
_RIGHT_OF_WAY = 0.25  # Seconds. A change that takes longer is waiting for a disk or another program, or is large.

_Answer = TypeVar("_Answer")


class Service:
    """Changes take turns on a thread of their own, so a slow disk or another program's import holds up no reader.

    A change lets go of the interpreter's lock at each query, and would wait for busy readers each time to get it back.
    So no reader starts during its first moments.
    """

    def __init__(self, translator: Translator, settings: Settings) -> None:
        self.translator, self.settings = translator, settings
        self.priority = Priority()
        self._readers = ThreadPoolExecutor(_READERS, "reader")
        self._writer = ThreadPoolExecutor(1, "writer")
        self._latest_change = threading.Event(), 0.0  # Whether it has ended, and when its right of way does.

    @property
    def bank(self) -> Bank:
        """The way round that the translator translates."""
        return view_of(self.translator)

    async def read(self, work: Callable[..., _Answer], *arguments: object) -> _Answer:
        return await asyncio.wrap_future(self._readers.submit(self._read, work, *arguments))

    async def read_urgently(self, work: Callable[..., _Answer], *arguments: object) -> _Answer:
        """For a person who is waiting. The drafting of rows that are out of sight gives way."""
        with self.priority.taken():
            return await self.read(work, *arguments)

    async def change(self, work: Callable[..., _Answer], *arguments: object) -> _Answer:
        if self.settings.read_only:
            raise HTTPException(403, "the server is read-only, so nothing was changed. Start it without --read-only.")
        return await asyncio.wrap_future(self._writer.submit(self._change, work, *arguments))

    def check_key(self, key: str | None) -> None:
        if not self.settings.admits(key):
            raise HTTPException(
                403, "the API key is missing or wrong. Give the one that `bkb serve` printed, or was started with."
            )

    def close(self) -> None:
        self._readers.shutdown(cancel_futures=True)
        self._writer.shutdown()

    def _read(self, work: Callable[..., _Answer], *arguments: object) -> _Answer:
        ended, deadline = self._latest_change
        ended.wait(deadline - time.monotonic())
        return work(*arguments)

    def _change(self, work: Callable[..., _Answer], *arguments: object) -> _Answer:
        ended, _ = self._latest_change = threading.Event(), time.monotonic() + _RIGHT_OF_WAY
        try:
            return work(*arguments)
        finally:
            ended.set()


async def _service_of(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


Served = Annotated[Service, Depends(_service_of)]
