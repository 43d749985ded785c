"""The Lab screen: a page each for the EWMA, the delta rule and the perceptron."""

from checkers.app.window.screens.lab.screen import LabScreen

__all__ = ["LabScreen"]
