"""Learning with one memory cell: the exponentially weighted moving average, and the exact mean.

E(0) = V(0)        E(n) = (1 - LF) · E(n-1) + LF · V(n)
M(0) = V(0)        M(n) = M(n-1) + (V(n) - M(n-1)) / (n + 1)

Over a long stream the same step is compiled, by `checkers.jit`.
"""

import math
from collections.abc import Iterable
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

LONG_STREAM = 1000  # a shorter one is over before compiled code has loaded


def ewma_step(estimate: float, value: float, factor: float) -> float:
    return (1 - factor) * estimate + factor * value


class EWMA:
    """An estimate of a stream's level. A high learning factor learns fast and forgets fast.

    >>> mean = EWMA(0.1)
    >>> mean.update(200), mean.update(220)
    (200.0, 202.0)
    >>> mean.value
    202.0
    >>> EWMA(0.5).smooth([200, 220, 220])
    [200.0, 210.0, 215.0]
    """

    def __init__(self, factor: float) -> None:
        self.factor = factor
        self.value: float | None = None  # until the first update

    @property
    def factor(self) -> float:
        """The learning factor LF: 0 keeps only the first value, and 1 only the newest."""
        return self._factor

    @factor.setter
    def factor(self, factor: float) -> None:
        if not 0 <= factor <= 1:
            raise ValueError(f"The learning factor must be between 0 and 1, not {factor}.")
        self._factor = float(factor)

    def update(self, value: float) -> float:
        """Learn one value, and return the new estimate."""
        value = _finite(value)
        self.value = value if self.value is None else ewma_step(self.value, value, self._factor)
        return self.value

    @overload
    def smooth(self, values: NDArray[Any]) -> NDArray[np.float64]: ...
    @overload
    def smooth(self, values: Iterable[float]) -> list[float]: ...
    def smooth(self, values: Iterable[float]) -> Iterable[float]:
        """Learn many values, all or none, and return the estimate after each.

        An array, or a column of pandas, gives an array. Anything else gives a list.
        """
        is_array = hasattr(values, "__array__")
        stream = np.ascontiguousarray(values, float) if is_array else np.fromiter(values, float)
        if stream.ndim != 1:
            raise ValueError(f"A stream is one row of values, not an array of {stream.shape}.")
        estimates, follow = np.empty(len(stream)), _follow
        if not np.isfinite(stream).all():
            _finite(stream[~np.isfinite(stream)][0])
        if len(stream) > LONG_STREAM:
            from checkers.jit import on_demand

            follow = on_demand(_follow, ewma_step)
        if len(stream):
            estimates[0] = self.update(stream[0])
            self.value = float(follow(stream, self._factor, estimates))
        return estimates if is_array else estimates.tolist()


def _follow(values: NDArray[Any], factor: float, estimates: NDArray[Any]) -> float:
    estimate: float = estimates[0]
    for n in range(1, len(values)):
        estimates[n] = estimate = ewma_step(estimate, values[n], factor)
    return estimate


class RunningMean:
    """The exact mean of a stream, for the price of a second cell that counts.

    >>> mean = RunningMean()
    >>> [mean.update(value) for value in (200, 220, 240)]
    [200.0, 210.0, 220.0]
    """

    def __init__(self) -> None:
        self.value: float | None = None
        self.count = 0

    def update(self, value: float) -> float:
        """Learn one value, and return the new mean."""
        value = _finite(value)
        self.value = (
            value if self.value is None else self.value + (value - self.value) / (self.count + 1)
        )
        self.count += 1
        return self.value


def _finite(value: float) -> float:
    if not math.isfinite(value):
        raise ValueError(f"A value must be a finite number, not {value}.")
    return float(value)
