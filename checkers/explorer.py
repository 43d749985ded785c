"""A collection's games by the positions of their main lines, however those were reached.

>>> from checkers.pdn import parse_pdn
>>> index = GameIndex.of(parse_pdn("9-14 22-18 5-9 1-0  9-13 22-18 0-1  9-14 22-17 1/2-1/2"))
>>> index.games_at(Game()).tolist(), moves_played([index], Game())[0]
([0, 1, 2], Played(move=<Move 9-14>, games=2, black_won=1, drawn=1, red_won=0))
"""

import hashlib
import shutil
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from checkers.files import atomic_write, cache_dir
from checkers.game import Game
from checkers.moves import Move
from checkers.pdn import Record, iter_pdn, parse_pdn, result_of

FORMAT_VERSION = 1
_RESULTS = {result_of("black"): 0, result_of(None): 1, result_of("red"): 2}
_VISIT = np.dtype([("key", "<u8"), ("move", "<i8"), ("game", "<u4"), ("result", "u1")])
_MIXERS = np.array([0x9E3779B97F4A7C15, 0xD6E8FEB86659FD93, 0xCA5A826395121157], np.uint64)
_NO_MOVE = -1  # the game ended there


class Played(NamedTuple):
    move: Move
    games: int
    black_won: int
    drawn: int
    red_won: int


class GameIndex(NamedTuple):
    visits: NDArray[Any]
    """Each move that each game played from each position, once, in the order of the keys."""
    text: NDArray[np.uint8]
    spans: NDArray[np.int64]
    """Where each game's own text begins and ends."""

    @classmethod
    def of(cls, records: Iterable[Record]) -> Self:
        texts, visits = [], [np.empty(0, _VISIT).tobytes()]
        for place, record in enumerate(records):
            texts.append(record.source.encode(errors="replace"))
            visits.append(_visits(record, place).tobytes())
        lengths = np.array([*map(len, texts)], np.int64)
        spans = np.column_stack([lengths.cumsum() - lengths, lengths.cumsum()])
        every = np.frombuffer(b"".join(visits), _VISIT)
        return cls(_in_order(every), np.frombuffer(b"".join(texts), np.uint8), spans)

    def with_record(self, place: int, record: Record) -> "GameIndex":
        """With this game in place of another, or after the last."""
        new, spans = GameIndex.of([record]), self.spans
        new.visits["game"] = place
        kept = self.visits[self.visits["game"] != place]
        return GameIndex(
            np.insert(kept, kept["key"].searchsorted(new.visits["key"]), new.visits),
            np.concatenate([self.text, new.text]),
            np.concatenate([spans[:place], new.spans + len(self.text), spans[place + 1 :]]),
        )

    def source(self, place: int) -> str:
        return self.text[slice(*self.spans[place])].tobytes().decode(errors="replace")

    def record(self, place: int) -> Record:
        record = parse_pdn(self.source(place))[0]
        record.number, record.source = place + 1, self.source(place)
        return record

    def visits_to(self, game: Game) -> NDArray[Any]:
        # NumPy's own search would first copy all the keys, and so read the whole file.
        keys, key = self.visits["key"], _keys(game)[-1]
        return self.visits[bisect_left(keys, key) : bisect_right(keys, key)]

    def games_at(self, game: Game) -> NDArray[np.intp]:
        """The places, from 0, of the games that have been where this one stands."""
        return np.flatnonzero(np.bincount(self.visits_to(game)["game"]))


def moves_played(indexes: Sequence[GameIndex], game: Game) -> list[Played]:
    """The commonest first. A game with no result counts only among `games`."""
    tallies = {move: np.zeros(len(_RESULTS) + 1, int) for move in game.legal_moves()}
    for index in indexes:
        visits = index.visits_to(game)
        moves, results = visits["move"].copy(), visits["result"].copy()
        for move, tally in tallies.items():
            tally += np.bincount(results[moves == move.code], minlength=len(tally))
    played = (Played(move, int(each.sum()), *each[:3].tolist()) for move, each in tallies.items())
    return sorted((each for each in played if each.games), key=lambda each: -each.games)


def stored_index(path: Path, read: Callable[[Path], Iterable[Record]] = iter_pdn) -> GameIndex:
    """A file's index, from the cache while the file is unchanged. It stays on the disk."""
    state, home = path.stat(), _home(path)
    folder = home / f"{state.st_size}-{state.st_mtime_ns}"
    files = [folder / f"{name}.npy" for name in GameIndex._fields]

    def load() -> GameIndex:
        return GameIndex(*(np.asarray(np.load(file, mmap_mode="r")) for file in files))

    with suppress(OSError, ValueError, EOFError):
        return load()
    index = GameIndex.of(read(path))
    forget_index(path)
    with suppress(OSError):  # with no room in the cache, it is made again next time
        for file, array in zip(files, index, strict=True):
            with atomic_write(file) as target:
                np.save(target, array)
        return load()
    return index


def forget_index(path: Path) -> None:
    shutil.rmtree(_home(path), ignore_errors=True)


def _home(path: Path) -> Path:
    name = hashlib.sha256(bytes(path.resolve())).hexdigest()[:16]
    return cache_dir() / f"explorer-v{FORMAT_VERSION}" / name


def _keys(game: Game) -> NDArray[np.uint64]:
    """A number for each of its positions. Two positions all but never share one."""
    boards = np.fromiter(chain.from_iterable(game.boards), np.uint64).reshape(-1, 3)
    keys: NDArray[np.uint64] = boards @ _MIXERS
    keys[game.first_turn == "black" :: 2] += 1  # where Red is to move
    return keys


def _visits(record: Record, place: int) -> NDArray[Any]:
    game = record.game
    visits = np.empty(len(game.boards), _VISIT)
    visits["key"], visits["move"] = _keys(game), [*(move.code for move in game.moves), _NO_MOVE]
    visits["game"], visits["result"] = place, _RESULTS.get(record.result, len(_RESULTS))
    return visits if record.playable else visits[:0]


def _in_order(visits: NDArray[Any]) -> NDArray[Any]:
    visits = visits.take(np.lexsort((visits["move"], visits["key"])))
    is_new = np.ones(len(visits), bool)
    is_new[1:] = np.any([np.diff(visits[name]) != 0 for name in ("key", "move", "game")], axis=0)
    return visits.compress(is_new)
