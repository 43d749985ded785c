"""Levels of play. A weak level looks a short way ahead, and often settles for a near-best move."""

import math
import random
from collections.abc import Sequence
from contextlib import nullcontext
from threading import Event
from typing import NamedTuple

from checkers.fen import format_fen
from checkers.game import Game
from checkers.moves import Move
from checkers.pieces import Side
from learner.book import BookMove
from learner.budget import Budget
from learner.player import Player
from learner.search.analysis import MoveValue
from learner.search.limit import Limit

OPENING_PLIES, OPENING_PIECES = 6, 18  # even the top levels vary in these
VARIETY = 0.02  # the carelessness with which they do so
SMALL_COST = 0.1  # in men: what any level will give up so as not to repeat the last game
BOOK_TURNS = 3  # nearer than this to the book's end, a search of one's own sees more
DRAW_NODES = 300_000
EARLIEST_DRAW = 40  # plies: before this, a level game is played on


class Level(NamedTuple):
    name: str
    description: str
    limit: Limit | None = None
    """With none, it thinks for as long as it is allowed."""
    carelessness: float = 0.0
    """A move that is worse by this many men is chosen about a third as often."""

    recall: float = 1.0
    """The share of its moves for which it has the endgame tables."""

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
            limit = limit._replace(seconds=budget.usual)
            if budget.is_too_short_for(game):
                with player.without_tables():
                    return player.choose(game, *limit, stop)
        man, repeating = player.model.kind.man, _last_time(game, last_game)
        if not self.carelessness and player.book.goes_on(game, BOOK_TURNS):
            return self.pick(player.book.moves(game), man, dice, repeating)
        is_opening = (
            len(game.moves) < OPENING_PLIES and len(game.position().pieces) > OPENING_PIECES
        )
        varies = self.carelessness or repeating or is_opening
        if not varies or len(game.legal_moves()) == 1:
            return player.choose(game, *limit, stop, flexible=bool(budget and not self.limit))
        with nullcontext() if dice.random() < self.recall else player.without_tables():
            found = player.analyze(game, *limit, stop, lines=False)
        if found.best in found.exact and (found.value or not self.carelessness):
            return found.best  # in an ending, the quickest win, longest defence or best try
        safe = [m for m in found.moves if m.move == found.best or not _gives_away(game, m.move)]
        return self.pick(safe, man, dice, repeating)

    def pick(
        self,
        moves: Sequence[BookMove | MoveValue],
        man: float,
        dice: random.Random,
        avoided: str = "",
    ) -> Move:
        """One of these, which come best first."""
        least = moves[0].value - man * max(SMALL_COST, 2 * self.carelessness)
        fresh = [each for each in moves if str(each.move) != avoided]
        moves = fresh if fresh and fresh[0].value >= least else moves
        # Values crowd together as they near a win or a loss, where a point means more.
        crowding = max(1 - (moves[0].value / 100) ** 2, 0.05)
        temperature = man * (self.carelessness or VARIETY) * crowding
        odds = [math.exp((each.value - moves[0].value) / temperature) for each in moves]
        return dice.choices(moves, odds)[0].move


LEVELS = dict(
    enumerate(
        [
            Level("Beginner", "Hardly looks ahead, and overlooks threats.", Limit(1), 0.9, 0),
            Level("Novice", "Sees a simple threat, but seldom a trap.", Limit(1), 0.2, 0),
            Level(
                "Casual", "Looks a move or two ahead, and is often careless.", Limit(2), 0.15, 0.3
            ),
            Level(
                "Club", "Finds a two-for-one, and knows the common endings.", Limit(3), 0.1, 0.85
            ),
            Level(
                "Strong",
                "Sees most combinations, and makes only small slips.",
                Limit(5),
                0.045,
                0.95,
            ),
            Level("Expert", "Looks far ahead, and plays endings perfectly.", Limit(nodes=10_000)),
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


def _gives_away(game: Game, move: Move) -> bool:
    """Whether a quiet move walks into a new capture, with nothing to take back at once."""
    if move.captured:
        return False
    there = game.after(move)
    threatened = {
        square
        for reply in Game(format_fen(game.position()._replace(turn=there.turn))).legal_moves()
        for square in reply.captured
    }
    return any(
        not threatened.issuperset(reply.captured) and not there.after(reply).must_capture
        for reply in there.legal_moves()
    )


def _last_time(game: Game, last_game: Sequence[str]) -> str:
    """The last game's next move, if this one has repeated it so far."""
    ply = len(game.moves)
    is_same = ply < len(last_game) and [*map(str, game.moves)] == list(last_game[:ply])
    return last_game[ply] if is_same else ""
