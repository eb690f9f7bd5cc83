"""What the forest's linear models share: features are hashed into an array of weights, whose size is a power of two."""

import math

import numpy as np

from sstc.forest.table import extend
from sstc.kernel import Array, subkernel

UNIT = 32  # Weights count so many parts of 1. They are learned as floats, and stored as whole numbers in a byte each.

_RATE = 0.09 * UNIT


def new_weights(wanted: int, most_bits: int, *columns: int) -> Array:
    return np.zeros((1 << min(max(wanted, 1024).bit_length(), most_bits), *columns), np.float32)


def stored(weights: Array) -> Array:
    return weights.round().clip(-127, 127).astype(np.int8)


@subkernel
def feature(template: int, first: int, second: int) -> int:
    """The code of a feature, from the number of its template and two values."""
    return extend(first ^ template << 56, second)


@subkernel
def packed(first: int, second: int, third: int) -> int:
    """One value from three, of which the last two are below 256."""
    return int((np.int64(first) << 8 | np.int64(second)) << 8 | np.int64(third))


@subkernel
def swap_odds(weights: Array, features: Array) -> float:
    """The log-odds that two things with these features change places. With nothing learned, they keep their order."""
    score = np.float32(0)
    for code in features:
        score += weights[code & (len(weights) - 1)]
    return float(score / UNIT - 1)


@subkernel
def learn_swap(weights: Array, squares: Array, features: Array, swapped: bool) -> None:
    slope = swapped - sigmoid(swap_odds(weights, features))
    for code in features:
        ascend(weights, squares, code & (len(weights) - 1), slope)


@subkernel
def ascend(weights: Array, squares: Array, place: int, slope: float) -> None:
    """One step of AdaGrad, in which a rare feature learns faster. `squares` sums those of the slopes so far."""
    squares[place] += slope * slope
    weights[place] += _RATE * slope / math.sqrt(1 + squares[place])


@subkernel
def sigmoid(odds: float) -> float:
    return 1 / (1 + math.exp(-odds))
