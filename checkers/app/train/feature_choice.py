"""Ticking features on and off, and painting a new one."""

from dataclasses import dataclass, field

from checkers.pieces import SQUARES
from learner.settings import Settings
from learner.value.linear.lists import BOOK, READY_MADE, Feature, name_of, read_features, shortened
from learner.value.linear.phrases import Phrase

OFFERED = {
    **{name_of(phrase): (phrase,) for phrase in BOOK},
    **{name: phrases for name, phrases in READY_MADE.items() if phrases != BOOK},
}


@dataclass
class Painting:
    """A feature in the making. With no square painted, it counts on all."""

    side: str = "both"
    counts: str = "men"
    threatened: bool = False
    squares: set[int] = field(default_factory=set)

    @property
    def phrases(self) -> tuple[Phrase, ...]:
        squares, both = frozenset(self.squares or SQUARES), self.side == "both"
        phrase = Phrase("own" if both else self.side, self.counts, self.threatened, squares)
        return (phrase, phrase.opposite()) if both else (phrase,)


class FeatureChoice:
    """
    >>> choice = FeatureChoice(Settings())
    >>> choice.tick("back row", True)
    >>> choice.settings.kind.name
    'six + back row'
    """

    def __init__(self, settings: Settings) -> None:
        self.lines: dict[str, tuple[Feature, ...]] = dict(OFFERED)
        self.ticked: set[str] = set()
        self.painting = Painting()
        listed = read_features(settings.features) if settings.kind.names else BOOK
        for each in shortened(listed, [name for name in READY_MADE if name in OFFERED]):
            self._add(name_of(each), read_features([each]))

    @property
    def features(self) -> list[Feature]:
        ticked = (features for name, features in self.lines.items() if name in self.ticked)
        return [*dict.fromkeys(feature for features in ticked for feature in features)]

    @property
    def settings(self) -> Settings:
        return Settings.of(self.features)

    def tick(self, name: str, on: bool) -> None:
        self.ticked = self.ticked | {name} if on else self.ticked - {name}

    def add_painting(self) -> None:
        for phrase in self.painting.phrases:
            self._add(name_of(phrase), (phrase,))
        self.painting.squares = set()

    def _add(self, name: str, features: tuple[Feature, ...]) -> None:
        while self.lines.get(name, features) != features:  # two functions may share a name
            name += "'"
        self.lines[name] = features
        self.ticked.add(name)
