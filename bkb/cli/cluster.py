"""Using a Dask cluster that is running already."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple

from sstc import SSTCError
from sstc.extras import needing

if TYPE_CHECKING:
    from concurrent.futures import Executor

PATIENCE = 10  # Seconds to wait for the scheduler, and then for its first worker.


class Cluster(NamedTuple):
    executor: "Executor"
    threads: int  # Of the workers that it has now.


@contextmanager
def cluster_at(address: str) -> Iterator[Cluster]:
    with needing("dask", "--scheduler"):
        from distributed import Client
    for name in ("distributed", "distributed.client", "concurrent.futures"):  # What goes wrong is told once, in a line.
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client: Any = Client(address, timeout=PATIENCE, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        advice = "Check that it is running, and give its address as in tcp://host:8786."
        raise SSTCError(f"{address}: no Dask scheduler answers here ({error}). {advice}") from error
    with client:
        _check_workers(client, address)
        yield Cluster(client.get_executor(pure=False), sum(client.nthreads().values()))


def _check_workers(client: Any, address: str) -> None:
    try:
        client.wait_for_workers(1, timeout=PATIENCE)
    except TimeoutError:
        raise SSTCError(f"{address}: the scheduler has no workers. Start some with `dask worker {address}`.") from None
    from importlib.metadata import PackageNotFoundError, version

    own = version("sstc-mt")
    for worker, theirs in client.run(version, "sstc-mt", on_error="return").items():
        if theirs != own and isinstance(theirs, str | PackageNotFoundError):  # Else it has just gone.
            has = f"sstc-mt {theirs}" if isinstance(theirs, str) else "no sstc-mt"
            raise SSTCError(f"{address}: the worker {worker} has {has}. Install version {own} there.")
