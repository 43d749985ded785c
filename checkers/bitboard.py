"""A board as three integers, with one bit for each square.

The side to move always plays up the bits, as Black does. Bits 8, 17 and 26 are left out, so that
every diagonal step is a shift by 4 or 5, and a step off the edge lands on no square:

      34  33  32  31        the far row, where men are crowned
    30  29  28  27
      25  24  23  22
    21  20  19  18
      16  15  14  13
    12  11  10   9
       7   6   5   4
     3   2   1   0          the home row of the side to move
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from checkers.jit import compiled_as, inline, short_kernel
from checkers.pieces import MAX_PIECES, SQUARES, Piece, Position, Side, other

Board = tuple[int, int, int]
"""The pieces of the side to move, the opponent's pieces, and the kings among both."""

Boards = NDArray[np.int64]
"""A board in each row."""

BITS = 35
ALL_SQUARES = (1 << BITS) - 1 - (1 << 8) - (1 << 17) - (1 << 26)
HOME_ROW, FAR_ROW = 0b1111, 0b1111 << 31


@intrinsic
def _count(_: object, bits: object) -> Any:
    return types.int64(types.int64), lambda _, builder, __, args: builder.ctpop(*args)


@intrinsic
def _reverse(_: object, bits: object) -> Any:
    return types.int64(types.int64), lambda _, builder, __, args: builder.bitreverse(*args)


@compiled_as(_count)
def count(bits: int) -> int:
    return int(bits).bit_count()


@compiled_as(_reverse)
def _reversed(bits: int) -> int:
    return int(f"{unsigned(bits):064b}"[::-1], 2)


@compiled_as(np.uint64)
def unsigned(bits: int) -> int:
    """The low 64 bits. Sums and products of these wrap round, which scrambles them."""
    return int(bits) % 2**64


@compiled_as(np.int64)
def signed(bits: int) -> int:
    return (int(bits) + 2**63) % 2**64 - 2**63


@inline
def lowest(bits: int) -> int:
    """The number of the lowest bit that is set."""
    return count(~bits & (bits - 1))


@inline
def mirrored(bits: int) -> int:
    """The same squares, seen from the other side of the table."""
    return _reversed(bits << (64 - BITS))


@inline
def turned(board: Board) -> Board:
    """The same pieces with the other side to move."""
    own, opponent, kings = board
    return mirrored(opponent), mirrored(own), mirrored(kings)


@inline
def board_at(boards: Boards, row: int) -> Board:
    return boards[row, 0], boards[row, 1], boards[row, 2]


@inline
def put_board(boards: Boards, row: int, board: Board) -> None:
    boards[row, 0], boards[row, 1], boards[row, 2] = board


@short_kernel
def are_boards(boards: Boards) -> bool:
    """Whether each row could be a board. Compiled code trusts that, and checks no index."""
    sound = True
    for row in range(len(boards)):
        own, opponent, kings = board_at(boards, row)
        stray = own & opponent | kings & ~(own | opponent) | (own | opponent) & ~ALL_SQUARES
        uncrowned = (own & FAR_ROW | opponent & HOME_ROW) & ~kings
        sound &= (stray | uncrowned == 0) & (max(count(own), count(opponent)) <= MAX_PIECES)
    return sound


def bit_of(square: int, turn: Side) -> int:
    index = square - 1 if turn == "black" else 32 - square
    return index + index // 8


def square_of(bit: int, turn: Side) -> int:
    index = bit - bit // 9
    return index + 1 if turn == "black" else 32 - index


def squares_of(bits: int, turn: Side) -> Iterator[int]:
    return (square for square in SQUARES if bits >> bit_of(square, turn) & 1)


def to_board(position: Position) -> Board:
    own = opponent = kings = 0
    for square, piece in position.pieces.items():
        bit = 1 << bit_of(square, position.turn)
        own |= bit * (piece.side == position.turn)
        opponent |= bit * (piece.side != position.turn)
        kings |= bit * piece.king
    return own, opponent, kings


def to_position(board: Board, turn: Side) -> Position:
    own, opponent, kings = map(int, board)
    pieces = {}
    for square in squares_of(own | opponent, turn):
        bit = 1 << bit_of(square, turn)
        pieces[square] = Piece(turn if own & bit else other(turn), bool(kings & bit))
    return Position(turn, pieces)
