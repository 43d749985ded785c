"""A match's games and score, and how far it can be trusted."""

import math
from array import array
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple

import numpy as np

from checkers.game import Game, game_after

MAX_GAMES = 100_000
A, B = 0, 1


class PlayedGame(NamedTuple):
    number: int
    """From 0. Games 2k and 2k + 1 share an opening, and A has Black in the first."""
    score: float
    """A's: 1, 0.5 or 0."""
    moves: str
    seconds: tuple[array[float], array[float]]
    """The time of each unforced move, for A and for B."""

    def replay(self) -> Game:
        return game_after(self.moves)


class Timing(NamedTuple):
    """Seconds for an unforced move."""

    mean: float
    percentile_99: float


@dataclass
class MatchResult:
    """The games that are finished, as A sees them."""

    games: list[PlayedGame] = field(default_factory=list)
    wins: int = 0
    draws: int = 0
    losses: int = 0

    def add(self, game: PlayedGame) -> None:
        self.games.append(game)
        self.wins += game.score == 1
        self.draws += game.score == 0.5
        self.losses += game.score == 0

    @property
    def score(self) -> float:
        return (self.wins + self.draws / 2) / len(self.games) if self.games else 0.5

    @property
    def interval(self) -> tuple[float, float]:
        """Where the true score lies, with 95% confidence."""
        by_opening = defaultdict(list)
        for game in self.games:
            by_opening[game.number // 2].append(game.score)
        pairs: dict[float, float] = defaultdict(float)
        for scores in by_opening.values():
            pairs[fmean(scores)] += len(scores) / 2
        return score_interval(pairs)

    def timing(self, player: int) -> Timing:
        """The measured time of `A` or `B`."""
        times = np.concatenate([[], *(game.seconds[player] for game in self.games)])
        if not times.size:
            return Timing(0.0, 0.0)
        return Timing(float(times.mean()), float(np.percentile(times, 99)))


def score_interval(pairs: Mapping[float, float]) -> tuple[float, float]:
    """The 95% interval of the true score, given how many pairs of games made each mean score.

    The two games of a pair share an opening, so the pair is the unit. The interval holds every
    true score under which the results seen are not too unlikely (a likelihood-ratio test). With
    many games it is the usual mean ± 1.96 errors, but it keeps a width when all games end alike.

    >>> [round(end, 3) for end in score_interval({0.5: 50})]
    [0.48, 0.52]
    """
    total = sum(pairs.values())
    if not total:
        return 0.0, 1.0
    mean = sum(score * count for score, count in pairs.items()) / total
    freedom = max(total - 1, 1)
    errors = 1.96 + 2.37 / freedom + 2.82 / freedom**2  # Student's t: few pairs ask for more

    def plausible(true_score: float) -> bool:
        return 0 < true_score < 1 and _surprise(pairs, true_score) <= errors**2

    return _last_true(plausible, mean, 0.0), _last_true(plausible, mean, 1.0)


def elo(score: float) -> float | None:
    """The gap in rating that would give this score. No gap gives 0 or 1."""
    return 400 * math.log10(score / (1 - score)) if 0 < score < 1 else None


def _surprise(pairs: Mapping[float, float], mean: float) -> float:
    """Twice the log of the likelihood lost by tilting the results until they have this mean."""
    gaps = [(score - mean, count) for score, count in pairs.items()]

    def still_rising(tilt: float) -> bool:
        return sum(count * gap / (1 + tilt * gap) for gap, count in gaps) > 0

    # At these two tilts, the rest of the weight goes to 2-0 or 0-2, even if neither was seen.
    tilt = _last_true(still_rising, 0.999999 / (mean - 1), 0.999999 / mean)
    return 2 * sum(count * math.log1p(tilt * gap) for gap, count in gaps)


def _last_true(holds: Callable[[float], bool], inside: float, outside: float) -> float:
    """Bisect for the point between the two where `holds` stops being true."""
    for _ in range(30):
        middle = (inside + outside) / 2
        inside, outside = (middle, outside) if holds(middle) else (inside, middle)
    return inside
