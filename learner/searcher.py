"""What a search remembers: the line of play, the boards it has valued, and which moves worked."""

from typing import Any, NamedTuple

import numpy as np

from checkers.bitboard import Board, Boards, board_at
from checkers.jit import brief, inline
from checkers.rules import DRAW_PLIES, MAX_MOVES, can_move
from learner.endgames import NO_TABLES, Tables
from learner.move_order import FROM_AND_TO
from learner.transpositions import Transpositions, new_table
from learner.value import DRAWN, LOST, Weights

MAX_PLY = 127
UNLIMITED = 2**62

_STATE = np.dtype(
    [
        ("nodes", np.int64),
        ("node_limit", np.int64),  # another thread stops the search by setting this to 0
        ("salt", np.int64),  # a new salt empties the table at no cost
        ("age", np.int64),  # counts searches, so that the table can drop old entries
        ("root", np.int64),  # the quiet plies before the root, and so its place in `keys`
        ("keys", np.int64, DRAW_PLIES + MAX_PLY + 2),
        ("twice", np.int64, DRAW_PLIES),  # the keys of boards that the real game has had twice
        ("twice_count", np.int64),
        ("root_count", np.int64),  # how many of the first row of `moves` are to be searched
        ("best", np.int64),  # the best of them so far
        ("moves", np.int64, (MAX_PLY + 1, MAX_MOVES)),
        ("merit", np.int16, (2, FROM_AND_TO)),  # for each side
    ],
    align=True,
)


class Searcher(NamedTuple):
    """A hypothesis with the memory to search by it. It serves one thread at a time."""

    weights: Weights
    tables: Tables
    state: Any
    transpositions: Transpositions


def new_searcher(weights: Weights, tables: Tables = NO_TABLES, table_bits: int = 14) -> Searcher:
    state = np.zeros(1, _STATE)[0]
    state["node_limit"] = UNLIMITED
    return Searcher(weights, tables, state, new_table(table_bits))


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
    state, key = searcher.state, key_of(board)
    if not quiet_plies:
        state.twice_count = 0
    drawn = is_draw(searcher, board, 0, quiet_plies)
    state.root, state.keys[quiet_plies] = quiet_plies, key
    for earlier in range(quiet_plies % 2, quiet_plies, 2):
        if state.keys[earlier] == key and not drawn:
            state.twice[state.twice_count] = key ^ quiet_plies & 1
            state.twice_count += 1
    return LOST if not can_move(board) else DRAWN if drawn else np.nan


@brief
def retrace(searcher: Searcher, boards: Boards) -> None:
    """Note a game's boards since its last capture or man move."""
    for quiet_plies in range(len(boards)):
        reach(searcher, board_at(boards, quiet_plies), quiet_plies)


@inline
def is_draw(searcher: Searcher, board: Board, ply: int, quiet_plies: int) -> bool:
    """The two draw rules. A repetition inside the search can be forced again, so one is enough."""
    state = searcher.state
    if quiet_plies >= 4 and (state.twice_count or ply > 4):
        key = key_of(board)
        for back in range(4, min(quiet_plies + 1, ply), 2):
            if state.keys[state.root + ply - back] == key:
                return True
        for index in range(state.twice_count):
            if state.twice[index] == key ^ quiet_plies & 1:  # the low bit tells whose move it is
                return True
    return quiet_plies >= DRAW_PLIES


@inline
def table_key(searcher: Searcher, board: Board, quiet_plies: int, depth: int) -> int:
    """Near the 40-move limit a board's score depends on the count, so then the key does too."""
    near_limit = quiet_plies + depth >= DRAW_PLIES
    return int(key_of(board) ^ searcher.state.salt ^ (quiet_plies * near_limit) << 32)
