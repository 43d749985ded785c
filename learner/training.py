"""The training loop, which joins the four modules.

Experiment Generator --start board--> Performance System --game trace--> Critic
        ^                                                                  |
        +------------hypothesis------ Generalizer <---training examples----+
"""

import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace
from typing import Any

from checkers.checks import check_number
from learner.critic import Critic
from learner.experience.recorded_games import games_file
from learner.experiment_generator import ExperimentGenerator
from learner.generalizer import Generalizer
from learner.model import Model, untrained
from learner.performance_system import PerformanceSystem
from learner.runs.run import Run, Turn, thread_count
from learner.settings import MAX_GAMES, Settings


class Trainer:
    """The four modules, at work on a run's hypothesis."""

    def __init__(self, run: Run) -> None:
        self.run, settings = run, run.settings
        self.experiment_generator = ExperimentGenerator(settings)
        self.performance_system = PerformanceSystem(settings)
        self.critic = Critic(settings)
        self.generalizer = run.schedule(Generalizer(settings))

    def turn(self, until: int = MAX_GAMES) -> Turn | None:
        """Go once round the loop, unless the run already has `until` games."""
        hypothesis, games = self.run.weights, self.run.next_games(until)
        if not games:
            return None
        if self.run.recorded:  # a file's games are traces already
            traces = self.run.recorded.traces(games)
        else:
            starts = self.experiment_generator.propose(hypothesis, games)
            traces = self.performance_system.play(starts, hypothesis)
        examples = self.critic.label(traces, hypothesis)
        errors = self.generalizer.learn(hypothesis, examples)
        self.run.record(turn := Turn(games, traces, examples, errors))
        return turn


def train(
    games: int | None = None,
    *,
    resume: Model | None = None,
    threads: int | None = None,
    **choices: Any,
) -> Model:
    """Train from zero weights, or go on from a model. The choices are the fields of `Settings`.

    >>> model = train(games=2000, seed=1)
    >>> bool(model.weights[1] > 0 > model.weights[2])
    True
    """
    run = Run(starting_model(resume, **choices))
    games = run.kind.games if games is None else games
    check_number("the number of games", games, 0, MAX_GAMES - run.games, whole=True)
    if games:
        train_until(run, run.games + games, threads)
    return run.model()


def starting_model(resume: Model | None = None, **choices: Any) -> Model:
    """Zero weights, or a model to go on from, with the settings that are not None changed."""
    chosen = {name: value for name, value in choices.items() if value is not None}
    settings = replace(resume.settings, **chosen) if resume else Settings.of(**chosen)
    if resume and settings.kind != resume.kind:
        raise ValueError(f"a {resume.kind.name} model cannot change its features")
    if not settings.is_self_play:
        settings = replace(settings, source=str(games_file(settings.source)))
    return replace(resume, settings=settings) if resume else untrained(settings)


def train_until(
    run: Run, games: int, threads: int | None = None, stop: threading.Event | None = None
) -> None:
    """Turn the loop until the run has this many games, `stop` is set, or Ctrl-C is pressed.

    Threads share one hypothesis. Each finishes its turn, so the run is whole when this ends.
    """
    failed = threading.Event()

    def work() -> None:
        trainer = Trainer(run)
        while not failed.is_set() and not (stop and stop.is_set()) and trainer.turn(games):
            pass

    count = thread_count(run.settings, threads)
    with ThreadPoolExecutor(count) as pool:
        try:
            for worker in as_completed([pool.submit(work) for _ in range(count)]):
                worker.result()
        finally:
            failed.set()
