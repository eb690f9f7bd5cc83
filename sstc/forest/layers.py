"""Which bank each example of a forest is from, where several lie in layers.

The largest bank is the base, and its examples keep their numbers. The others' have their height above it, or below it,
in the high bits. So the base's arrays serve as they are, whatever lies over it.
"""

from typing import NamedTuple

_BITS = 40
ABOVE_BASE = 1 << _BITS  # An example with this number or a higher one is of a bank that lies over the base.


class Layers(NamedTuple):
    """A bank's depth is its place among the `names`. One that is alone needs no name."""

    names: tuple[str, ...] = ("",)
    base: int = 0  # Its depth.

    def in_forest(self, depth: int, number: int) -> int:
        """The number in the forest of a bank's example."""
        return number + (self.base - depth << _BITS)

    def depth_of(self, number: int) -> int:
        return self.base - (number >> _BITS)

    def in_bank(self, number: int) -> tuple[str, int]:
        """The name of an example's bank, and its number there."""
        return self.names[self.depth_of(number)], number % ABOVE_BASE


ONE_BANK = Layers()
