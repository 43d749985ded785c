"""The statistics of real games: fresh self-play, a saved run, a PDN file or the user's own."""

import threading
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from checkers.checks import check_number
from checkers.files import OWN_GAMES
from learner.experience.arrays import Integers, Values
from learner.experience.recorded_games import games_file
from learner.model import Model, load_model, untrained
from learner.runs.run import Run, Turn
from learner.settings import MAX_GAMES, Settings
from learner.training import Trainer
from learner.value.linear.features import fill_the_six
from learner.value.linear.lists import BOOK

SELF_PLAY = "self-play"
MOST_POSITIONS = 800_000  # later games still count, but their boards are not kept
STAGE_GAMES, MOST_STAGES = 10, 200  # self-play keeps its hypothesis this often, this many times
MID_GAME_PIECES = (12, 18)


class PerGame(NamedTuple):
    plies: Values
    captures: Values
    errors: Values  # the root mean square of V_train(b) - V̂(b); NaN if there was no example


class Positions(NamedTuple):
    """Every board that is not final, as the side to move sees it."""

    features: NDArray[np.int8]  # x1 to x6
    results: Values  # +100, 0 or -100; NaN if the game is unfinished
    games: Integers  # the number of its game

    def decided_mid_game(self) -> NDArray[np.bool_]:
        """Which boards are from the middle of a game whose result is known."""
        pieces = self.features[:, 0] + self.features[:, 1]
        least, most = MID_GAME_PIECES
        return np.asarray((least <= pieces) & (pieces <= most) & ~np.isnan(self.results))


@dataclass(frozen=True, eq=False)
class Statistics:
    description: str
    per_game: PerGame
    positions: Positions
    stages: list[Model]  # the hypothesis at times along the way
    model: Model | None  # the saved run, if that is the source
    file: Path | None  # the PDN file, if that is


def gather(
    source: str,
    games: int,
    seed: int = 1,
    stop: threading.Event | None = None,
) -> Statistics:
    """Turn the training loop for so many games, or until a file ends, and keep the statistics.

    A learner starts from zero weights on self-play or on a file's games. A saved run stores no
    games, so a copy of its model plays on.

    >>> len(gather("self-play", games=50).per_game.plies)
    50
    """
    check_number("the number of games", games, 1, MAX_GAMES, whole=True)
    is_file = source == OWN_GAMES or Path(source).suffix.lower() in (".pdn", ".txt")
    file, model = games_file(source) if is_file else None, None
    if file:
        start = untrained(Settings(seed=seed, source=str(file)))
    elif source == SELF_PLAY:
        start = untrained(Settings(seed=seed))
    else:
        model = _saved_run(source)
        start = Model(model.weights, Settings.of(model.settings.features, seed=seed, depth=0))
    trainer = Trainer(run := Run(start))
    games = min(games, len(run.recorded.games)) if run.recorded else games

    per_game, positions, stages, kept = [], [], [start], 0
    while turn := trainer.turn(games):
        per_game.append(_per_game(turn))
        if kept < MOST_POSITIONS:
            positions.append(_positions(turn))
            kept += len(positions[-1].games)
        if not model and turn.games.stop % STAGE_GAMES == 0 and len(stages) < MOST_STAGES:
            stages.append(Model(run.weights, run.settings))
        if stop and stop.is_set():
            break
    if model:
        stages = [model.at(point) for point in model.history if point.weights] or stages

    name = {SELF_PLAY: "fresh self-play", OWN_GAMES: "your collection"}.get(source)
    name = name or f"{'the model ' if model else ''}{Path(source).name}"
    return Statistics(
        f"{run.games:,} games from {name}",
        PerGame(*map(np.concatenate, zip(*per_game, strict=True))),
        Positions(*map(np.concatenate, zip(*positions, strict=True))),
        stages,
        model,
        file,
    )


def _saved_run(source: str) -> Model:
    try:
        return load_model(source)
    except FileNotFoundError:
        kinds = f"{SELF_PLAY}, {OWN_GAMES}, a .pdn file or a model"
        raise ValueError(f"the source must be {kinds}, and there is no model {source}") from None


def _per_game(turn: Turn) -> PerGame:
    boards, bounds = turn.traces.arrays.boards, turn.traces.arrays.bounds
    pieces = np.bitwise_count(boards[:, 0] | boards[:, 1]).astype(np.float64)
    game_of_example = bounds.searchsorted(turn.examples.arrays.rows, side="right") - 1
    squares = np.bincount(game_of_example, turn.errors**2, len(turn.traces))
    examples = np.bincount(game_of_example, minlength=len(turn.traces))
    first, last = bounds[:-1], bounds[1:] - 1
    errors = np.sqrt(squares / np.where(examples, examples, np.nan))
    return PerGame((last - first).astype(np.float64), pieces[first] - pieces[last], errors)


def _positions(turn: Turn) -> Positions:
    traces = turn.traces.arrays
    games = np.arange(len(turn.traces)).repeat(np.diff(traces.bounds))
    last = traces.bounds[games + 1] - 1
    plies_left = last - np.arange(len(games))
    results = np.where(plies_left % 2, -1, 1) * traces.values[last] + 0.0  # no -0.0
    kept = plies_left > 0
    features = np.empty((kept.sum(), len(BOOK)), np.int8)
    fill_the_six(traces.boards[kept], features)
    return Positions(features, results[kept], games[kept] + turn.games.start)
