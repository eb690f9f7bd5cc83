"""Where the product keeps files that the user did not name."""

import os
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    """Holds only what can be made again: compiled kernels, the starter bank, the arrays of read-only banks."""
    return Path(os.environ.get("SSTC_CACHE") or platformdirs.user_cache_path("sstc"))


def bert_states_folder() -> Path:
    """What BERT has made of the sources of every bank that a neural translator was trained on."""
    return cache_folder() / "bert-states"


def data_folder() -> Path:
    return platformdirs.user_data_path("sstc")


def default_bank() -> Path:
    """The bank to use when none is named. It may not exist yet."""
    return Path(os.environ.get("BKB_BANK") or data_folder() / "default.bkb")


def starter_answers() -> bool:
    """Only while the user has no default bank, and has named none: a mistyped `$BKB_BANK` must not pass unnoticed."""
    return not (os.environ.get("BKB_BANK") or default_bank().exists())
