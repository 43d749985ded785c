"""A listener that keeps what the screen may ask for: a run's newest game, and its stages."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from checkers.app.train.scene import TrainingGame
from learner.model import Model
from learner.runs.run import Run, Turn

FIRST_LARGE_STAGE = 1_000  # games. Each stage of patterns takes 15 MB, so they are few.


class Watcher:
    def __init__(self, start: Model) -> None:
        self.newest: TrainingGame | None = None
        self.sound_weights = start.weights  # after the last good turn, if they are few
        self._stages = [start]

    def __call__(self, run: Run, turn: Turn) -> None:
        self.newest = TrainingGame(run.games, turn.traces, len(turn.traces) - 1)
        if run.kind.names:
            self.sound_weights = run.weights.copy()
        elif run.games >= max(FIRST_LARGE_STAGE, 10 * self._stages[-1].games):
            self._stages.append(run.model())

    def stages(self, run: Run) -> dict[int, Callable[[], Model]]:
        """Earlier models by their number of games: about one for each power of ten."""
        whole = replace(run.start, history=run.history())
        points = [point for point in reversed(whole.history) if point.weights]
        firsts = {len(str(point.games)) * bool(point.games): point for point in points}
        kept = {model.games: partial(replace, model) for model in self._stages}
        return kept | {point.games: partial(whole.at, point) for point in firsts.values()}
