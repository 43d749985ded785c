"""What can be done with a run: play against it, look into it, save it, or resume another."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import Rect

from checkers.app.charts.files import save_charts
from checkers.app.charts.learning import learning_charts, save_history
from checkers.app.text import counted
from checkers.app.train.controller import TrainController
from checkers.app.window.screen import Frame
from checkers.app.window.toolkit.file_dialog import FileDialog
from checkers.app.window.toolkit.layout import Stack, columns
from checkers.app.window.toolkit.menu import Menu
from checkers.app.window.toolkit.ui import Action, Ui
from checkers.app.window.toolkit.widgets import button
from learner.model import Model, load_model
from learner.value.files import user_models

RECENT_MODELS = 8


class Actions:
    def __init__(self, app: Frame, controller: TrainController) -> None:
        self._app, self._controller = app, controller

    def draw(self, ui: Ui, stack: Stack) -> None:
        """At the bottom of the stack."""
        save, resume = columns(stack.take_bottom(30), 1.0, 1.0, gap=6)
        weights, play = stack.take_bottom(30), stack.take_bottom(30)
        sound = not self._controller.thread.stepper.diverged
        button(ui, play, "Play against it…", partial(self._list_stages, play, "play"))
        button(ui, weights, "See its weights…", partial(self._list_stages, weights, "weights"))
        button(ui, save, "Save…", partial(self._list_savings, save), enabled=sound)
        button(ui, resume, "Resume…", partial(self._list_models, resume))

    def resume(self, path: Path) -> None:
        self._app.worker.start(lambda _: load_model(path), self._controller.begin)

    def _list_stages(self, anchor: Rect, screen: str) -> None:
        items: list[tuple[str, Action]] = [
            (f"After {counted(games, 'game')}", partial(self._take_to, screen, model))
            for games, model in self._controller.stages().items()
        ]
        self._app.ui.open(Menu(anchor, items, selected=0))

    def _take_to(self, screen: str, model: Callable[[], Model]) -> None:
        self._controller.thread.pause()
        self._app.worker.start(lambda _: model(), lambda made: self._app.show(screen, model=made))

    def _list_savings(self, anchor: Rect) -> None:
        thread = self._controller.thread
        ask_for_csv = partial(self._ask, "the history", "history.csv", self._csv)
        items: list[tuple[str, Action]] = [
            ("Save among my models", thread.save),
            ("Save the model as…", partial(self._ask, "the model", "model.npz", thread.save)),
            ("Save the charts…", partial(self._ask, "the charts", "learning.png", self._charts)),
            ("Save the history as CSV…", ask_for_csv),
        ]
        self._app.ui.open(Menu(anchor, items, selected=0))

    def _list_models(self, anchor: Rect) -> None:
        items: list[tuple[str, Action]] = [
            (path.stem, partial(self.resume, path)) for path in user_models()[:RECENT_MODELS]
        ]
        dialog = partial(FileDialog, "Resume training", ".npz", self.resume)
        items.append(("A model file…", lambda: self._app.ui.open(dialog())))
        self._app.ui.open(Menu(anchor, items, selected=0))

    def _ask(self, what: str, name: str, save: Callable[[Path], object]) -> None:
        self._app.ui.open(FileDialog(f"Save {what}", Path(name).suffix, save, save_as=name))

    def _charts(self, path: Path) -> None:
        curves = self._controller.run_charts.curves()
        self._write(path, lambda: save_charts(learning_charts(*curves), path))

    def _csv(self, path: Path) -> None:
        run = self._controller.thread.run
        self._write(path, lambda: save_history([run.model()], path))

    def _write(self, path: Path, write: Action) -> None:
        self._app.worker.start(lambda _: write(), lambda _: self._app.ui.toast(f"Saved as {path}"))
