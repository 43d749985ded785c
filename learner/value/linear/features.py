"""The features of a board, for the side to move, and their weighted sum."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from checkers.bitboard import Board, Boards, board_at, count, mirrored, turned
from checkers.jit import inline, kernel
from checkers.rules import empty_squares, is_threatened, jumpers


class WeightedSum(NamedTuple):
    weights: NDArray[np.float64]

    @inline
    def inputs(self, board: Board) -> tuple[int, ...]:
        return _inputs(board)

    @inline
    def score(self, board: Board) -> float:
        """w0 + w1·x1 + w2·x2 + ..."""
        x, total = _inputs(board), self.weights[0]
        for i in range(1, len(x)):
            total += self.weights[i] * x[i]
        return float(total)


@inline
def counted(board: Board) -> tuple[int, ...]:
    """The pieces that each feature counts: all, kings and threatened, own and then opponent's."""
    own, opponent, kings = board
    own_threatened = mirrored(victims(turned(board))) if is_threatened(board) else 0
    threatened = victims(board) if jumpers(board) else 0
    return own, opponent, own & kings, opponent & kings, own_threatened, threatened


@inline
def _inputs(board: Board) -> tuple[int, ...]:
    a, b, c, d, e, f = counted(board)
    return 1, count(a), count(b), count(c), count(d), count(e), count(f)


@inline
def victims(board: Board) -> int:
    """The pieces that the side to move can take, at any jump of any move.

    The squares that its pieces can reach by jumping spread like a flood, until they stop.
    """
    own, _, kings = board
    _, reached, by_kings = _jump(board, own, own & kings)
    while True:
        found, further, further_by_kings = _jump(board, reached, by_kings)
        if further == reached and further_by_kings == by_kings:
            return found
        reached, by_kings = further, further_by_kings


@inline
def _jump(board: Board, reached: int, by_kings: int) -> tuple[int, int, int]:
    """The pieces one jump from the flood, and the flood after those jumps."""
    opponent, empty = board[1], empty_squares(board)
    open4, open5 = opponent & empty >> 4, opponent & empty >> 5
    up4, up5 = reached << 4 & open4, reached << 5 & open5
    down4, down5 = by_kings >> 4 & opponent & empty << 4, by_kings >> 5 & opponent & empty << 5
    by_kings |= (by_kings << 4 & up4) << 4 | (by_kings << 5 & up5) << 5 | down4 >> 4 | down5 >> 5
    return up4 | up5 | down4 | down5, reached | by_kings | up4 << 4 | up5 << 5, by_kings


def feature_rows(boards: Boards) -> NDArray[np.int64]:
    """x1 and the rest for many boards, a row for each."""
    rows = np.empty((len(boards), len(_inputs((0, 0, 0)))), np.int64)
    _fill_rows(boards, rows)
    return rows[:, 1:]


@kernel
def _fill_rows(boards: Boards, rows: NDArray[np.int64]) -> None:
    for row in range(len(boards)):
        for column, x in enumerate(_inputs(board_at(boards, row))):
            rows[row, column] = x
