"""The Play screen. What it decides and stores is in `checkers.app.play`."""

from checkers.app.window.screens.play.screen import PlayScreen

__all__ = ["PlayScreen"]
