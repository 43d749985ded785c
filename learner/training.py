"""The training loop, which joins the four modules.

Experiment Generator --start board--> Performance System --game trace--> Critic
        ^                                                                  |
        +------------hypothesis------ Generalizer <---training examples----+
"""

import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from checkers.checks import check_number
from learner.critic import Critic
from learner.experience.recorded_games import games_file
from learner.experiment_generator import ExperimentGenerator
from learner.generalizer import Generalizer
from learner.model import Model, untrained
from learner.performance_system import PerformanceSystem
from learner.runs.autosave import saving
from learner.runs.progress import showing_progress
from learner.runs.run import Listener, Run, Turn, thread_count
from learner.settings import MAX_GAMES, Settings
from learner.trace import Examples, Starts, Traces


class Modules(NamedTuple):
    """The four classes. Each is made with the settings."""

    experiment_generator: type = ExperimentGenerator
    performance_system: type = PerformanceSystem
    critic: type = Critic
    generalizer: type = Generalizer

    @staticmethod
    def taken_from(choices: dict[str, Any]) -> Modules:
        own = {name: choices.pop(name, None) for name in Modules._fields}
        for name, module in own.items():
            if module is not None and not callable(module):
                raise ValueError(f"{name} must be a class, which is made with the settings")
        return Modules(**{name: module for name, module in own.items() if module})


BUILT_IN = Modules()


class Trainer:
    """The four modules, at work on a run's hypothesis."""

    def __init__(self, run: Run, modules: Modules = BUILT_IN) -> None:
        self.run, settings = run, run.settings
        self.experiment_generator = modules.experiment_generator(settings)
        self.performance_system = modules.performance_system(settings)
        self.critic = modules.critic(settings)
        self.generalizer = run.schedule(modules.generalizer(settings))

    def turn(self, until: int = MAX_GAMES) -> Turn | None:
        """Go once round the loop, unless the run already has `until` games."""
        hypothesis, games = self.run.weights, self.run.next_games(until)
        if not games:
            return None
        if self.run.recorded:  # a file's games are traces already
            traces = self.run.recorded.traces(games)
        else:
            boards = self.experiment_generator.propose(hypothesis, games)
            starts = Starts.of(boards, self.run.settings.seed, games)
            traces = Traces.of(self.performance_system.play(starts, hypothesis))
        examples = Examples.of(self.critic.label(traces, hypothesis))
        errors = self.generalizer.learn(hypothesis, examples)
        self.run.record(turn := Turn(games, traces, examples, examples.errors(errors)))
        return turn


def train(
    games: int | None = None,
    *,
    resume: Model | None = None,
    threads: int | None = None,
    out: str | Path | None = None,
    progress: bool = False,
    callback: Listener | None = None,
    **choices: Any,
) -> Model:
    """Train from zero weights, or go on from a model.

    The choices are the fields of `Settings` and of `Modules`. `callback(run, turn)` is called after
    each turn of the loop, and ends the run by returning True. With `out`, the model is saved there
    as it goes.

    >>> model = train(games=2000, seed=1)
    >>> bool(model.weights[1] > 0 > model.weights[2])
    True
    """
    modules = Modules.taken_from(choices)
    run, stop = Run(starting_model(resume, **choices)), threading.Event()
    games = run.kind.games if games is None else games
    check_number("the number of games", games, 0, MAX_GAMES - run.games, whole=True)
    if callback:
        run.listeners.append(lambda run, turn: stop.set() if callback(run, turn) is True else None)
    with saving(run, out), showing_progress(run, games if progress else 0):
        if games:
            train_until(run, run.games + games, threads, stop, modules)
    return run.model()


def starting_model(resume: Model | None = None, **choices: Any) -> Model:
    """Zero weights, or a model to go on from, with the settings that are not None changed."""
    chosen = {name: value for name, value in choices.items() if value is not None}
    settings = replace(resume.settings, **chosen) if resume else Settings.of(**chosen)
    if resume and settings.as_json()["features"] != resume.settings.as_json()["features"]:
        raise ValueError(f"a {resume.kind.name} model cannot change its features")
    if not settings.is_self_play:
        settings = replace(settings, source=str(games_file(settings.source)))
    return replace(resume, settings=settings) if resume else untrained(settings)


def train_until(
    run: Run,
    games: int,
    threads: int | None = None,
    stop: threading.Event | None = None,
    modules: Modules = BUILT_IN,
) -> None:
    """Turn the loop until the run has this many games, `stop` is set, or Ctrl-C is pressed.

    Threads share one hypothesis. Each finishes its turn, so the run is whole when this ends.
    """
    failed = threading.Event()

    def work() -> None:
        trainer = Trainer(run, modules)
        while not failed.is_set() and not (stop and stop.is_set()) and trainer.turn(games):
            pass

    count = thread_count(run.settings, threads)
    with ThreadPoolExecutor(count) as pool:
        try:
            for worker in as_completed([pool.submit(work) for _ in range(count)]):
                worker.result()
        finally:
            failed.set()
