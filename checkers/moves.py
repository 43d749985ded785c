"""Moves as players write them, and the reasons for refusing one."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from checkers.pieces import SQUARES, Position, row_and_column

_MOVE_TEXT = re.compile(r"[0-9]{1,3}(?:\s*[-–x×:]\s*[0-9]{1,3}){1,12}", re.IGNORECASE)


class InvalidMoveError(ValueError):
    """The text is not a move at all."""


class IllegalMoveError(ValueError):
    """The rules do not allow the move in this position."""


class AmbiguousMoveError(ValueError):
    """More than one capture fits the squares that were given."""


class Move(NamedTuple):
    path: tuple[int, ...]
    """Every square that the piece stands on, from first to last."""
    captured: tuple[int, ...]
    """The squares of the pieces that it takes, in order."""
    code: int
    """The move as `checkers.rules` knows it."""

    def __str__(self) -> str:
        return ("x" if self.captured else "-").join(map(str, self.path))

    def __repr__(self) -> str:
        return f"<Move {self}>"

    def fits(self, squares: Sequence[int]) -> bool:
        """Whether `squares` is this path, with any of its middle squares left out."""
        if squares[0] != self.path[0] or squares[-1] != self.path[-1]:
            return False
        middle = iter(self.path[1:-1])
        return all(square in middle for square in squares[1:-1])


def read_squares(text: str) -> tuple[int, ...]:
    """The squares in a move's text. People mix up `-` and `x`, so only the squares count."""
    if not isinstance(text, str) or not _MOVE_TEXT.fullmatch(text.strip()):
        raise InvalidMoveError(f"{text!r:.40} is not a move: write it like 11-15 or 9x18x27")
    squares = tuple(map(int, re.findall("[0-9]+", text)))
    for square in squares:
        if square not in SQUARES:
            raise InvalidMoveError(f"{text!r:.40} is not a move: square {square} is outside 1-32")
    return squares


def why_illegal(position: Position, legal: Sequence[Move], squares: Sequence[int]) -> str:
    """The reason that no legal move fits these squares, in a player's words."""
    start, end = squares[0], squares[-1]
    side = position.turn.title()
    piece = position.pieces.get(start)
    if not legal:
        return "the game is over"
    if piece is None:
        return f"there is no piece on {start}"
    if piece.side != position.turn:
        return f"the piece on {start} is {piece.side.title()}'s, and {side} is to move"
    if legal[0].captured:
        begun = [move for move in legal if move.path[0] == start and end in move.path[1:-1]]
        if begun:
            return f"the capture must be completed: {' or '.join(map(str, begun))}"
        return f"{side} must capture: {' or '.join(map(str, legal))}"
    if end in position.pieces:
        return f"square {end} is occupied"
    (row, column), (end_row, end_column) = row_and_column(start), row_and_column(end)
    forwards = end_row - row if position.turn == "black" else row - end_row
    if forwards < 0 and not piece.king:
        return "only a king can move backwards"
    if abs(forwards) == abs(end_column - column) == 2:
        return f"there is nothing to capture between {start} and {end}"
    return "a piece moves one square diagonally"
