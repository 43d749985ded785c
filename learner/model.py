"""A model: a hypothesis, with the settings and the history of the training that made it."""

from __future__ import annotations

import math
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import DTypeLike, NDArray

from checkers.pieces import SIDES, Side
from learner.settings import Settings

if TYPE_CHECKING:
    from checkers import Game

# Compiled code is imported where it is used, so that reading a model does not wait for Numba.

WEIGHT_NAMES = (
    "constant",
    "own pieces",
    "opponent's pieces",
    "own kings",
    "opponent's kings",
    "own pieces threatened",
    "opponent's pieces threatened",
)
MAX_WEIGHT = {"six": 1000.0, "patterns": 60.0}
SHAPES = {"six": (7,), "patterns": (121_364, 32)}
PATTERN_STEP = 1 / 512
_TYPES = {"six": np.float64, "patterns": np.float32}
_sound_tables: WeakValueDictionary[int, NDArray[Any]] = WeakValueDictionary()


class Checkpoint(NamedTuple):
    """How a run stood after some number of games."""

    games: int
    error: float
    """The root mean square of V_train(b) - V̂(b) since the checkpoint before."""
    plies: float
    """The mean length of those games."""
    weights: tuple[float, ...]
    """w0 to w6. Patterns have too many to keep."""
    scores: dict[str, float]
    """The score against each yardstick, where it has been measured."""


@dataclass(frozen=True, eq=False)
class Model:
    weights: NDArray[Any]
    """w0 to w6, or the table of `learner.patterns`."""
    settings: Settings = field(default_factory=Settings)
    games: int = 0
    history: tuple[Checkpoint, ...] = field(default=(), repr=False)

    def __post_init__(self) -> None:
        kind = self.settings.features
        object.__setattr__(self, "weights", aligned(np.asarray(self.weights, _TYPES[kind])))
        self.check()

    def check(self) -> None:
        """Refuse weights that cannot be played by."""
        _check_size(_shaped(self.weights, self.settings.features), self.settings.features)

    def compact_weights(self) -> NDArray[Any]:
        """The weights to store and to play by. Patterns become 16-bit counts of PATTERN_STEP, of
        which twice as many fit in the processor's cache."""
        if self.settings.features == "six":
            return self.weights.copy()
        steps = aligned_zeros(self.weights.shape, np.int16)
        steps[...] = np.rint(self.weights / PATTERN_STEP)
        return steps

    def features(self, game: Game, side: Side | None = None) -> tuple[int, ...]:
        """x1 to x6, for the side to move unless another is named."""
        from checkers.bitboard import turned
        from learner.features import features

        return features(game.board if _is_to_move(game, side) else turned(game.board))

    def value(self, game: Game, side: Side | None = None) -> float:
        """V̂ for the side to move, or its negative for the other. A final board's is exact."""
        from learner.value import DRAWN, LOST, WON, estimate

        if outcome := game.outcome():
            value = {None: DRAWN, game.turn: WON}.get(outcome.winner, LOST)
        else:
            value = estimate(_shaped(self.weights, self.settings.features), game.board)
        return value if _is_to_move(game, side) else 0.0 - value

    def checksum(self) -> str:
        """A short name for just these weights."""
        return f"{zlib.crc32(self.weights.tobytes()):08x}"

    def save(self, path: str | Path) -> None:
        from learner.storage import save_model

        save_model(self, path)


def aligned_zeros(shape: tuple[int, ...], kind: DTypeLike) -> NDArray[Any]:
    """An array that starts on a cache line, so that no row of it straddles an extra one."""
    size = math.prod(shape) * np.dtype(kind).itemsize
    room = np.zeros(size + 64, np.uint8)
    return room[-room.ctypes.data % 64 :][:size].view(kind).reshape(shape)


def aligned(weights: NDArray[Any]) -> NDArray[Any]:
    copy = aligned_zeros(weights.shape, weights.dtype)
    copy[...] = weights
    return copy


def untrained(settings: Settings) -> Model:
    return Model(np.zeros(SHAPES[settings.features], _TYPES[settings.features]), settings)


def material_model() -> Model:
    """A player that only counts: a man as 16, much as the six features learn, and a king as 24."""
    return Model(np.array([0, 16, -16, 8, -8, 0, 0]))


def usable(weights: Any, kind: str) -> NDArray[Any]:
    """Weights as compiled code needs them. A large table's values are read only the first time."""
    weights = _shaped(weights, kind)
    if weights.size < 1000 or _sound_tables.get(id(weights)) is not weights:
        _check_size(weights, kind)
        _sound_tables[id(weights)] = weights
    return weights


def changeable(weights: NDArray[Any], kind: str) -> NDArray[Any]:
    if _shaped(weights, kind) is not weights or not weights.flags.writeable:
        needed = np.dtype(_TYPES[kind]).name
        raise ValueError(f"weights are changed in place, so they must be a whole array of {needed}")
    return weights


def _shaped(given: Any, kind: str) -> NDArray[Any]:
    weights = np.ascontiguousarray(given, _TYPES[kind])
    if weights.shape != SHAPES[kind]:
        raise ValueError(f"a {kind} model has weights of shape {SHAPES[kind]}, not {weights.shape}")
    return weights


def _check_size(weights: NDArray[Any], kind: str) -> None:
    if not is_sound(weights, kind):
        limit = MAX_WEIGHT[kind]
        raise ValueError(f"every weight must be a number from {-limit:g} to {limit:g}")


def is_sound(weights: NDArray[Any], features: str) -> bool:
    return bool(np.abs(weights).max() <= MAX_WEIGHT[features])  # False for NaN too


def _is_to_move(game: Game, side: Side | None) -> bool:
    if side not in (None, *SIDES):
        raise ValueError(f'the side is "black" or "red", not {side!r}')
    return side in (None, game.turn)
