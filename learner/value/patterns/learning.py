"""How patterns learn differently from the book: their labels, their step and their schedule."""

import math
import threading
from collections.abc import Callable
from typing import Any

import numpy as np

from checkers.bitboard import board_at
from checkers.jit import kernel
from checkers.rules import jumpers
from learner.experience.arrays import ExampleArrays, TraceArrays, Values
from learner.trace import Examples
from learner.value.hypothesis import estimate
from learner.value.kind import RunStage
from learner.value.patterns.network import Network, nudge

LAMBDA = 0.7  # how much of a board's label comes from the boards after it
HALVING_GAMES = 300_000  # the rate is a half after this many games, then a third...
COOLING = 0.6  # over this last share of a run it falls to zero, so that the weights settle
REVISIONS = 3  # old examples for each new one
CAPACITY = 8_000_000  # examples: 224 MB once the store is full
EXAMPLES_A_GAME = 35  # roughly


@kernel
def by_later_searches(traces: TraceArrays, network: Network, v_train: Values) -> None:
    """TD(λ): blend what the search saw at b with what it saw later, back from the result."""
    for game in range(len(traces.turns)):
        label = 0.0
        last = traces.bounds[game + 1] - 1
        for b in range(last, traces.bounds[game] - 1, -1):
            # What follows a random move says nothing about the board before it.
            later = 0.0 if b == last or traces.explored[b] else LAMBDA
            seen = traces.values[b]
            if math.isnan(seen):  # a Performance System of the user's own tells no values
                seen = estimate(network, board_at(traces.boards, b))
            label = (1 - later) * seen - later * label
            # The search plays captures out, so it never asks V̂ about a board that has one.
            if not jumpers(board_at(traces.boards, b)):
                v_train[b] = label


@kernel
def along_the_slope(network: Network, examples: ExampleArrays, rate: float, errors: Values) -> None:
    """The step of LMS, with each weight's effect on the score in the place of x_i."""
    for n, v_train in enumerate(examples.values):
        b = board_at(examples.boards, n)
        errors[n] = error = v_train - estimate(network, b)
        nudge(network.weights, b, rate * error)


class ExampleStore:
    """A run's latest examples. The newest take the places of the oldest."""

    def __init__(self, seed: int, games_before: int) -> None:
        self._boards = np.empty((CAPACITY, 3), np.int64)
        self._values = np.empty(CAPACITY, np.float32)
        self._added, self._missing = 0, games_before * EXAMPLES_A_GAME
        self._random, self._lock = np.random.default_rng(seed), threading.Lock()

    @property
    def fullness(self) -> float:
        """Its share of what it would hold, had the run never been stopped."""
        usual = min(self._added + self._missing, CAPACITY)
        return min(self._added / usual, 1.0) if self._missing else 1.0

    def exchange(self, new: ExampleArrays) -> ExampleArrays:
        """Keep these, and give some of all that are kept."""
        with self._lock:
            places = (self._added + np.arange(len(new.values))) % CAPACITY
            self._boards[places], self._values[places] = new.boards, new.values
            self._added += len(places)
            old = self._random.integers(
                min(self._added, CAPACITY) or 1, size=REVISIONS * len(places)
            )
            return ExampleArrays(
                self._boards.take(old, axis=0), self._values[old].astype(float), old
            )


class Rehearsal:
    """A Generalizer at a falling rate. As a game costs far more to play than to learn from, it
    goes over old examples too."""

    def __init__(
        self, store: ExampleStore, progress: Callable[[], RunStage], generalizer: Any
    ) -> None:
        self._store, self._progress, self._generalizer = store, progress, generalizer
        self.rate = self._first_rate = generalizer.rate

    def learn(self, weights: Any, examples: Examples) -> Any:
        old = Examples(self._store.exchange(examples.arrays))
        # New examples pull the weights astray, and many old ones pull them back. A few would only
        # be learned by heart, so a resumed run's rate rises as its store fills.
        games, share_left = self._progress()
        falling = self._first_rate / (1 + games / HALVING_GAMES) * min(share_left / COOLING, 1)
        self.rate = self._generalizer.rate = falling * self._store.fullness
        errors = self._generalizer.learn(weights, examples)
        self._generalizer.learn(weights, old)
        return errors
