"""A run on a thread of its own, which takes orders and keeps to a speed."""

import threading
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import NamedTuple

from checkers.app.output_files import check_model_path
from checkers.app.text import counted
from checkers.app.train.scene import Module
from checkers.app.train.stepper import Stepper, Unit
from checkers.app.train.supervisor import PATIENCE_SECONDS
from learner.model import Model
from learner.runs.autosave import Autosave
from learner.runs.run import Run
from learner.runs.scores import Scorer
from learner.settings import MAX_GAMES
from learner.training import train

News = SimpleQueue[str | Exception]  # for the user to be told


class Speed(NamedTuple):
    label: str
    unit: Unit | None  # None is flat out
    seconds: float = 0.0  # from one showing to the next
    steps: int = 1  # between showings
    handover: float = 0.0  # the seconds given to a start board and to the Critic


SPEEDS = (
    Speed("1 move a second", "moment", 1.0, handover=3.0),
    Speed("4 moves a second", "moment", 1 / 4, handover=2.5),
    Speed("15 moves a second", "moment", 1 / 15, handover=1.5),
    Speed("60 moves a second", "moment", 1 / 30, steps=2, handover=0.5),
    Speed("1 game a second", "game", 1.0),
    Speed("10 games a second", "game", 0.1),
    Speed("100 games a second", "game", 0.1, steps=10),
    Speed("Flat out", None),
)
GLIMPSE_SECONDS = 0.125  # between scenes, flat out. Drawing more would slow the training.


class RunThread:
    """Its methods are for one thread, the window's. None waits for training but `close`."""

    def __init__(
        self, start: Model, games: int, out: Path, threads: int | None, speed: Speed, news: News
    ) -> None:
        self.start, self.speed, self.running = start, speed, False
        self.autosave = Autosave(out, news.put)
        self.run = Run(start, [Scorer(), self.autosave])
        self.stepper = Stepper(self.run, start.games + games, threads)
        self.scene = self.stepper.overview()
        self.games_a_second = 0.0
        self.busy_since: float | None = None  # set while the thread is at work on one order
        self._news = news
        self._orders: SimpleQueue[Callable[[], object] | None] = SimpleQueue()
        self._interrupt = threading.Event()
        self._due = 0.0
        self._sprint: tuple[float, int] | None = None  # when flat out began, and at what count
        self._showing = threading.Lock()
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def prepare(self) -> None:
        """Load the compiled code while the user reads, with a game that is no part of the run."""
        self._order(partial(train, 1))

    def play(self) -> None:
        self._train_on_if_finished()
        self.running, self._due = True, 0.0
        self._order(lambda: None)

    def pause(self) -> None:
        self.running = False
        self._order(lambda: None)

    def set_speed(self, speed: Speed) -> None:
        self.speed, self._due = speed, 0.0
        self._order(lambda: None)

    def set_games(self, games: int) -> None:
        self.stepper.target = self.start.games + games
        self._order(lambda: None)

    def navigate(self, go: Callable[[Stepper], object]) -> None:
        """Pause, and move the stepper."""
        self._train_on_if_finished()
        self.running = False
        self._order(partial(go, self.stepper))

    def back(self) -> None:
        self.running = False
        self._order(self.stepper.back)

    def save(self, path: Path | None = None) -> None:
        """Save between two turns, to the run's own file unless another is given."""
        self._order(partial(self._save, path))

    def glimpse(self) -> None:
        """Renew the scene while training is flat out, and has no time to."""
        with self._showing:
            if self._sprint and time.monotonic() >= self._due:
                began, first = self._sprint
                self._due = time.monotonic() + GLIMPSE_SECONDS
                self.scene = self.stepper.overview()
                self.games_a_second = (self.scene.games - first) / (time.monotonic() - began + 1e-3)
                if self.scene.games > first:
                    self.busy_since = None

    def discard(self) -> None:
        """End the run. Its file, if it has been given one, is brought up to date."""
        self.running = False
        self._order(lambda: None if self.autosave.saved_games is None else self._keep())
        self._order(None)

    def close(self) -> None:
        """End the run, and save what it has learned."""
        self.running = False
        self._order(None)
        self.wait()
        self._keep()

    def wait(self) -> None:
        """Give an ended run time to finish its turn and its saving."""
        self._thread.join(PATIENCE_SECONDS)

    def _train_on_if_finished(self) -> None:
        if self.stepper.finished:
            self.stepper.target = min(10 * self.run.games or 1, MAX_GAMES)

    def _order(self, order: Callable[[], object] | None) -> None:
        self._orders.put(order)
        self._interrupt.set()

    def _serve(self) -> None:
        while True:
            self._interrupt.clear()
            wait = max(0.0, self._due - time.monotonic()) if self.running else None
            try:
                order = self._orders.get(timeout=wait)
            except Empty:
                order = self._go_on
            if order is None:
                return
            self.busy_since = time.monotonic()
            try:
                order()
                self._show()
            except Exception as error:
                self.running = False
                self._news.put(error)
            self.busy_since = None

    def _go_on(self) -> None:
        speed, stepper, began = self.speed, self.stepper, time.monotonic()
        if speed.unit is None:
            self._sprint = began, self.run.games
            try:
                stepper.flat_out(self._interrupt)
            finally:
                with self._showing:
                    self._sprint, self._due = None, 0.0
            return
        seconds = speed.seconds
        for _ in range(speed.steps):
            stepper.step(speed.unit)
            if speed.handover and stepper.module in (Module.EXPERIMENT_GENERATOR, Module.CRITIC):
                seconds = speed.handover
                break
        if speed is self.speed:
            self._due = began + seconds

    def _show(self) -> None:
        stepper = self.stepper
        if stepper.finished or stepper.stuck:
            self.running = False
        hurried = self.running and self.speed.unit != "moment"
        self.scene = stepper.overview() if hurried else stepper.scene()
        if stepper.finished:
            self._keep()
            if self.autosave.saved_games is not None:
                self.scene = replace(self.scene, saved=self.autosave.out)
        elif stepper.stuck and self.autosave.saved_games is not None:
            self._news.put(self.autosave.withdraw())

    def _keep(self) -> None:
        """Save, if there is anything new and sound to save."""
        new = self.run.games not in (self.start.games, self.autosave.saved_games)
        if new and not self.stepper.diverged:
            self.autosave.save(self.run)

    def _save(self, path: Path | None) -> None:
        if path:
            check_model_path(path)
            (model := self.run.model()).save(path)
        else:
            model = self.autosave.save(self.run)
        self._news.put(
            f"Saved after {counted(model.games, 'game')}, as {path or self.autosave.out}"
        )
