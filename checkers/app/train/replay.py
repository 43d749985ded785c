"""A finished turn of the loop, taken apart to be looked at.

Its examples go through the real Generalizer again, on a copy of the weights from before the turn.
So what is shown is what happened, and looking changes nothing.
"""

import numpy as np

from checkers.app.train.scene import Change, GameExamples, TrainingGame, Update
from checkers.bitboard import Board
from learner.experience.arrays import ExampleArrays, Values, Weights
from learner.generalizer import Generalizer
from learner.runs.run import Turn
from learner.settings import Settings
from learner.trace import Examples
from learner.value.hypothesis import estimate

MOST_LISTED = 7


class Replay:
    """Games are named by their place in the turn, and examples by their place in their game."""

    def __init__(self, turn: Turn, before: Weights, settings: Settings) -> None:
        self.turn, self.before, self._generalizer = turn, before, Generalizer(settings)
        self._kind = settings.kind
        self._traces, self._examples = turn.traces.arrays, turn.examples.arrays
        self._firsts = np.searchsorted(self._examples.rows, self._traces.bounds).tolist()
        self._weights, self._learned = before, 0

    def game(self, game: int) -> TrainingGame:
        return TrainingGame(self.turn.games[game] + 1, self.turn.traces, game)

    def lesson(self, game: int) -> GameExamples:
        traces, examples, errors = self._traces, self._examples, self.turn.errors
        own = slice(*self._firsts[game : game + 2])
        return GameExamples(
            examples.rows[own] - traces.bounds[game], examples.values[own], errors[own]
        )

    def weights(self, game: int, examples: int) -> Weights:
        """The hypothesis after so many of a game's examples. It holds until the next call."""
        wanted = self._firsts[game] + examples
        if wanted < self._learned or self._weights is self.before:
            self._weights, self._learned = self.before.copy(), 0
        (boards, values, rows), new = self._examples, slice(self._learned, wanted)
        batch = Examples(ExampleArrays(boards[new], values[new], rows[new]))
        self._generalizer.learn(self._weights, batch)
        self._learned = wanted
        return self._weights

    def update(self, game: int, example: int) -> Update:
        traces, examples, errors = self._traces, self._examples, self.turn.errors
        place = self._firsts[game] + example
        board, row = tuple(examples.boards[place].tolist()), examples.rows[place]
        before = self.weights(game, example).copy()
        after = self.weights(game, example + 1)
        kind, changed = self._kind, np.flatnonzero(before != after)
        goes_on = row + 2 < traces.bounds[game + 1] - 1
        return Update(
            example,
            estimate=estimate(kind.bind(before), board),
            label=float(examples.values[place]),
            error=float(errors[place]),
            new_estimate=estimate(kind.bind(after), board),
            changes=self._every(before, after, board) or _largest(before, after, changed),
            moved=len(changed),
            successor_x=kind.inputs(tuple(traces.boards[row + 2].tolist())) if goes_on else (),
            critic_weights=kind.listed(self.before),
        )

    def path(self, game: int) -> Values:
        """The weights after each of a game's examples."""
        count = len(self.lesson(game).plies)
        return np.array([self.weights(game, done + 1).copy() for done in range(count)])

    def first_unsound(self) -> tuple[int, int]:
        """The game and the example at which a diverged turn's weights left their bounds."""
        return next(
            (game, example)
            for game in range(len(self.turn.traces))
            for example, weights in enumerate(self.path(game))
            if not self._kind.is_sound(weights)
        )

    def _every(self, before: Weights, after: Weights, board: Board) -> tuple[Change, ...]:
        old, new = map(self._kind.listed, (before, after))
        return tuple(map(Change, self._kind.names, self._kind.inputs(board), old, new, strict=True))


def _largest(before: Weights, after: Weights, changed: Weights) -> tuple[Change, ...]:
    old, new = before.take(changed), after.take(changed)
    places = np.transpose(np.unravel_index(changed, before.shape)).tolist()
    return tuple(
        Change(f"weight {places[each]}", None, float(old[each]), float(new[each]))
        for each in np.argsort(-np.abs(new - old))[:MOST_LISTED]
    )
