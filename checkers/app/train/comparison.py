"""The runs on the Train screen's charts. Their scores are measured in the background."""

import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from checkers.app import learning_charts as charts
from checkers.app.chart import Axis, Chart, Rule, Series
from checkers.app.learning_charts import Curve
from checkers.app.notation import WEIGHT_SYMBOLS
from checkers.app.train.scene import Scene
from checkers.app.train.scores import FIRST_PATTERN_SCORE, add_scores, unscored
from checkers.app.train.session import News
from learner.model import Checkpoint
from learner.settings import Settings
from learner.storage import load_model
from learner.yardsticks import YARDSTICKS, Yardstick

MOST_EARLIER = 4
REPAINT_SECONDS = 0.25  # of each chart, at most this often
SCORES_TO_COME = f"Scored each time the games double, from {FIRST_PATTERN_SCORE:,} on"
_SYMBOLS = {"rate": "η ", "explore": "ε ", "depth": "depth ", "feedback": "", "source": ""}


@dataclass
class Entry:
    number: int
    settings: Settings
    scores: dict[int, dict[str, float]]
    history: tuple[Checkpoint, ...] = ()
    complete: bool = False  # so that its last checkpoint is worth a score

    def curve(self, seed_differs: bool) -> Curve:
        """It is labelled with whatever is not the default."""
        settings, usual = self.settings, Settings.of(self.settings.features)
        words = ["patterns"] * (settings.features == "patterns") + [
            symbol + Path(str(getattr(settings, name))).name
            for name, symbol in _SYMBOLS.items()
            if getattr(settings, name) != getattr(usual, name)
        ]
        words += [f"seed {settings.seed}"] * seed_differs
        label = f"{self.number}: {', '.join(words) or 'default'}"
        return Curve(label, [add_scores(self.history, self.scores)])


class Comparison:
    def __init__(self, news: News) -> None:
        self.entries: list[Entry] = []  # the last is the present run
        self.charts: list[Chart] = []  # weights, error, score, and length of a game
        self._news = news
        self._scene: Scene | None = None
        self._plateau: float | None = None
        self._drawn_from: object = None
        self._stale: list[int] = []
        self._next_repaint = self._rested = 0.0
        self._scorer = threading.Thread()
        self._measured, self._failed = 0, False
        self._all_scored: object = None

    def add(self, settings: Settings, scores: dict[int, dict[str, float]]) -> None:
        kept = [entry for entry in self.entries if entry.history and entry.history[-1].games]
        number = kept[-1].number + 1 if kept else 1
        self.entries = [*kept[-MOST_EARLIER:], Entry(number, settings, scores)]
        self._drawn_from, self._next_repaint = None, 0.0

    def forget_earlier(self) -> None:
        del self.entries[:-1]

    def follow(self, scene: Scene, complete: bool = False) -> None:
        self._scene = scene
        self.entries[-1].history, self.entries[-1].complete = scene.history, complete

    def catch_up(self, hurried: bool) -> bool:
        """Start the next score, and renew one chart: all at once would be too much for a frame."""
        present, now = self.entries[-1], time.monotonic()
        state = (
            (present.history[-1].games, present.complete, len(present.scores)),
            (id(present), len(self.entries), self._measured),
            id(self._scene and self._scene.divergence),
        )
        if state != self._all_scored and not self._scorer.is_alive():
            self._score_next(state, hurried)
        if state != self._drawn_from and not self._stale and now >= self._next_repaint:
            self._drawn_from, self._next_repaint = state, now + REPAINT_SECONDS
            self._stale = [3, 2, 1, 0]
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
            if self.entries[-1].settings.features == "six":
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
            styles = zip(
                WEIGHT_SYMBOLS,
                scene.divergence.weights.T,
                charts.WEIGHT_COLOURS,
                strict=True,
            )
            lines = [Series(name, updates, path, colour) for name, path, colour in styles]
        else:
            lines = [Series("", updates, scene.lesson.errors)]
        title = f"{('Weights', 'Error')[index]} in game {scene.game.number:,}"
        return Chart(title, Axis("update", whole=True), Axis(scale="log"), lines)

    def _score_next(self, state: object, hurried: bool) -> None:
        if self._failed or (hurried and time.monotonic() < self._rested):
            return
        if task := next(self._tasks(), None):
            self._scorer = threading.Thread(target=self._measure, args=[task], daemon=True)
            self._scorer.start()
        else:
            self._all_scored = state

    def _tasks(self) -> Iterator[Callable[[], None]]:
        """The newest run first, and the quick yardstick before the slow."""
        if self.entries[-1].settings.features == "patterns" and self._plateau is None:
            yield self._measure_plateau
        for entry in reversed(self.entries):
            due = unscored(entry.history, entry.complete) if entry.history[-1].games else []
            for yardstick in YARDSTICKS:
                for point in due:
                    if yardstick.name not in entry.scores.get(point.games, ()):
                        yield partial(_score, entry, point, yardstick)

    def _measure(self, task: Callable[[], None]) -> None:
        began = time.monotonic()
        try:
            task()
        except Exception as error:
            self._news.put(error)
            self._failed = True
        # Flat out, scoring rests for as long as it worked, and leaves the cores to training.
        self._rested = 2 * time.monotonic() - began
        self._measured += 1

    def _measure_plateau(self) -> None:
        self._plateau = YARDSTICKS[-1].score(load_model("six").weights)


def _score(entry: Entry, point: Checkpoint, yardstick: Yardstick) -> None:
    score = {yardstick.name: yardstick.score(np.array(point.weights))}
    entry.scores[point.games] = entry.scores.get(point.games, {}) | score
