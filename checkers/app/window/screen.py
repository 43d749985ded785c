"""What the frame asks of a screen."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pygame import Rect

from checkers.app.window.ui import Ui

if TYPE_CHECKING:
    from checkers.app.window.frame import App


class Screen:
    """Made when it is first shown, and kept until the window closes."""

    shortcuts: Sequence[tuple[str, str]] = ()  # keys and what they do, for the list under F1

    def __init__(self, app: "App") -> None:
        self.app = app

    def open(self, **options: Any) -> None:
        """The screen comes to the front, with the options of `App.show` if there were any."""

    def draw(self, ui: Ui, rect: Rect) -> None:
        raise NotImplementedError

    def update(self) -> None:
        """Called 60 times a second while in front. Call `app.ui.redraw()` if anything changed."""

    def on_key(self, key: str) -> None:
        """A key that no control used, named as in `keys.py`: "space", "r", "ctrl+s"."""

    def on_drop(self, path: Path) -> None:
        """A file was dropped on the window. Play knows games and models."""
        self.app.show("play").on_drop(path)

    def close(self) -> None:
        """The window is closing: save what must not be lost."""
