"""The Weights screen: `screen.py` holds the model and the pages, and each page has a file."""

from checkers.app.window.screens.weights.screen import WeightsScreen

__all__ = ["WeightsScreen"]
