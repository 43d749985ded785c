"""The richer V̂: a learned opinion on every arrangement of pieces in nine windows of the board.

A window is 4x4, so it has eight dark squares, and 3^8 arrangements of men. Each arrangement owns
a row of weights, and so does each arrangement of kings, each count of material and each count of
moves. A board's rows are added up into a few dozen units. The units above zero then vote, with a
say that depends on the stage of the game. That lets a pattern's worth depend on the others.
"""

import numpy as np
from numpy.typing import NDArray

from checkers.bitboard import Board, count, turned
from checkers.jit import inline, vectorized
from checkers.rules import count_steps, jumpers

Table = NDArray[np.float32]

UNITS = 32
ARRANGEMENTS = 3**8
WINDOW = 0b0110_0110_0011_0011  # two squares in each of four rows, at the board's first corner
WINDOW_SHIFTS = (0, 1, 2, 9, 10, 11, 18, 19, 20)
WINDOWS = len(WINDOW_SHIFTS)

# Where each kind of row begins.
MEN = 0
KINGS = MEN + WINDOWS * ARRANGEMENTS
MATERIAL = KINGS + WINDOWS * ARRANGEMENTS
MOBILITY = MATERIAL + 13 * 13 * 4 * 4
VOTES = MOBILITY + 16 * 16 * 2
ROWS = VOTES + 25 * 2

_TERNARY = np.array([int(f"{bits:b}", 3) for bits in range(256)], np.uint16)

# With zero weights the units must cancel, and yet learn different things. So they come in pairs
# that vote for and against, and each learns from each row at a pace of its own.
_SIGN = np.repeat(np.float32([0.25, -0.25]), UNITS // 2)
_REST = np.tile(np.linspace(0.0, 0.4, UNITS // 2, dtype=np.float32) + np.float32(0.01), 2)
_PACE = np.float32(np.random.RandomState(0).uniform(0, 1.7, (2 * WINDOWS + 2, UNITS)) ** 2)
_VOTE_PACE = 0.05


@inline
def _arrangement(own: int, opponent: int, shift: int) -> int:
    """A window's squares as the digits of a number: 0 empty, 1 own, 2 opponent's."""
    own, opponent = own >> shift & WINDOW, opponent >> shift & WINDOW
    return _TERNARY[(own | own >> 7) & 255] + 2 * _TERNARY[(opponent | opponent >> 7) & 255]


@inline
def window_rows(first: int, own: int, opponent: int) -> tuple[int, ...]:
    return (
        first + _arrangement(own, opponent, 0),
        first + _arrangement(own, opponent, 1) + ARRANGEMENTS,
        first + _arrangement(own, opponent, 2) + 2 * ARRANGEMENTS,
        first + _arrangement(own, opponent, 9) + 3 * ARRANGEMENTS,
        first + _arrangement(own, opponent, 10) + 4 * ARRANGEMENTS,
        first + _arrangement(own, opponent, 11) + 5 * ARRANGEMENTS,
        first + _arrangement(own, opponent, 18) + 6 * ARRANGEMENTS,
        first + _arrangement(own, opponent, 19) + 7 * ARRANGEMENTS,
        first + _arrangement(own, opponent, 20) + 8 * ARRANGEMENTS,
    )


@inline
def rows_of(board: Board) -> tuple[int, ...]:
    """The rows that describe a board: men by window, kings by window, material and mobility."""
    own, opponent, kings = board
    material = (count(own) * 13 + count(opponent)) * 16
    material += min(count(own & kings), 3) * 4 + min(count(opponent & kings), 3)
    theirs = turned(board)
    mobility = (min(count_steps(board), 15) * 16 + min(count_steps(theirs), 15)) * 2
    mobility += jumpers(theirs) != 0
    return (
        window_rows(MEN, own & ~kings, opponent & ~kings)  # noqa: RUF005
        + window_rows(KINGS, own & kings, opponent & kings)
        + (MATERIAL + material, MOBILITY + mobility)
    )


@inline
def _stage(board: Board) -> int:
    return VOTES + count(board[0] | board[1]) * 2 + (board[2] != 0)


@vectorized
def _unit(table: Table, rows: tuple[int, ...], unit: int) -> float:
    total = _REST[unit]
    for row in range(len(rows)):
        total += table[np.uint64(rows[row]), unit]
    return total


@vectorized
def pattern_score(table: Table, board: Board) -> float:
    """The units' vote. V̂ is this score, squashed to lie between -100 and 100."""
    rows, stage = rows_of(board), _stage(board)
    total = np.float32(0)
    for unit in range(table.shape[1]):
        total += max(_unit(table, rows, unit), np.float32(0)) * (_SIGN[unit] + table[stage, unit])
    return 100.0 * total


@vectorized
def nudge(table: Table, board: Board, step: float, slopes: Table) -> None:
    """Move each weight by `step` times its effect on the score, as LMS does with x."""
    rows, stage = rows_of(board), _stage(board)
    small = np.float32(step / 100)
    for unit in range(table.shape[1]):
        slopes[unit] = _unit(table, rows, unit)
    for unit in range(table.shape[1]):
        level = max(slopes[unit], np.float32(0))
        slopes[unit] = small * (_SIGN[unit] + table[stage, unit]) * np.float32(level > 0)
        table[stage, unit] += small * level * np.float32(_VOTE_PACE)
    for place, row in enumerate(rows):
        if KINGS <= row < MATERIAL and (row - KINGS) % ARRANGEMENTS == 0:
            continue
        for unit in range(table.shape[1]):
            table[row, unit] += slopes[unit] * _PACE[place, unit]
