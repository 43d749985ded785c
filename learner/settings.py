"""The choices that define a training run."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

from checkers.checks import check_number
from learner.value import KINDS, SIX
from learner.value.kind import Kind

FEEDBACK = ("indirect", "direct")
SOURCES = ("openings", "start", "ballots", "endings", "surprises")
MAX_DEPTH = 12
MAX_SEED = 10**18
MAX_GAMES = 10**12
TEACHER_PLIES = 3  # how much deeper than the player the teacher looks


@dataclass(frozen=True)
class Settings:
    """The defaults suit the six features. `Settings.of` has those of any kind of model."""

    features: str = SIX.name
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
    def of(cls, features: str = SIX.name, **choices: Any) -> Self:
        """The defaults for these features, changed by the choices that are not None."""
        chosen = {name: value for name, value in choices.items() if value is not None}
        return cls(features, **{**cls(features).kind.defaults, **chosen})

    @property
    def kind(self) -> Kind:
        return KINDS[self.features]

    @property
    def is_self_play(self) -> bool:
        return self.source in SOURCES

    @property
    def deepest(self) -> int:
        """The depth of a run's deepest search, which is the teacher's if it has one."""
        return self.depth + TEACHER_PLIES * (self.feedback == "direct")

    @property
    def own_labelling(self) -> Callable[..., None] | None:
        """The kind's rule in place of the book's, where it applies."""
        return self.kind.labelling() if self.is_self_play and self.feedback != "direct" else None

    def __post_init__(self) -> None:
        for name, options in (("features", tuple(KINDS)), ("feedback", FEEDBACK)):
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
