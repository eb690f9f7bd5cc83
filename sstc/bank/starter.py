"""The starter bank: model-written examples that answer until the user has a bank of their own."""

import hashlib
import logging
import os
import shutil
from functools import cache
from pathlib import Path

from sstc import starter
from sstc.bank.bank import Bank
from sstc.errors import BankError
from sstc.folders import cache_folder, default_bank, starter_answers, writable_cache_folder
from sstc.model.provenance import BUILT_IN
from sstc.store.file import appearing, staging_for
from sstc.store.migrations import FORMAT

log = logging.getLogger(__name__)


def open_default() -> Bank:
    """The user's default bank, or while there is none the starter, read-only."""
    return open_starter() if starter_answers() else Bank(default_bank())


def open_starter() -> Bank:
    return Bank(_starter(), read_only=True)


def is_starter(bank: Bank) -> bool:
    return bank.path == _place()


def adopt_starter() -> Bank:
    """Make the default bank a copy of the starter, unless it exists by now."""
    path = default_bank()
    try:
        with appearing(path) as draft:
            shutil.copyfile(_starter(), draft)
        log.warning("Created %s. The starter's examples answer in it until you import your own.", path)
    except BankError:
        if not path.exists():
            raise
    return Bank(path)


def _starter() -> Path:
    path = _place()
    if not path.exists():
        log.warning("Annotating the starter bank, which happens once.")
        try:
            with staging_for(path) as draft, Bank.create(draft) as bank:
                bank.add((*pair, starter.ORIGIN) for pair in starter.pairs())
        except BankError:
            if not path.exists():
                raise
    return path


def _place() -> Path:
    name = Path("starter", f"{_digest()}.bkb")
    return ready if os.access(ready := cache_folder() / name, os.R_OK) else writable_cache_folder() / name


@cache
def _digest() -> str:
    return hashlib.sha256(repr((FORMAT, BUILT_IN, *starter.pairs())).encode()).hexdigest()[:16]
