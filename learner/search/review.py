"""Judging the moves of a game by how much of its value each gave away."""

from collections.abc import Sequence
from threading import Event
from typing import NamedTuple

from checkers.game import Game
from checkers.moves import Move
from checkers.pieces import Side
from learner.player import Player

NODES = 400_000  # for each position
MARKS = (("??", 45), ("?", 25), ("?!", 15))  # each with the least loss that earns it
MOST_LISTED = 8


class MoveVerdict(NamedTuple):
    side: Side
    played: Move
    best: Move
    value: float
    """After the move, for the side that made it."""
    loss: float
    """How much more the best move was worth."""

    @property
    def mark(self) -> str:
        return next((mark for mark, least in MARKS if self.loss >= least), "")

    def value_for(self, side: Side) -> float:
        return self.value if side == self.side else -self.value


def review_move(player: Player, game: Game, move: Move, stop: Event | None = None) -> MoveVerdict:
    """Judge a move that is legal in `game`. One search values it and its rivals alike."""
    analysis = player.analyze(game, nodes=NODES, stop=stop)
    value = next(each.value for each in analysis.moves if each.move == move)
    return MoveVerdict(game.turn, move, analysis.best, value, analysis.value - value)


def worst_moves(verdicts: Sequence[MoveVerdict]) -> list[int]:
    """The places of the mistakes that lost most, in the order in which they were played."""
    mistakes = [place for place, verdict in enumerate(verdicts) if verdict.mark]
    return sorted(sorted(mistakes, key=lambda place: -verdicts[place].loss)[:MOST_LISTED])
