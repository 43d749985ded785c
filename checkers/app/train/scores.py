"""Scores against the yardsticks, for a history's charts.

A six-feature checkpoint holds its weights, so it can be scored at any later time, and training
need not wait. Patterns must be scored while their weights are at hand.
"""

import threading
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from learner.model import Checkpoint, Model
from learner.run import Run
from learner.trace import Traces, Values
from learner.value import Weights
from learner.yardsticks import YARDSTICKS

SPACING = 2  # a score is due each time the number of games has grown by this factor
FIRST_PATTERN_SCORE = 1_000  # games. Before that, scoring would take longer than training.


class ScoredRun(Run):
    """A run that scores patterns as it goes, and whose models carry the scores given to it."""

    def __init__(self, start: Model) -> None:
        super().__init__(start)
        self.scores: dict[int, dict[str, float]] = {}  # by the number of games
        self._next_score = max(FIRST_PATTERN_SCORE, self.games * SPACING)
        self._scoring = threading.Lock()

    def record(self, traces: Traces, errors: Values) -> None:
        super().record(traces, errors)
        with self._scoring:
            latest = self.history[-1]
            if latest.weights or latest.games < self._next_score:
                return
            self._next_score = latest.games * SPACING
        self.scores[latest.games] = measure(self.weights.copy())  # other threads train on

    def model(self) -> Model:
        model = super().model()
        return replace(model, history=add_scores(model.history, self.scores))


def measure(weights: Weights) -> dict[str, float]:
    # Patterns never value a board with a capture pending, so they cannot play without a search.
    suited = [yardstick for yardstick in YARDSTICKS if yardstick.depth or weights.ndim == 1]
    return {yardstick.name: yardstick.score(weights) for yardstick in suited}


def unscored(history: Sequence[Checkpoint], last: bool = True) -> list[Checkpoint]:
    """The checkpoints that are due a score and can be given one, with the `last` if asked."""
    due, next_games = [], 0
    for point in history:
        if point.games >= next_games or (last and point is history[-1]):
            next_games = max(1, point.games * SPACING)
            if point.weights and len(point.scores) < len(YARDSTICKS):
                due.append(point)
    return due


def with_scores(model: Model) -> Model:
    """The model with the scores that its history lacks. This takes a few seconds."""
    scores = {point.games: measure(np.array(point.weights)) for point in unscored(model.history)}
    if model.history and not model.history[-1].weights and not model.history[-1].scores:
        scores[model.games] = measure(model.weights)
    return replace(model, history=add_scores(model.history, scores))


def add_scores(
    history: Sequence[Checkpoint], scores: dict[int, dict[str, float]]
) -> tuple[Checkpoint, ...]:
    """The history with these scores, which are keyed by the number of games."""
    return tuple(
        point._replace(scores=scores[point.games]) if point.games in scores else point
        for point in history
    )
