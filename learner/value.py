"""V̂(b), the learned estimate of a board's worth to the side to move.

A hypothesis is an array of weights: seven numbers for the six features, or a table for patterns.
"""

import math
from typing import Any

from numpy.typing import NDArray

from checkers.bitboard import Board
from checkers.jit import inline
from learner.features import features
from learner.patterns import pattern_score

Weights = NDArray[Any]

WON, DRAWN, LOST = 100.0, 0.0, -100.0

# The search compares scores, in which a proven win outranks every estimate. A win in n plies
# scores WIN - n.
WIN = 1e7
PROVEN = WIN - 1000


@inline
def estimate(weights: Weights, board: Board) -> float:
    """V̂(b)."""
    return _squashed(weights, score(weights, board))


@inline
def score(weights: Weights, board: Board) -> float:
    if weights.ndim == 2:
        return pattern_score(weights, board)
    x1, x2, x3, x4, x5, x6 = features(board)
    w = weights
    return float(w[0] + w[1] * x1 + w[2] * x2 + w[3] * x3 + w[4] * x4 + w[5] * x5 + w[6] * x6)


@inline
def worth(weights: Weights, score: float) -> float:
    """A search's score on the scale of V, where a win is +100."""
    if abs(score) > PROVEN:
        return WON if score > 0 else LOST
    return _squashed(weights, score)


@inline
def _squashed(weights: Weights, score: float) -> float:
    return WON * math.tanh(score / WON) if weights.ndim == 2 else score
