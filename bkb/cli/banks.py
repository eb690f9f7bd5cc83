"""Which bank a command works on."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import sstc
from bkb.cli.terminal import note
from sstc.folders import default_bank, starter_answers


def is_starter(path: Path | None) -> bool:
    """Whether the starter stands in: no bank is named, and the user has no default bank yet."""
    return path is None and starter_answers()


def open_translator(
    path: Path | None,
    beam: int | None = None,
    profile: str | None = None,
    *,
    quiet: bool = False,
    reverse: bool = False,
    over: Sequence[Path] | None = None,
) -> sstc.Translator:
    from sstc.engine.engine import BEAM

    if over and is_starter(path):
        raise sstc.InputError("--over needs a bank to lie over the others. Name that with --bank.")
    if is_starter(path) and not quiet:
        note("Using the starter bank, a small demonstration. `bkb import FILE` makes a bank of your own.")
    return sstc.Translator(path, over=over or None, beam=beam or BEAM, profile=profile, reverse=reverse)


def open_bank(path: Path | None, over: Sequence[Path] | None = None) -> sstc.Bank:
    if is_starter(path):
        return open_translator(path, over=over).bank
    return sstc.Bank(path or default_bank(), over=over or None)


def own_bank(path: Path | None, purpose: str, over: Sequence[Path] | None = None) -> sstc.Bank:
    """A bank to change, which the starter cannot be."""
    return sstc.Bank(own_path(path, purpose), over=over or None)


def own_path(path: Path | None, purpose: str) -> Path:
    if is_starter(path):
        raise sstc.BankError(
            f"There is no bank to {purpose}: {default_bank()} does not exist yet, and the starter is read-only. "
            "Name a bank with --bank, or make one with `bkb import`."
        )
    return path or default_bank()
