"""The EWMA and the running mean over a whole stream: their own steps, in compiled loops."""

import math
from typing import NamedTuple

import numpy as np

from checkers.jit import inline, kernel
from learner.ewma import EWMA, ewma_step, mean_step
from learner.trace import Values

_ewma_step, _mean_step = inline(ewma_step), inline(mean_step)

SWEEP = np.array([0, *np.geomspace(0.0003, 1, 48)])


class Smoothed(NamedTuple):
    factor: float | None  # None for the running mean
    estimates: Values  # after each value
    error: float | None  # the root mean square of V(n) - E(n-1), once there are two values


def smooth(values: Values, factor: float | None) -> Smoothed:
    """Follow a stream with an EWMA, or with the running mean if there is no factor.

    >>> smooth(np.array([200.0, 220.0, 220.0]), 0.5).estimates
    array([200., 210., 215.])
    """
    estimates = np.empty(len(values))
    is_mean = factor is None
    squares = _follow(values, EWMA(factor or 0).factor, is_mean, estimates)
    error = math.sqrt(squares / (len(values) - 1)) if len(values) > 1 else None
    return Smoothed(factor, estimates, error)


def sweep(values: Values) -> Values:
    """The error of prediction for each factor in SWEEP."""
    return np.array([smooth(values, factor).error for factor in SWEEP], dtype=np.float64)


@kernel
def _follow(values: Values, factor: float, is_mean: bool, estimates: Values) -> float:
    estimate = squares = 0.0
    for n, value in enumerate(values):
        if n == 0:
            estimate = value
        else:
            squares += (value - estimate) ** 2
            if is_mean:
                estimate = _mean_step(estimate, value, n)
            else:
                estimate = _ewma_step(estimate, value, factor)
        estimates[n] = estimate
    return squares
