"""The computer's move, worked out in the background and charged to its clock."""

import random
import time
from collections.abc import Callable
from functools import partial

from checkers.app.jobs import Job
from checkers.app.play.players import Players
from checkers.app.play.preferences import Preferences
from checkers.app.play.session import Session
from checkers.moves import Move
from learner.book import book_for
from learner.budget import Budget
from learner.levels import LEVELS

REPLY_SECONDS = 0.55  # the least time for the computer's move: a quicker one is hard to follow


class Thinking:
    def __init__(self, session: Session, players: Players, settings: Preferences) -> None:
        self._game, self._clock, self._players = session.game.copy(), session.clock, players
        self._computer = session.computers[self._game.turn]
        self._last_game = settings.last_games.get(str(self._computer.level), "").split()
        self._seconds, self._asked = settings.thinking_seconds, time.monotonic()
        clock = self._clock
        self._budget = Budget(clock.left(self._game.turn), clock.increment) if clock else None

    def work(self, job: Job) -> Move:
        move = self._from_the_book() or self._search(job)
        pause = min(REPLY_SECONDS, self._budget.usual / 2) if self._budget else REPLY_SECONDS
        job.stop.wait(self._asked + pause - time.monotonic())
        self._spent = time.monotonic() - self._began
        return move

    def _from_the_book(self) -> Move | None:
        """So that nobody waits while the search is compiled, at any level."""
        if self._players.are_ready:
            return None
        model, self._began = self._players.model(self._computer.model), time.monotonic()
        game, level = self._game, LEVELS[self._computer.level]
        if moves := book_for(model).moves(game):
            return level.pick(moves, model.kind.man, random.Random())
        return game.legal_moves()[0] if len(game.legal_moves()) == 1 else None

    def _search(self, job: Job) -> Move:
        game = self._game
        with self._players.player(game.turn, self._computer.model) as player:
            self._began = time.monotonic()
            if self._clock:
                job.post(partial(self._clock.run, game.turn))
            return LEVELS[self._computer.level].choose(
                player,
                game,
                random.Random(),
                seconds=self._seconds,
                last_game=self._last_game,
                stop=job.stop,
                budget=self._budget,
            )

    def deliver(self, play: Callable[[Move], object], move: Move) -> None:
        """Neither getting the engine ready nor waiting for a frame counts as thinking."""
        if self._clock and self._budget:
            self._clock.run(None)
            self._clock.banked[self._game.turn] = self._budget.left - self._spent
        play(move)
