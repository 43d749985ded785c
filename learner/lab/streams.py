"""Streams for the EWMA: four statistics of games, and three classic cases with their twins."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from checkers.pdn import read_pdn
from learner.experience.arrays import Values
from learner.lab.statistics import Statistics
from learner.model import Model, load_model, material_model
from learner.training import train
from learner.value import SIX
from learner.yardsticks import duel

TEST_GAMES = 10  # for each stage of a run
MATCH_GAMES, STREAK_GAMES, LONGEST_MATCH, RIVAL_GAMES = 400, 12, 2_000, 100
Z_CHANCE, Z_POWER = 1.96, 1.645  # 95% of a normal curve lies within the one, and below the other
BLACKS_SCORE = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}


@dataclass(frozen=True)
class Chance:
    """What luck alone would give: values with this mean and standard deviation."""

    name: str
    mean: float
    deviation: float

    def reach(self, samples: Values) -> Values:
        """How far the mean of so many values strays, 19 times in 20."""
        return np.asarray(Z_CHANCE * self.deviation / np.sqrt(samples))

    def samples_to_tell(self, mean: float, deviation: float) -> int | None:
        """How many values from another source put its mean out of luck's reach, 19 times in 20."""
        if mean == self.mean:
            return None
        spread = Z_CHANCE * self.deviation + Z_POWER * deviation
        return math.ceil((spread / (mean - self.mean)) ** 2)


@dataclass(frozen=True, eq=False)
class Stream:
    title: str
    values: Values
    quantity: str
    unit: str = "game"  # what one value belongs to
    is_share: bool = False
    events: tuple[tuple[str, int], ...] = ()  # what happened, after how many values
    level: float | None = None  # the truth, where predicting the next value would miss the point
    chance: Chance | None = None
    needed: int | None = None  # values, to tell the stream from chance


def score(statistics: Statistics, seed: int) -> Stream:
    if statistics.file:
        return _recorded_score(statistics.file, len(statistics.per_game.plies))
    opponent, stages = material_model(), statistics.stages
    games = max(TEST_GAMES, MATCH_GAMES // len(stages)) if statistics.model else TEST_GAMES
    seeds = np.random.default_rng(seed).integers(2**32, size=len(stages)).tolist()
    scores = [_match(stage, opponent, 1, games, seeds[n]) for n, stage in enumerate(stages)]
    title = "The learner's score against material at depth 1"
    return Stream(title, np.concatenate(scores), "score", "test game", is_share=True)


def length(statistics: Statistics, seed: int) -> Stream:
    return _history(statistics, "Game length", "plies", "plies", statistics.per_game.plies)


def captures(statistics: Statistics, seed: int) -> Stream:
    return Stream("Pieces captured in a game", statistics.per_game.captures, "pieces")


def error(statistics: Statistics, seed: int) -> Stream:
    errors = statistics.per_game.errors
    return _history(statistics, "LMS error", "RMS error", "error", errors[~np.isnan(errors)])


def step(length: int, seed: int) -> Stream:
    values = np.repeat([200.0, 220.0], [20, 80])
    return Stream("A step from 200 to 220", values, "value", "sample", events=(("the step", 20),))


def burst(length: int, seed: int) -> Stream:
    values = np.random.default_rng(seed).normal(200, 2, 150)
    values[60:65] += 20
    return Stream("A burst of five high values", values, "value", "sample", level=200)


def die(length: int, seed: int) -> Stream:
    rolls = np.random.default_rng(seed).choice(6, length, p=[0.15] * 5 + [0.25]) + 1
    fair = Chance("a fair die", 1 / 6, math.sqrt(1 / 6 * 5 / 6))
    needed = fair.samples_to_tell(0.25, math.sqrt(0.25 * 0.75))
    title = "A die that shows a six 25% of the time"
    return Stream(title, (rolls == 6) * 1.0, "sixes", "roll", True, chance=fair, needed=needed)


def swap(length: int, seed: int) -> Stream:
    six, half = load_model(SIX.name), MATCH_GAMES // 2
    easy = _match(six, train(0), 0, half, seed)
    hard = _match(six, material_model(), 1, half, seed)
    title = "Six features against zero weights, then against material"
    events = (("new opponent", half),)
    return Stream(title, np.concatenate([easy, hard]), "score", is_share=True, events=events)


def streak(length: int, seed: int) -> Stream:
    scores = _match(load_model(SIX.name), material_model(), 1, MATCH_GAMES, seed)
    first = int(np.convolve(scores, np.ones(STREAK_GAMES), "valid").argmax())
    events = (("luckiest spell", first), ("luckiest spell", first + STREAK_GAMES))
    title = "Two players who never change: six features and material"
    return Stream(title, scores, "score", is_share=True, events=events)


def better(length: int, seed: int) -> Stream:
    rival = train(RIVAL_GAMES, seed=1)
    scores = _match(load_model(SIX.name), rival, 0, min(length, LONGEST_MATCH), seed)
    equal = Chance("equal players", 0.5, float(np.sqrt(np.mean((scores - 0.5) ** 2))))
    needed = equal.samples_to_tell(float(scores.mean()), float(scores.std()))
    title = f"The shipped six features against {RIVAL_GAMES} games of training"
    return Stream(title, scores, "score", is_share=True, chance=equal, needed=needed)


OF_GAMES: dict[str, Callable[[Statistics, int], Stream]] = {
    stream.__name__: stream for stream in (score, length, captures, error)
}
STAGED: dict[str, Callable[[int, int], Stream]] = {
    stream.__name__: stream for stream in (step, swap, burst, streak, die, better)
}


def _match(model: Model, opponent: Model, depth: int, games: int, seed: int) -> Values:
    """Scores that are independent: one game of each opening's pair, with each colour in turn."""
    pairs = duel(model, 0, opponent, depth, 2 * games, seed).reshape(-1, 2)
    return np.asarray(pairs[np.arange(games), np.arange(games) % 2])


def _history(statistics: Statistics, title: str, what: str, field: str, values: Values) -> Stream:
    """What a saved run recorded at its checkpoints, or else the value for each game."""
    if statistics.model and (history := statistics.model.history[1:]):
        recorded = np.array([getattr(checkpoint, field) for checkpoint in history])
        return Stream(f"{title}, as the run recorded it", recorded, what, "checkpoint")
    return Stream(title, values, what)


def _recorded_score(file: Path, games: int) -> Stream:
    """The score of the user, or of whoever played most of the games, or else of Black."""
    records = [record for record in read_pdn(file) if record.result in BLACKS_SCORE][:games]
    sides = [(each.tags.get("Black", "?"), each.tags.get("White", "?")) for each in records]
    played = Counter(name for pair in sides for name in pair if name.strip("? "))
    player = max(played, key=lambda name: (name == "You", played[name]), default=None)
    scores = [
        BLACKS_SCORE[record.result] if player in (None, black) else 1 - BLACKS_SCORE[record.result]
        for record, (black, white) in zip(records, sides, strict=True)
        if player in (None, black, white)
    ]
    return Stream(f"Score: {(player or 'Black')[:40]}", np.array(scores), "score", is_share=True)
