"""A finished turn of the loop, taken apart to be looked at.

Its examples go through the real Generalizer again, on a copy of the weights from before the turn.
So what is shown is what happened, and looking changes nothing.
"""

import numpy as np

from checkers.app.train.scene import Change, Lesson, PlayedGame, Update
from learner.features import feature_rows
from learner.generalizer import Generalizer
from learner.model import WEIGHT_NAMES, is_sound
from learner.settings import Settings
from learner.trace import Examples, Values
from learner.training import Turn
from learner.value import Weights, estimate


class Replay:
    """Games are named by their place in the turn, and examples by their place in their game."""

    def __init__(self, turn: Turn, before: Weights, settings: Settings) -> None:
        self.turn, self.before, self._generalizer = turn, before, Generalizer(settings)
        self._firsts = np.searchsorted(turn.examples.rows, turn.traces.bounds).tolist()
        self._weights, self._learned = before, 0

    def game(self, game: int) -> PlayedGame:
        return PlayedGame(self.turn.games[game] + 1, self.turn.traces, game)

    def lesson(self, game: int) -> Lesson:
        _, traces, examples, errors = self.turn
        own = slice(*self._firsts[game : game + 2])
        return Lesson(examples.rows[own] - traces.bounds[game], examples.values[own], errors[own])

    def weights(self, game: int, examples: int) -> Weights:
        """The hypothesis after so many of a game's examples. It holds until the next call."""
        wanted = self._firsts[game] + examples
        if wanted < self._learned or self._weights is self.before:
            self._weights, self._learned = self.before.copy(), 0
        (boards, values, rows), new = self.turn.examples, slice(self._learned, wanted)
        batch = Examples(boards[new], values[new], rows[new])
        self._generalizer.learn(self._weights, batch, self.turn.games.start)
        self._learned = wanted
        return self._weights

    def update(self, game: int, example: int) -> Update:
        _, traces, examples, errors = self.turn
        place = self._firsts[game] + example
        board, row = tuple(examples.boards[place].tolist()), examples.rows[place]
        before = self.weights(game, example).copy()
        after = self.weights(game, example + 1)
        six = before.ndim == 1
        goes_on = row + 2 < traces.bounds[game + 1] - 1
        changed = np.flatnonzero(before != after)
        return Update(
            example,
            estimate=estimate(before, board),
            label=float(examples.values[place]),
            error=float(errors[place]),
            new_estimate=estimate(after, board),
            changes=_every(before, after, _inputs(board))
            if six
            else _largest(before, after, changed),
            moved=len(changed),
            successor_x=_inputs(traces.boards[row + 2]) if six and goes_on else (),
            critic_weights=tuple(self.before.tolist()) if six else (),
        )

    def path(self, game: int) -> Values:
        """The seven weights after each of a game's examples."""
        count = len(self.lesson(game).plies)
        return np.array([self.weights(game, done + 1).copy() for done in range(count)])

    def first_unsound(self) -> tuple[int, int]:
        """The game and the example at which a diverged turn's seven weights left their bounds."""
        return next(
            (game, example)
            for game in range(self.turn.traces.games)
            for example, weights in enumerate(self.path(game))
            if not is_sound(weights, "six")
        )


def _inputs(board: object) -> tuple[int, ...]:
    return (1, *feature_rows(np.array([board]))[0].tolist())


def _every(before: Weights, after: Weights, inputs: tuple[int, ...]) -> tuple[Change, ...]:
    return tuple(map(Change, WEIGHT_NAMES, inputs, before.tolist(), after.tolist()))


def _largest(before: Weights, after: Weights, changed: Weights) -> tuple[Change, ...]:
    old, new = before.take(changed), after.take(changed)
    name = "pattern {:,}, unit {}".format
    return tuple(
        Change(
            name(*divmod(changed[each], before.shape[1])), None, float(old[each]), float(new[each])
        )
        for each in np.argsort(-np.abs(new - old))[: len(WEIGHT_NAMES)]
    )
