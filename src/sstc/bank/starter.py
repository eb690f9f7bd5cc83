"""The starter bank: model-written examples that answer until the user has a bank of their own."""

import hashlib
import logging
import shutil
from functools import cache
from importlib.resources import files
from pathlib import Path

from sstc.bank.bank import Bank
from sstc.errors import BankError
from sstc.folders import cache_folder, default_bank
from sstc.store.file import appearing, workshop_for

log = logging.getLogger(__name__)

ORIGIN = "starter"


def open_default() -> Bank:
    """The user's default bank, or while there is none the starter, read-only."""
    return Bank(default_bank()) if default_bank().exists() else Bank(_starter(), read_only=True)


def is_starter(bank: Bank) -> bool:
    return bank.path == _place()


def adopt_starter() -> Bank:
    """Make the default bank a copy of the starter, unless it exists by now."""
    path = default_bank()
    try:
        with appearing(path) as draft:
            shutil.copyfile(_starter(), draft)
        log.warning("Created %s, with the starter's examples under the origin %s.", path, ORIGIN)
    except BankError:
        if not path.exists():
            raise
    return Bank(path)


def _starter() -> Path:
    path = _place()
    if not path.exists():
        log.warning("Annotating the starter bank, which happens once.")
        try:
            with workshop_for(path) as draft, Bank.create(draft) as bank:
                bank.add(
                    (source, target, ORIGIN) for source, target in (line.split("\t") for line in _text().splitlines())
                )
        except BankError:
            if not path.exists():
                raise
    return path


def _place() -> Path:
    return cache_folder() / "starter" / f"{_digest()}.bkb"


@cache
def _digest() -> str:
    return hashlib.sha256(_text().encode()).hexdigest()[:16]


def _text() -> str:
    folder = files("sstc") / "starter"
    return "".join(folder.joinpath(name).read_text(encoding="utf-8") for name in ("sentences.tsv", "words.tsv"))
