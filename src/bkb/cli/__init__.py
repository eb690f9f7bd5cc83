"""The `bkb` command.

Every run loads every command, so the modules here import what is slow to load (numba, rich, sacreBLEU, the formats)
only in the functions that use it. `sstc.Bank` and `sstc.Translator` load themselves when they are first named.
"""

import atexit
import gc
import os
import sys


def main() -> None:
    _spare_start_up()
    from bkb.cli.failures import explained

    with explained():
        from bkb.cli.app import app

        app(prog_name="bkb")


def _spare_start_up() -> None:
    """Loading and unloading numba is most of a short run. These settings save over a third of it."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy would start a thread a core, for algebra that is tiny.
    uses_extra = any(argument.startswith(("--model", "--scheduler")) for argument in sys.argv)  # It may need scipy.
    if sys.argv[1:2] == ["translate"] and not uses_extra:  # numba would load scipy for a BLAS that no kernel uses.
        sys.modules["scipy.linalg.cython_blas"] = None  # type: ignore[assignment]
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
