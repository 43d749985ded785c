"""The bookkeeping of a training run: its hypothesis, its count of games and its history."""

import math
import threading

import numpy as np

from checkers.machine import usable_cores
from learner.critic import TEACHER_PLIES
from learner.example_store import ExampleStore
from learner.model import MAX_WEIGHT, PATTERN_STEP, Checkpoint, Model, aligned, is_sound
from learner.settings import Settings, check_number
from learner.trace import Traces, Values

SINGLE_GAMES = 2_000  # a turn is one game up to here, as in the book; later a batch, for speed
BATCH = 200  # at depth 0. Deeper games take longer, so their batches are smaller.
CHECKPOINT_GROWTH = 1.04  # ten million games leave about 300 checkpoints


class DivergedError(ValueError):
    """The weights have grown without bound."""


class Run:
    """Training in progress. Any thread may ask for `model()` at any time."""

    def __init__(self, start: Model) -> None:
        self.settings = start.settings
        self.weights = aligned(start.weights)
        self.games = self._handed_out = start.games
        self.history = list(start.history)
        self.store = ExampleStore(self.settings.seed, start.games)
        self._lock = threading.Lock()
        self._squared_error = self._examples = self._plies = self._recent_games = 0.0
        if not self.history:
            self.history.append(self._checkpoint())

    def next_games(self, until: int) -> range:
        """The numbers of the games for the next turn."""
        depth = self.settings.depth + TEACHER_PLIES * (self.settings.feedback == "direct")
        with self._lock:
            first = self._handed_out
            size = 1 if first < SINGLE_GAMES else max(1, BATCH >> depth)
            self._handed_out = max(first, min(until, first - first % size + size))
            return range(first, self._handed_out)

    def record(self, traces: Traces, errors: Values) -> None:
        """Count a finished turn. Raises DivergedError if it has broken the weights."""
        with np.errstate(all="ignore"):
            squared_error = float(np.square(errors).sum())
        with self._lock:
            self.games += traces.games
            self._recent_games += traces.games
            self._plies += len(traces.boards) - traces.games
            self._examples += len(errors)
            self._squared_error += squared_error
            due = self.games >= self.history[-1].games * CHECKPOINT_GROWTH
            if due or self.settings.features == "six" or not math.isfinite(squared_error):
                self._check(self.weights)
            if due:
                self.history.append(self._checkpoint())
                self._squared_error = self._examples = self._plies = self._recent_games = 0.0

    def model(self) -> Model:
        """A copy of the run as it stands, equal to what saving and loading it would give."""
        with self._lock:
            weights, games = self.weights.copy(), self.games
            history = self.history + [self._checkpoint()] * (self._recent_games > 0)
        self._check(weights)
        if self.settings.features == "patterns":
            weights = np.rint(weights / PATTERN_STEP) * PATTERN_STEP
        return Model(weights, self.settings, games, tuple(history))

    def _checkpoint(self) -> Checkpoint:
        return Checkpoint(
            self.games,
            error=math.sqrt(self._squared_error / max(self._examples, 1)),
            plies=self._plies / max(self._recent_games, 1),
            weights=tuple(self.weights.tolist()) if self.settings.features == "six" else (),
            scores={},
        )

    def _check(self, weights: Values) -> None:
        features, rate = self.settings.features, self.settings.rate
        if not is_sound(weights, features):
            default = Settings.of(features).rate
            raise DivergedError(
                f"training diverged in game {self.games:,}: a weight passed "
                f"±{MAX_WEIGHT[features]:,g}. With a learning rate of {rate:g}, each step "
                "overshoots and leaves a larger error than it corrected. Use a lower rate, "
                f"such as {default if default < rate else rate / 10:g}."
            )


def thread_count(settings: Settings, threads: int | None) -> int:
    """Patterns use every core unless told otherwise. Seven weights gain nothing from a second."""
    if threads is not None:
        check_number("the number of threads", threads, 1, 256, whole=True)
    return 1 if settings.features == "six" else threads or usable_cores()
