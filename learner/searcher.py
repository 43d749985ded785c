"""What a search remembers: the line of play, the boards it has valued, and which moves worked."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from checkers.bitboard import Board
from checkers.jit import inline
from checkers.rules import DRAW_PLIES, MAX_MOVES, REPETITIONS, can_move
from learner.endgames import NO_TABLES, Tables
from learner.value import DRAWN, LOST, Weights

MAX_PLY = 127
UNLIMITED = 2**62
FROM_AND_TO = 2**12  # a move's low bits

_STATE = np.dtype(
    [
        ("nodes", np.int64),
        ("node_limit", np.int64),  # another thread stops the search by setting this to 0
        ("salt", np.int64),  # a new salt empties the table at no cost
        ("age", np.int64),
        ("root", np.int64),  # the quiet plies before the root, and so its place in `keys`
        ("keys", np.int64, DRAW_PLIES + MAX_PLY + 2),
        ("moves", np.int64, (MAX_PLY + 1, MAX_MOVES)),
        ("merit", np.int16, (2, FROM_AND_TO)),  # for each side, how often a move has been best
    ],
    align=True,
)
_ENTRY = np.dtype(
    [
        ("score", np.float64),
        ("lock", np.int32),
        ("move", np.int16),
        ("depth", np.int8),
        ("bound", np.uint8),
    ],
    align=True,
)
AT_LEAST, AT_MOST = 1, 2
EXACT = AT_LEAST | AT_MOST


class Searcher(NamedTuple):
    """A hypothesis with the memory to search by it. It serves one thread at a time."""

    weights: Weights
    tables: Tables
    state: Any
    transpositions: NDArray[Any]


def new_searcher(weights: Weights, tables: Tables = NO_TABLES, table_bits: int = 14) -> Searcher:
    """The transposition table has 2^table_bits entries of 16 bytes."""
    state = np.zeros(1, _STATE)[0]
    state["node_limit"] = UNLIMITED
    return Searcher(weights, tables, state, np.zeros(2**table_bits, _ENTRY))


@inline
def forget(searcher: Searcher, salt: int) -> None:
    """Start afresh, so that what follows does not depend on earlier searches."""
    searcher.state.salt = salt
    for side in range(2):
        for move in range(FROM_AND_TO):
            searcher.state.merit[side, move] = 0


@inline
def key_of(board: Board) -> int:
    own, opponent, kings = board
    key = np.uint64(own) * np.uint64(0x9E3779B97F4A7C15)
    key = (key ^ key >> np.uint64(29)) + np.uint64(opponent) * np.uint64(0xD6E8FEB86659FD93)
    key = (key ^ key >> np.uint64(31)) + np.uint64(kings) * np.uint64(0xCA5A826395121157)
    key = (key ^ key >> np.uint64(32)) * np.uint64(0xBF58476D1CE4E5B9)
    return np.int64(key ^ key >> np.uint64(32))  # type: ignore[return-value]


@inline
def reach(searcher: Searcher, board: Board, quiet_plies: int) -> float:
    """Note a board that the real game has reached. Return its value if final, and else NaN."""
    searcher.state.root = quiet_plies
    searcher.state.keys[quiet_plies] = key_of(board)
    if not can_move(board):
        return LOST
    return DRAWN if is_draw(searcher, board, 0, quiet_plies) else np.nan


@inline
def is_draw(searcher: Searcher, board: Board, ply: int, quiet_plies: int) -> bool:
    """The two draw rules. A repetition inside the search can be forced again, so one is enough."""
    if quiet_plies < 4:
        return False
    state, key = searcher.state, key_of(board)
    times = 1
    for back in range(4, quiet_plies + 1, 2):
        if state.keys[state.root + ply - back] == key:
            times += 2 if back < ply else 1
    return times >= REPETITIONS or quiet_plies >= DRAW_PLIES


@inline
def entry_for(searcher: Searcher, key: int) -> Any:
    """A board's entry, if its lock fits. Otherwise the less useful of its two places."""
    table = searcher.transpositions
    place = np.uint64(key & (len(table) - 2))
    first, second = table[place], table[place + np.uint64(1)]
    if first.lock == lock_of(key):
        return first
    if second.lock == lock_of(key):
        return second
    stale = first.bound >> 2 != searcher.state.age & 63
    return first if stale or first.depth <= second.depth else second


@inline
def lock_of(key: int) -> int:
    return key >> 32


@inline
def best_known(searcher: Searcher, key: int) -> int:
    entry = entry_for(searcher, key)
    return entry.move if entry.lock == lock_of(key) else 0
