"""The delta rule, w += η · (y - w·x) · x, fitting a line to the results of real games."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from checkers.checks import check_number
from checkers.jit import kernel
from checkers.side_view import SideView
from learner.ewma import EWMA, RunningMean
from learner.experience.arrays import Values
from learner.generalizer import Generalizer
from learner.lab.statistics import Positions
from learner.settings import Settings
from learner.trace import Examples
from learner.value import SIX

# Each lead is one of the six features less another, so that more is better for the side to move.
LEADS = {"pieces": (0, 1), "kings": (2, 3), "threats": (5, 4)}


@dataclass(frozen=True, eq=False)
class Points:
    """A lead and a result for each mid-game position, shuffled."""

    x: Values
    y: Values

    @classmethod
    def of(cls, positions: Positions, lead: str, most: int, seed: int) -> Points:
        rows = np.flatnonzero(positions.decided_mid_game())
        if not len(rows):
            raise ValueError("these games have no mid-game position with a known result")
        rows = np.random.default_rng(seed).permutation(rows)[:most]
        own, opponents = positions.features[rows][:, LEADS[lead]].T.astype(np.float64)
        return cls(own - opponents, positions.results[rows])

    def least_squares(self) -> Values:
        """w0 and w1 of the line with the least squared error, found from all points at once."""
        inputs = np.column_stack([np.ones(len(self.x)), self.x])
        return np.asarray(np.linalg.lstsq(inputs, self.y)[0])

    def error(self, w: Values) -> float:
        """The root mean square error of a line. It is not finite if the line has diverged."""
        with np.errstate(all="ignore"):
            misses = self.y - w[0] - w[1] * self.x
            return float(np.sqrt(np.einsum("i,i", misses, misses) / len(misses)))


def learn_line(x: Values, y: Values, rate: float) -> Values:
    """Rows w0 and w1, from zero, with a column for after each sample.

    >>> learn_line(np.array([2.0]), np.array([100.0]), rate=0.01)
    array([[0., 1.],
           [0., 2.]])
    """
    check_number("the learning rate", rate, 0, 1)
    if x.ndim != 1 or x.shape != y.shape:
        raise ValueError(f"each x needs a y, and their shapes are {x.shape} and {y.shape}")
    weights = np.zeros((2, len(x) + 1))
    _learn_line(x, y, float(rate), weights)
    return weights


@kernel
def _learn_line(x: Values, y: Values, rate: float, weights: Values) -> None:
    w0 = w1 = 0.0
    for n in range(len(x)):
        error = y[n] - (w0 + w1 * x[n])
        w0, w1 = w0 + rate * error, w1 + rate * error * x[n]
        weights[0, n + 1], weights[1, n + 1] = w0, w1


class SameStep(NamedTuple):
    value: float
    mean: float
    lms_as_mean: float  # with η = 1/(n + 1)
    ewma: float
    lms_as_ewma: float  # with η = LF


def same_step(values: Values, factor: float) -> list[SameStep]:
    """The running mean, the EWMA and the real Generalizer, each by its own code, side by side.

    An empty board has no features, so the Generalizer sees only x0 = 1, and w0 is its estimate.

    >>> same_step(np.array([200.0, 220.0]), 0.1)[-1]
    SameStep(value=220.0, mean=210.0, lms_as_mean=210.0, ewma=202.0, lms_as_ewma=202.0)
    """
    mean, ewma, rows = RunningMean(), EWMA(factor), []
    as_mean, as_ewma = np.zeros(SIX.shape), np.zeros(SIX.shape)
    as_mean[0] = as_ewma[0] = values[0]
    for n, value in enumerate(values.tolist()):
        example = Examples.of([(SideView.of((0, 0, 0)), value)])
        Generalizer(Settings(rate=1 / (n + 1))).learn(as_mean, example)
        Generalizer(Settings(rate=factor)).learn(as_ewma, example)
        estimates = mean.update(value), as_mean[0], ewma.update(value), as_ewma[0]
        rows.append(SameStep(value, *map(float, estimates)))
    return rows
