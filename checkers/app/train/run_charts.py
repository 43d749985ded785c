"""The runs on the Train screen's charts. Their scores are measured in the background."""

import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from checkers.app.charts import learning as charts
from checkers.app.charts.chart import Axis, Chart, Rule, Series
from checkers.app.charts.learning import Curve
from checkers.app.text import symbol
from checkers.app.train.scene import Scene
from learner.model import Checkpoint, Model, load_model
from learner.runs.run import add_scores
from learner.runs.scores import FIRST_LIVE_SCORE, measure, unscored
from learner.settings import Settings
from learner.value import SIX
from learner.yardsticks import YARDSTICKS

MOST_EARLIER = 4
REPAINT_SECONDS = 0.25  # of each chart, at most this often
SCORES_TO_COME = f"Scored each time the games double, from {FIRST_LIVE_SCORE:,} on"
_SYMBOLS = {"rate": "η ", "explore": "ε ", "depth": "depth ", "feedback": "", "source": ""}


@dataclass(eq=False)
class ChartedRun:
    number: int
    settings: Settings
    scores: dict[int, dict[str, float]]
    history: tuple[Checkpoint, ...] = ()
    complete: bool = False  # so that its last checkpoint is worth a score

    def curve(self, seed_differs: bool) -> Curve:
        """It is labelled with whatever is not the default."""
        settings, usual = self.settings, Settings.of(self.settings.features)
        words = [settings.kind.name] * (settings.features != Settings().features) + [
            sign + Path(str(getattr(settings, name))).name
            for name, sign in _SYMBOLS.items()
            if getattr(settings, name) != getattr(usual, name)
        ]
        words += [f"seed {settings.seed}"] * seed_differs
        label = f"{self.number}: {', '.join(words) or 'default'}"
        return Curve(label, [add_scores(self.history, self.scores)], settings.kind.names)


class RunCharts:
    def __init__(self) -> None:
        self.entries: list[ChartedRun] = []  # the last is the present run
        self.charts: list[Chart] = []  # weights, error, score, and length of a game
        self._scene: Scene | None = None
        self._plateau: float | None = None
        self._drawn_from: object = None
        self._stale: list[int] = []
        self._next_repaint = 0.0
        self._scorer = ThreadPoolExecutor(1)
        self._asked: set[object] = set()

    def close(self) -> None:
        self._scorer.shutdown(wait=False, cancel_futures=True)

    def add(self, settings: Settings, scores: dict[int, dict[str, float]]) -> None:
        kept = [entry for entry in self.entries if entry.history and entry.history[-1].games]
        number = kept[-1].number + 1 if kept else 1
        self.entries = [*kept[-MOST_EARLIER:], ChartedRun(number, settings, scores)]
        self._drawn_from, self._next_repaint = None, 0.0

    def forget_earlier(self) -> None:
        del self.entries[:-1]

    def follow(self, scene: Scene, complete: bool = False) -> None:
        self._scene = scene
        self.entries[-1].history, self.entries[-1].complete = scene.history, complete

    def catch_up(self) -> bool:
        """Ask for the scores that are due, and renew one chart: a frame has no time for all."""
        present, now = self.entries[-1], time.monotonic()
        state = (
            (present.history[-1].games, present.complete, id(present), self._plateau),
            [len(entry.scores) for entry in self.entries],
            id(self._scene and self._scene.divergence),
        )
        if state != self._drawn_from and not self._stale and now >= self._next_repaint:
            self._drawn_from, self._next_repaint = state, now + REPAINT_SECONDS
            self._stale = [3, 2, 1, 0]
            self._ask_for_scores(present)
        if not self.charts:
            self.charts = [self._chart(index) for index in range(4)]
        if not self._stale:
            return False
        index = self._stale.pop()
        self.charts[index] = self._chart(index)
        return True

    def curves(self) -> list[Curve]:
        """The present run's, then the earlier ones."""
        seed_differs = len({entry.settings.seed for entry in self.entries}) > 1
        *earlier, present = (entry.curve(seed_differs) for entry in self.entries)
        return [present, *earlier]

    def _chart(self, index: int) -> Chart:
        present, *earlier = self.curves()
        if index < 2 and (chart := self._divergence_chart(index)):
            return chart
        if index == 0:
            return charts.weights_chart(present, *earlier[-1:], brief=True)
        if index == 2:
            chart = charts.score_chart(present, *earlier, brief=True)
            if self.entries[-1].settings.kind.names:
                return chart
            if chart.is_empty or self._plateau is None:
                return replace(chart, empty=SCORES_TO_COME)
            plateau = Rule("six features' plateau", y=self._plateau, colour="ink")
            return replace(chart, rules=[plateau])
        return (charts.error_chart if index == 1 else charts.length_chart)(present, *earlier)

    def _divergence_chart(self, index: int) -> Chart | None:
        """A divergence takes part of one game, so it is drawn update by update."""
        scene = self._scene
        if not (scene and scene.game and scene.divergence and len(scene.divergence.weights)):
            return None
        updates = np.arange(1, len(scene.lesson.errors) + 1)
        if index == 0:
            paths = enumerate(scene.divergence.weights.T)
            lines = [Series(symbol("w", n), updates, w, charts.weight_colour(n)) for n, w in paths]
        else:
            lines = [Series("", updates, scene.lesson.errors)]
        title = f"{('Weights', 'Error')[index]} in game {scene.game.number:,}"
        return Chart(title, Axis("update", whole=True), Axis(scale="log"), lines)

    def _ask_for_scores(self, entry: ChartedRun) -> None:
        if not entry.settings.kind.names and "plateau" not in self._asked:
            self._asked.add("plateau")
            self._scorer.submit(self._measure_plateau)
        for point in unscored(entry.history, entry.complete) if entry.history[-1].games else ():
            if (task := (entry, point.games)) not in self._asked:
                self._asked.add(task)
                self._scorer.submit(_score, entry, point)

    def _measure_plateau(self) -> None:
        self._plateau = YARDSTICKS[-1].score(load_model(SIX.name))


def _score(entry: ChartedRun, point: Checkpoint) -> None:
    entry.scores[point.games] = measure(Model(np.array(point.weights), entry.settings))
