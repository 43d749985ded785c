"""The bookkeeping of a training run: its hypothesis, its count of games and its history."""

import math
import threading
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

from checkers.checks import check_number
from checkers.machine import aligned, usable_cores
from learner.experience.arrays import Values, sum_of_squares
from learner.experience.recorded_games import RecordedGames
from learner.model import Checkpoint, Model
from learner.settings import MAX_GAMES, Settings
from learner.trace import Examples, Traces
from learner.value.kind import RunStage

SINGLE_GAMES = 2_000  # a turn is one game up to here, as in the book; later a batch, for speed
BATCH = 200  # at depth 0. Deeper games take longer, so their batches are smaller.
CHECKPOINT_GROWTH = 1.04  # ten million games leave about 300 checkpoints


class Turn(NamedTuple):
    """All that happened in one turn of the loop."""

    games: range
    traces: Traces
    examples: Examples
    errors: Values


Listener = Callable[["Run", Turn], object]


class DivergedError(ValueError):
    """The weights have grown without bound."""

    turn: Turn | None = None


class Run:
    """Training in progress. Any thread may ask for `model()` at any time."""

    def __init__(self, start: Model, listeners: Iterable[Listener] = ()) -> None:
        self.start, self.settings, self.kind = start, start.settings, start.kind
        self.listeners = list(listeners)
        """They are told of each turn, between it and the next."""
        self.weights = aligned(start.weights)
        self.games = self._handed_out = start.games
        self._until = MAX_GAMES
        self.schedule = self.kind.schedule(self.settings.seed, self._progress)
        self.scores: dict[int, dict[str, float]] = {}
        """Those that have been measured, by the number of games."""
        self._lock = threading.Lock()
        self._squared_error = self._examples = self._plies = self._recent_games = 0.0
        self._history = list(start.history) or [self._checkpoint()]

    @cached_property
    def recorded(self) -> RecordedGames | None:
        return None if self.settings.is_self_play else RecordedGames(self.settings.source)

    @property
    def latest(self) -> Checkpoint:
        return self._history[-1]

    def history(self, to_the_end: bool = False) -> tuple[Checkpoint, ...]:
        with self._lock:
            points = self._history + [self._checkpoint()] * (to_the_end and self._recent_games > 0)
        return add_scores(points, self.scores)

    def next_games(self, until: int) -> range:
        """The numbers of the games for the next turn."""
        with self._lock:
            first, self._until = self._handed_out, until
            size = 1 if first < SINGLE_GAMES else max(1, BATCH >> self.settings.deepest)
            self._handed_out = max(first, min(until, first - first % size + size))
            return range(first, self._handed_out)

    def record(self, turn: Turn) -> None:
        """Count a finished turn. Raises DivergedError if it has broken the weights."""
        games, traces, _, errors = turn
        squared_error = sum_of_squares(errors)
        with self._lock:
            self.games += len(games)
            self._recent_games += len(games)
            self._plies += len(traces.arrays.boards) - len(traces)
            self._examples += len(errors)
            self._squared_error += squared_error
            due = self.games >= self.latest.games * CHECKPOINT_GROWTH
            if due or self.kind.names or not math.isfinite(squared_error):
                self._check(self.weights, turn)
            if due:
                self._history.append(self._checkpoint())
                self._squared_error = self._examples = self._plies = self._recent_games = 0.0
        for listener in self.listeners:
            listener(self, turn)

    def model(self) -> Model:
        """A copy of the run as it stands, equal to what saving and loading it would give."""
        weights, history = self.weights.copy(), self.history(to_the_end=True)
        self._check(weights)
        weights = self.kind.unpack(self.kind.pack(weights))
        return Model(weights, self.settings, max(history[-1].games, self.start.games), history)

    def _progress(self) -> RunStage:
        return RunStage(
            self.games, (self._until - self.games) / max(self._until - self.start.games, 1)
        )

    def _checkpoint(self) -> Checkpoint:
        error = math.sqrt(self._squared_error / max(self._examples, 1))
        plies = self._plies / max(self._recent_games, 1)
        return Checkpoint(self.games, error, plies, self.kind.listed(self.weights), {})

    def _check(self, weights: Values, turn: Turn | None = None) -> None:
        if not self.kind.is_sound(weights):
            rate, default = self.settings.rate, Settings.of(self.settings.features).rate
            error = DivergedError(
                f"training diverged in game {self.games:,}: a weight passed "
                f"±{self.kind.max_weight:,g}. With a learning rate of {rate:g}, each step "
                "overshoots and leaves a larger error than it corrected. Use a lower rate, "
                f"such as {default if default < rate else rate / 10:g}."
            )
            error.turn = turn
            raise error


def add_scores(
    history: Iterable[Checkpoint], scores: dict[int, dict[str, float]]
) -> tuple[Checkpoint, ...]:
    return tuple(
        point._replace(scores=point.scores | scores[point.games])
        if point.games in scores
        else point
        for point in history
    )


def thread_count(settings: Settings, threads: int | None) -> int:
    """Every core unless told otherwise. A few weights gain nothing from a second."""
    if threads is not None:
        check_number("the number of threads", threads, 1, 256, whole=True)
    return 1 if settings.kind.names else threads or usable_cores()
