"""The Critic takes the trace of a game, and gives training examples: pairs of b and V_train(b).

>>> from checkers import Game
>>> from learner import Settings, train
>>> from learner.trace import traces_of
>>> game = Game("B:W18:B14")
>>> game.push("14x23")
>>> Critic(Settings()).label(traces_of([(game, 100)]), train(games=0).weights).values
array([100.])
"""

import math

import numpy as np

from checkers.bitboard import board_at
from checkers.jit import kernel
from checkers.rules import jumpers
from learner.dice import roll
from learner.endgames import covers, load_tables, true_value
from learner.model import usable
from learner.search import choose
from learner.searcher import Searcher, forget, new_searcher, reach
from learner.settings import SOURCES, Settings
from learner.trace import Examples, Traces, Values
from learner.value import Weights, estimate, worth

TEACHER_PLIES = 3  # how much deeper than the player the teacher looks
LAMBDA = 0.7  # for patterns, how much of a board's label comes from the boards after it


class Critic:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        if settings.feedback == "direct":
            self._teacher = new_searcher(np.zeros(7), load_tables())

    def label(self, traces: Traces, weights: Weights) -> Examples:
        traces, weights = traces.checked(), usable(weights, self.settings.features)
        labels = np.full(len(traces.boards), np.nan)  # a board left at NaN makes no example
        if self.settings.feedback == "direct":
            teacher = self._teacher._replace(weights=weights)
            _by_teacher(traces, teacher, self.settings.depth + TEACHER_PLIES, labels)
        elif self.settings.features == "patterns" and self.settings.source in SOURCES:
            _by_later_searches(traces, labels)
        else:
            _by_successor(traces, weights, labels)
        rows = np.flatnonzero(labels == labels)
        return Examples(traces.boards.take(rows, axis=0), labels[rows], rows)


@kernel
def _by_successor(traces: Traces, weights: Weights, labels: Values) -> None:
    """The book's rule: V_train(b) = V̂(Successor(b)), the next board with the same side to move."""
    for game in range(len(traces.turns)):
        last = traces.bounds[game + 1] - 1
        for b in range(traces.bounds[game], last):
            successor = b + 2
            if successor < last:
                labels[b] = estimate(weights, board_at(traces.boards, successor))
            else:  # the game is over by then, so the label is the result for b's side
                labels[b] = traces.values[last] if successor == last else -traces.values[last]


@kernel
def _by_teacher(traces: Traces, teacher: Searcher, depth: int, labels: Values) -> None:
    """Direct feedback: the true V where the tables have it, and a deeper search elsewhere."""
    for b in range(len(labels)):
        board = board_at(traces.boards, b)
        if not math.isnan(reach(teacher, board, 0)) or not board[1]:
            continue
        if covers(teacher.tables, board):
            labels[b] = true_value(teacher.tables, board)
        else:
            forget(teacher, roll(teacher.state.salt, 0))
            labels[b] = worth(teacher.weights, choose(teacher, board, depth, b)[1])


@kernel
def _by_later_searches(traces: Traces, labels: Values) -> None:
    """TD(λ): blend what the search saw at b with what it saw later, back from the result."""
    for game in range(len(traces.turns)):
        label = 0.0
        last = traces.bounds[game + 1] - 1
        for b in range(last, traces.bounds[game] - 1, -1):
            # What follows a random move says nothing about the board before it.
            later = 0.0 if b == last or traces.explored[b] else LAMBDA
            label = (1 - later) * traces.values[b] - later * label
            # The search plays captures out, so it never asks V̂ about a board that has one.
            if not jumpers(board_at(traces.boards, b)):
                labels[b] = label
