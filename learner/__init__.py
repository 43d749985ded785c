"""A checkers player that teaches itself. Start reading at `training.py`."""

from typing import TYPE_CHECKING

from checkers.lazy import lazy_exports

if TYPE_CHECKING:
    from learner.arena import play_match
    from learner.ewma import EWMA
    from learner.experiments import compare, learning_curves
    from learner.model import Model, load_model
    from learner.perceptron import Perceptron
    from learner.player import Player
    from learner.settings import Settings
    from learner.training import train

__all__ = [
    "EWMA",
    "Model",
    "Perceptron",
    "Player",
    "Settings",
    "compare",
    "learning_curves",
    "load_model",
    "play_match",
    "train",
]

__getattr__ = lazy_exports(
    __name__,
    arena=["play_match"],
    ewma=["EWMA"],
    experiments=["compare", "learning_curves"],
    model=["Model", "load_model"],
    perceptron=["Perceptron"],
    player=["Player"],
    settings=["Settings"],
    training=["train"],
)
