"""How well the EWMA and the running mean follow a stream."""

from typing import NamedTuple

import numpy as np

from learner.ewma import EWMA
from learner.experience.arrays import Values

SWEEP = np.array([0, *np.geomspace(0.0003, 1, 48)])


class Smoothed(NamedTuple):
    factor: float | None  # None for the running mean
    estimates: Values  # after each value
    error: float | None  # a root mean square, once there are two values


def smooth(values: Values, factor: float | None, level: float | None = None) -> Smoothed:
    """Follow a stream with an EWMA, or with the running mean if there is no factor.

    The error is the distance from the true `level` if that is given, and else from the next value.

    >>> smooth(np.array([200.0, 220.0, 220.0]), 0.5).estimates
    array([200., 210., 215.])
    """
    if factor is None:
        estimates = values.cumsum() / np.arange(1, len(values) + 1)
    else:
        estimates = EWMA(factor).smooth(values)
    misses = values[1:] - estimates[:-1] if level is None else estimates - level
    error = float(np.sqrt(np.square(misses).mean())) if len(values) > 1 else None
    return Smoothed(factor, estimates, error)


def sweep(values: Values, level: float | None = None) -> Values:
    """The error for each factor in SWEEP."""
    return np.array([smooth(values, factor, level).error for factor in SWEEP], dtype=np.float64)
