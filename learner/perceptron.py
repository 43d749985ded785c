"""The perceptron: predict the sign of w·x, and only when that was wrong, learn w += y · x.

For many samples at once the same three functions are compiled, by `checkers.jit`.
"""

import math
from collections.abc import Iterable, MutableSequence, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


def dot(weights: Sequence[float], x: Sequence[float]) -> float:
    total = 0.0
    for i in range(len(x)):
        total += weights[i] * x[i]
    return total


def predict(weights: Sequence[float], x: Sequence[float]) -> int:
    return 1 if dot(weights, x) >= 0 else -1


def learn(weights: MutableSequence[float], x: Sequence[float], y: int) -> bool:
    """Predict, then learn. Returns whether the prediction was a mistake."""
    if predict(weights, x) == y:
        return False
    for i in range(len(x)):
        weights[i] += y * x[i]
    return True


def _learn_each(weights: Any, samples: Any, labels: Any, x: Any, mistaken: Any) -> None:
    for n in range(len(labels)):
        for i in range(1, len(x)):
            x[i] = samples[n, i - 1]
        mistaken[n] = learn(weights, x, labels[n])


class Perceptron:
    """An online classifier. It adds the bias input itself, and the first sample sets its size.

    >>> perceptron = Perceptron()
    >>> perceptron.predict_one([3, 1])
    1
    >>> perceptron.learn_one([3, 1], -1)
    True
    >>> perceptron.weights, perceptron.mistakes
    ([-1.0, -3.0, -1.0], 1)
    >>> perceptron.predict_one([3, 1])
    -1
    """

    def __init__(self) -> None:
        self._weights: list[float] = []
        self.mistakes = 0

    @property
    def weights(self) -> list[float]:
        """The bias, then a weight for each input."""
        return self._weights.copy()

    def predict_one(self, x: Iterable[float]) -> int:
        """The label, +1 or -1, that it expects of a sample."""
        inputs = self._accept(x)
        return predict(self._weights, inputs)

    def learn_one(self, x: Iterable[float], y: int) -> bool:
        """Learn from a sample and its label, +1 or -1. Returns whether it had been mistaken."""
        if y not in (1, -1):
            raise ValueError(f"A label must be +1 or -1, not {y!r}.")
        inputs = self._accept(x)
        mistaken = learn(self._weights, inputs, int(y))
        self.mistakes += mistaken
        return mistaken

    def learn_many(self, samples: ArrayLike, labels: ArrayLike) -> NDArray[np.bool_]:
        """`learn_one` on each row in turn, all or none. Returns which of them were mistakes."""
        from checkers.jit import on_demand

        rows, y = np.ascontiguousarray(samples, float), np.ascontiguousarray(labels, float)
        if rows.ndim != 2 or y.shape != rows.shape[:1]:
            raise ValueError(f"Each row needs a label: {rows.shape} samples have {y.shape} labels.")
        if not (np.abs(y) == 1).all():
            raise ValueError(f"A label must be +1 or -1, not {y[np.abs(y) != 1][0]}.")
        if not -1e100 < rows.min(initial=0) <= rows.max(initial=0) < 1e100:
            raise ValueError("A sample must hold finite numbers, none so large that w·x overflows.")
        x = np.array(self._accept(np.zeros(rows.shape[1])))  # room for one, after the bias input
        weights, mistaken = np.array(self._weights), np.empty(len(y), np.bool_)
        on_demand(_learn_each, dot, predict, learn)(weights, rows, y, x, mistaken)
        self._weights = weights.tolist()
        self.mistakes += int(np.count_nonzero(mistaken))
        return mistaken

    def _accept(self, x: Iterable[float]) -> list[float]:
        """Check a sample before anything changes, and put the bias input in front."""
        inputs = [1.0, *x]
        weights = self._weights or [0.0] * len(inputs)
        if len(inputs) != len(weights):
            size, expected = len(inputs) - 1, len(weights) - 1
            raise ValueError(f"A sample must have size {expected}, like the first, not {size}.")
        if not all(map(math.isfinite, inputs)):
            raise ValueError("A sample must hold finite numbers, not NaN or infinity.")
        inputs = [float(value) for value in inputs]
        if not math.isfinite(dot(weights, inputs)):
            raise ValueError("The sample is too large: w·x overflows.")
        self._weights = weights
        return inputs
