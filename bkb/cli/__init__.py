"""The `bkb` command.

Every run loads every command, so the modules here import what is slow to load (numba, rich, sacreBLEU, the formats)
only in the functions that use it. `sstc.Bank` and `sstc.Translator` load themselves when they are first named.
"""

import atexit
import gc
import os


def main() -> None:
    _spare_start_up()
    from bkb.cli.failures import explained

    with explained():
        from bkb.cli.app import app

        app(prog_name="bkb")


def _spare_start_up() -> None:
    """Loading and unloading numba is most of a short run. These settings shorten it."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy would start a thread a core, for algebra that is tiny.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
