"""Does it play better, and how does it learn? One seed misleads, so these take several."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from itertools import takewhile
from statistics import fmean, stdev
from typing import Any, NamedTuple

from checkers.checks import check_number
from checkers.machine import usable_cores
from checkers.processes import in_processes
from learner.model import Model, history_rows, untrained
from learner.runs.run import SINGLE_GAMES, Run
from learner.runs.scores import Scorer, with_scores
from learner.settings import MAX_GAMES, MAX_SEED, Settings
from learner.training import Modules, starting_model, train_until
from learner.value.linear.lists import name_of
from learner.yardsticks import duel

SEEDS, MOST_SEEDS, MOST_LARGE_SEEDS = 10, 1000, 20  # every model is held in memory
MATCH_GAMES, MATCH_DEPTH = 200, 4
GRACE = 0.5  # seconds for a process to end in, after a stop
# Greedy games, one to a turn, are mostly Python. Two threads at that would only slow each other.
_in_python = threading.Lock()


class Recipe(NamedTuple):
    """A training run, but for its seed."""

    settings: Settings
    modules: Modules
    games: int

    @staticmethod
    def of(games: int | None = None, **choices: Any) -> Recipe:
        """From the arguments of `train`."""
        modules, settings = Modules.taken_from(choices), starting_model(**choices).settings
        games = settings.kind.games if games is None else games
        check_number("the number of games", games, 1, MAX_GAMES, whole=True)
        return Recipe(settings, modules, games)

    def train(self, seed: int, stop: threading.Event, *listeners: Any) -> Model:
        run = Run(untrained(replace(self.settings, seed=seed)), listeners)
        if not self.settings.deepest:
            with _in_python:
                train_until(run, min(self.games, SINGLE_GAMES), 1, stop, self.modules)
        train_until(run, self.games, 1, stop, self.modules)
        return run.model()

    def __str__(self) -> str:
        own = (name_of(module) for module in self.modules if module not in Modules())
        return ", ".join([self.settings.describe(), *own])


class Verdict(NamedTuple):
    one: Recipe
    other: Recipe
    terms: str
    scores: list[float]
    """The first's score against the other on each seed. A win is 1, and a draw ½."""

    @property
    def score(self) -> float:
        return fmean(self.scores)

    @property
    def interval(self) -> tuple[float, float]:
        """Where the mean over all seeds lies, with 95% confidence (Student's t). A seed's score
        has both the luck of its training and that of its match in it."""
        from scipy.special import stdtrit

        count = len(self.scores)
        if count < 2:
            return 0.0, 1.0
        reach = float(stdtrit(count - 1, 0.975) * stdev(self.scores) / count**0.5)
        return max(self.score - reach, 0.0), min(self.score + reach, 1.0)

    @property
    def answer(self) -> str:
        low, high = self.interval
        if low <= 0.5 <= high:
            return "No clear difference."
        return "It plays better." if low > 0.5 else "It plays worse."

    def __repr__(self) -> str:
        (low, high), scores = self.interval, self.scores
        return (
            f"{self.answer} It scores {self.score:.1%} (95% interval {low:.1%} to {high:.1%}). "
            f"Its {len(scores)} seeds score from {min(scores):.0%} to {max(scores):.0%}."
        )


def compare(
    features: Any = None,
    against: Any = "six",
    *,
    seeds: int = SEEDS,
    match_games: int = MATCH_GAMES,
    match_depth: int = MATCH_DEPTH,
    threads: int | None = None,
    stop: threading.Event | None = None,
    on_seed: Callable[[Verdict], object] | None = None,
    **choices: Any,
) -> Verdict:
    """Train two learners on each seed, and play one against the other.

    The choices are those of `train`. The other learner has the built-in modules, and the features
    `against` with the same settings and games. Or `against` is a dict of choices of its own.
    """
    one = Recipe.of(features=features, **choices)
    if isinstance(against, dict):
        other = Recipe.of(**{"games": one.games} | against)
    else:
        other = Recipe.of(one.games, features=against)
        if one.settings.kind.names and other.settings.kind.names:  # only the features may differ
            other = other._replace(settings=replace(one.settings, features=other.settings.features))
    check_number("the number of seeds", seeds, 2, MOST_SEEDS, whole=True)
    check_number("the number of games in a match", match_games, 2, MAX_GAMES, whole=True)
    Settings(depth=match_depth)

    def match(stop: threading.Event, seed: int) -> float:
        mine, theirs = one.train(seed, stop), other.train(seed, stop)
        games = 1 if stop.is_set() else match_games
        return float(duel(mine, match_depth, theirs, match_depth, games, seed).mean())

    lengths = dict.fromkeys(f"{r.games:,} games with η = {r.settings.rate:g}" for r in (one, other))
    terms = (
        f"On each seed, both trained for {', and '.join(lengths)}. Then they played "
        f"{match_games:,} games at depth {match_depth}. A win scores 100%, and a draw 50%."
    )
    verdict = Verdict(one, other, terms, [])
    for score in _on_each_seed(match, (one, other), seeds, threads, stop):
        verdict = verdict._replace(scores=[*verdict.scores, score])
        if on_seed:
            on_seed(verdict)
    return verdict


class Curves(list[dict[str, Any]]):
    """A row for each checkpoint of each seed, which `pandas.DataFrame` takes."""

    def __init__(self, label: str, models: Sequence[Model]) -> None:
        super().__init__(history_rows(models))
        self.label, self.models = label, models

    def __repr__(self) -> str:
        return f"<Curves of {self.label}: {len(self.models)} seeds, {len(self):,} rows>"


def learning_curves(
    games: int | None = None, *, seeds: int = SEEDS, threads: int | None = None, **choices: Any
) -> Curves:
    """Train on several seeds, with scores along the way. The choices are those of `train`."""
    recipe = Recipe.of(games, **choices)

    def learn(stop: threading.Event, seed: int) -> Model:
        model = recipe.train(seed, stop, Scorer())
        return model if stop.is_set() else with_scores(model)

    return Curves(str(recipe), [*_on_each_seed(learn, [recipe], seeds, threads)])


def seed_range(settings: Settings, count: int) -> range:
    most = MOST_SEEDS if settings.kind.names else MOST_LARGE_SEEDS
    check_number("the number of seeds", count, 1, most, whole=True)
    check_number("the last seed", settings.seed + count - 1, 0, MAX_SEED, whole=True)
    return range(settings.seed, settings.seed + count)


def _on_each_seed[Result](
    job: Callable[[threading.Event, int], Result],
    recipes: Sequence[Recipe],
    count: int,
    threads: int | None,
    stop: threading.Event | None = None,
) -> Iterator[Result]:
    """The results of the seeds that were finished before `stop`."""
    seeds, stop = seed_range(recipes[0].settings, count), stop or threading.Event()
    check_number("the number of threads", threads := threads or usable_cores(), 1, 256, whole=True)
    with ExitStack() as cleanup:
        if any(recipe.settings.kind.functions for recipe in recipes):  # they hold Python's lock
            jobs = in_processes(lambda stop, _: partial(job, stop), seeds, threads, stop, GRACE)
            results: Iterator[Result] = cleanup.enter_context(closing(jobs))
        else:
            pool = cleanup.enter_context(ThreadPoolExecutor(threads))
            cleanup.push(lambda failure, *_: stop.set() if failure else None)
            results = pool.map(partial(job, stop), seeds)
        yield from takewhile(lambda _: not stop.is_set(), results)
