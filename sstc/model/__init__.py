"""The S-SSTC annotation schema: frozen values that are well-formed by construction."""

from sstc.model.annotation import Annotation
from sstc.model.elements import TranslationElement, links_of, snode_pairs_of, stree_pairs_of
from sstc.model.example import Example, Kind, Review
from sstc.model.intervals import IntervalSet
from sstc.model.monolingual import MonolingualText
from sstc.model.node import Node
from sstc.model.outline import Outline, Side, heads_of
from sstc.model.sentence import Sentence
from sstc.model.state import BankState
from sstc.model.synchronous import SynchronousSSTC
from sstc.model.tree import SSTC

__all__ = [
    "SSTC",
    "Annotation",
    "BankState",
    "Example",
    "IntervalSet",
    "Kind",
    "MonolingualText",
    "Node",
    "Outline",
    "Review",
    "Sentence",
    "Side",
    "SynchronousSSTC",
    "TranslationElement",
    "heads_of",
    "links_of",
    "snode_pairs_of",
    "stree_pairs_of",
]
