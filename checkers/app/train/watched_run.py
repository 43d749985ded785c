"""A run that keeps what a watcher may ask for: its newest games, and its earlier stages."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from checkers.app.train.kept_run import KeptRun
from checkers.app.train.replay import Replay
from checkers.app.train.scene import PlayedGame
from learner.model import Model
from learner.run import Run
from learner.trace import Traces, Values
from learner.training import Trainer

FIRST_PATTERN_STAGE = 1_000  # games. Each stage of patterns takes 15 MB, so they are few.


class WatchedRun(KeptRun):
    def __init__(self, start: Model, out: Path, tell: Callable[[str], object]) -> None:
        super().__init__(start, out, tell)
        self.newest: PlayedGame | None = None
        self._sound = start.games, start.weights  # as they were after the last good turn
        self._stages = [start]

    def record(self, traces: Traces, errors: Values) -> None:
        super().record(traces, errors)
        self.newest = PlayedGame(self.games, traces, traces.games - 1)
        if self.settings.features == "six":
            self._sound = self.games, self.weights.copy()
        elif self.games >= max(FIRST_PATTERN_STAGE, 10 * self._stages[-1].games):
            self._stages.append(self.model())

    def stages(self) -> dict[int, Callable[[], Model]]:
        """Earlier models by their number of games: about one for each power of ten."""
        if self.settings.features == "patterns":
            return {
                model.games: partial(self._stages.__getitem__, n)
                for n, model in enumerate(self._stages)
            }
        firsts: dict[int, int] = {}
        for place, point in enumerate(self.history):
            firsts.setdefault(len(str(point.games)) * bool(point.games), place)
        return {self.history[n].games: partial(self._at_checkpoint, n) for n in firsts.values()}

    def replay_divergence(self, until: int) -> Replay:
        """Take again the turn that broke the seven weights. Only they and the seed decide it."""
        games, weights = self._sound
        turn = Trainer(_Unchecked(Model(weights, self.settings, games))).turn(until)
        assert turn
        return Replay(turn, weights, self.settings)

    def _at_checkpoint(self, place: int) -> Model:
        point = self.history[place]
        return Model(
            np.array(point.weights), self.settings, point.games, tuple(self.history[: place + 1])
        )


class _Unchecked(Run):
    def record(self, traces: Traces, errors: Values) -> None:
        """Nothing is kept, so nothing is refused."""
