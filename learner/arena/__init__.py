"""Matches between two players: every opening twice, with the colours changed."""

from typing import TYPE_CHECKING

from checkers.lazy import lazy_exports

if TYPE_CHECKING:
    from learner.arena.match import play_match

__all__ = ["play_match"]
__getattr__ = lazy_exports(__name__, match=["play_match"])
