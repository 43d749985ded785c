"""A board as the side to move sees it, in plain sets of squares."""

from functools import lru_cache
from typing import NamedTuple

from checkers.bitboard import BITS, Board, square_of, to_position
from checkers.fen import format_fen
from checkers.game import Game

Squares = frozenset[int]


class SideView(NamedTuple):
    """Squares are numbered as if the side to move were Black: 1-4 is always its own back row.

    >>> SideView.of(Game("W:W29,K30:B1").board)
    SideView(own_men={4}, own_kings={3}, opponent_men={32}, opponent_kings=set())
    """

    own_men: Squares
    own_kings: Squares
    opponent_men: Squares
    opponent_kings: Squares
    board: Board
    """The same, as compiled code takes it."""

    @staticmethod
    def of(board: Board) -> SideView:
        own, opponent, kings = board
        sets = own & ~kings, own & kings, opponent & ~kings, opponent & kings
        return tuple.__new__(SideView, (*map(_squares, sets), board))  # twice as quick as a call

    def game(self) -> Game:
        """A game from this board, with Black to move."""
        return Game(format_fen(to_position(self.board, "black")))

    def __repr__(self) -> str:
        sets = (f"{name}={set(some)}" for name, some in zip(self._fields, self[:4], strict=False))
        return f"SideView({', '.join(sets)})"

    def __str__(self) -> str:
        return str(self.game())

    def _repr_svg_(self) -> str:
        return self.game()._repr_svg_()


_SQUARE_OF = {1 << bit: square_of(bit, "black") for bit in range(BITS)}


@lru_cache(maxsize=2**14)
def _squares(bits: int) -> Squares:
    """A move changes a set by a piece or two, so most of the work is remembered."""
    return _squares(bits & bits - 1) | {_SQUARE_OF[bits & -bits]} if bits else frozenset()
