"""Weights as they are stored: by name, as differences. So tuning outlasts new features and new default weights."""

from collections.abc import Iterable, Mapping

import numpy as np

from sstc.engine.features import NAMES, as_vector
from sstc.errors import InputError
from sstc.kernel import Array


def check_features(names: Iterable[str], owner: str) -> None:
    if unknown := set(names) - set(NAMES):
        raise InputError(
            f"{owner} has a weight for {min(map(str, unknown))!r:.60}, and there is no such feature. Nothing was "
            f"changed. Remove that weight, or use one of these names: {', '.join(NAMES)}."
        )


def plus(weights: Array, differences: Mapping[str, float]) -> Array:
    """A feature that is not named keeps its weight."""
    return weights + np.array([differences.get(name, 0) for name in NAMES], np.float32)


def from_differences(differences: Mapping[str, float]) -> Array:
    """The weights that differ so much from the defaults."""
    return plus(as_vector({}), differences)


def as_differences(weights: Array) -> dict[str, float]:
    """How much each weight differs from its default."""
    return dict(zip(NAMES, (weights - as_vector({})).tolist(), strict=True))
