"""The Generalizer takes training examples, and gives the next hypothesis, by the LMS rule.

>>> from checkers import Game
>>> from learner import Settings
>>> weights = np.zeros(7)
>>> won = Examples(np.array([Game("B:W18:B1,K2").board]), np.array([100.0]), np.array([0]))
>>> Generalizer(Settings(rate=0.001)).learn(weights, won)
array([100.])
>>> weights
array([0.1, 0.2, 0.1, 0.1, 0. , 0. , 0. ])
"""

import numpy as np

from checkers.bitboard import board_at
from checkers.jit import kernel
from learner.settings import Settings
from learner.trace import Examples, Values, Weights
from learner.value.hypothesis import Hypothesis, estimate, inputs


class Generalizer:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.rate = settings.rate
        self._step = settings.kind.step() or lms

    def learn(self, weights: Weights, examples: Examples) -> Values:
        """Change the weights in place, one example at a time. Return the error on each."""
        examples = examples.checked()
        errors = np.empty(len(examples.values))
        self._step(self.settings.kind.changeable(weights), examples, self.rate, errors)
        return errors


@kernel
def lms(hypothesis: Hypothesis, examples: Examples, rate: float, errors: Values) -> None:
    """For each example: w_i += η · (V_train(b) - V̂(b)) · x_i, with x0 = 1."""
    w = hypothesis.weights
    for n, v_train in enumerate(examples.values):
        b = board_at(examples.boards, n)
        x = inputs(hypothesis, b)
        errors[n] = error = v_train - estimate(hypothesis, b)
        for i in range(len(x)):
            w[i] += rate * error * x[i]
