"""The Generalizer takes training examples, and gives the next hypothesis, by the LMS rule.

>>> from checkers import Game
>>> from learner import Settings
>>> weights = np.zeros(7)
>>> won = [(Game("B:W18:B1,K2"), 100)]
>>> Generalizer(Settings(rate=0.001)).learn(weights, won)
array([100.])
>>> weights
array([0.1, 0.2, 0.1, 0.1, 0. , 0. , 0. ])
"""

import numpy as np

from checkers.bitboard import board_at
from checkers.jit import kernel
from learner.experience.arrays import ExampleArrays, Values, Weights
from learner.settings import Settings
from learner.trace import Examples
from learner.value.hypothesis import Hypothesis, find_inputs


class Generalizer:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.rate = settings.rate
        self._step = settings.kind.step() or lms
        self._hypothesis: Hypothesis = None

    def learn(self, weights: Weights, examples: Examples) -> Values:
        """Change the weights in place, one example at a time. Return the error on each."""
        pairs = Examples.of(examples).checked()
        errors = np.empty(len(pairs.values))
        if not self._hypothesis or self._hypothesis.weights is not weights:
            self._hypothesis = self.settings.kind.changeable(weights)
        self._step(self._hypothesis, pairs, self.rate, errors)
        return errors


@kernel
def lms(hypothesis: Hypothesis, examples: ExampleArrays, rate: float, errors: Values) -> None:
    """For each example: w_i += η · (V_train(b) - V̂(b)) · x_i, with x0 = 1."""
    w, x = hypothesis.weights, hypothesis.x
    for n, v_train in enumerate(examples.values):
        find_inputs(hypothesis, board_at(examples.boards, n))
        v_hat = 0.0
        for i in range(len(x)):
            v_hat += w[i] * x[i]
        errors[n] = error = v_train - v_hat
        for i in range(len(x)):
            w[i] += rate * error * x[i]
