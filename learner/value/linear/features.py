"""The features of a board, for the side to move, and their weighted sum."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from checkers.bitboard import Board, Boards, bit_of, board_at, count, mirrored, turned, unsigned
from checkers.jit import by_address, inline, kernel, short_kernel
from checkers.rules import count_moves, empty_squares, is_threatened, jumpers
from learner.experience.arrays import Integers, Values
from learner.value.linear import functions
from learner.value.linear.functions import FunctionFailedError
from learner.value.linear.lists import BOOK, MOST_FEATURES, Feature
from learner.value.linear.phrases import Phrase

# A list of features is data, so a new one needs no compiling. It is a row for each weight.
_PIECES, _OWN_MOVES, _OPPONENT_MOVES = -1, -2, -3  # what a row counts, or else a function's number
_COUNTS, _ADDRESS, _OWN, _OPPONENT, _MEN, _KINGS, _SAFE = range(7)  # its columns
# Rows count from `first`. The book's six, if they lead the list, are counted more quickly.
_TABLE = np.dtype([("first", np.int64), ("rows", np.int64, (MOST_FEATURES + 1, 7))])
_call = by_address(functions.evaluate)


class WeightedSum(NamedTuple):
    weights: Values
    table: Any
    """One record, since the search hands it on at every node."""
    x: Any = None
    """A hypothesis that is learning has room for a board's inputs."""

    @inline
    def score(self, board: Board) -> float:
        """w0 + w1·x1 + w2·x2 + ..."""
        w, total = self.weights, self.weights[0]
        if self.table["first"] > 1:
            x = _the_six(board)
            for i in range(len(x)):
                total += w[i + 1] * x[i]
        if self.table["first"] < len(w):
            total += _sum_from(self.table["first"], w, self.table["rows"], board)
        return float(total)

    @inline
    def find_inputs(self, board: Board) -> None:
        x = self.x
        x[0] = 1
        if self.table["first"] > 1:
            x[1], x[2], x[3], x[4], x[5], x[6] = _the_six(board)
        for i in range(unsigned(self.table["first"]), unsigned(len(x))):
            x[i] = _feature(self.table["rows"][i], board)


def table_of(features: Sequence[Feature]) -> Any:
    table = np.zeros(1, _TABLE)[0]
    table["rows"][1 : 1 + len(features)] = [_row(feature) for feature in features]
    table["first"] = 1 + len(BOOK) * (tuple(features[: len(BOOK)]) == BOOK)
    return table


def _row(feature: Feature) -> tuple[Any, ...]:
    """A phrase becomes masks, of the squares on which each sort of piece counts."""
    if not isinstance(feature, Phrase):
        return functions.number_of(feature), functions.ADDRESS, 0, 0, 0, 0, 0
    side, counts, threatened, squares = feature
    if counts == "moves":
        return _OWN_MOVES if side == "own" else _OPPONENT_MOVES, 0, 0, 0, 0, 0, 0
    mask = sum(1 << bit_of(square, "black") for square in squares)
    sorts = side == "own", side != "own", counts != "kings", counts != "men", not threatened
    return _PIECES, 0, *(mask * wanted for wanted in sorts)


@inline
def _sum_from(first: int, w: Values, rows: Any, board: Board) -> float:
    total = 0.0
    for i in range(unsigned(first), unsigned(len(w))):  # saves a test for a negative index
        total += w[i] * _feature(rows[i], board)
    return total


@inline
def _feature(row: Any, board: Board) -> float:
    if row[_COUNTS] == _PIECES:
        return count(_pieces(row, board))
    if row[_COUNTS] < 0:
        return count_moves(board if row[_COUNTS] == _OWN_MOVES else turned(board))
    x = _call(row[_ADDRESS], (row[_COUNTS], board[0], board[1], board[2]))
    if math.isnan(x):
        raise FunctionFailedError
    return x


@inline
def _pieces(row: Any, board: Board) -> int:
    own, opponent, kings = board
    pieces = own & row[_OWN] | opponent & row[_OPPONENT]
    pieces &= kings & row[_KINGS] | ~kings & row[_MEN]
    if pieces & ~row[_SAFE]:
        pieces &= mirrored(victims(turned(board))) if row[_OWN] else victims(board)
    return int(pieces)


@short_kernel
def find_pieces(rows: Any, board: Board, pieces: Integers) -> None:
    """Those that each feature counts."""
    for i in range(len(pieces)):
        pieces[i] = _pieces(rows[i], board)


@inline
def _the_six(board: Board) -> tuple[int, ...]:
    own, opponent, kings = board
    own_kings, opponent_kings = count(own & kings), count(opponent & kings)
    ours = count(victims(turned(board))) if is_threatened(board) else 0
    theirs = count(victims(board)) if jumpers(board) else 0
    return count(own), count(opponent), own_kings, opponent_kings, ours, theirs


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


@kernel
def fill_the_six(boards: Boards, rows: Any) -> None:
    for row in range(len(boards)):
        for column, x in enumerate(_the_six(board_at(boards, row))):
            rows[row, column] = x
