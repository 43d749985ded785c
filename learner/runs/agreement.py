"""How far V̂ agrees with the strong player: a measure that climbs for as long as the weights learn.

A score in a match does not. Play depends only on the weights' ratios, and the first game that is
won sets those nearly right.
"""

from functools import cache

import numpy as np

from checkers.bitboard import Boards, board_at
from checkers.jit import kernel
from checkers.rules import is_quiet
from learner.experience.arrays import Values, sum_of_squares
from learner.experiment_generator import ExperimentGenerator
from learner.model import Model, load_model, material_model
from learner.performance_system import PerformanceSystem
from learner.value.files import shipped_models
from learner.value.hypothesis import Hypothesis, estimate

GAMES, EVERY = 200, 3  # the boards are every third of so many games


def agreement(model: Model) -> float:
    """The share of zero weights' squared error that the model has removed, or 0 if it has none."""
    boards, expert = _exam()
    misses = expert - _estimates(model, boards)
    return max(0.0, 1 - sum_of_squares(misses) / sum_of_squares(expert))


@cache
def _exam() -> tuple[Boards, Values]:
    """Quiet boards from the games of a player that counts pieces, and their true worth, nearly."""
    counter = material_model()
    starts = ExperimentGenerator(counter.settings).propose(counter.weights, range(GAMES))
    played = PerformanceSystem(counter.settings).play(starts, counter.weights).arrays.boards
    boards = np.array([b for b in map(tuple, played[::EVERY].tolist()) if is_quiet(b)])
    return boards, _estimates(load_model(shipped_models()[0]), boards)


def _estimates(model: Model, boards: Boards) -> Values:
    _estimate_each(model.hypothesis, boards, values := np.empty(len(boards)))
    return values


@kernel
def _estimate_each(hypothesis: Hypothesis, boards: Boards, values: Values) -> None:
    for row in range(len(boards)):
        values[row] = estimate(hypothesis, board_at(boards, row))
