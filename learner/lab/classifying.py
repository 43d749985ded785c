"""One pass of the perceptron over many samples, with its weights after each mistake."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from learner.experience.arrays import Integers, Values
from learner.lab.samples import LabTask, Samples
from learner.perceptron import Perceptron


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

    def accuracy(self, task: LabTask) -> Accuracy:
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
    order = samples.order[:seen]
    inputs, labels = samples.inputs[:, 1:].take(order, axis=0), samples.labels.take(order)
    mistaken_at = np.flatnonzero(Perceptron().learn_many(inputs, labels))
    weights = np.zeros((len(mistaken_at) + 1, samples.inputs.shape[1]))
    steps = (samples.inputs * samples.labels[:, np.newaxis]).take(order[mistaken_at], axis=0)
    np.cumsum(steps, axis=0, out=weights[1:])
    return Pass(samples, len(order), mistaken_at, weights)
