"""The choices that define a training run."""

import pickle
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from checkers.checks import check_number
from learner.value import SIX, kind_of
from learner.value.kind import Kind
from learner.value.linear.lists import name_of

FEEDBACK = ("indirect", "direct")
SOURCES = ("openings", "start", "ballots", "endings", "surprises")
MAX_DEPTH = 12
MAX_SEED = 10**18
MAX_GAMES = 10**12
TEACHER_PLIES = 3  # how much deeper than the player the teacher looks


@dataclass(frozen=True)
class Settings:
    """The defaults suit the six features. `Settings.of` has those of any kind of model."""

    features: Any = SIX.name
    """A name such as "six" or "patterns", or a list of phrases and functions."""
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
    def of(cls, features: Any = SIX.name, **choices: Any) -> Self:
        """The defaults for these features, changed by the choices that are not None."""
        chosen = {name: value for name, value in choices.items() if value is not None}
        plain = cls(features)
        return replace(plain, **{**plain.kind.defaults, **chosen})

    @cached_property
    def kind(self) -> Kind:
        return kind_of(self.features)

    def describe(self, *always: str) -> str:
        """The features, whatever else is not usual for them, and the fields that are named.

        >>> Settings.of("six, back row", depth=2).describe("seed")
        'six + back row, depth 2, seed 1'
        """
        usual = Settings.of(self.features, seed=self.seed)
        names = (n for n in _SIGNS if n in always or getattr(self, n) != getattr(usual, n))
        words = (_SIGNS[name] + Path(str(getattr(self, name))).name for name in names)
        return ", ".join([self.kind.name, *words])

    def as_json(self) -> dict[str, Any]:
        """A function is written as its name with (), and never as its code."""
        values = {each.name: getattr(self, each.name) for each in fields(self)}
        if self.kind.functions:
            values["features"] = [f"{name_of(f)}()" if callable(f) else f for f in self.features]
        return values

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
        object.__setattr__(self, "features", self.kind.choice or self.kind.name)
        if self.feedback not in FEEDBACK:
            raise ValueError(f"feedback must be {' or '.join(FEEDBACK)}, not {self.feedback!r}")
        check_number("the seed", self.seed, 0, MAX_SEED, whole=True)
        check_number("the learning rate", self.rate, 0, 1)
        check_number("the share of random moves", self.explore, 0, 1)
        check_number("the depth", self.depth, 0, MAX_DEPTH, whole=True)
        # Plain types, whatever was passed: they go into JSON and into compiled code.
        for name, kind in _PLAIN_TYPES.items():
            object.__setattr__(self, name, kind(getattr(self, name)))

    def __reduce__(self) -> Any:
        """For another process. Plain pickle cannot carry a lambda, or a notebook's function."""
        import cloudpickle

        values = [getattr(self, each.name) for each in fields(self)]
        return _unpickle, (cloudpickle.dumps(values),)


def _unpickle(values: bytes) -> Settings:
    return Settings(*pickle.loads(values))


_SIGNS = {"rate": "η ", "explore": "ε ", "depth": "depth ", "feedback": "", "source": ""}
_SIGNS["seed"] = "seed "
_PLAIN_TYPES = {"seed": int, "rate": float, "explore": float, "depth": int, "source": str}
