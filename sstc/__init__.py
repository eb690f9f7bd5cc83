"""Example-based machine translation with synchronous structured string-tree correspondences (S-SSTCs)."""

from importlib import import_module
from typing import TYPE_CHECKING

from sstc.errors import BankError, IllFormedError, InputError, SSTCError
from sstc.model import SSTC, Example, IntervalSet, Kind, Node, SynchronousSSTC, TranslationElement

if TYPE_CHECKING:
    from sstc.bank.bank import Bank
    from sstc.result import Result
    from sstc.translator import Translator

__all__ = [
    "SSTC",
    "Bank",
    "BankError",
    "Example",
    "IllFormedError",
    "InputError",
    "IntervalSet",
    "Kind",
    "Node",
    "Result",
    "SSTCError",
    "SynchronousSSTC",
    "TranslationElement",
    "Translator",
]

_NEED_KERNELS = {"Bank": "sstc.bank.bank", "Result": "sstc.result", "Translator": "sstc.translator"}


def __getattr__(name: str) -> object:
    """Loads numba only for a program that uses the engine."""
    if name not in _NEED_KERNELS:
        raise AttributeError(f"module 'sstc' has no attribute {name!r}")
    return getattr(import_module(_NEED_KERNELS[name]), name)
