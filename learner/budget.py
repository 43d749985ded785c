"""Sharing out a clock's time, and never all of it."""

from typing import NamedTuple

from checkers.game import Game
from learner.endgames.ending import Ending
from learner.endgames.index import MOST_PIECES
from learner.search.pace import MOST

MOVES_AHEAD = 25  # that the time is always shared among, so that it never runs out
RESERVE = 1.0  # seconds, for what a move costs besides its search
LEAST_ANALYSIS = 0.01  # seconds: with less, valuing every move would cost too much
SECONDS_A_CELL = 5e-7  # ten times what solving an ending takes, for a slow machine


class Budget(NamedTuple):
    left: float
    increment: float = 0.0

    @property
    def usual(self) -> float:
        spare = max(self.left - RESERVE, 0)
        return min(spare / MOVES_AHEAD + self.increment, spare / (2 * MOST))

    @property
    def most(self) -> float:
        return MOST * self.usual

    def is_too_short_for(self, game: Game) -> bool:
        may_be_solved = len(game.position().pieces) <= MOST_PIECES
        solving = may_be_solved and Ending(game).cells * SECONDS_A_CELL
        return self.usual < LEAST_ANALYSIS or solving > self.left - RESERVE
