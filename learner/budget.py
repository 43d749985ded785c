"""Spending a clock's time: more on a hard choice, and never all of it."""

import time
from contextlib import suppress
from threading import Event
from typing import NamedTuple

from checkers.game import Game
from learner.endgames.ending import Ending
from learner.endgames.index import MOST_PIECES
from learner.player import Player
from learner.search.analysis import Analysis
from learner.search.limit import Limit

MOVES_AHEAD = 25  # that the time is always shared among, so that it never runs out
RESERVE = 1.0  # seconds, for what a move costs besides its search
LEAST_ANALYSIS = 0.01  # seconds: with less, valuing every move would cost too much
SECONDS_A_CELL = 5e-7  # ten times what solving an ending takes, for a slow machine
# A choice is hard if the best move has lately changed, or its value has fallen by so many men.
# It is easy if no other move comes within so many. A last depth takes about as long as the rest.
RECENT_DEPTHS, FALL, CLEAR_LEAD = 3, 0.1, 0.6
EASY, USUAL, HARD, MOST = 0.15, 0.6, 1.8, 4.0  # shares of the usual time, after which none begins


class _DecidedError(Exception):
    """Ends a search from its report of a depth."""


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

    def spend(self, player: Player, game: Game, limit: Limit, stop: Event | None) -> Analysis:
        start, found = time.perf_counter(), []

        def consider(analysis: Analysis) -> None:
            found.append(analysis)
            share = _share(found[-RECENT_DEPTHS:], player.model.kind.man)
            if time.perf_counter() - start > share * self.usual:
                raise _DecidedError

        with suppress(_DecidedError):
            return player.analyze(
                game, *limit._replace(seconds=self.most), stop, consider, lines=False
            )
        return found[-1]


def _share(recent: list[Analysis], man: float) -> float:
    *_, now = recent
    if any(each.best != now.best or each.value - now.value > FALL * man for each in recent):
        return HARD
    return EASY if now.value - now.moves[1].value > CLEAR_LEAD * man else USUAL
