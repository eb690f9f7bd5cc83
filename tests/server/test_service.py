"""How readers and changes share the server."""

import asyncio
import threading
from contextlib import closing

import pytest

from bkb.server import service
from bkb.server.settings import Settings


@pytest.mark.parametrize(("right_of_way", "patience", "order"), [(60, 0.05, "change read"), (0, 60, "read change")])
def test_a_reader_waits_for_a_change_only_during_its_first_moments(monkeypatch, right_of_way, patience, order):
    monkeypatch.setattr(service, "_RIGHT_OF_WAY", right_of_way)
    begun, was_read, ended = threading.Event(), threading.Event(), []

    def change():
        begun.set()
        was_read.wait(patience)
        ended.append("change")

    def read():
        ended.append("read")
        was_read.set()

    async def both(served):
        changing = asyncio.ensure_future(served.change(change))
        await asyncio.to_thread(begun.wait)
        await asyncio.gather(served.read(read), changing)

    with closing(service.Service(None, Settings())) as served:
        thread = threading.Thread(target=asyncio.run, args=[both(served)])  # Playwright may have a loop on this one.
        thread.start()
        thread.join()
    assert ended == order.split()
