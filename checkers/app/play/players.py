"""The players that think for the window. Background jobs borrow them, one job at a time."""

import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from checkers.machine import usable_cores
from learner.book import Book, book_for
from learner.endgames.ending import load_solver
from learner.endgames.store import load_tables
from learner.model import Model, load_model
from learner.player import Player
from learner.value.files import model_path, shipped_models

Role = Literal["black", "red", "hint", "analysis"]
MODELS_KEPT = 4  # the latest that were used


class Players:
    """Each role has a player of its own, so none waits for another or sees what it has found."""

    def __init__(self) -> None:
        self.are_ready, self.book = False, Book("")
        self._models: dict[str, Model] = {}
        self._players: dict[Role, tuple[tuple[Model, int], Player]] = {}
        self._locks: dict[Role, threading.Lock] = defaultdict(threading.Lock)

    def model(self, name: str = "") -> Model:
        """A model by its name or path. With neither, the strongest that is shipped."""
        self.adopt(name, model := self._models.get(name) or load_model(name or shipped_models()[0]))
        return model

    def load(self, model: str | Path) -> str:
        """Read a model afresh. Returns a name that will find it from any folder."""
        shipped = shipped_models()
        name = str(model if model in shipped else model_path(model).resolve())
        name = "" if name == shipped[0] else name
        self.adopt(name, load_model(model))
        return name

    def adopt(self, name: str, model: Model) -> None:
        others = [each for each in self._models.items() if each[0] != name]
        self._models = dict([*others, (name, model)][-MODELS_KEPT:])

    def close(self) -> None:
        """Give the memory back now: a window's parts hold on to each other for long after."""
        self._models, self._players = {}, {}

    def prepare(self) -> None:
        """Load the search and then the solver of endings, before anyone waits for them."""
        self.book = book_for(self.model())
        with self.player("hint"):
            self.are_ready = True
        load_solver()

    @contextmanager
    def player(self, role: Role, name: str = "") -> Iterator[Player]:
        with self._locks[role]:
            wanted = self.model(name), load_tables().pieces  # larger ones may have been built
            if role not in self._players or self._players[role][0] != wanted:
                threads = usable_cores() if role in ("hint", "analysis") else 1
                self._players[role] = wanted, Player(wanted[0], threads=threads)
            yield self._players[role][1]
