"""The files that the explorer draws on: the user's own games, and those that they have added."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from checkers.app.jobs import Job, Worker
from checkers.app.play.saver import Saver
from checkers.app.text import describe
from checkers.explorer import GameIndex, Played, forget_index, moves_played, stored_index
from checkers.files import own_games_path
from checkers.game import Game
from checkers.pdn import Record, iter_pdn


class Collections:
    """Nothing is read until `refresh`, so none of them slows the launch."""

    def __init__(self, worker: Worker, saver: Saver) -> None:
        self.indexes: dict[Path, GameIndex] = {}
        self.problems: dict[Path, str] = {}
        self.progress = ""
        self._worker, self._saver = worker, saver
        self._stamps: dict[Path, object] = {}
        # Stepping to and fro asks for the same positions and games again.
        self.look_up = lru_cache(maxsize=64)(self._look_up)
        self.record = lru_cache(maxsize=256)(lambda path, place: self.indexes[path].record(place))

    @property
    def added(self) -> list[Path]:
        return [*map(Path, self._saver.settings.collections)]

    def add(self, path: Path) -> None:
        if (path := path.resolve()) not in (own_games_path().resolve(), *self.added):
            self._saver.change_settings(collections=[*map(str, [*self.added, path])])
        self.refresh()

    def remove(self, path: Path) -> None:
        self._saver.change_settings(collections=[str(each) for each in self.added if each != path])
        self._stamps.pop(path, None)
        self._take(path, None)
        self._saver.write(partial(forget_index, path))

    def refresh(self) -> None:
        """Read a file that is new or has changed, one at a time."""
        for path in own_games_path(), *self.added:
            stamp = None
            with suppress(OSError):
                stamp = path.stat().st_size, path.stat().st_mtime_ns
            if not self.progress and self._stamps.get(path, ()) != stamp:
                self._stamps[path], self.progress = stamp, f"Reading {path.name}…"
                done = partial(self._done, path)
                self._worker.start(partial(self._read, path), done, done)

    def _look_up(self, fen: str) -> tuple[list[Played], dict[Path, NDArray[np.intp]]]:
        game = Game(fen)
        places = {path: index.games_at(game) for path, index in self.indexes.items()}
        return moves_played([*self.indexes.values()], game), places

    def _read(self, path: Path, job: Job) -> GameIndex:
        def games(path: Path) -> Iterator[Record]:
            for record in iter_pdn(path):
                if record.number % 1000 == 0:
                    news = f"Reading {path.name}: {record.number:,} games…"
                    job.post(partial(setattr, self, "progress", news))
                yield record

        return stored_index(path, games)

    def _done(self, path: Path, outcome: GameIndex | Exception) -> None:
        self.progress = ""
        if path in self._stamps:
            self._take(path, outcome)
        self.refresh()

    def _take(self, path: Path, outcome: GameIndex | Exception | None) -> None:
        self.look_up.cache_clear()
        self.record.cache_clear()
        self.indexes.pop(path, None)
        self.problems.pop(path, None)
        if isinstance(outcome, GameIndex):
            self.indexes[path] = outcome
        elif outcome and path in self.added:  # the user may have no games yet
            self.problems[path] = describe(outcome)
