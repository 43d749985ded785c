"""One run repeated on several seeds, side by side."""

import os
from collections.abc import Callable, Generator, Iterator
from functools import partial

from checkers.app.train.scores import ScoredRun, with_scores
from learner.model import Model
from learner.parallel import in_processes
from learner.run import DivergedError, Run
from learner.settings import MAX_SEED, check_number
from learner.training import Trainer, starting_model, train_until

MOST_SEEDS = {"six": 1000, "patterns": 20}  # every model is held in memory


def train_seeds(
    start: Model,
    games: int,
    count: int,
    *,
    processes: int | None = None,
    scored: bool = False,
    stopped: Callable[[], bool] = lambda: False,
) -> Iterator[Model]:
    """Train on the start's seed and those after it. Models come in the order that they finish."""
    first = start.settings.seed
    check_number("the number of seeds", count, 1, MOST_SEEDS[start.settings.features], whole=True)
    check_number("the last seed", first + count - 1, 0, MAX_SEED, whole=True)
    Trainer(Run(start))  # reads the source and builds the tables once, for all the processes
    work = partial(_train_each, start, games, scored)
    processes = min(count, processes or os.cpu_count() or 1)
    return in_processes(work, range(first, first + count), processes, stopped)


def _train_each(
    start: Model, games: int, scored: bool, seeds: Iterator[int]
) -> Generator[Model, None, None]:
    for seed in seeds:
        try:
            run = (ScoredRun if scored else Run)(starting_model(start, seed=seed))
            train_until(run, start.games + games, threads=1)
            model = run.model()
        except DivergedError as error:
            raise DivergedError(f"with seed {seed}, {error} Nothing was saved.") from error
        yield with_scores(model) if scored else model
