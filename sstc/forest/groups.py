"""Grouping the equal rows of some columns of small numbers."""

from typing import NamedTuple

import numpy as np

from sstc.kernel import Array


class Groups(NamedTuple):
    """The rows `b a b` give `Groups(firsts=[1, 0], numbers=[1, 0, 1], sizes=[2, 1, 2])`."""

    firsts: Array  # By group: its first row.
    numbers: Array  # By row, as are the sizes: that of its group.
    sizes: Array


def grouped(first: Array, *others: Array) -> Groups:
    codes = first.astype(np.int64)
    for column in others:
        codes = codes * (int(column.max(initial=0)) + 1) + column
    _, firsts, numbers, counts = np.unique(codes, return_index=True, return_inverse=True, return_counts=True)
    return Groups(firsts, numbers, counts[numbers])
