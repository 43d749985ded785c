"""How the user has fared against each level, in all and of late."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from checkers.app.play.seats import score_of, seats_from_tags
from checkers.pdn import Record
from checkers.pieces import other
from learner.ewma import EWMA
from learner.levels import LEVELS

FORM_FACTOR = 0.25  # the newest game's share of the recent form


@dataclass
class Standing:
    won: int = 0
    drawn: int = 0
    lost: int = 0
    unaided: int = 0  # of the wins
    form: EWMA = field(default_factory=lambda: EWMA(FORM_FACTOR))

    def add(self, score: float, aided: bool) -> None:
        self.won += score == 1
        self.drawn += score == 0.5
        self.lost += score == 0
        self.unaided += score == 1 and not aided
        self.form.update(score)


def standings(records: Iterable[Record]) -> dict[int, Standing]:
    """The standing against each level, from the user's games, oldest first."""
    by_level = {level: Standing() for level in LEVELS}
    for record in records:
        computers = seats_from_tags(record.tags)
        if len(computers) == 1:
            ((side, computer),) = computers.items()
            if (score := score_of(other(side), record.result)) is not None:
                by_level[computer.level].add(score, aided="Aided" in record.tags)
    return by_level
