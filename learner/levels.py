"""Levels of play. A weak level looks a short way ahead, and often settles for a near-best move."""

import math
import random
from collections.abc import Sequence
from threading import Event
from typing import NamedTuple

from checkers.game import Game
from checkers.moves import Move
from checkers.pieces import Side
from learner.budget import Budget
from learner.player import Player
from learner.search.analysis import MoveValue
from learner.search.limit import Limit

OPENING_PLIES = 6  # even the top levels vary in these
VARIETY = 0.02  # the carelessness with which they do so
SMALL_COST = 0.1  # in men: what any level will give up so as not to repeat the last game
HEEDLESS = 0.2  # a level as careless as this does not drag out a lost ending
DRAW_NODES = 300_000
EARLIEST_DRAW = 40  # plies: before this, a level game is played on


class Level(NamedTuple):
    name: str
    description: str
    limit: Limit | None = None
    """With none, it thinks for as long as it is allowed."""
    carelessness: float = 0.0
    """A move that is worse by this many men is chosen about a third as often."""

    def choose(
        self,
        player: Player,
        game: Game,
        dice: random.Random,
        *,
        seconds: float = 1.0,
        last_game: Sequence[str] = (),
        stop: Event | None = None,
        budget: Budget | None = None,
    ) -> Move:
        """A game that repeats `last_game` is steered away.

        `seconds` binds only the top level, and only where there is no clock's `budget`.
        """
        limit = self.limit or Limit(seconds=seconds)
        if budget:
            limit = limit._replace(seconds=budget.most)
            if budget.is_too_short_for(game):
                return player.choose(game, *limit._replace(seconds=budget.usual), stop, solve=False)
        played = [str(move) for move in game.moves]
        ply = len(played)
        repeating = ply < len(last_game) and played == list(last_game[:ply])
        varies = self.carelessness or repeating or ply < OPENING_PLIES
        if not (varies or budget) or len(game.legal_moves()) == 1:
            return player.choose(game, *limit, stop)
        analysis = (
            budget.spend(player, game, limit, stop)
            if budget
            else player.analyze(game, *limit, stop)
        )
        moves = analysis.moves
        gives_up = moves[0].value < 0 and self.carelessness >= HEEDLESS
        is_settled = analysis.best in analysis.exact and (analysis.value or not self.carelessness)
        if not varies or (is_settled and not gives_up):
            return analysis.best  # in an ending, the quickest win, longest defence or best try
        man = player.model.kind.man
        if repeating:
            least = moves[0].value - man * max(SMALL_COST, 2 * self.carelessness)
            fresh = [each for each in moves if str(each.move) != last_game[ply]]
            moves = fresh if fresh[0].value >= least else moves
        return _soft_choice(moves, man * (self.carelessness or VARIETY), dice)


LEVELS = dict(
    enumerate(
        [
            Level("Beginner", "Hardly looks ahead, and leaves pieces to be taken.", Limit(1), 0.9),
            Level("Novice", "Sees a simple capture coming, but not a trap.", Limit(1), 0.3),
            Level("Casual", "Looks a move or two ahead, and is often careless.", Limit(2), 0.15),
            Level("Club", "Finds a two-for-one, and punishes loose moves.", Limit(4), 0.07),
            Level("Strong", "Sees most combinations, and makes only small slips.", Limit(6), 0.03),
            Level(
                "Expert",
                "Looks far ahead, and plays the best move that it finds.",
                Limit(nodes=20_000),
            ),
            Level("Champion", "Full strength: it thinks for as long as you allow."),
        ],
        start=1,
    )
)


def accepts_draw(player: Player, game: Game, side: Side, stop: Event | None = None) -> bool:
    """Whether the player of `side` takes a draw: when behind, or level once the game is old."""
    value = player.analyze(game, nodes=DRAW_NODES, stop=stop).value
    lead = (value if game.turn == side else -value) / player.model.kind.man
    settled = len(game.moves) >= EARLIEST_DRAW or len(game.position().pieces) <= 8
    return lead <= (SMALL_COST if settled else -0.5)


def _soft_choice(moves: list[MoveValue], temperature: float, dice: random.Random) -> Move:
    # Values crowd together as they near a win or a loss, where a point means more.
    temperature *= max(1 - (moves[0].value / 100) ** 2, 0.05)
    odds = [math.exp((each.value - moves[0].value) / temperature) for each in moves]
    return dice.choices(moves, odds)[0].move
