"""The words of the game: sides, pieces, squares and positions."""

from typing import Literal, NamedTuple

Side = Literal["black", "red"]

SIDES: tuple[Side, Side] = ("black", "red")
SQUARES = range(1, 33)
MAX_PIECES = 12
CROWNING_ROW: dict[Side, range] = {"black": range(29, 33), "red": range(1, 5)}


class Piece(NamedTuple):
    side: Side
    king: bool = False


class Position(NamedTuple):
    """Who is to move, and what stands on which square."""

    turn: Side
    pieces: dict[int, Piece]


def other(side: Side) -> Side:
    return "red" if side == "black" else "black"


class SideNames(NamedTuple):
    """What the sides are called, which is also the colour of their pieces."""

    black: str = "Black"
    red: str = "Red"

    def of(self, side: Side) -> str:
        return self.black if side == "black" else self.red


BLACK_AND_RED = SideNames()


def usual_sides(tournament: bool) -> SideNames:
    """Tournament players call the side that moves first Red, and the other White."""
    return SideNames("Red", "White") if tournament else BLACK_AND_RED


def side_name(side: Side, tournament: bool = False) -> str:
    return usual_sides(tournament).of(side)


def row_and_column(square: int) -> tuple[int, int]:
    """Where a square lies in a printed diagram: Black at the top, counted from the top left.

    >>> row_and_column(1), row_and_column(29)
    ((0, 1), (7, 0))
    """
    row, place = divmod(square - 1, 4)
    return row, 2 * place + (row + 1) % 2
