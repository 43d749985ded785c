"""Who can play in a match."""

import random
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from threading import Event

from checkers.game import Game
from checkers.moves import Move
from learner.arena.engine import Engine
from learner.book import Book, book_for
from learner.endgames.ending import load_solver
from learner.model import Model, load_model, material_model
from learner.player import Player
from learner.search.limit import Limit

USUAL_SECONDS = 0.03
BY_TIME, BY_DEPTH = Limit(seconds=USUAL_SECONDS), Limit(depth=4)
SAVINGS_LAST = 8  # moves, among which a flexible player shares what it has saved or owes


class Contestant:
    """A player in a match. Only `choose` is timed."""

    name = "player"
    limit = ""
    """What bounds its thinking, in words."""
    _stop: Event | None = None

    def prepare(self) -> None:
        """Load what processes can share. This may be called more than once."""

    def open(self, cleanup: ExitStack, stop: Event) -> None:
        """Start what each process needs for itself. After `stop`, no move is used."""
        self._stop = stop
        cleanup.callback(vars(self).pop, "_stop", None)  # or it could not go to another process

    def new_game(self, seed: int) -> None:
        """Forget the last game, and draw any chance from this seed."""

    def choose(self, game: Game) -> Move:
        raise NotImplementedError

    def identity(self) -> str:
        """What must stay the same for a stopped match to go on."""
        return str(self)

    def __str__(self) -> str:
        return f"{self.name} ({self.limit})" if self.limit else self.name


class Chooser(Contestant):
    """Any function from a game to its next move."""

    def __init__(self, function: Callable[[Game], Move]) -> None:
        self.function = function

    def choose(self, game: Game) -> Move:
        return self.function(game)


class RandomPlayer(Contestant):
    name = "random"

    def new_game(self, seed: int) -> None:
        self._generator = random.Random(seed)

    def choose(self, game: Game) -> Move:
        return self._generator.choice(game.legal_moves())


class ModelPlayer(Contestant):
    def __init__(
        self,
        model: Model,
        name: str,
        limit: Limit,
        threads: int = 1,
        book: bool = False,
        flexible: bool = False,
    ) -> None:
        if flexible and not (limit.seconds or limit.nodes):
            raise ValueError("only a limit of time or nodes can be flexible")
        self._book = book_for(model) if book else Book("")
        if book and not self._book.values:
            raise ValueError(f"{name} has no opening book: `checkers book --model` makes one")
        self.model, self.name, self._limit, self._threads = model, name, limit, threads
        self._flexible, self.limit = flexible, str(limit) + " on average" * flexible
        self.limit += f", {threads} threads" * (threads != 1) + ", with its book" * book

    def prepare(self) -> None:
        Player(self.model, threads=self._threads)
        if self.model.kind.uses_tables:
            load_solver()

    def new_game(self, seed: int) -> None:
        self._player = Player(self.model, seed=seed, threads=self._threads)
        self._saved = 0.0  # in moves' worth of its limit

    def choose(self, game: Game) -> Move:
        if booked := self._book.moves(game):
            return booked[0].move
        if not self._flexible or len(game.legal_moves()) == 1:
            return self._player.choose(game, *self._limit, self._stop)
        start, usual = time.perf_counter(), 1 + max(self._saved / SAVINGS_LAST, -0.75)
        move = self._player.choose(game, *self._limit.scaled(usual), self._stop, flexible=True)
        self._saved += 1 - self._limit.share_of(time.perf_counter() - start, self._player.nodes)
        return move

    def identity(self) -> str:
        return f"{self} with weights {self.model.checksum()}"


class EnginePlayer(Contestant):
    def __init__(self, name: str, seconds: float) -> None:
        self.name, self._milliseconds = name, max(1, round(1000 * seconds))
        self.limit = f"{self._milliseconds} ms"

    def open(self, cleanup: ExitStack, stop: Event) -> None:
        self._engine = Engine(self.name.removeprefix("engine:"), self._milliseconds, cleanup, stop)
        cleanup.callback(vars(self).pop, "_engine", None)

    def choose(self, game: Game) -> Move:
        return self._engine.ask(game)


def is_engine(player: object) -> bool:
    return isinstance(player, str) and player.startswith("engine:")


def usual_limit(*players: object) -> Limit:
    """For a match with no limit given. An engine knows only time."""
    return BY_TIME if any(map(is_engine, players)) else BY_DEPTH


def contestant(
    player: str | Path | Model,
    depth: int | None = None,
    seconds: float | None = None,
    nodes: int | None = None,
    threads: int = 1,
    book: bool = False,
    flexible: bool = False,
) -> Contestant:
    """A model, a model's name or file, `random`, `material` or `engine:COMMAND`.

    With no limit it gets 30 ms a move. So does an engine, which knows no limit but time.
    A `flexible` model keeps to its limit on average over a game, and not at each move.
    """
    limit = Limit(depth, seconds, nodes).checked(BY_TIME)
    if isinstance(player, Model):
        return ModelPlayer(player, "model", limit, threads, book, flexible)
    if (book or flexible) and (is_engine(player) or player == "random"):
        raise ValueError(f"only a model has a book or a flexible limit, and {player} is none")
    if is_engine(player):
        return EnginePlayer(str(player), seconds or USUAL_SECONDS)
    if player == "random":
        return RandomPlayer()
    model = material_model() if player == "material" else load_model(player)
    return ModelPlayer(model, str(player), limit, threads, book, flexible)
