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

from checkers.bitboard import mirrored, squares_of, turned
from checkers.game import Game, Outcome
from checkers.moves import Move
from checkers.pieces import Position, Side
from checkers.rules import jumpers
from learner.features import victims
from learner.model import WEIGHT_NAMES, Model
from learner.patterns import WINDOW, WINDOW_SHIFTS, contributions
from learner.player import Player

TIE = 1e-9  # values nearer than this differ only by rounding


class Term(NamedTuple):
    """One part of a board's score: a weight times its feature, or what a window adds."""

    name: str
    amount: float
    squares: tuple[int, ...] = ()
    """The pieces that the feature counts, or the squares of the window."""
    x: int | None = None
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

    def ties_with(self, other: "Option") -> bool:
        return self.plies == other.plies and abs(self.value - other.value) < TIE


def explain(model: Model, game: Game) -> Explanation:
    terms = _feature_terms if model.settings.features == "six" else _window_terms
    pending = jumpers(game.board) != 0
    return Explanation(
        game.position(), terms(model, game), model.value(game), game.outcome(), pending
    )


def options(model: Model, game: Game) -> list[Option]:
    """Every legal move, best first. A game that is over has none.

    Six features choose as at depth 0. Patterns cannot value a board with a capture pending, so
    they choose as at depth 1, which plays captures out and looks in the endgame tables.
    """
    if game.outcome():
        return []
    after = {}
    for move in game.legal_moves():
        later = game.copy()
        later.push(move)
        after[move] = explain(model, later)
    if model.settings.features == "patterns":
        valued = Player(model, seed=0).analyze(game, depth=1).moves
        return [Option(move, after[move], value, plies) for move, value, plies in valued]
    found = [
        Option(move, seen, 0.0 - seen.value, 1 if seen.outcome and seen.outcome.winner else None)
        for move, seen in after.items()
    ]
    return sorted(found, key=lambda each: (each.plies is None, -each.value, each.move.path))


def window_squares(window: int, turn: Side) -> tuple[int, ...]:
    """The squares of a window, counted from 0. Windows turn round with the board."""
    return tuple(squares_of(WINDOW << WINDOW_SHIFTS[window], turn))


def _feature_terms(model: Model, game: Game) -> tuple[Term, ...]:
    own, opponent, kings = board = game.board
    threatened = mirrored(victims(turned(board))), victims(board)
    counted = (0, own, opponent, own & kings, opponent & kings, *threatened)
    inputs = (1, *model.features(game))
    return tuple(
        Term(name, weight * x + 0.0, tuple(squares_of(bits, game.turn)), x)
        for name, weight, x, bits in zip(
            WEIGHT_NAMES, model.weights.tolist(), inputs, counted, strict=True
        )
    )


def _window_terms(model: Model, game: Game) -> tuple[Term, ...]:
    *by_window, rest = map(float, contributions(model.weights, game.board))
    windows = (
        Term(f"window {window + 1}", amount, window_squares(window, game.turn))
        for window, amount in enumerate(by_window)
    )
    return (*windows, Term("material and mobility", rest))
