"""As much of an S-SSTC as came with an example."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeVar

from sstc.errors import IllFormedError
from sstc.model.elements import TranslationElement
from sstc.model.rules import check_elements
from sstc.model.sentence import Sentence
from sstc.model.synchronous import SynchronousSSTC
from sstc.model.tree import SSTC

_Value = TypeVar("_Value")


@dataclass(frozen=True, slots=True)
class Annotation:
    """An S-SSTC with any of its parts missing, well-formed as far as it goes.

    A side without a tree is just its `Sentence`. Pairs not given are None, whereas ``()`` says there are none.
    """

    source: Sentence | SSTC
    target: Sentence | SSTC
    snode_pairs: tuple[TranslationElement, ...] | None = None
    stree_pairs: tuple[TranslationElement, ...] | None = None

    def __post_init__(self) -> None:
        if self.snode_pairs is not None:
            object.__setattr__(self, "snode_pairs", tuple(self.snode_pairs))
        if self.stree_pairs is not None:
            object.__setattr__(self, "stree_pairs", tuple(self.stree_pairs))
        check_elements(self.source, self.target, self.snode_pairs, self.stree_pairs)

    @classmethod
    def of(cls, pair: SynchronousSSTC) -> Annotation:
        return _recast(pair, object.__new__(cls))

    @property
    def complete(self) -> bool:
        """Whether both trees and both kinds of pair are there."""
        return not self._missing()

    def to_pair(self) -> SynchronousSSTC:
        """The S-SSTC of a complete annotation."""
        if missing := self._missing():
            raise IllFormedError(f"the annotation lacks {' and '.join(missing)}. Add the example to a bank first.")
        return _recast(self, object.__new__(SynchronousSSTC))

    def _missing(self) -> list[str]:
        given = {
            "the source tree": isinstance(self.source, SSTC),
            "the target tree": isinstance(self.target, SSTC),
            "the SNODE pairs": self.snode_pairs is not None,
            "the STREE pairs": self.stree_pairs is not None,
        }
        return [part for part, present in given.items() if not present]


def _recast(checked: Annotation | SynchronousSSTC, blank: _Value) -> _Value:
    """Fill `blank` with parts that have passed the rules already, and so save checking them again."""
    for part in ("source", "target", "snode_pairs", "stree_pairs"):
        object.__setattr__(blank, part, getattr(checked, part))
    return blank
