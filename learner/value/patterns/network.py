"""The patterns' score of a board, and its slope, compiled."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from checkers.bitboard import Board, count
from checkers.jit import inline
from checkers.rules import count_steps, empty_squares, is_threatened
from learner.experience.chance import happens
from learner.value.hypothesis import WON
from learner.value.patterns import layout
from learner.value.patterns.layout import ARRANGEMENTS, BANK, WIDTH, WINDOW, WINDOWS
from learner.value.patterns.vectors import load, positive, real, spread, store, total

Table = NDArray[np.float32]

# Patterns learn most from the fight. Most of their games stop once one side is this far ahead, or
# kings have shuffled for this many plies, and the search's value stands in for the result.
STOPPED_GAMES, DECIDED, STUCK = 0.8, 90.0, 10

_TERNARY = np.array([int(f"{bits:b}", 3) for bits in range(256)], np.uint16)

# With zero weights the units must cancel, and yet learn different things. So they come in pairs
# that vote for and against, and each learns from each window at a pace of its own.
_SIGN = np.resize(np.repeat([0.25, -0.25], BANK // 2), WIDTH).astype(np.float32)
_REST = np.resize(np.linspace(0.01, 0.4, BANK // 2), WIDTH).astype(np.float32)
_PACE = (np.random.RandomState(0).uniform(0, 1.7, (WINDOWS + 1, WIDTH)) ** 2).astype(np.float32)
_VOTE_PACE = 0.2


class Network(NamedTuple):
    weights: Table

    @inline
    def score(self, board: Board) -> float:
        """The units' vote."""
        units = _units(self.weights, board)
        return float(100.0 * total(units * _say(self.weights, board, units)))

    @inline
    def squashed(self, score: float) -> float:
        return WON * math.tanh(score / WON)

    @inline
    def is_selective(self) -> bool:
        return True

    @inline
    def stops_early(self, value: float, quiet_plies: int, game_seed: int) -> bool:
        return (abs(value) > DECIDED or quiet_plies >= STUCK) and happens(STOPPED_GAMES, game_seed)


@inline
def _row(first: int, own: int, opponent: int, window: int) -> int:
    """A window's squares are the digits of a number: 0 empty, 1 own, 2 opponent's."""
    shift = window // 3 * 9 + window % 3
    own, opponent = own >> shift & WINDOW, opponent >> shift & WINDOW
    digits = _TERNARY[(own | own >> 7) & 255] + 2 * _TERNARY[(opponent | opponent >> 7) & 255]
    return int(first + window * ARRANGEMENTS + digits)


@inline
def _pieces_row(board: Board, window: int) -> int:
    return _row(layout.PIECES, board[0], board[1], window)


@inline
def _kings_row(board: Board, window: int) -> int:
    own, opponent, kings = board
    return _row(layout.KINGS, own & kings, opponent & kings, window)


@inline
def _material_row(board: Board) -> int:
    own, opponent, kings = board
    crowns = min(count(own & kings), 3) * 4 + min(count(opponent & kings), 3)
    return layout.MATERIAL + (count(own) * 13 + count(opponent)) * 16 + crowns


@inline
def _mobility_row(board: Board) -> int:
    own, opponent, kings = board
    empty = empty_squares(board)
    ours, theirs = (
        count_steps(own, own & kings, empty),
        count_steps(opponent & kings, opponent, empty),
    )
    return layout.MOBILITY + (min(ours, 15) * 16 + min(theirs, 15)) * 2 + is_threatened(board)


@inline
def _votes_row(board: Board) -> int:
    return layout.VOTES + count(board[0] | board[1]) * 2 + (board[2] != 0)


@inline
def _units(table: Table, board: Board) -> Any:
    rows = load(table[_material_row(board)]) + load(table[_mobility_row(board)])
    for window in range(WINDOWS):
        rows = rows + load(table[_pieces_row(board, window)])
    if board[2]:
        for window in range(WINDOWS):
            rows = rows + load(table[_kings_row(board, window)])
    return load(_REST) + real(rows)


@inline
def _say(table: Table, board: Board, units: Any) -> Any:
    """What each unit is multiplied by in the vote."""
    return positive(units) * (load(_SIGN) + real(load(table[_votes_row(board)])))


@inline
def nudge(table: Table, board: Board, step: float) -> None:
    """Move each weight by `step` times its effect on the score, as LMS does with x."""
    units = _units(table, board)
    change = _say(table, board, units) * spread(2 * step / 100)
    _add(table[_votes_row(board)], positive(units) * units * spread(step / 100 * _VOTE_PACE))
    _add(table[_material_row(board)], change * load(_PACE[WINDOWS]))
    _add(table[_mobility_row(board)], change * load(_PACE[WINDOWS]))
    for window in range(WINDOWS):
        paced = change * load(_PACE[window])
        _add(table[_pieces_row(board, window)], paced)
        if board[2]:
            _add(table[_kings_row(board, window)], paced)


@inline
def _add(row: Table, change: Any) -> None:
    store(row, load(row) + change)


@inline
def contribution(table: Table, board: Board, window: int) -> float:
    """What a window adds to a board's score."""
    rows = load(table[_pieces_row(board, window)])
    if board[2]:
        rows = rows + load(table[_kings_row(board, window)])
    return float(100.0 * total(rows * _say(table, board, _units(table, board))))
