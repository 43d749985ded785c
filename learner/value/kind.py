"""All that is special about a kind of model. The rest of the program asks, and never tests which
kind it has. The defaults are the book's.

A kind loads neither NumPy nor Numba until it computes, so that `--help` and `weights` are quick.
"""

import math
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Weights = NDArray[Any]

RawTerm = tuple[str, float, int, float | None]
"""A part of a board's score: its name, its amount, the bits of its squares, and its x if any."""


class RunStage(NamedTuple):
    games: int
    """All that the model has had."""
    share_left: float
    """Of those that this run is to add."""


class Kind:
    name: str
    choice: Any = None
    """What `Settings.features` holds for it, if that is more than its name."""
    functions: tuple[Callable[..., Any], ...] = ()
    """The user's own, which it calls."""
    shape: tuple[int, ...]
    dtype = "float64"
    max_weight = 1000.0
    names: tuple[str, ...] = ()
    """Of each weight, if there are few enough to list, to chart and to edit."""
    meanings: tuple[str, ...] = ()
    """A sentence on each, with {} for what it adds."""
    windows: tuple[int, ...] = ()
    """The parts of the board that it has pictures of, as bits."""

    defaults: Mapping[str, Any] = {}
    """Of its `Settings`."""
    games = 2_000
    opening_plies = 3, 3  # the least and the most, at random
    eleven_man_share = 0.0  # of the openings: those that begin with a man fewer on each side
    man = 16.0  # roughly what one is worth
    uses_tables = False
    values_captures = True
    """Whether V̂ means anything where a capture is pending. If not, it cannot play at depth 0."""

    title: str
    formula: str
    """What V̂ is, in a few words."""
    lesson = ""
    """What to make of a finished run."""
    lesson_of_endings = ""

    _last: Any = None

    def bind(self, weights: Weights) -> Any:
        """A NamedTuple of the weights, with the compiled methods that `hypothesis.py` lists."""
        raise NotImplementedError

    def terms(self, weights: Weights, board: tuple[int, int, int]) -> list[RawTerm]:
        return [("score", self.bind(weights).score(board), 0, None)]

    def inputs(self, board: tuple[int, int, int]) -> tuple[float, ...]:
        """x0, x1 and so on, if it has any."""
        return ()

    def pack(self, weights: Weights) -> Weights:
        """The weights as they are stored and played by."""
        return weights

    def unpack(self, packed: Weights) -> Weights:
        return packed

    def in_use(self, weights: Weights) -> Weights:
        """Without any room that `unpack` has added."""
        return weights

    def labelling(self) -> Callable[..., None] | None:
        """A kernel to label self-play in place of the Critic's `by_successor`."""
        return None

    def step(self) -> Callable[..., None] | None:
        """A kernel to learn by in place of the Generalizer's `lms`."""
        return None

    def schedule[Generalizer](
        self, seed: int, progress: Callable[[], RunStage]
    ) -> Callable[[Generalizer], Generalizer]:
        """What a run wraps its Generalizers in."""
        return lambda generalizer: generalizer

    # The same for every kind:

    def hypothesis(self, given: Any) -> Any:
        """Weights as compiled code takes them. A run asks on every turn, so the last are kept."""
        last = self._last
        if last is None or given is not last.weights or (self.names and not self.is_sound(given)):
            self.check(weights := self.shaped(given))
            self._last = last = self.bind(weights)
        return last

    def changeable(self, weights: Weights) -> Any:
        """A hypothesis to learn in. Its weights may be on their way to diverging."""
        if self.shaped(weights) is not weights or not weights.flags.writeable:
            raise ValueError(f"weights change in place, so they must be an array of {self.dtype}")
        return self.bind(weights)

    def shaped(self, given: Any) -> Weights:
        import numpy as np

        weights = np.ascontiguousarray(given, self.dtype)
        if weights.shape != self.shape:
            raise ValueError(
                f"a {self.name} model has weights of shape {self.shape}, not {weights.shape}"
            )
        return weights

    def check(self, weights: Weights) -> None:
        if not self.is_sound(self.shaped(weights)):
            limit = self.max_weight
            raise ValueError(f"every weight must be a number from {-limit:g} to {limit:g}")

    def is_sound(self, weights: Weights) -> bool:
        """False for NaN too. For a few small weights, their length is the quickest test."""
        if self.names and math.hypot(*weights.tolist()) <= self.max_weight:
            return True
        return bool(-self.max_weight <= weights.min() and weights.max() <= self.max_weight)

    def listed(self, weights: Weights) -> tuple[float, ...]:
        return tuple(weights.tolist()) if self.names else ()
