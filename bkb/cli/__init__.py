"""The `bkb` command.

Help loads every command, so the modules here import what is slow to load (numba, rich, sacreBLEU, the formats)
only in the functions that use it. `sstc.Bank` and `sstc.Translator` load themselves when they are first named.
"""

import atexit
import gc
import os
import sys

_ALLOCATIONS_AT_START, _ALLOCATIONS_LATER = 1_000_000, 200_000  # Before a garbage collection.


def main() -> None:
    _spare_start_up()
    from bkb.cli.failures import explained

    with explained():
        from bkb.cli.app import application

        application("".join(sys.argv[1:2]))(prog_name="bkb")


def _spare_start_up() -> None:
    """Loading and unloading numba is most of a short run. These settings shorten it, and save memory."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy would start a thread a core, for algebra that is tiny.
    os.environ.setdefault("NUMPY_MADVISE_HUGEPAGE", "0")  # The search's large arrays are mostly never written.
    gc.set_threshold(_ALLOCATIONS_AT_START)  # More than loading makes, nearly all of which stays.
    gc.callbacks.append(lambda _phase, _counts: gc.set_threshold(_ALLOCATIONS_LATER))
    atexit.register(gc.freeze)
