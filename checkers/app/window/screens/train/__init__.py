"""The Train screen: the four modules at work, at any speed."""

from checkers.app.window.screens.train.screen import TrainScreen

__all__ = ["TrainScreen"]
