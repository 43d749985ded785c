"""What a search remembers: the line of play, the boards it has valued, and which moves worked."""

from typing import Any, NamedTuple

import numpy as np

from checkers.bitboard import Board, Boards, board_at, signed, unsigned
from checkers.jit import inline, inline_source, short_kernel
from checkers.machine import zeroed_record
from checkers.rules import (
    DRAW_PLIES,
    FROM_AND_TO,
    MAX_MOVES,
    Moves,
    can_move,
    generate,
    play,
    quiet_plies_after,
)
from learner.endgames.tables import NO_TABLES, Tables
from learner.experience.chance import below, next_seed
from learner.search.limit import UNLIMITED
from learner.search.transpositions import Transpositions, new_table
from learner.value.hypothesis import DRAWN, LOST, Hypothesis

MAX_PLY = 127

_STATE = np.dtype(
    [
        ("nodes", np.int64),
        ("node_limit", np.int64),  # another thread stops the search by setting this to 0
        ("salt", np.int64),  # a new salt empties the table at no cost
        ("age", np.int64),  # counts searches, so that the table can drop old entries
        ("result", np.float64),  # of the real game, for the side to move. NaN while it goes on.
        ("quiet_plies", np.int64),  # the real game's, and so the root's place in `keys`
        ("keys", np.int64, DRAW_PLIES + MAX_PLY + 2),
        ("twice", np.int64, DRAW_PLIES),  # the keys of boards that the real game has had twice
        ("twice_count", np.int64),
        ("root_count", np.int64),  # how many of the first row of `moves` are to be searched
        ("best", np.int64),  # the best of them so far
        ("best_score", np.float64),
        ("depth", np.int64),  # the greatest that has been searched to its end
        ("moves", np.int64, (MAX_PLY + 1, MAX_MOVES)),
        ("merit", np.int16, (2, FROM_AND_TO)),  # for each side
    ],
    align=True,
)


class Searcher(NamedTuple):
    """A hypothesis with the memory to search by it. It serves one thread at a time."""

    hypothesis: Hypothesis
    tables: Tables
    state: Any
    transpositions: Transpositions

    def using(self, hypothesis: Hypothesis) -> Searcher:
        return Searcher(hypothesis, *self[1:])


def new_searcher(
    hypothesis: Hypothesis, tables: Tables = NO_TABLES, table_bits: int = 14
) -> Searcher:
    state = zeroed_record(_STATE)
    state["node_limit"] = UNLIMITED
    return Searcher(hypothesis, tables, state, new_table(table_bits))


def copy_state(source: Searcher, target: Searcher) -> None:
    target.state.base[0] = source.state


@inline
def clear_memory(searcher: Searcher, salt: int) -> None:
    """Start afresh, so that what follows does not depend on earlier searches."""
    searcher.state.salt = salt
    for side in range(2):
        for move in range(FROM_AND_TO):
            searcher.state.merit[side, move] = 0


@inline
def key_of(board: Board) -> int:
    own, opponent, kings = board
    key = unsigned(unsigned(own) * 0x9E3779B97F4A7C15)
    key = unsigned((key ^ key >> 29) + unsigned(opponent) * 0xD6E8FEB86659FD93)
    key = unsigned((key ^ key >> 31) + unsigned(kings) * 0xCA5A826395121157)
    key = unsigned((key ^ key >> 32) * 0xBF58476D1CE4E5B9)
    return signed(key ^ key >> 32)


@inline
def begin_game(searcher: Searcher, board: Board) -> None:
    _note(searcher, board, 0)


@inline
def make_move(searcher: Searcher, board: Board, move: int) -> Board:
    """Make a move in the real game."""
    after = play(board, move)
    _note(searcher, after, quiet_plies_after(board, move, searcher.state.quiet_plies))
    return after


@short_kernel
def retrace(searcher: Searcher, boards: Boards) -> None:
    """Note a game's boards since its last capture or man move."""
    for quiet_plies in range(len(boards)):
        _note(searcher, board_at(boards, quiet_plies), quiet_plies)


@inline
def _note(searcher: Searcher, board: Board, quiet_plies: int) -> None:
    state, key = searcher.state, key_of(board)
    if not quiet_plies:
        state.twice_count = 0
    drawn = is_draw(searcher, board, 0, quiet_plies)
    state.quiet_plies, state.keys[quiet_plies] = quiet_plies, key
    for earlier in range(quiet_plies % 2, quiet_plies, 2):
        if state.keys[earlier] == key and not drawn:
            state.twice[state.twice_count] = key ^ quiet_plies & 1
            state.twice_count += 1
    state.result = LOST if not can_move(board) else DRAWN if drawn else np.nan


@inline_source
def shuffled_moves(searcher: Searcher, board: Board, seed: int) -> Moves:
    moves: Moves = searcher.state.moves[0, : shuffle_moves(searcher, board, seed)]
    return moves


@inline
def shuffle_moves(searcher: Searcher, board: Board, seed: int) -> int:
    """Set out the real game's legal moves for a search to begin with, and return how many."""
    state, moves = searcher.state, searcher.state.moves[0]
    state.root_count = generate(board, moves)
    for last in range(1, state.root_count):
        other = below(last + 1, next_seed(seed, last))
        moves[last], moves[other] = moves[other], moves[last]
    state.best = moves[0]
    return int(state.root_count)


@inline
def ends_in_a_draw(searcher: Searcher, board: Board, move: int) -> bool:
    quiet_plies = quiet_plies_after(board, move, searcher.state.quiet_plies)
    return is_draw(searcher, play(board, move), 1, quiet_plies)


@inline
def is_draw(searcher: Searcher, board: Board, ply: int, quiet_plies: int) -> bool:
    """The two draw rules. A repetition inside the search can be forced again, so one is enough."""
    state = searcher.state
    if quiet_plies >= 4 and (state.twice_count or ply > 4):
        key = key_of(board)
        for back in range(4, min(quiet_plies + 1, ply), 2):
            if state.keys[state.quiet_plies + ply - back] == key:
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
