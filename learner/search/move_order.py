"""The order in which the search tries moves. Alpha-beta is fastest with the best move first."""

import numpy as np
from numpy.typing import NDArray

from checkers.jit import inline
from checkers.rules import FROM_AND_TO, Moves

Merit = NDArray[np.int16]
"""For each pair of squares, how well a move between them has done of late."""

_MAX_MERIT = 2**14
_MEMORY = 5  # a merit moves 1/2^5 of the way at each news, as an EWMA does


@inline
def next_move(moves: Moves, index: int, count: int, hint: int, merit: Merit) -> int:
    """Swap the most promising of the untried moves into place. The hint goes before all."""
    pick = -1
    for place in range(index, count):
        squares = moves[place] & (FROM_AND_TO - 1)
        promise = 2 * _MAX_MERIT if squares == hint else int(merit[squares])
        pick = max(pick, (promise + _MAX_MERIT) << 8 | place)
    pick &= 255
    moves[index], moves[pick] = moves[pick], moves[index]
    return int(moves[index])


@inline
def reward(moves: Moves, index: int, merit: Merit) -> None:
    """Raise the merit of the move that refuted, and lower that of those tried before it."""
    for place in range(index + 1):
        squares = moves[place] & (FROM_AND_TO - 1)
        goal = _MAX_MERIT if place == index else -_MAX_MERIT
        merit[squares] += (goal - int(merit[squares])) >> _MEMORY
