"""The best line through labelled samples, and the perceptron's mistake bound that follows from it.

Everything here takes `signed` samples: rows y · x, with the bias input counted in x. A unit vector
u is right about a sample when u · (y · x) is positive, and that product is the sample's margin.
Positions repeat, so each row comes with the number of times that it occurs.
"""

from dataclasses import dataclass

import numpy as np
import scipy  # its solvers load on first use
from numpy.typing import NDArray

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Bound:
    """Block and Novikoff's (D/γ)² where a line separates, else Freund and Schapire's ((D + L)/γ)².

    >>> bound = mistake_bound(np.array([[1.0, 2.0], [-1.0, 2.0]]), np.ones(2))
    >>> bound.separable, round(bound.margin, 6), round(bound.mistakes, 6)
    (True, 2.0, 1.25)
    """

    separable: bool
    direction: Floats  # u, of length 1
    radius: float  # D, the length of the longest sample
    margin: float  # γ
    shortfall: float  # L, the length of all that the samples lack of a margin of γ

    @property
    def mistakes(self) -> float:
        return ((self.radius + self.shortfall) / self.margin) ** 2


def mistake_bound(signed: Floats, counts: Floats) -> Bound:
    """The bound that applies. The solvers only propose u: D, γ and L are read off the samples."""
    radius = float(np.sqrt(np.einsum("ij,ij->i", signed, signed).max()))
    for part in signed[::16], signed:  # if no line separates a part, none separates the whole
        direction = _maximum_margin(part)
        margin = float((part @ direction).min())
        if margin <= 1e-9 * radius:
            break
    else:
        return Bound(True, direction, radius, margin, 0.0)

    direction = _soft_margin(signed, counts, radius)
    margins = signed @ direction

    def with_margin(gamma: float) -> Bound:
        shortfall = np.sqrt(counts @ np.maximum(0, gamma - margins) ** 2)
        return Bound(False, direction, radius, float(gamma), float(shortfall))

    # The bound has one minimum in γ. No sample has a margin over D, so the search ends there.
    best = scipy.optimize.minimize_scalar(
        lambda gamma: with_margin(gamma).mistakes, bounds=(1e-9 * radius, radius)
    )
    return with_margin(best.x)


def _maximum_margin(signed: Floats) -> Floats:
    """The u whose least margin is greatest, if any u has all margins positive.

    It points at the nearest point of the samples' convex hull. Lawson and Hanson's least-distance
    method finds the mix of samples that gives that point, by non-negative least squares.
    """
    system = np.vstack([signed.T, np.ones(len(signed))])
    mix, _ = scipy.optimize.nnls(system, np.eye(len(system))[-1], maxiter=100 * len(system))
    return _unit(mix @ signed)


def _soft_margin(signed: Floats, counts: Floats, radius: float) -> Floats:
    """The direction of a support vector machine with squared shortfalls.

    With w = u/γ the bound is (D·|w| + |shortfalls|)², so the cost weighs those two parts alike.
    """
    shares, penalty = counts / counts.sum(), radius**2 / counts.sum()

    def cost(w: Floats) -> tuple[float, Floats]:
        short = np.maximum(0, 1 - signed @ w)
        gradient = 2 * (penalty * w - (shares * short) @ signed)
        return penalty * (w @ w) + shares @ short**2, gradient

    def curvature(w: Floats) -> Floats:
        active = shares * (signed @ w < 1)
        return np.asarray(2 * (penalty * np.eye(len(w)) + (signed.T * active) @ signed))

    start = np.zeros(signed.shape[1])
    return _unit(scipy.optimize.minimize(cost, start, jac=True, hess=curvature, method="dogleg").x)


def _unit(vector: Floats) -> Floats:
    """A vector of length 1. Samples that cancel out favour no direction: take the bias alone."""
    length = np.linalg.norm(vector)
    return np.asarray(vector / length if length > 0 else np.eye(len(vector))[0])
