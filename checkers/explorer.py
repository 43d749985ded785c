"""A collection's games by the positions of their main lines, however those were reached.

>>> from checkers.pdn import parse_pdn
>>> index = GameIndex.of(parse_pdn("9-14 22-18 5-9 1-0  9-13 22-18 0-1  9-14 22-17 1/2-1/2"))
>>> index.games_at(Game()).tolist(), moves_played([index], Game())[0]
([0, 1, 2], Played(move=<Move 9-14>, games=2, black_won=1, drawn=1, red_won=0))
"""

import hashlib
import shutil
import weakref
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
from checkers.pdn.reader import MAX_SIZE

FORMAT_VERSION = 1
_RESULTS = {result_of("black"): 0, result_of(None): 1, result_of("red"): 2}
_VISIT = np.dtype([("key", "<u8"), ("move", "<u4"), ("game", "<u4")])
_MIXERS = np.array([0x9E3779B97F4A7C15, 0xD6E8FEB86659FD93, 0xCA5A826395121157], np.uint64)
_MOST_VISITS = MAX_SIZE // len("1-5")
_STRIDE = 256
_NO_MOVE = 0  # the game ended there
_PRIME = 2**32 - 5  # tells the moves of one position apart by their codes' remainders


class Played(NamedTuple):
    move: Move
    games: int
    black_won: int
    drawn: int
    red_won: int


class _OnDisk:
    """An array that is read a slice at a time. Mapping it would hold ever more memory."""

    def __init__(self, path: Path) -> None:
        mapped = np.load(path, mmap_mode="r")  # which checks the file's length
        self._kind, self._start, self._file = mapped.dtype, mapped.offset, path.open("rb")
        weakref.finalize(self, self._file.close)

    def __getitem__(self, part: slice) -> NDArray[Any]:
        self._file.seek(self._start + part.start * self._kind.itemsize)
        data = self._file.read((part.stop - part.start) * self._kind.itemsize)
        return np.frombuffer(data, self._kind)


class GameIndex(NamedTuple):
    visits: Any
    """Each move that each game played from each position, once, in the order of the keys."""
    text: Any
    signposts: NDArray[np.uint64]
    """The key of one visit in every `_STRIDE`."""
    results: NDArray[np.uint8]
    spans: NDArray[np.int64]
    """Where each game's own text begins and ends."""

    @classmethod
    def of(cls, records: Iterable[Record]) -> Self:
        """The games of one file."""
        # Room that is never touched costs no memory, whereas a growing array is copied.
        visits, count = np.empty(_MOST_VISITS, _VISIT), 0
        text, results, ends = bytearray(), bytearray(), [0]
        for place, record in enumerate(records):
            new = _visits(record, place)
            visits[count : (count := count + len(new))] = new
            text += record.source.encode(errors="replace")
            results.append(_RESULTS.get(record.result, len(_RESULTS)))
            ends.append(len(text))
        visits.resize(count, refcheck=False)
        # In place, as words with their high bytes first, which is far quicker than by fields.
        visits.byteswap(inplace=True).view(f"S{visits.itemsize}").sort()
        visits.byteswap(inplace=True)
        spans = np.array([ends[:-1], ends[1:]], np.int64).T
        letters, codes = np.frombuffer(text, np.uint8), np.frombuffer(results, np.uint8)
        return cls(visits, letters, visits["key"][::_STRIDE].copy(), codes, spans)

    def with_record(self, place: int, record: Record) -> GameIndex:
        """With this game in place of another, or after the last."""
        new, spans = GameIndex.of([record]), self.spans
        new.visits["game"] = place
        kept = self.visits[self.visits["game"] != place]
        return GameIndex(
            visits := np.insert(kept, kept["key"].searchsorted(new.visits["key"]), new.visits),
            np.concatenate([self.text, new.text]),
            visits["key"][::_STRIDE].copy(),
            np.concatenate([self.results[:place], new.results, self.results[place + 1 :]]),
            np.concatenate([spans[:place], new.spans + len(self.text), spans[place + 1 :]]),
        )

    def source(self, place: int) -> str:
        return bytes(self.text[slice(*self.spans[place])]).decode(errors="replace")

    def record(self, place: int) -> Record:
        source = self.source(place)
        record = parse_pdn(source)[0]
        record.number, record.source = place + 1, source
        return record

    def visits_to(self, game: Game) -> NDArray[Any]:
        key = _keys(game)[-1]
        first, last = self.signposts.searchsorted(key), self.signposts.searchsorted(key, "right")
        near: NDArray[Any] = self.visits[max(first - 1, 0) * _STRIDE : last * _STRIDE]
        return near[bisect_left(near["key"], key) : bisect_right(near["key"], key)]

    def games_at(self, game: Game) -> NDArray[np.intp]:
        """The places, from 0, of the games that have been where this one stands."""
        return np.flatnonzero(np.bincount(self.visits_to(game)["game"]))


def moves_played(indexes: Sequence[GameIndex], game: Game) -> list[Played]:
    """The commonest first. A game with no result counts only among `games`."""
    tallies = {move: np.zeros(len(_RESULTS) + 1, int) for move in game.legal_moves()}
    for index in indexes:
        visits = index.visits_to(game)
        moves, results = visits["move"].copy(), index.results.take(visits["game"])
        for move, tally in tallies.items():
            code = np.uint32(move.code % _PRIME)
            some = results[moves.searchsorted(code) : moves.searchsorted(code, "right")]
            tally += np.bincount(some, minlength=len(tally))
    played = (Played(move, int(each.sum()), *each[:3].tolist()) for move, each in tallies.items())
    return sorted((each for each in played if each.games), key=lambda each: -each.games)


def stored_index(path: Path, read: Callable[[Path], Iterable[Record]] = iter_pdn) -> GameIndex:
    """A file's index, from the cache while the file is unchanged. Most stays on the disk."""
    state, home = path.stat(), _home(path)
    folder = home / f"{state.st_size}-{state.st_mtime_ns}"
    files = [folder / f"{name}.npy" for name in GameIndex._fields]

    def load() -> GameIndex:
        return GameIndex(_OnDisk(files[0]), _OnDisk(files[1]), *map(np.load, files[2:]))

    with suppress(OSError, ValueError, EOFError):
        return load()
    index = GameIndex.of(read(path))
    forget_index(path)
    with suppress(OSError):  # with no room in the cache, it is made again next time
        for file, name in zip(files, GameIndex._fields, strict=True):
            with atomic_write(file) as target:
                np.save(target, getattr(index, name))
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
    visits["key"], visits["game"] = _keys(game), place
    visits["move"] = [move.code % _PRIME for move in game.moves] + [_NO_MOVE]
    if len(set(game.boards)) < len(visits):
        visits = np.unique(visits)
    return visits if record.playable else visits[:0]
