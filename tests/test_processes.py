"""Worker processes."""

import os
import signal

import pytest

from sstc.processes import WorkerProcesses


def test_a_frozen_worker_does_not_hold_up_the_end():
    with WorkerProcesses(1) as pool:
        worker = pool.submit(os.getpid).result()
        with pytest.raises(ZeroDivisionError):
            pool.submit(divmod, 1, 0).result()
        os.kill(worker, signal.SIGSTOP)
        unanswered = pool.submit(len, bytes(1_000_000))
    assert unanswered.exception(10)
    with pytest.raises(ProcessLookupError):
        os.kill(worker, 0)
