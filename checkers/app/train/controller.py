"""The Train screen's state: the present run, the earlier ones, and their charts."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from checkers.app.train.run_charts import RunCharts
from checkers.app.train.run_thread import SPEEDS, News, RunThread, Speed
from checkers.app.train.scene import Scene
from checkers.checks import check_number
from learner.model import Model, untrained
from learner.settings import MAX_GAMES, Settings
from learner.training import starting_model
from learner.value.files import new_model_path

# A drawn game teaches zero weights nothing. This seed's first games are short, and have winners.
FIRST_SEED = 12
FIRST_SPEED = SPEEDS[2]
MOST_TO_WATCH = 10_000  # a kind of model that needs more games begins flat out


class TrainController:
    def __init__(self) -> None:
        self.news = News()
        self.run_charts = RunCharts()
        self._ended: list[RunThread] = []
        self._shown: tuple[Scene, bool] | None = None
        self._chart_waits = False
        start = untrained(Settings(seed=FIRST_SEED))
        self.thread = self._new_thread(start, start.kind.games, FIRST_SPEED)
        self.thread.prepare()

    @property
    def settings(self) -> Settings:
        return self.thread.run.settings

    @property
    def games(self) -> int:
        """How many games the present run is to play."""
        return self.thread.stepper.target - self.thread.start.games

    def begin(
        self,
        start: Model,
        games: int | None = None,
        out: Path | None = None,
        threads: int | None = None,
    ) -> None:
        """End the present run, which stays on the charts, and make another ready."""
        old = self.thread
        games = start.kind.games if games is None else games
        needs_many_games = start.kind.games > max(self.settings.kind.games, MOST_TO_WATCH)
        speed = SPEEDS[-1] if needs_many_games else old.speed
        self.run_charts.follow(old.scene)
        self.thread = self._new_thread(start, games, speed, out, threads)
        old.discard()
        self._ended = [old]

    def reset(self) -> None:
        self.begin(untrained(self.settings), self.games)

    def change(self, **choices: Any) -> None:
        """Start again with other settings, so that a curve always has one cause."""
        old, features = self.thread, choices.pop("features", self.settings.features)
        was_running, fresh = old.running, Settings.of(features, seed=self.settings.seed)
        if fresh.features != self.settings.features:
            self.begin(untrained(fresh))
        elif (start := starting_model(old.start, **choices)).settings != self.settings:
            self.begin(start, self.games)
        if was_running:
            self.thread.play()

    def set_games(self, games: int) -> None:
        most = MAX_GAMES - self.thread.start.games
        check_number("the number of games", games, 1, most, whole=True)
        self.thread.set_games(games)

    def stages(self) -> dict[int, Callable[[], Model]]:
        """The models that can be played against, by their number of games, the newest first."""
        run, scene = self.thread.run, self.thread.scene
        earlier = self.thread.stepper.watcher.stages(run)
        stages = {games: model for games, model in earlier.items() if games <= scene.games}
        if scene.weights and not scene.divergence:
            # The weights on the screen. The run itself is already at the end of its turn.
            now = scene.history[-1]._replace(games=scene.games, weights=scene.weights, scores={})
            stages[scene.games] = partial(replace(run.start, history=scene.history).at, now)
        elif not self.thread.stepper.diverged:
            stages[run.games] = run.model
        return dict(sorted(stages.items(), reverse=True))

    def poll(self) -> bool:
        """Catch up with the threads. Returns whether there is anything new to draw."""
        thread = self.thread
        thread.glimpse()
        before, self._shown = self._shown, (thread.scene, thread.running)
        self.run_charts.follow(thread.scene, thread.stepper.finished)
        changed = before != self._shown
        if not thread.running or thread.speed.unit:
            return self.run_charts.catch_up() or changed
        # Flat out, every frame takes time from training. So one chart is made between two
        # scenes, and drawn with the second.
        self._chart_waits = not changed and (self._chart_waits or self.run_charts.catch_up())
        return changed

    def close(self) -> None:
        self.run_charts.close()
        self.thread.close()
        for thread in self._ended:
            thread.wait()

    def _new_thread(
        self,
        start: Model,
        games: int,
        speed: Speed,
        out: Path | None = None,
        threads: int | None = None,
    ) -> RunThread:
        out = out or new_model_path(start.settings.describe("seed"))
        thread = RunThread(start, games, out, threads, speed, self.news)
        self.run_charts.add(start.settings, thread.run.scores)
        return thread
