"""The features of a board, for the side to move, and their weighted sum."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from checkers.bitboard import Board, Boards, bit_of, board_at, count, mirrored, turned
from checkers.jit import by_address, inline, kernel, short_kernel
from checkers.rules import count_moves, empty_squares, is_threatened, jumpers
from learner.experience.arrays import Integers, Values
from learner.value.linear import functions
from learner.value.linear.functions import FunctionFailedError
from learner.value.linear.lists import BOOK, MOST_FEATURES, Feature
from learner.value.linear.phrases import Phrase

# A list of features is data, so a new one needs no compiling. It has a row for each weight.
_PIECES, _OWN_MOVES, _OPPONENT_MOVES = -1, -2, -3  # what a row counts, or else a function's number
_ROW = [(name, np.int64) for name in ("counts", "own", "opponent", "men", "kings", "safe")]
_TABLE = [
    ("first", np.int64),  # the first row to go by. The six, if they lead, are counted more quickly.
    ("has_threats", np.int64),
    ("address", np.int64),
    ("rows", _ROW, MOST_FEATURES + 1),
]
_RECORD = np.dtype((np.record, _TABLE))
_AFTER_BOOK = len(BOOK) + 1
_call = by_address(functions.evaluate)


class WeightedSum(NamedTuple):
    weights: Values
    table: Any
    x: Any = None
    """A hypothesis that is learning has room for a board's inputs."""

    @inline
    def score(self, board: Board) -> float:
        """w0 + w1·x1 + w2·x2 + ..."""
        w, total = self.weights, self.weights[0]
        if self.table.first > 1:
            for i, x in enumerate(_the_six(board)):
                total += w[i + 1] * x
        if self.table.first < len(w):
            total += _sum_of_rest(w, self.table, board)
        return float(total)

    @inline
    def find_inputs(self, board: Board) -> None:
        x, table = self.x, self.table
        x[0] = 1
        if table.first > 1:
            for i, number in enumerate(_the_six(board)):
                x[i + 1] = number
        threatened = _threatened(board) if table.has_threats else 0
        for i in range(table.first, len(x)):
            x[i] = _feature(table, i, board, threatened)


def table_of(features: Sequence[Feature]) -> Any:
    rows = [(_PIECES, 0, 0, 0, 0, 0), *map(_row, features)]
    first = _AFTER_BOOK if tuple(features[: len(BOOK)]) == BOOK else 1
    table = np.zeros(1, _RECORD)[0]
    table.first, table.address, table.rows[: len(rows)] = first, functions.ADDRESS, rows
    table.has_threats = any(getattr(each, "threatened", False) for each in features[first - 1 :])
    return table


def _row(feature: Feature) -> tuple[int, ...]:
    """A phrase becomes masks, of the squares on which each sort of piece counts."""
    if not isinstance(feature, Phrase):
        return functions.number_of(feature), 0, 0, 0, 0, 0
    side, counts, threatened, squares = feature
    if counts == "moves":
        return _OWN_MOVES if side == "own" else _OPPONENT_MOVES, 0, 0, 0, 0, 0
    mask = sum(1 << bit_of(square, "black") for square in squares)
    sorts = side == "own", side != "own", counts != "kings", counts != "men", not threatened
    return _PIECES, *(mask * wanted for wanted in sorts)


@kernel
def _sum_of_rest(w: Values, table: Any, board: Board) -> float:
    total, threatened = 0.0, _threatened(board) if table.has_threats else 0
    for i in range(table.first, len(w)):
        total += w[i] * _feature(table, i, board, threatened)
    return total


@inline
def _feature(table: Any, i: int, board: Board, threatened: int) -> float:
    counts = table.rows[i].counts
    if counts == _PIECES:
        return count(_pieces(table.rows[i], board, threatened))
    if counts < 0:
        return count_moves(board if counts == _OWN_MOVES else turned(board))
    x = _call(table.address, (counts, board[0], board[1], board[2]))
    if math.isnan(x):
        raise FunctionFailedError
    return x


@inline
def _pieces(row: Any, board: Board, threatened: int) -> int:
    own, opponent, kings = board
    sides, sorts = own & row.own | opponent & row.opponent, kings & row.kings | ~kings & row.men
    return int(sides & sorts & (threatened | row.safe))


@short_kernel
def find_pieces(table: Any, board: Board, pieces: Integers) -> None:
    """Those that each feature counts."""
    for i in range(len(pieces)):
        pieces[i] = _pieces(table.rows[i], board, _threatened(board))


@inline
def _the_six(board: Board) -> tuple[int, ...]:
    own, opponent, kings = board
    own_kings, opponent_kings = count(own & kings), count(opponent & kings)
    ours = count(victims(turned(board))) if is_threatened(board) else 0
    theirs = count(victims(board)) if jumpers(board) else 0
    return count(own), count(opponent), own_kings, opponent_kings, ours, theirs


@inline
def _threatened(board: Board) -> int:
    return victims(board) | mirrored(victims(turned(board)))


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
