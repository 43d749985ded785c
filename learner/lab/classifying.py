"""One pass of the perceptron over many samples: its own step, in a compiled loop."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numba.extending import register_jitable

from checkers.jit import kernel
from learner.lab.samples import Samples, Task
from learner.perceptron import dot, learn, predict
from learner.trace import Integers, Values

for step in (dot, predict, learn):  # they stay plain Python, and kernels may call them too
    register_jitable(_nrt=False, forceinline=True)(step)


class Accuracy(NamedTuple):
    """The share of right labels in games that were not learned from."""

    perceptron: float
    commoner_label: float
    sign_of_value: float
    batch: float


@dataclass(frozen=True, eq=False)
class Pass:
    samples: Samples
    seen: int
    mistaken_at: Integers  # the place of each mistake in the sequence, from 0
    weights: Values  # row k holds them after k mistakes

    @property
    def mistakes(self) -> int:
        return len(self.mistaken_at)

    def mistakes_after(self, samples: int) -> int:
        return int(self.mistaken_at.searchsorted(samples))

    def accuracy(self, task: Task) -> Accuracy:
        always_commoner = np.zeros(self.weights.shape[1])
        always_commoner[0] = self.samples.counts @ self.samples.labels
        return Accuracy(
            task.test.accuracy(self.weights[-1]),
            task.test.accuracy(always_commoner),
            task.value_accuracy,
            task.test.accuracy(self.samples.bound.direction),
        )


def one_pass(samples: Samples, seen: int | None = None) -> Pass:
    """Predict, then learn, on each of the first `seen` samples.

    >>> one_pass(Samples.of(np.array([[3, 1], [1, 3]]), np.array([1.0, -1.0]))).weights
    array([[ 0.,  0.,  0.],
           [-1., -1., -3.]])
    """
    order, size = samples.order[:seen], samples.inputs.shape[1]
    mistaken_at, history = np.empty(len(order), np.int64), np.empty((len(order) + 1, size))
    history[0] = 0
    count = _run(samples.inputs, samples.labels, order, np.zeros(size), mistaken_at, history)
    return Pass(samples, len(order), mistaken_at[:count], history[: count + 1])


@kernel
def _run(
    inputs: Values, labels: Values, order: Integers, w: Values, at: Integers, history: Values
) -> int:
    mistakes = 0
    for n, row in enumerate(order):
        if learn(w, inputs[row], labels[row]):  # type: ignore[arg-type]
            at[mistakes] = n
            mistakes += 1
            for i in range(len(w)):
                history[mistakes, i] = w[i]
    return mistakes
