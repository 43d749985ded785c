"""How the user has fared against each level, in all and of late."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from checkers.app.play.seats import score_of, seats_from_tags
from checkers.files import own_games_path
from checkers.pdn import Record, iter_pdn
from checkers.pieces import other
from learner.ewma import EWMA
from learner.levels import LEVELS

FORM_FACTOR = 0.25  # the newest game's share of the recent form
LAST_GAMES, FEWEST_GAMES = 4, 3  # on which another level is suggested


@dataclass
class Standing:
    won: int = 0
    drawn: int = 0
    lost: int = 0
    unaided: int = 0  # of the wins
    form: EWMA = field(default_factory=lambda: EWMA(FORM_FACTOR))
    scores: list[float] = field(default_factory=list)  # a win with help counts as a draw

    def add(self, score: float, aided: bool) -> None:
        self.won += score == 1
        self.drawn += score == 0.5
        self.lost += score == 0
        self.unaided += score == 1 and not aided
        self.form.update(score)
        self.scores.append(min(score, 0.5) if aided else score)


def games_if_any(path: Path) -> Iterable[Record]:
    return iter_pdn(path) if path.exists() and path.stat().st_size else []


def suggested_level(level: int) -> int:
    """One up after a recent score of three quarters against it, and one down after a quarter."""
    scores = standings()[level].scores[-LAST_GAMES:]
    if len(scores) < FEWEST_GAMES:
        return level
    share = sum(scores) / len(scores)
    return min(max(level + (share >= 0.75) - (share <= 0.25), min(LEVELS)), max(LEVELS))


def standings() -> dict[int, Standing]:
    """The standing against each level, from the user's games, oldest first."""
    by_level = {level: Standing() for level in LEVELS}
    for record in games_if_any(own_games_path()):
        computers = seats_from_tags(record.tags)
        if len(computers) == 1:
            ((side, computer),) = computers.items()
            if (score := score_of(other(side), record.result)) is not None:
                by_level[computer.level].add(score, aided="Aided" in record.tags)
    return by_level
