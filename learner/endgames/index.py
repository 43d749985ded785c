"""Where the tables keep each board with four pieces or fewer, and how to read its entry.

An entry is the distance in plies to the end of the game, with best play by both sides: odd if the
side to move wins, even if it loses, and DRAW if neither. From a board that a capture or a man move
has just made, the 40-move rule cuts no win short.
"""

import math

import numpy as np
from numpy.typing import NDArray

from checkers.bitboard import BITS, Board, count, lowest, square_of
from checkers.jit import inline

Tables = NDArray[np.uint8]

PIECES = 4
DRAW = 255
NO_TABLES: Tables = np.empty(0, np.uint8)

_FIRST = np.cumsum([0] + [math.comb(32, pieces) * 4**pieces for pieces in range(PIECES + 1)])
SIZE = int(_FIRST[-1])
_RANK = np.array(
    [
        [math.comb(square_of(bit, "black") - 1, nth + 1) for bit in range(BITS)]
        for nth in range(PIECES)
    ]
)


@inline
def index_of(board: Board) -> int:
    """Boards are ordered by their number of pieces, then by squares, then by kinds of piece."""
    _, opponent, kings = board
    occupied = board[0] | opponent
    squares = kinds = nth = 0
    while occupied:
        bit = lowest(occupied)
        occupied &= occupied - 1
        squares += _RANK[nth, bit]
        kinds = kinds * 4 + (opponent >> bit & 1) * 2 + (kings >> bit & 1)
        nth += 1
    return int(_FIRST[nth] + (squares << 2 * nth) + kinds)


@inline
def covers(tables: Tables, board: Board) -> bool:
    return count(board[0] | board[1]) <= PIECES and len(tables) > 0


@inline
def plies_to_end(tables: Tables, board: Board) -> int:
    return int(tables[index_of(board)])


@inline
def true_value(tables: Tables, board: Board) -> float:
    plies = plies_to_end(tables, board)
    return 0.0 if plies == DRAW else 100.0 if plies % 2 else -100.0
