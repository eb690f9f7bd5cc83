"""What a bank's translations depend on, besides its examples."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from sstc.model.monolingual import MonolingualText


@dataclass(frozen=True, slots=True)
class BankState:
    """With the bank's examples in their order, it makes a copy that translates alike."""

    weights: Mapping[str, float] | None = None  # What tuning adds to the default weights, if the bank was tuned.
    profiles: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # By name, each as it is exported.
    overlay: int = 0  # So many of the last examples lie after the fold mark.
    monolingual: Sequence[MonolingualText] = ()  # Each sentence, once for each origin and file that brought it.
