"""Scores against the yardsticks, for a history's charts.

A checkpoint that holds its weights can be scored at any later time, and training need not wait.
Other models must be scored while their weights are at hand.
"""

import threading
from collections.abc import Sequence
from dataclasses import replace

from learner.model import AGREEMENT, Checkpoint, Model
from learner.runs.agreement import agreement
from learner.runs.run import Run, Turn, add_scores
from learner.yardsticks import YARDSTICKS

SPACING = 2  # a score is due each time the number of games has grown by this factor
FIRST_LIVE_SCORE = 1_000  # games. Before that, scoring would take longer than training.


class Scorer:
    """A listener that scores a run as it goes, if it cannot be scored afterwards."""

    def __init__(self) -> None:
        self._scored, self._lock = 0, threading.Lock()

    def __call__(self, run: Run, _: Turn) -> None:
        with self._lock:
            latest, last = run.latest, max(self._scored, run.start.games)
            if latest.weights or latest.games < max(FIRST_LIVE_SCORE, last * SPACING):
                return
            self._scored = latest.games
        run.scores[latest.games] = measure(run.model())  # other threads train on


def measure(model: Model) -> dict[str, float]:
    suited = (each for each in YARDSTICKS if each.depth or model.kind.values_captures)
    return {AGREEMENT: agreement(model)} | {each.name: each.score(model) for each in suited}


def unscored(history: Sequence[Checkpoint], last: bool = True) -> list[Checkpoint]:
    """The checkpoints that are due a score and can be given one, with the `last` if asked."""
    due, next_games = [], 0
    for point in history:
        if point.games >= next_games or (last and point is history[-1]):
            next_games = max(1, point.games * SPACING)
            if point.weights and len(point.scores) <= len(YARDSTICKS):
                due.append(point)
    return due


def with_scores(model: Model) -> Model:
    """The model with the scores that its history lacks. This takes a few seconds."""
    scores = {point.games: measure(model.at(point)) for point in unscored(model.history)}
    if model.history and not model.history[-1].weights and not model.history[-1].scores:
        scores[model.games] = measure(model)
    return replace(model, history=add_scores(model.history, scores))
