"""The Train screen's state: the present run, the earlier ones, and their charts."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from checkers.app.output_files import resolve_source
from checkers.app.train.comparison import Comparison
from checkers.app.train.scene import Scene
from checkers.app.train.session import SPEEDS, News, Session, Speed
from learner.model import Model, untrained
from learner.settings import DEFAULT_GAMES, MAX_GAMES, Settings, check_number
from learner.storage import new_model_path
from learner.training import starting_model

# A drawn game teaches zero weights nothing. This seed's first games are short, and have winners.
FIRST_SEED = 12
FIRST_SPEED = SPEEDS[2]


class Studio:
    def __init__(self) -> None:
        self.news = News()
        self.comparison = Comparison(self.news)
        self._ended: list[Session] = []
        self._shown: tuple[Scene, bool] | None = None
        self._chart_waits = False
        start = untrained(Settings(seed=FIRST_SEED))
        self.session = self._new_session(start, DEFAULT_GAMES["six"], FIRST_SPEED)
        self.session.prepare()

    @property
    def settings(self) -> Settings:
        return self.session.run.settings

    @property
    def games(self) -> int:
        """How many games the present run is to play."""
        return self.session.stepper.target - self.session.start.games

    def begin(
        self,
        start: Model,
        games: int | None = None,
        out: Path | None = None,
        threads: int | None = None,
    ) -> None:
        """End the present run, which stays on the charts, and make another ready."""
        old = self.session
        games = DEFAULT_GAMES[start.settings.features] if games is None else games
        to_patterns = (self.settings.features, start.settings.features) == ("six", "patterns")
        speed = SPEEDS[-1] if to_patterns else old.speed  # they need too many games to go slower
        self.comparison.follow(old.scene)
        self.session = self._new_session(start, games, speed, out, threads)
        old.discard()
        self._ended = [old]

    def reset(self) -> None:
        self.begin(untrained(self.settings), self.games)

    def change(self, **choices: Any) -> None:
        """Start again with other settings, so that a curve always has one cause."""
        old, features = self.session, choices.get("features", self.settings.features)
        was_running = old.running
        if "source" in choices:
            choices["source"] = resolve_source(str(choices["source"]))
        if features != self.settings.features:
            self.begin(untrained(Settings.of(features, seed=self.settings.seed)))
        elif replace(self.settings, **choices) != self.settings:
            start = starting_model(old.start, **choices) if old.start.games else None
            self.begin(start or untrained(replace(self.settings, **choices)), self.games)
        if was_running:
            self.session.play()

    def set_games(self, games: int) -> None:
        most = MAX_GAMES - self.session.start.games
        check_number("the number of games", games, 1, most, whole=True)
        self.session.set_games(games)

    def stages(self) -> dict[int, Callable[[], Model]]:
        """The models that can be played against, by their number of games, the newest first."""
        run, scene = self.session.run, self.session.scene
        stages = {games: model for games, model in run.stages().items() if games <= scene.games}
        if scene.weights and not scene.divergence:
            stages[scene.games] = partial(_as_shown, scene, self.settings)
        elif not self.session.stepper.diverged:
            stages[run.games] = run.model
        return dict(sorted(stages.items(), reverse=True))

    def poll(self) -> bool:
        """Catch up with the threads. Returns whether there is anything new to draw."""
        session = self.session
        session.glimpse()
        before, self._shown = self._shown, (session.scene, session.running)
        self.comparison.follow(session.scene, session.stepper.finished)
        changed = before != self._shown
        if not session.running or session.speed.unit:
            return self.comparison.catch_up(hurried=False) or changed
        # Flat out, every frame takes time from training. So one chart is made between two
        # scenes, and drawn with the second.
        self._chart_waits = not changed and (self._chart_waits or self.comparison.catch_up(True))
        return changed

    def close(self) -> None:
        self.session.close()
        for session in self._ended:
            session.wait()

    def _new_session(
        self,
        start: Model,
        games: int,
        speed: Speed,
        out: Path | None = None,
        threads: int | None = None,
    ) -> Session:
        out = out or new_model_path(start.settings.features)
        session = Session(start, games, out, threads, speed, self.news)
        self.comparison.add(start.settings, session.run.scores)
        return session


def _as_shown(scene: Scene, settings: Settings) -> Model:
    """The seven weights on the screen. The run itself is already at the end of its turn."""
    earlier = [point for point in scene.history if point.games < scene.games]
    now = scene.history[-1]._replace(games=scene.games, weights=scene.weights, scores={})
    return Model(np.array(scene.weights), settings, scene.games, (*earlier, now))
