"""Learning curves for a notebook or a script."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from checkers.app.charts.chart import Chart
from checkers.app.charts.files import save_charts
from checkers.app.charts.learning import Curve, learning_charts
from learner.experiments import Curves


class Plot(NamedTuple):
    """A notebook shows it."""

    charts: list[Chart]

    def save(self, path: str | Path) -> None:
        save_charts(self.charts, path)

    def _repr_png_(self) -> bytes:
        with TemporaryDirectory() as folder:
            self.save(path := Path(folder) / "curves.png")
            return path.read_bytes()

    def __repr__(self) -> str:
        return f"<Plot of {', '.join(chart.title for chart in self.charts)}>"


def plot_curves(first: Curves, *others: Curves) -> Plot:
    """What `learning_curves` gave, on the same charts: each mean, and its spread over the seeds."""
    curves = (Curve.of(*each.models, label=each.label) for each in (first, *others))
    return Plot(learning_charts(*curves))
