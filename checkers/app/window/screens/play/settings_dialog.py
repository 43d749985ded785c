"""The settings, each of which takes effect at once."""

from functools import partial

from pygame import Rect

from checkers.app.play.controller import PlayController
from checkers.app.play.preferences import THINKING_SECONDS
from checkers.app.window.screens.play.tables_offer import draw_tables_offer
from checkers.app.window.toolkit.dialogs import Dialog
from checkers.app.window.toolkit.layout import Stack
from checkers.app.window.toolkit.ui import Ui
from checkers.app.window.toolkit.widgets import labelled, slider, toggle

SWITCHES = {
    "sound": "Sounds",
    "animation": "Animate moves",
    "numbers": "Square numbers",
    "tournament": "Tournament colours: Red moves first, against White",
}


class SettingsDialog(Dialog):
    title = "Settings"
    size = (520, 400)

    def __init__(self, controller: PlayController) -> None:
        self._controller = controller

    def draw(self, ui: Ui, rect: Rect) -> None:
        stack = Stack(rect)
        for name, label in SWITCHES.items():
            on = getattr(self._controller.settings, name)
            toggle(ui, stack.take(32), label, on, partial(self._set, name))
        stack.take(0)
        draw_thinking_time(ui, stack.take(44), self._controller)
        draw_tables_offer(ui, stack.take_bottom(32), self._controller.tables)

    def _set(self, name: str, on: bool) -> None:
        self._controller.configure(**{name: on})


def draw_thinking_time(ui: Ui, rect: Rect, controller: PlayController) -> None:
    def change(seconds: float) -> None:
        controller.configure(thinking_seconds=round(seconds, 1 if seconds < 5 else 0))

    seconds, label = controller.settings.thinking_seconds, "The top level's thinking time"
    place = labelled(ui, rect, label, f"{seconds:g} s a move")
    slider(ui, place, seconds, *THINKING_SECONDS, change, step=0.1, log=True, label=label)
