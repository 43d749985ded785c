"""English draughts: the rules, games, and the notations that players use."""

from typing import TYPE_CHECKING

from checkers.lazy import lazy_exports

if TYPE_CHECKING:
    from checkers.game import Game, Outcome, perft
    from checkers.moves import AmbiguousMoveError, IllegalMoveError, InvalidMoveError, Move
    from checkers.pdn import read_pdn

__all__ = [
    "AmbiguousMoveError",
    "Game",
    "IllegalMoveError",
    "InvalidMoveError",
    "Move",
    "Outcome",
    "perft",
    "read_pdn",
]

__getattr__ = lazy_exports(
    __name__,
    game=["Game", "Outcome", "perft"],
    moves=["AmbiguousMoveError", "IllegalMoveError", "InvalidMoveError", "Move"],
    pdn=["read_pdn"],
)
