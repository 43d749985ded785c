"""Charts, described once: the window draws them live, and `files` saves them."""

from typing import TYPE_CHECKING

from checkers.lazy import lazy_exports

if TYPE_CHECKING:
    from checkers.app.charts.plot import plot_curves

__all__ = ["plot_curves"]

__getattr__ = lazy_exports(__name__, plot=__all__)
