"""What the four modules hand to one another. Each holds a batch of one or more games."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from checkers.bitboard import Boards, are_boards, to_position
from checkers.fen import format_fen
from checkers.game import Game, decode_move
from checkers.pieces import SIDES

Values = NDArray[np.float64]
Integers = NDArray[np.int64]
Weights = NDArray[Any]


class Starts(NamedTuple):
    """The boards that games start from."""

    boards: Boards
    turns: Integers
    """0 where Black is to move, and 1 where Red is. Learning ignores colours: this is for show."""
    seeds: Integers
    """The seed of each game's random choices."""

    def checked(self) -> "Starts":
        boards = _checked_boards(self.boards)
        turns, seeds = (_column(each, np.int64, len(boards)) for each in self[1:])
        return Starts(boards, turns, seeds)


class Traces(NamedTuple):
    """Games, end to end. The first four arrays have a row for each board, final boards too."""

    boards: Boards
    moves: Integers
    values: Values
    """What the player made of the board. At a game's last board, the result for the side to move
    (or, in a game that was stopped early, what stands in for it).
    NaN where that is not known, as in games from a file."""
    explored: NDArray[np.bool_]
    """Whether the move was a random one."""
    bounds: Integers
    """Game g has the rows from bounds[g] up to, but not including, bounds[g + 1]."""
    turns: Integers

    @property
    def games(self) -> int:
        return len(self.turns)

    def checked(self) -> "Traces":
        boards = _checked_boards(self.boards)
        values = _column(self.values, np.float64, len(boards))
        explored = _column(self.explored, np.bool_, len(boards))
        bounds = _column(self.bounds, np.int64, self.games + 1)
        edges = bounds.tolist()
        if edges[0] != 0 or edges[-1] != len(boards) or edges != sorted(set(edges)):
            raise ValueError("the bounds of the games must rise from 0 to the number of boards")
        return Traces(boards, self.moves, values, explored, bounds, self.turns)

    def examples(self, v_train: Values) -> "Examples":
        """The boards with these labels, but for those whose label is NaN."""
        rows = (v_train == v_train).nonzero()[0]
        return Examples(self.boards.take(rows, axis=0), v_train[rows], rows)

    def game(self, number: int) -> Game:
        """One of the games, to look at."""
        first, end = self.bounds[number : number + 2]
        game = Game(format_fen(to_position(self.boards[first], SIDES[self.turns[number]])))
        for code in self.moves[first : end - 1]:
            game.push(decode_move(code, game.turn))
        return game


class Examples(NamedTuple):
    """Pairs of b and V_train(b)."""

    boards: Boards
    values: Values
    rows: Integers
    """Where each board stands in the traces."""

    def checked(self) -> "Examples":
        boards = _checked_boards(self.boards)
        values = _column(self.values, np.float64, len(boards))
        if not math.isfinite(values.sum()):
            raise ValueError("every V_train(b) must be a finite number")
        return Examples(boards, values, self.rows)


def traces_of(games: Iterable[tuple[Game, float]]) -> Traces:
    """The traces of recorded games, each with its result for Black: 100, 0, -100 or NaN."""
    boards, moves, values, bounds, turns = [], [], [], [0], []
    for game, result in games:
        played = game.moves
        boards += game.boards
        moves += [*(move.code for move in played), 0]
        values += [np.nan] * len(played) + [result if game.turn == "black" else -result]
        bounds.append(len(boards))
        turns.append((SIDES.index(game.turn) + len(played)) % 2)
    return Traces(
        np.array(boards, np.int64).reshape(-1, 3),
        np.array(moves, np.int64),
        np.array(values, np.float64),
        np.zeros(len(boards), np.bool_),
        np.array(bounds, np.int64),
        np.array(turns, np.int64),
    )


def _checked_boards(given: ArrayLike) -> Boards:
    boards = np.ascontiguousarray(given, np.int64)
    if boards.shape[1:] != (3,) or not are_boards(boards):
        raise ValueError("boards must be rows of three integers, each as `game.board` gives it")
    return boards


def _column(given: ArrayLike, kind: type, length: int) -> NDArray[Any]:
    column: NDArray[Any] = np.ascontiguousarray(given, kind)
    if column.shape != (length,):
        raise ValueError(f"{length} numbers are needed, not an array of shape {column.shape}")
    return column
