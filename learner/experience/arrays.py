"""Start boards, traces and examples as compiled code takes them. `learner.trace` wraps these."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from checkers.bitboard import Boards
from checkers.jit import short_kernel

Values = NDArray[np.float64]
Integers = NDArray[np.int64]
Weights = NDArray[Any]


class StartArrays(NamedTuple):
    boards: Boards
    turns: Integers
    """0 where Black is to move, and 1 where Red is. Learning ignores colours: this is for show."""
    seeds: Integers
    """The seed of each game's random choices."""


class TraceArrays(NamedTuple):
    """Games, end to end. The first four arrays have a row for each board, final boards too."""

    boards: Boards
    moves: Integers
    values: Values
    """What the player made of the board. At a game's last board, the result for the side to move
    (or, in a game that was stopped early, what stands in for it).
    NaN where that is not known, as in games from a file."""
    explored: NDArray[np.bool_]
    """Whether the move was a random one."""
    bounds: Integers
    """Game g has the rows from bounds[g] up to, but not including, bounds[g + 1]."""
    turns: Integers


class ExampleArrays(NamedTuple):
    boards: Boards
    values: Values
    rows: Integers
    """Where each board stands in the traces."""


@short_kernel
def sum_of_squares(values: Values) -> float:
    """NumPy's `dot` would wake a thread on every core, and warn of overflow."""
    total = 0.0
    for value in values:
        total += value * value
    return total
