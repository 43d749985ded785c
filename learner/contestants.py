"""Who can play in a match."""

import random
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from checkers.game import Game
from checkers.moves import Move
from learner.limits import Limits
from learner.model import Model, material_model
from learner.player import Player
from learner.storage import load_model

DEFAULT_SECONDS, DEFAULT_DEPTH = 0.03, 4


class Contestant:
    """A player in a match. Only `choose` is timed."""

    name = "player"
    limit = ""
    """What bounds its thinking, in words."""

    def prepare(self) -> None:
        """Load what processes can share. This may be called more than once."""

    def open(self, cleanup: ExitStack) -> None:
        """Start what each process needs for itself."""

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


class Searcher(Contestant):
    """A model behind the search."""

    def __init__(
        self,
        model: Model,
        name: str = "model",
        *,
        depth: int | None = None,
        seconds: float | None = None,
        nodes: int | None = None,
    ) -> None:
        Limits(depth, seconds, nodes, None)  # a bad limit is refused before the match begins
        self.model, self.name = model, name
        self.depth, self.seconds, self.nodes = depth, seconds, nodes
        if seconds is not None:
            self.limit = f"{1000 * seconds:g} ms"
        else:
            self.limit = f"depth {depth}" if nodes is None else f"{nodes:,} nodes"

    def prepare(self) -> None:
        Player(self.model)

    def new_game(self, seed: int) -> None:
        self._player = Player(self.model, seed=seed)

    def choose(self, game: Game) -> Move:
        return self._player.choose(game, depth=self.depth, seconds=self.seconds, nodes=self.nodes)

    def identity(self) -> str:
        return f"{self} with weights {self.model.checksum()}"


def is_engine(player: object) -> bool:
    return isinstance(player, str) and player.startswith("engine:")


def usual_limit(*players: object) -> dict[str, Any]:
    """For a match with no limit given. An engine knows only time."""
    return {} if any(map(is_engine, players)) else {"depth": DEFAULT_DEPTH}


def contestant(
    player: str | Path | Model,
    *,
    depth: int | None = None,
    seconds: float | None = None,
    nodes: int | None = None,
) -> Contestant:
    """A model, a model's name or file, `random`, `material` or `engine:COMMAND`.

    With no limit it gets 30 ms a move. So does an engine, which knows no limit but time.
    """
    from learner.engine import Engine

    if is_engine(player):
        return Engine(str(player).removeprefix("engine:"), seconds or DEFAULT_SECONDS)
    if player == "random":
        return RandomPlayer()
    if depth is None and nodes is None and seconds is None:
        seconds = DEFAULT_SECONDS
    if isinstance(player, Model):
        return Searcher(player, depth=depth, seconds=seconds, nodes=nodes)
    model = material_model() if player == "material" else load_model(player)
    return Searcher(model, str(player), depth=depth, seconds=seconds, nodes=nodes)
