"""Why a model values a board as it does, and why it chooses its move.

>>> from checkers import Game
>>> from learner import Model
>>> model = Model([1, 16, -16, 4, -4, -3, 14])
>>> seen = explain(model, Game("B:W18,30:B14,K1"))
>>> [term.amount for term in seen.terms], seen.value
([1.0, 32.0, -32.0, 4.0, 0.0, -3.0, 14.0], 16.0)
>>> seen.terms[6].squares
(18,)
"""

from typing import NamedTuple

from checkers.bitboard import squares_of
from checkers.game import Game, Outcome
from checkers.moves import Move
from checkers.pieces import Position
from checkers.rules import jumpers
from learner.endgames.index import TIMED_PIECES
from learner.model import Model
from learner.player import Player

TIE = 1e-9  # values nearer than this differ only by rounding


class Term(NamedTuple):
    """One part of a board's score: a weight times its feature, or what a window adds."""

    name: str
    amount: float
    squares: tuple[int, ...] = ()
    """The pieces that the feature counts, or the squares of the window."""
    x: float | None = None
    """The feature. Windows have none."""


class Explanation(NamedTuple):
    position: Position
    terms: tuple[Term, ...]
    value: float
    """V̂ for the side to move, or the exact value of a final board."""
    outcome: Outcome | None
    capture_pending: bool

    @property
    def score(self) -> float:
        """The sum of the terms. With six features this is V̂; patterns squash it first."""
        return sum(term.amount for term in self.terms)


class Option(NamedTuple):
    """A legal move, and the board that it leaves to the opponent."""

    move: Move
    after: Explanation
    value: float
    """For the side that makes the move."""
    plies: int | None
    """How far off the end is, where a win or a loss is proven."""

    def ties_with(self, other: Option) -> bool:
        return self.plies == other.plies and abs(self.value - other.value) < TIE


def explain(model: Model, game: Game) -> Explanation:
    terms = tuple(
        Term(name, amount, tuple(squares_of(bits, game.turn)), x)
        for name, amount, bits, x in model.kind.terms(model.weights, game.board)
    )
    pending = jumpers(game.board) != 0
    return Explanation(game.position(), terms, model.value(game), game.outcome(), pending)


def options(model: Model, game: Game) -> list[Option]:
    """Every legal move, best first. A game that is over has none.

    They are valued as at depth 0. A model that cannot value a board with a capture pending
    chooses as at depth 1, which plays captures out and looks endings of four pieces up.
    """
    if game.outcome():
        return []
    after = {}
    for move in game.legal_moves():
        later = game.copy()
        later.push(move)
        after[move] = explain(model, later)
    if not model.kind.values_captures:
        valued = Player(model, seed=0, tables=TIMED_PIECES).analyze(game, depth=1).moves
        return [Option(move, after[move], value, plies) for move, value, plies in valued]
    found = [
        Option(move, seen, 0.0 - seen.value, 1 if seen.outcome and seen.outcome.winner else None)
        for move, seen in after.items()
    ]
    return sorted(found, key=lambda each: (each.plies is None, -each.value, each.move.path))
