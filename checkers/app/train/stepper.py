"""A place in a run, which can go on by a move, an update or a game, or flat out.

The run itself only ever takes whole turns. Steps walk through the record of the newest one, so
they cannot change the result. A game's moments are its start, each move, the Critic's labelling,
and each update.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from typing import Literal

import numpy as np

from checkers.app.train.replay import Replay
from checkers.app.train.scene import Divergence, Module, Scene
from checkers.app.train.watcher import Watcher
from learner.experience.arrays import Weights
from learner.explanation import Option, options
from learner.model import Checkpoint, Model
from learner.runs.run import DivergedError, Run, Turn
from learner.training import Trainer, train_until

Unit = Literal["moment", "move", "update", "game"]


class Stepper:
    def __init__(self, run: Run, target: int, threads: int | None = None) -> None:
        self.run, self.target, self.threads = run, target, threads
        self.watcher = Watcher(run.start)
        run.listeners.append(self.watcher)
        self._replay: Replay | None = None  # None between turns
        self._game = self._moment = 0
        self._divergence: Divergence | None = None
        self._end: tuple[int, int] | None = None  # the game and the moment of a divergence

    @property
    def finished(self) -> bool:
        return not self._replay and not self._divergence and self.run.games >= self.target

    @property
    def diverged(self) -> bool:
        """Whether the run has diverged, even if the steps have not yet come to it."""
        return self._divergence is not None

    @property
    def stuck(self) -> bool:
        """Whether the steps have come to the divergence."""
        return self.diverged and self._end in (None, (self._game, self._moment))

    @property
    def module(self) -> Module | None:
        if not self._replay:
            return None
        starts = self._first_moments
        return max(module for module in Module if starts[module] <= self._moment)

    def step(self, unit: Unit) -> None:
        if (not self._replay or self._moment == self._last) and not self._next_game():
            return
        ahead, critic = self._moment + 1, self._critic
        if unit == "game" or (unit == "move" and ahead > critic):
            self._go_to(self._last)
        else:
            self._go_to(max(ahead, critic + 1) if unit == "update" else ahead)

    def back(self) -> None:
        """One moment back, within this game."""
        if self._replay:
            self._go_to(self._moment - 1)

    def show_module(self, module: Module) -> None:
        """Go to where a module begins its work on this game."""
        if self._replay or self._next_game():
            self._go_to(self._first_moments[module])

    def show_update(self, example: int) -> None:
        if self._replay:
            self._go_to(self._critic + 1 + max(example, 0))

    def flat_out(self, stop: threading.Event) -> None:
        if not self.diverged:
            self._replay = None
            with self._noting_divergence():
                train_until(self.run, self.target, self.threads, stop)
        if self._end:
            self._game, self._moment = self._end

    def scene(self) -> Scene:
        divergence = self._divergence if self.stuck else None
        if not (replay := self._replay):
            seen = self.overview()
            return replace(seen, ply=seen.game.plies if seen.game else 0, divergence=divergence)
        game, lesson = replay.game(self._game), replay.lesson(self._game)
        example = self._moment - self._critic - 1
        games = game.number - (self._moment < self._last or self.stuck)
        update = replay.update(self._game, example) if example >= 0 else None
        weights = replay.weights(self._game, example + 1) if update else replay.before
        ply = int(lesson.plies[example]) if update else max(self._moment - 1, 0)
        listed = self.run.kind.listed(weights)
        seen = Scene(games, self._history(games), listed, self.module, game, ply, lesson)
        return replace(seen, options=self._options(seen), update=update, divergence=divergence)

    def overview(self) -> Scene:
        """The run as a whole. During `flat_out`, any thread may ask for it."""
        run, replay = self.run, self._replay
        game, games, weights = self.watcher.newest, run.games, run.weights
        if replay:
            game = replay.game(self._game)
            games = game.number
            if run.kind.names:
                weights = replay.weights(self._game, len(replay.lesson(self._game).plies))
        history = run.history(to_the_end=True) if self.finished else self._history(games)
        return Scene(
            games, history, run.kind.listed(weights), game=game, ply=game.plies // 2 if game else 0
        )

    @cached_property
    def _trainer(self) -> Trainer:
        return Trainer(self.run)

    @property
    def _critic(self) -> int:
        assert self._replay
        return self._replay.game(self._game).plies + 1

    @property
    def _first_moments(self) -> tuple[int, ...]:
        """Where each module begins."""
        return 0, 1, self._critic, self._critic + 1

    @property
    def _last(self) -> int:
        assert self._replay
        if self._end and self._end[0] == self._game:
            return self._end[1]
        return self._critic + len(self._replay.lesson(self._game).plies)

    def _go_to(self, moment: int) -> None:
        self._moment = min(max(moment, 0), self._last)

    def _next_game(self) -> bool:
        """Go to just before the next game's first moment, if there is a next game."""
        if self.stuck:
            return False
        if self._replay and self._game + 1 < len(self._replay.turn.traces):
            self._game += 1
        else:
            self._replay, self._game, before = None, 0, self.run.weights.copy()
            with self._noting_divergence():
                if turn := self._trainer.turn(self.target):
                    self._replay = self._replay_of(turn, before)
        self._moment = -1
        return self._replay is not None

    @contextmanager
    def _noting_divergence(self) -> Iterator[None]:
        try:
            yield
        except DivergedError as error:
            path = np.empty(0)
            if error.turn and self.run.kind.names:
                self._replay = replay = self._replay_of(error.turn, self.watcher.sound_weights)
                game, example = replay.first_unsound()
                self._end, path = (game, replay.game(game).plies + 2 + example), replay.path(game)
            self._divergence = Divergence(str(error), path)

    def _replay_of(self, turn: Turn, before: Weights) -> Replay:
        return Replay(turn, before, replace(self.run.settings, rate=self._trainer.generalizer.rate))

    def _history(self, games: int) -> tuple[Checkpoint, ...]:
        return tuple(point for point in self.run.history() if point.games <= games)

    def _options(self, scene: Scene) -> tuple[Option, ...]:
        """What the greedy choice chose among. A search has too much to show."""
        settings = self.run.settings
        greedy = scene.weights and not settings.depth and settings.is_self_play
        if not (greedy and scene.game and scene.module == Module.PERFORMANCE_SYSTEM):
            return ()
        model = Model(np.array(scene.weights), settings)
        return tuple(options(model, scene.game.game.rewound(scene.ply)))
