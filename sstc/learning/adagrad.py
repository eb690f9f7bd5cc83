"""AdaGrad (Duchi, Hazan and Singer, "Adaptive Subgradient Methods"), with the mean of the values that it has passed."""

from collections.abc import Mapping

import numpy as np

from sstc.kernel import Array

_FIRST_ENERGY = 0.01  # So a faint gradient makes a small step, though it is a parameter's first.


class Parameter:
    """Numbers or vectors. The `value` is sampled with. Its `mean` is less noisy, and is translated with."""

    def __init__(self, start: Array, rate: float) -> None:
        self.value, self.mean, self._rate = start, start, rate
        self._energy, self._steps = np.full((len(start),) + (1,) * (start.ndim - 1), _FIRST_ENERGY), 0

    def ascend(self, gradient: Array) -> None:
        """The numbers of a vector share one size of step. In the mean, the nth value counts n times."""
        self._energy = self._energy + np.square(gradient).sum(tuple(range(1, gradient.ndim)), keepdims=True)
        self._steps += 1
        self.value = self.value + self._rate * gradient / np.sqrt(self._energy)
        self.mean = self.mean + (self.value - self.mean) * 2 / (self._steps + 1)

    def state(self) -> dict[str, Array]:
        return {"value": self.value, "mean": self.mean, "energy": self._energy, "steps": np.array(self._steps)}

    def restore(self, state: Mapping[str, Array]) -> None:
        self.value, self.mean, self._energy = state["value"], state["mean"], state["energy"]
        self._steps = int(state["steps"])
