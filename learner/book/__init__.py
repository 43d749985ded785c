"""An opening book: a value for each move of the positions that a model has studied.

>>> from learner import load_model
>>> first = book_for(load_model("patterns")).moves(Game())[0]
>>> first.move in Game().legal_moves(), abs(first.value) < 20
(True, True)
"""

import warnings
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate, chain, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from checkers.bitboard import Board
from checkers.files import assets_dir, atomic_write, data_dir
from checkers.game import Game
from checkers.moves import Move
from learner.model import Model

FORMAT_VERSION = 1
MOST_POSITIONS = 1_000_000
STEP = 0.1  # a stored value is a whole number of these


class BookMove(NamedTuple):
    move: Move
    value: float


@dataclass
class Book:
    model: str
    """The checksum of the model whose book it is."""
    values: dict[Board, list[float]] = field(default_factory=dict)
    """For the side to move, in the order of `choices`. Boards with a forced move are left out."""

    def moves(self, game: Game) -> list[BookMove]:
        """Every legal move, best first, or none if the position is not in the book."""
        moves = map(BookMove, choices(game), self.values.get(game.board, ()), strict=False)
        return sorted(moves, key=lambda each: -each.value)

    def goes_on(self, game: Game, turns: int) -> bool:
        """Whether its best line has so many choices."""
        for _ in range(turns):
            if not (moves := self.moves(game)):
                return False
            game = next_choice(game.after(moves[0].move))
        return True

    def save(self, path: Path) -> None:
        boards = sorted(self.values)  # neighbours pack well
        rows = [self.values[board] for board in boards]
        with atomic_write(path) as file:
            np.savez_compressed(
                file,
                book_format=FORMAT_VERSION,
                model=self.model,
                boards=np.array(boards, np.int64).reshape(-1, 3).T,
                counts=np.array([*map(len, rows)], np.uint8),
                values=(np.array([*chain(*rows)]) / STEP).round().astype(np.int16),
            )


def choices(game: Game) -> list[Move]:
    return sorted(game.legal_moves(), key=lambda move: move.code)


def next_choice(game: Game) -> Game:
    """The game after any forced moves."""
    while len(moves := game.legal_moves()) == 1 and not game.outcome():
        game = game.after(*moves)
    return game


def load_book(path: Path) -> Book:
    with path.open("rb") as file:
        try:
            stored = np.load(file)
            if (version := int(stored["book_format"])) == FORMAT_VERSION:
                return _unpacked(stored)
        except Exception as error:  # damage can make it raise anything
            raise ValueError(f"{path} is not an opening book, or it is damaged") from error
    raise ValueError(f"{path} is a book of format version {version}: update the program")


def own_book_path(checksum: str) -> Path:
    return data_dir() / "books" / f"{checksum}.npz"


def book_for(model: Model) -> Book:
    """The user's book for this model, or else the shipped one if it fits, or an empty one."""
    checksum = model.checksum()
    for path in own_book_path(checksum), assets_dir() / "book.npz":
        book = path.is_file() and _usable(path, path.stat().st_mtime_ns)
        if book and book.model == checksum:
            return book
    return Book(checksum)


@lru_cache(4)
def _usable(path: Path, _changed: int) -> Book | None:
    try:
        return load_book(path)
    except (OSError, ValueError) as error:
        warnings.warn(f"{error}, so it is not used", stacklevel=1)
        return None


def _unpacked(stored: np.lib.npyio.NpzFile) -> Book:
    values = (stored["values"] * STEP).round(1).tolist()
    rows = (
        values[start:end] for start, end in pairwise(accumulate([0, *stored["counts"].tolist()]))
    )
    own, opponent, kings = stored["boards"].tolist()
    keys = zip(own, opponent, kings, strict=True)
    return Book(str(stored["model"]), dict(zip(keys, rows, strict=True)))
