"""A model: a hypothesis, with the settings and the history of the training that made it."""

import math
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from checkers.checks import check_number
from checkers.machine import aligned
from checkers.pieces import SIDES, Side
from learner.settings import MAX_GAMES, Settings
from learner.value import KINDS
from learner.value.files import MissingFunctionError, model_path, reading, write
from learner.value.kind import Kind
from learner.value.linear.lists import Feature, name_of, read_features

if TYPE_CHECKING:
    from checkers.game import Game
    from checkers.side_view import SideView

# Compiled code is imported where it is used, so that reading a model does not wait for Numba.


AGREEMENT = "agreement with the strong player"  # among a checkpoint's scores

offered_features: list[Feature] = []
"""Where the program looks for a model's functions. Its `--features` option fills this."""


class Checkpoint(NamedTuple):
    """How a run stood after some number of games."""

    games: int
    error: float
    """The root mean square of V_train(b) - V̂(b) since the checkpoint before."""
    plies: float
    """The mean length of those games."""
    weights: tuple[float, ...]
    """Empty where there are too many to keep."""
    scores: dict[str, float]
    """The score against each yardstick, where it has been measured."""


@dataclass(frozen=True, eq=False)
class Model:
    weights: NDArray[Any]
    settings: Settings = field(default_factory=Settings)
    games: int = 0
    history: tuple[Checkpoint, ...] = field(default=(), repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "weights", aligned(self.kind.shaped(self.weights)))
        self.kind.check(self.weights)

    @property
    def kind(self) -> Kind:
        return self.settings.kind

    @property
    def hypothesis(self) -> Any:
        return self.kind.hypothesis(self.weights)

    def features(self, game: Game | SideView, side: Side | None = None) -> tuple[float, ...]:
        """x1, x2 and so on, for the side to move unless another is named."""
        from checkers.bitboard import turned

        board = game.board if _is_to_move(game, side) else turned(game.board)
        return self.kind.inputs(board)[1:]

    def value(self, game: Game | SideView, side: Side | None = None) -> float:
        """V̂ for the side to move, or its negative for the other. A final board's is exact."""
        from learner.value.hypothesis import DRAWN, LOST, WON, estimate

        game = game.game() if isinstance(game, tuple) else game
        if outcome := game.outcome():
            value = {None: DRAWN, game.turn: WON}.get(outcome.winner, LOST)
        else:
            value = estimate(self.hypothesis, game.board)
        return value if _is_to_move(game, side) else 0.0 - value

    def at(self, point: Checkpoint) -> Model:
        """The model as it stood at a checkpoint that has its weights."""
        earlier = (each for each in self.history if each.games < point.games)
        return Model(np.array(point.weights), self.settings, point.games, (*earlier, point))

    def checksum(self) -> str:
        """A short name for just these weights."""
        return f"{zlib.crc32(self.kind.in_use(self.weights).tobytes()):08x}"

    def _repr_html_(self) -> str:
        title = escape(f"{self.settings.describe('seed')}, after {self.games:,} games")
        rows = [
            f"<tr><td>w{i}</td><td>{escape(name)}</td><td>{self.weights[i]:+z.3f}</td></tr>"
            for i, name in enumerate(self.kind.names)
        ]
        rows = rows or [f"<tr><td>{self.weights.size:,} weights: {self.kind.formula}</td></tr>"]
        return f"<table><caption>{title}</caption>{''.join(rows)}</table>"

    def save(self, path: str | Path) -> None:
        self.kind.check(self.weights)
        history = [checkpoint._asdict() for checkpoint in self.history]
        header = {"games": self.games, "settings": self.settings.as_json(), "history": history}
        write(path, header, self.kind.pack(self.weights))


def load_model(name_or_path: str | Path, features: Any = None) -> Model:
    """A shipped model by its name, `six` or `patterns`, or any model by its path.

    A file holds only the names of its functions. They are found among `features`.
    """
    offered = read_features(features) if features else offered_features
    with reading(model_path(name_or_path)) as (header, packed):
        stored = header["settings"]
        settings = Settings(**stored | {"features": _with_functions(stored["features"], offered)})
        check_number("its number of games", header["games"], 0, MAX_GAMES, whole=True)
        history = tuple(_read_checkpoint(settings.kind, **entry) for entry in header["history"])
        return Model(settings.kind.unpack(packed), settings, header["games"], history)


def untrained(settings: Settings) -> Model:
    return Model(np.zeros(settings.kind.shape, settings.kind.dtype), settings)


def material_model() -> Model:
    """A player that only counts: a man as 16, much as the six features learn, and a king as 24."""
    return Model(np.array([0, 16, -16, 8, -8, 0, 0]))


def history_rows(models: Iterable[Model]) -> list[dict[str, Any]]:
    """A table with a row for each checkpoint. A row lacks what was not measured there."""
    return [
        {"seed": model.settings.seed, "games": point.games}
        | ({"error": point.error, "plies": point.plies} if point.plies else {})
        | {f"w{index}": weight for index, weight in enumerate(point.weights)}
        | {f"score: {name}": score for name, score in sorted(point.scores.items())}
        for model in models
        for point in model.history
    ]


def _with_functions(stored: Any, offered: Sequence[Feature]) -> Any:
    if isinstance(stored, str):
        return stored if stored in KINDS else [stored]  # so that it is not taken for a file to run
    features: list[Any] = []
    left = [each for each in offered if callable(each)]
    for feature in map(str, stored):
        if feature.endswith("()"):
            names, name = [*map(name_of, left)], feature.removesuffix("()")
            if name not in names:
                raise MissingFunctionError(
                    f"it needs the function {name:.60}, and a model file holds no code. Give "
                    f"it with --features FILE.py, or load_model(path, features=[{name:.60}])"
                )
            features.append(left.pop(names.index(name)))
        else:
            features.append(feature)
    return features


def _read_checkpoint(
    kind: Kind, games: Any, error: Any, plies: Any, weights: Any, scores: Any
) -> Checkpoint:
    scores = {str(name): float(score) for name, score in dict(scores).items()}
    numbers = [games, error, plies, *weights, *scores.values()]
    if len(weights) not in (0, len(kind.names)) or not all(map(math.isfinite, numbers)):
        raise ValueError("its history is damaged")
    return Checkpoint(int(games), float(error), float(plies), tuple(map(float, weights)), scores)


def _is_to_move(game: Game | SideView, side: Side | None) -> bool:
    if side not in (None, *SIDES):
        raise ValueError(f'the side is "black" or "red", not {side!r}')
    return side in (None, getattr(game, "turn", "black"))
