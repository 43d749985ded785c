"""The runs on the Train screen's charts. Their scores are measured in the background."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from checkers.app.charts import learning as charts
from checkers.app.charts.chart import Axis, Chart, Rule, Series
from checkers.app.charts.learning import Curve
from checkers.app.text import symbol
from checkers.app.train.scene import Scene
from learner.model import AGREEMENT, Checkpoint, Model, load_model
from learner.runs.agreement import agreement
from learner.runs.run import add_scores
from learner.runs.scores import FIRST_LIVE_SCORE, measure, unscored
from learner.settings import Settings
from learner.value import SIX
from learner.yardsticks import YARDSTICKS

MOST_EARLIER = 4
REPAINT_SECONDS = 0.25  # of each chart, at most this often
SCORES_TO_COME = f"Scored each time the games double, from {FIRST_LIVE_SCORE:,} on"
MAKERS: dict[str, Callable[..., Chart]] = {
    "agreement": charts.agreement_chart,
    "score": partial(charts.score_chart, brief=True),
    "weights": partial(charts.weights_chart, brief=True),
    "error": charts.error_chart,
    "length": charts.length_chart,
}


@dataclass(eq=False)
class ChartedRun:
    settings: Settings
    scores: dict[int, dict[str, float]]
    history: tuple[Checkpoint, ...] = ()
    complete: bool = False  # so that its last checkpoint is worth a score

    def curve(self, seed_differs: bool) -> Curve:
        label = self.settings.describe(*["seed"] * seed_differs)
        return Curve(label, [add_scores(self.history, self.scores)], self.settings.kind.names)


class RunCharts:
    def __init__(self) -> None:
        self.entries: list[ChartedRun] = []  # the last is the present run
        self.charts: dict[str, Chart] = {}
        self._scene: Scene | None = None
        self._plateau: dict[str, float] = {}
        self._drawn_from: object = None
        self._stale: list[str] = []
        self._next_repaint = 0.0
        self._scorer, self._examiner = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._asked: set[object] = set()

    def close(self) -> None:
        for pool in (self._scorer, self._examiner):
            pool.shutdown(wait=False, cancel_futures=True)

    def add(self, settings: Settings, scores: dict[int, dict[str, float]]) -> None:
        kept = [entry for entry in self.entries if entry.history and entry.history[-1].games]
        self.entries = [*kept[-MOST_EARLIER:], ChartedRun(settings, scores)]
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
            [sum(map(len, [*entry.scores.values()])) for entry in self.entries],
            id(self._scene and self._scene.divergence),
        )
        if state != self._drawn_from and not self._stale and now >= self._next_repaint:
            self._drawn_from, self._next_repaint = state, now + REPAINT_SECONDS
            self._stale = [*reversed(MAKERS)]
            self._ask_for_scores(present)
        if not self.charts:
            self.charts = {name: self._chart(name) for name in MAKERS}
        if not self._stale:
            return False
        name = self._stale.pop()
        self.charts[name] = self._chart(name)
        return True

    def curves(self) -> list[Curve]:
        """The present run's, then the earlier ones."""
        seed_differs = len({entry.settings.seed for entry in self.entries}) > 1
        *earlier, present = (entry.curve(seed_differs) for entry in self.entries)
        return [present, *earlier]

    def _chart(self, name: str) -> Chart:
        present, *earlier = self.curves()
        if name in ("weights", "error") and (chart := self._divergence_chart(name)):
            return chart
        chart = MAKERS[name](present, *(earlier[-1:] if name == "weights" else earlier))
        if name not in ("agreement", "score") or self.entries[-1].settings.kind.names:
            return chart
        if chart.is_empty or not self._plateau:
            return replace(chart, empty=SCORES_TO_COME)
        level = self._plateau[AGREEMENT if name == "agreement" else YARDSTICKS[-1].name]
        return replace(chart, rules=[Rule("six features' plateau", y=level, colour="ink")])

    def _divergence_chart(self, name: str) -> Chart | None:
        """A divergence takes part of one game, so it is drawn update by update."""
        scene = self._scene
        if not (scene and scene.game and scene.divergence and len(scene.divergence.weights)):
            return None
        updates, paths = np.arange(1, len(scene.lesson.errors) + 1), scene.divergence.weights.T
        lines = [Series("", updates, scene.lesson.errors)]
        if name == "weights":
            colours = charts.weight_colours(scene.weights).items()
            lines = [Series(symbol("w", n), updates, paths[n], colour) for n, colour in colours]
        title = f"{name.title()} in game {scene.game.number:,}"
        return Chart(title, Axis("update", whole=True), Axis(scale="log"), lines)

    def _ask_for_scores(self, entry: ChartedRun) -> None:
        if not entry.settings.kind.names and "plateau" not in self._asked:
            self._asked.add("plateau")
            self._scorer.submit(self._measure_plateau)
        for point in unscored(entry.history, entry.complete) if entry.history[-1].games else ():
            if (task := (entry, point.games)) not in self._asked:
                self._asked.add(task)
                self._examiner.submit(_score, entry, point, _agreement)  # it need not wait
                self._scorer.submit(_score, entry, point, measure)

    def _measure_plateau(self) -> None:
        self._plateau = measure(load_model(SIX.name))


def _score(entry: ChartedRun, point: Checkpoint, how: Callable[[Model], dict[str, float]]) -> None:
    scores = how(Model(np.array(point.weights), entry.settings))
    entry.scores.setdefault(point.games, {}).update(scores)


def _agreement(model: Model) -> dict[str, float]:
    return {AGREEMENT: agreement(model)}
