"""The six features of a board, for the side to move."""

import numpy as np
from numpy.typing import NDArray

from checkers.bitboard import Board, Boards, board_at, count, turned
from checkers.jit import inline, kernel
from checkers.rules import empty_squares


@inline
def features(board: Board) -> tuple[int, int, int, int, int, int]:
    """x1 to x6: pieces, kings and threatened pieces, each as own and then opponent's."""
    own, opponent, kings = board
    return (
        count(own),
        count(opponent),
        count(own & kings),
        count(opponent & kings),
        count(victims(turned(board))),
        count(victims(board)),
    )


@inline
def victims(board: Board) -> int:
    """The pieces that the side to move can take, at any jump of any move."""
    own, opponent, kings = board
    empty = empty_squares(board)
    found = 0
    # Flood outwards over landing squares. Only what a king has reached may jump backwards.
    reached, reached_by_kings = own, own & kings
    while True:
        up4, up5 = opponent & empty >> 4, opponent & empty >> 5
        down4 = reached_by_kings >> 4 & opponent & empty << 4
        down5 = reached_by_kings >> 5 & opponent & empty << 5
        before = found, reached_by_kings
        found |= reached << 4 & up4 | reached << 5 & up5 | down4 | down5
        reached_by_kings |= (reached_by_kings << 4 & up4) << 4 | (reached_by_kings << 5 & up5) << 5
        reached_by_kings |= down4 >> 4 | down5 >> 5
        reached |= (reached << 4 & up4) << 4 | (reached << 5 & up5) << 5 | reached_by_kings
        if (found, reached_by_kings) == before:
            return found


def feature_rows(boards: Boards) -> NDArray[np.int64]:
    """The features of many boards, a row for each."""
    rows = np.empty((len(boards), 6), np.int64)
    _fill_rows(np.ascontiguousarray(boards, np.int64).reshape(-1, 3), rows)
    return rows


@kernel
def _fill_rows(boards: Boards, rows: NDArray[np.int64]) -> None:
    for row in range(len(boards)):
        for column, x in enumerate(features(board_at(boards, row))):
            rows[row, column] = x
