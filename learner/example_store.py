"""The latest training examples, kept to learn from again."""

import threading

import numpy as np

from learner.trace import Examples

CAPACITY = 8_000_000  # 224 MB once it is full
EXAMPLES_A_GAME = 35  # roughly


class ExampleStore:
    def __init__(self, seed: int, games_before: int) -> None:
        self._missing = games_before * EXAMPLES_A_GAME
        self._lock = threading.Lock()
        self._boards = np.empty((CAPACITY, 3), np.int64)
        self._values = np.empty(CAPACITY, np.float32)
        self._added = 0
        self._random = np.random.default_rng(seed)

    @property
    def fullness(self) -> float:
        """Its share of what an unbroken run would have stored. The rate is cut to that share.

        Steps towards one game's examples pull the weights astray, and the many old ones pull them
        back. Going over a few, again and again, would only learn those by heart.
        """
        usual = min(self._added + self._missing, CAPACITY)
        return min(self._added / usual, 1.0) if self._missing else 1.0

    def add(self, examples: Examples) -> None:
        """The newest take the places of the oldest."""
        with self._lock:
            places = (self._added + np.arange(len(examples.values))) % CAPACITY
            self._boards[places], self._values[places] = examples.boards, examples.values
            self._added += len(places)

    def sample(self, count: int) -> Examples:
        with self._lock:
            places = self._random.integers(min(self._added, CAPACITY) or 1, size=count)
            return Examples(
                self._boards.take(places, axis=0), self._values[places].astype(float), places
            )
