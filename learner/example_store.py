"""The latest training examples, kept to learn from again."""

import numpy as np

from learner.trace import Examples

CAPACITY = 4_000_000  # 112 MB once it is full


class ExampleStore:
    def __init__(self, seed: int) -> None:
        self._boards = np.empty((CAPACITY, 3), np.int64)
        self._values = np.empty(CAPACITY, np.float32)
        self._added = 0
        self._random = np.random.default_rng(seed)

    def add(self, examples: Examples) -> None:
        """The newest take the places of the oldest."""
        places = (self._added + np.arange(len(examples.values))) % CAPACITY
        self._boards[places], self._values[places] = examples.boards, examples.values
        self._added += len(places)

    def sample(self, count: int) -> Examples:
        places = self._random.integers(min(self._added, CAPACITY) or 1, size=count)
        return Examples(
            self._boards.take(places, axis=0), self._values[places].astype(float), places
        )
