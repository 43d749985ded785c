"""What a model with windows has learned, measured on boards from its own games.

Its weights mean nothing one by one, so this asks it questions instead: what is lost when this
piece is taken off, and what does this arrangement usually add? Answers are in points of the
score, which is V̂ before it is squashed. The side to move is shown as Black.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

import numpy as np

from checkers.bitboard import BITS, Board, square_of, to_position
from checkers.pieces import Position
from checkers.rules import is_quiet
from learner.experiment_generator import ExperimentGenerator
from learner.model import Model
from learner.performance_system import PerformanceSystem
from learner.value.hypothesis import score

GAMES = 700
BATCH = 50
DEEPEST = 2  # a model that was trained more deeply would keep the user waiting
LEAST_SEEN = 40  # a mean of fewer boards says little
DECIDED = 100  # past this score V̂ hardly moves, so training leaves the score to drift
EXTREMES = 5


class Mean(NamedTuple):
    points: float
    seen: int


class Pattern(NamedTuple):
    window: int
    position: Position
    """The pieces inside the window."""
    adds: Mean

    @property
    def is_even(self) -> bool:
        """Whether the sides have the same material in it, so that only the shape counts."""
        pieces = self.position.pieces.values()
        black, red = ([p.king for p in pieces if p.side == side] for side in ("black", "red"))
        return sorted(black) == sorted(red)


class Insight(NamedTuple):
    boards: int
    men: dict[int, Mean]
    """What a man is worth on each square where one stood often enough."""
    kings: dict[int, Mean]
    patterns: list[Pattern]
    """Best first."""

    def extremes(self, window: int | None = None, even: bool = True) -> dict[str, list[Pattern]]:
        """The "best" and "worst" few of one window, or else of all, with no window twice.

        One window's extremes are much alike, and would crowd out the other windows'.
        """
        kept = [p for p in self.patterns if window in (None, p.window) and (p.is_even or not even)]
        half = (len(kept) + 1) // 2
        ends = {"best": kept[:half], "worst": kept[half:][::-1]}
        if window is None:
            ends = {end: _first_of_each_window(ranked) for end, ranked in ends.items()}
        return {end: ranked[:EXTREMES] for end, ranked in ends.items()}


def study(model: Model, games: int = GAMES) -> Insight:
    """The same model always gives the same answers."""
    boards = quiet_boards(model, games)
    return Insight(len(boards), *_square_worths(model, boards), _patterns(model, boards))


def quiet_boards(model: Model, games: int) -> list[Board]:
    """The different undecided boards of some self-play games on which V̂ is asked its opinion."""
    depth = min(model.settings.depth, DEEPEST)
    settings = replace(model.settings, source="openings", seed=0, depth=depth)
    generator, performer = ExperimentGenerator(settings), PerformanceSystem(settings)
    played, hypothesis = [], model.hypothesis
    for first in range(0, games, BATCH):
        starts = generator.propose(model.weights, range(first, min(first + BATCH, games)))
        played.append(performer.play(starts, model.weights).arrays.boards)
    boards = map(tuple, np.unique(np.concatenate(played), axis=0).tolist())
    return [b for b in boards if is_quiet(b) and abs(score(hypothesis, b)) < DECIDED]


def _square_worths(model: Model, boards: list[Board]) -> tuple[dict[int, Mean], dict[int, Mean]]:
    men: dict[int, list[float]] = defaultdict(list)
    crowned: dict[int, list[float]] = defaultdict(list)
    hypothesis = model.hypothesis
    for board in boards:
        own, opponent, kings = board
        whole = score(hypothesis, board)
        for bit in range(BITS):
            piece = 1 << bit
            if own & piece and is_quiet(without := (own & ~piece, opponent, kings & ~piece)):
                losses = crowned if kings & piece else men
                losses[bit].append(whole - score(hypothesis, without))
    return _by_square(men), _by_square(crowned)


def _by_square(losses: dict[int, list[float]]) -> dict[int, Mean]:
    often = (bit for bit in sorted(losses) if len(losses[bit]) >= LEAST_SEEN)
    return {square_of(bit, "black"): _mean(losses[bit]) for bit in often}


def _patterns(model: Model, boards: Iterable[Board]) -> list[Pattern]:
    added = defaultdict(list)
    for board in boards:
        own, opponent, kings = board
        for window, (_, amount, inside, _) in enumerate(model.kind.terms(model.weights, board)):
            if (own | opponent) & inside:  # an empty window makes no picture
                pieces = own & inside, opponent & inside, kings & inside
                added[window, pieces].append(amount)
    found = [
        Pattern(window, to_position(pieces, "black"), _mean(amounts))
        for (window, pieces), amounts in added.items()
        if len(amounts) >= LEAST_SEEN
    ]
    return sorted(found, key=lambda pattern: -pattern.adds.points)


def _first_of_each_window(patterns: list[Pattern]) -> list[Pattern]:
    first: dict[int, Pattern] = {}
    for pattern in patterns:
        first.setdefault(pattern.window, pattern)
    return list(first.values())


def _mean(points: list[float]) -> Mean:
    return Mean(fmean(points), len(points))
