"""What the frame asks of a screen."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from pygame import Rect

from checkers.app.jobs import Worker
from checkers.app.window.toolkit.ui import Ui

if TYPE_CHECKING:
    from checkers.game import Game


class Frame(Protocol):
    """What a screen may ask of the window."""

    ui: Ui
    worker: Worker
    tab: str

    def screen(self, name: str) -> Screen: ...

    def show(self, name: str, **options: Any) -> None: ...

    def report(self, error: Exception) -> None: ...


class Screen:
    """Made when it is first shown, and kept until the window closes."""

    shortcuts: Sequence[tuple[str, str]] = ()  # keys and what they do, for the list under F1

    def __init__(self, app: Frame) -> None:
        self.app = app

    def open(self, **options: Any) -> None:
        """The screen comes to the front, with the options of `Frame.show` if there were any."""

    def draw(self, ui: Ui, rect: Rect) -> None:
        raise NotImplementedError

    def update(self) -> None:
        """Called 60 times a second while in front. Call `app.ui.redraw()` if anything changed."""

    def on_key(self, key: str) -> None:
        """A key that no control used, named as in `keys.py`: "space", "r", "ctrl+s"."""

    def on_drop(self, path: Path) -> None:
        """A file was dropped on the window. Play knows games and models."""
        self.app.show("play", dropped=path)

    def game(self) -> Game:
        """A copy of its game, up to the position that is shown. Only Play has one."""
        raise NotImplementedError

    def close(self) -> None:
        """The window is closing: save what must not be lost."""
