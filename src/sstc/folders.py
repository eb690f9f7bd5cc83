"""Where the product keeps files that the user did not name."""

import os
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    """Holds only what can be made again: compiled kernels, the starter bank, the arrays of read-only banks."""
    return Path(os.environ.get("SSTC_CACHE") or platformdirs.user_cache_path("sstc"))


def default_bank() -> Path:
    """The bank to use when none is named. It may not exist yet."""
    return Path(os.environ.get("BKB_BANK") or platformdirs.user_data_path("sstc") / "default.bkb")
