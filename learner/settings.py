"""The choices that define a training run."""

from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any, Self

FEATURES = ("six", "patterns")
FEEDBACK = ("indirect", "direct")
SOURCES = ("openings", "start", "ballots", "endings", "surprises")
MAX_DEPTH = 12
MAX_SEED = 10**18
MAX_GAMES = 10**12

DEFAULT_GAMES = {"six": 2_000, "patterns": 2_400_000}
_PATTERN_DEFAULTS = {"rate": 0.06, "explore": 0.03, "depth": 2}


@dataclass(frozen=True)
class Settings:
    """The defaults suit the six features. `Settings.of("patterns")` has those for patterns."""

    features: str = "six"
    seed: int = 1
    rate: float = 0.001
    """η, the size of a learning step."""
    explore: float = 0.1
    """ε, the share of moves that are played at random."""
    depth: int = 0
    """How many plies the Performance System searches. 0 is the book's greedy choice."""
    feedback: str = "indirect"
    source: str = "openings"
    """One of SOURCES, or the path of a PDN file."""

    @classmethod
    def of(cls, features: str = "six", **choices: Any) -> Self:
        """The defaults for these features, changed by the choices that are not None."""
        defaults = _PATTERN_DEFAULTS if features == "patterns" else {}
        chosen = {name: value for name, value in choices.items() if value is not None}
        return cls(features, **{**defaults, **chosen})

    def __post_init__(self) -> None:
        for name, options in (("features", FEATURES), ("feedback", FEEDBACK)):
            if getattr(self, name) not in options:
                raise ValueError(
                    f"{name} must be {' or '.join(options)}, not {getattr(self, name)!r}"
                )
        check_number("the seed", self.seed, 0, MAX_SEED, whole=True)
        check_number("the learning rate", self.rate, 0, 1)
        check_number("the share of random moves", self.explore, 0, 1)
        check_number("the depth", self.depth, 0, MAX_DEPTH, whole=True)
        # Plain types, whatever was passed: they go into JSON and into compiled code.
        for name, kind in _PLAIN_TYPES.items():
            object.__setattr__(self, name, kind(getattr(self, name)))


_PLAIN_TYPES = {"seed": int, "rate": float, "explore": float, "depth": int, "source": str}


def check_number(name: str, value: Any, low: float, high: float, whole: bool = False) -> None:
    is_number: bool = isinstance(value, Integral if whole else Real)
    if not is_number or not low <= value <= high:
        kind = "a whole number" if whole else "a number"
        raise ValueError(f"{name} must be {kind} from {low:,} to {high:,}, not {value!r}")
