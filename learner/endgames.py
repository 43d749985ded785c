"""The true V(b) of every board with four pieces or fewer.

An entry holds two distances in plies, with best play by both sides. The low byte is the distance
to the end of the game: odd if the side to move wins, even if it loses, and DRAW if neither. The
high byte is the distance to the next capture or man move, which the 40-move rule asks about.
"""

import math
import threading
import zlib
from contextlib import suppress
from functools import cache

import numpy as np
from numpy.typing import NDArray

from checkers.bitboard import BITS, Board, count, lowest, square_of
from checkers.files import atomic_write, cache_dir
from checkers.jit import inline
from checkers.rules import DRAW_PLIES

Tables = NDArray[np.uint16]

PIECES = 4
DRAW = 255
NO_TABLES: Tables = np.empty(0, np.uint16)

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
def plies_to_end(tables: Tables, board: Board, quiet_plies: int) -> int:
    """Odd for a win, even for a loss, or DRAW, also where the 40-move rule comes first."""
    entry = tables[index_of(board)]
    return int(entry & 255) if quiet_plies + (entry >> 8) <= DRAW_PLIES else DRAW


@inline
def true_value(tables: Tables, board: Board, quiet_plies: int) -> float:
    plies = plies_to_end(tables, board, quiet_plies)
    return 0.0 if plies == DRAW else 100.0 if plies % 2 else -100.0


def plies_to_progress(tables: Tables, board: Board) -> int:
    return int(tables[index_of(board)] >> 8)


_loading = threading.Lock()


def load_tables() -> Tables:
    """The tables, from the cache. If they are absent or damaged there, they are built first."""
    with _loading:
        return _load_or_build()


@cache
def _load_or_build() -> Tables:
    path = cache_dir() / f"endgames-{PIECES}.zlib"
    with suppress(OSError, ValueError, zlib.error):  # zlib has a checksum
        return np.frombuffer(bytearray(zlib.decompress(path.read_bytes())), "<u2").reshape(SIZE)
    from learner.endgame_solver import solve

    tables = solve()
    with suppress(OSError), atomic_write(path) as file:  # with no room, build again next time
        file.write(zlib.compress(tables.astype("<u2").tobytes(), 1))
    return tables
