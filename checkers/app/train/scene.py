"""One moment of training, as the screen shows it. Nothing here changes once it is made."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from checkers.bitboard import to_position
from checkers.game import Game
from checkers.moves import Move
from checkers.pieces import SIDES, Position
from learner.experience.arrays import Integers, Values
from learner.explanation import Option
from learner.model import Checkpoint
from learner.trace import Traces


class Module(IntEnum):
    EXPERIMENT_GENERATOR, PERFORMANCE_SYSTEM, CRITIC, GENERALIZER = range(4)


@dataclass(frozen=True, eq=False)
class TrainingGame:
    """One of the games of a turn."""

    number: int
    """Counted from 1, over the whole run."""
    traces: Traces
    index: int
    """Its place among the traces."""

    @cached_property
    def game(self) -> Game:
        return self.traces.game(self.index)

    @cached_property
    def moves(self) -> list[Move]:
        return self.game.moves

    @property
    def rows(self) -> range:
        return range(*self.traces.arrays.bounds[self.index : self.index + 2])

    @property
    def plies(self) -> int:
        return len(self.rows) - 1

    def value(self, ply: int) -> float:
        """What the player made of the board; at the last, the result or what stands in for it."""
        return float(self.traces.arrays.values[self.rows[ply]])

    def explored(self, ply: int) -> bool:
        return bool(self.traces.arrays.explored[self.rows[ply]])

    def position(self, ply: int) -> Position:
        turn = SIDES[(self.traces.arrays.turns[self.index] + ply) % 2]
        return to_position(self.traces.arrays.boards[self.rows[ply]], turn)


class GameExamples(NamedTuple):
    """A game's training examples: each one's ply, its V_train(b), and the error made on it."""

    plies: Integers
    labels: Values
    errors: Values


NO_EXAMPLES = GameExamples(np.empty(0, np.int64), np.empty(0), np.empty(0))


class Change(NamedTuple):
    """What an LMS step did to one weight."""

    name: str
    x: float | None
    before: float
    after: float


class Update(NamedTuple):
    """One LMS step."""

    example: int
    """Its place among the game's examples."""
    estimate: float
    label: float
    error: float
    new_estimate: float
    changes: tuple[Change, ...]
    """Every weight, or where there are too many those that moved most."""
    moved: int
    """How many weights changed."""
    successor_x: tuple[float, ...]
    """The inputs of Successor(b), if the game goes on after it."""
    critic_weights: tuple[float, ...]
    """As the Critic had them: it labels all boards before any is learned from."""


class Divergence(NamedTuple):
    """A run's last game, in which its weights ran away."""

    message: str
    weights: Values
    """After each of that game's updates, if they are few."""


@dataclass(frozen=True, eq=False)
class Scene:
    games: int
    """How many games have been learned from."""
    history: tuple[Checkpoint, ...]
    weights: tuple[float, ...]
    """At this moment, if they are few."""
    module: Module | None = None
    """None between games, and when they pass too quickly to follow."""
    game: TrainingGame | None = None
    ply: int = 0
    lesson: GameExamples = NO_EXAMPLES
    options: tuple[Option, ...] = ()
    update: Update | None = None
    divergence: Divergence | None = None
    saved: Path | None = None
    """Where the run is, once it has finished."""
