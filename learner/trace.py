"""What the four modules hand to one another. Each reads as a list, and a list may stand for it.

Starts     a `Game` for each start board
Traces     a `Trace` for each game that was played. A plain `Game` may stand for one.
Examples   a pair (b, V_train(b)) for each example. b is a `SideView`, or a `Game`.
"""

import math
from collections.abc import Iterable, Sequence
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from checkers.bitboard import Board, Boards, are_boards, to_position
from checkers.fen import format_fen
from checkers.game import Game, decode_move
from checkers.pieces import SIDES
from checkers.side_view import SideView
from learner.experience.arrays import (
    ExampleArrays,
    StartArrays,
    TraceArrays,
    Values,
    sum_of_squares,
)
from learner.experience.start_boards import first_position
from learner.value.hypothesis import DRAWN, LOST, WON


class Trace(NamedTuple):
    """The record of one game."""

    game: Game
    result: float
    """For Black: +100, 0 or -100, or NaN if it is not known."""

    @staticmethod
    def of(game: Game) -> Trace:
        outcome = game.outcome()
        results = {"black": WON, "red": LOST, None: DRAWN}
        return Trace(game, results[outcome.winner] if outcome else math.nan)

    @property
    def boards(self) -> list[SideView]:
        """Each board on which a move was made."""
        return [*map(SideView.of, self.game.boards[:-1])]

    @property
    def results(self) -> list[float]:
        """For each of those boards, the result for its side to move."""
        plies = len(self.game.moves)
        last = self.result if self.game.turn == "black" else 0.0 - self.result
        return [0.0 - last if (plies - ply) % 2 else last for ply in range(plies)]


class _Batch[Item](Sequence[Item]):
    """Arrays for compiled code. An item is made only when someone looks at it."""

    def __init__(self, arrays: Any) -> None:
        self.arrays = arrays

    def _item(self, index: int) -> Item:
        raise NotImplementedError

    def __len__(self) -> int:
        return len(self.arrays[-1])

    def __getitem__(self, index: Any) -> Any:
        chosen = range(len(self))[index]
        return [*map(self._item, chosen)] if isinstance(chosen, range) else self._item(chosen)

    def __repr__(self) -> str:
        lines = [*map(repr, self[:3]), *[f"and {len(self) - 3:,} more"] * (len(self) > 3)]
        return f"{type(self).__name__}[" + "".join(f"\n    {line}" for line in lines) + "\n]"


class Starts(_Batch[Game]):
    arrays: StartArrays

    @staticmethod
    def of(given: Iterable[Game], seed: int, numbers: range | None = None) -> Starts:
        """The run's seed and a game's number decide that game's random choices."""
        if type(given) is Starts and (not numbers or len(numbers) == len(given.arrays.seeds)):
            return given
        games = _listed(given, Game, "start boards", "a Game")
        if numbers is not None and len(games) != len(numbers):
            raise ValueError(f"{len(games)} start boards were given for {len(numbers)} games")
        if over := next((game for game in games if not game.legal_moves()), None):
            raise ValueError(f"no game can start from {over.fen()}, where there is no move")
        seeds = first_position(seed, numbers or range(len(games))).seeds
        turns = np.array([SIDES.index(game.turn) for game in games], np.int64)
        return Starts(StartArrays(_rows([game.board for game in games]), turns, seeds))

    def _item(self, index: int) -> Game:
        return _game_from(self.arrays.boards[index], self.arrays.turns[index])


class Traces(_Batch[Trace]):
    arrays: TraceArrays

    @staticmethod
    def of(given: Iterable[Trace | Game]) -> Traces:
        if type(given) is Traces:
            return given
        boards: list[Board] = []
        moves, values, bounds, turns = [], [], [0], []
        for each in _listed(given, Trace | Game, "traces", "a Game or a Trace"):
            game, result = Trace.of(each) if isinstance(each, Game) else each
            played = game.moves
            boards += game.boards
            moves += [*(move.code for move in played), 0]
            values += [np.nan] * len(played) + [result if game.turn == "black" else -result]
            bounds.append(len(boards))
            turns.append((SIDES.index(game.turn) + len(played)) % 2)
        codes, edges, sides = (np.array(column, np.int64) for column in (moves, bounds, turns))
        explored = np.zeros(len(boards), np.bool_)
        arrays = _rows(boards), codes, np.array(values, np.float64), explored, edges, sides
        return Traces(TraceArrays(*arrays))

    def game(self, number: int) -> Game:
        game: Game = self[number].game
        return game

    def blank_labels(self) -> Values:
        """A NaN for each board."""
        labels = np.empty(len(self.arrays.values))
        labels.fill(np.nan)
        return labels

    def examples(self, v_train: Values) -> Examples:
        """The boards with these labels, but for those whose label is NaN."""
        rows = (v_train == v_train).nonzero()[0]
        return Examples(ExampleArrays(self.arrays.boards.take(rows, axis=0), v_train[rows], rows))

    def _item(self, index: int) -> Trace:
        boards, moves, values, _, bounds, turns = self.arrays
        game, last = _game_from(boards[bounds[index]], turns[index]), bounds[index + 1] - 1
        for code in moves[bounds[index] : last].tolist():
            game.push(decode_move(code, game.turn))
        return Trace(game, float(values[last] if game.turn == "black" else 0.0 - values[last]))


class Examples(_Batch[tuple[SideView, float]]):
    arrays: ExampleArrays

    @staticmethod
    def of(given: Iterable[tuple[SideView | Game, float]]) -> Examples:
        if type(given) is Examples:
            return given
        pairs = _listed(given, tuple | list, "examples", "a pair (b, V_train(b))")
        boards = _listed((b for b, *_ in pairs), SideView | Game, "examples' b", "a board")
        labels = _listed((v for *_, v in pairs), Real, "examples' V_train(b)", "a number")
        arrays = _rows([b.board for b in boards]), np.array(labels, np.float64)
        return Examples(ExampleArrays(*arrays, np.arange(len(pairs))))

    def checked(self) -> ExampleArrays:
        if not math.isfinite(sum_of_squares(self.arrays.values)):
            raise ValueError("every V_train(b) must be a finite number")
        return self.arrays

    @property
    def boards(self) -> list[SideView]:
        return [board for board, _ in self]

    @property
    def values(self) -> Values:
        """Each V_train(b). They may be changed."""
        return self.arrays.values

    @values.setter
    def values(self, values: Values) -> None:
        self.arrays.values[:] = values

    def errors(self, given: Any) -> Values:
        """What a Generalizer returned for these examples, as an array."""
        errors = np.asarray(() if given is None else given, np.float64)
        if errors.shape != self.arrays.values.shape and errors.size:
            raise ValueError(
                "`learn` changes the weights in place, and returns an error for each example, or "
                f"None. It returned {errors.size} numbers for {len(self)} examples."
            )
        return errors

    def _item(self, index: int) -> tuple[SideView, float]:
        return SideView.of(tuple(self.arrays.boards[index].tolist())), float(self.values[index])


def _listed(given: Any, kind: Any, many: str, one: str) -> list[Any]:
    if not isinstance(given, Iterable):
        raise ValueError(f"the {many} must come in a list, not as {given!r:.60}")
    items = list(given)
    for item in items:
        if not isinstance(item, kind):
            raise ValueError(f"each of the {many} must be {one}, not {item!r:.60}")
    return items


def _rows(boards: list[Board]) -> Boards:
    rows = np.array(boards, np.int64).reshape(-1, 3)
    if not are_boards(rows):
        raise ValueError("a board has been tampered with: make it with `Game`")
    return rows


def _game_from(board: Any, turn: int) -> Game:
    return Game(format_fen(to_position(board, SIDES[turn])))
