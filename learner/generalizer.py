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
from learner.example_store import ExampleStore
from learner.features import features
from learner.model import changeable
from learner.patterns import Table, nudge
from learner.settings import Settings
from learner.trace import Examples, Values
from learner.value import Weights, estimate

HALVING_GAMES = 300_000  # the patterns' rate is a half after this many games, then a third...
REVISIONS = 3  # old examples for each new one


class Generalizer:
    def __init__(self, settings: Settings, store: ExampleStore | None = None) -> None:
        self.settings = settings
        self._store = store or ExampleStore(settings.seed, 0)

    def learn(self, weights: Weights, examples: Examples, games_played: int = 0) -> Values:
        """Change the weights in place, one example at a time. Return the error on each."""
        weights, examples = changeable(weights, self.settings.features), examples.checked()
        errors = np.empty(len(examples.values))
        if self.settings.features == "six":
            _lms(weights, examples, self.settings.rate, errors)
        else:
            rate = self.settings.rate / (1 + games_played / HALVING_GAMES) * self._store.fullness
            _lms_on_patterns(weights, examples, rate, errors)
        return errors

    def revise(self, weights: Weights, examples: Examples, games_played: int) -> None:
        """A patterns game costs far more to play than to learn from, so go over old ones again."""
        if self.settings.features == "patterns":
            self._store.add(examples)
            self.learn(weights, self._store.sample(REVISIONS * len(examples.values)), games_played)


@kernel
def _lms(w: Weights, examples: Examples, rate: float, errors: Values) -> None:
    """w_i += η · (V_train(b) - V̂(b)) · x_i, with x0 = 1."""
    for n, v_train in enumerate(examples.values):
        b = board_at(examples.boards, n)
        x = (1, *features(b))
        errors[n] = error = v_train - estimate(w, b)
        for i in range(7):
            w[i] += rate * error * x[i]


@kernel
def _lms_on_patterns(table: Table, examples: Examples, rate: float, errors: Values) -> None:
    """The same step, with each weight's effect on the score in the place of x_i."""
    for n, v_train in enumerate(examples.values):
        b = board_at(examples.boards, n)
        errors[n] = error = v_train - estimate(table, b)
        nudge(table, b, rate * error)
