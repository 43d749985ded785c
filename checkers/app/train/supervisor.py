"""Training from a terminal, on one seed or several. Each run is saved however it ends."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from checkers.app.text import describe
from checkers.machine import usable_cores
from checkers.processes import in_processes
from learner.experiments import seed_range
from learner.model import Model
from learner.runs.autosave import Autosave
from learner.runs.run import DivergedError, Run
from learner.runs.scores import Scorer
from learner.settings import Settings
from learner.training import starting_model, train, train_until
from learner.value.files import new_model_path

POLL_SECONDS = 0.2
PATIENCE_SECONDS = 2.0  # for the last turn. A game at a great depth can take minutes.
GRACE_SECONDS = 30.0  # to save in, after a stop


def seed_files(settings: Settings, count: int, out: Path) -> dict[int, Path]:
    """The first seed's model goes to `out`, and the others beside it."""
    first, *others = seed_range(settings, count)
    return {first: out} | {seed: out.with_stem(f"{out.stem}-seed-{seed}") for seed in others}


@dataclass
class Supervisor:
    start: Model
    games: int
    files: dict[int, Path]
    threads: int | None
    tell: Callable[[str], object]

    def train(
        self, stop: threading.Event, on_progress: Callable[[int, str], object]
    ) -> list[Model]:
        """Every model that was begun. `on_progress` is given the games played, and a note."""
        if len(self.files) == 1:
            return [self._see_through(self.start.settings.seed, self.threads, stop, on_progress)]
        train(1, features=self.start.settings.features)  # loads the code once, for all processes
        models, failures, cores = [], [], self.threads or usable_cores()
        for result in in_processes(self._worker, [*self.files], cores, stop, GRACE_SECONDS):
            if isinstance(result, Model):
                models.append(result)
            elif result:
                failures.append(result)
                stop.set()
            on_progress(len(models) * self.games, f"{len(models)} of {len(self.files)} seeds")
        if failures:
            saved = [f"Saved as {self.files[model.settings.seed]}" for model in models]
            raise ValueError("\n".join(failures + saved))
        return models

    def _worker(self, stop: threading.Event, _: ExitStack) -> Callable[[int], Model | str]:
        return partial(self._try, stop)

    def _try(self, stop: threading.Event, seed: int) -> Model | str:
        """The model, or what went wrong, or nothing if it was stopped before its first game."""
        try:
            return self._see_through(seed, 1, stop, lambda *_: None)
        except InterruptedError:
            return ""
        except (ValueError, OSError) as error:
            return f"with seed {seed}, {describe(error)}"

    def _see_through(
        self,
        seed: int,
        threads: int | None,
        stop: threading.Event,
        show: Callable[[int, str], object],
    ) -> Model:
        start = starting_model(self.start, seed=seed)
        autosave = Autosave(self.files[seed], self.tell)
        run, pool = Run(start, [Scorer(), autosave]), ThreadPoolExecutor(1)
        training = pool.submit(train_until, run, start.games + self.games, threads, stop)
        pool.shutdown(wait=False)
        try:
            while not stop.is_set() and not wait([training], POLL_SECONDS).done:
                scores = [*run.scores.values()][-1].values() if run.scores else ()
                note = f"{run.games:,} games, error {run.latest.error:.1f}"
                show(run.games - start.games, note + "".join(f", score {s:.0%}" for s in scores))
            if wait([training], PATIENCE_SECONDS).done:
                training.result()
            if self.games and run.games == start.games:
                raise InterruptedError("stopped before the first game ended, so nothing was saved")
            return autosave.save(run)
        except DivergedError as error:
            raise DivergedError(f"{error} {autosave.withdraw()}") from error
        except OSError as error:
            if run.games == start.games:
                raise
            run.model().save(spare := new_model_path(run.settings.describe("seed")))
            raise OSError(f"{describe(error)}. The model is in {spare}") from error
        except BaseException:
            stop.set()
            raise
