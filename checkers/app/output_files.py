"""The files that a command writes, checked before any time is spent on the work."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from checkers.app.charts.chart import Chart
from checkers.app.charts.files import plot_format, save_charts
from checkers.app.charts.learning import Curve, learning_charts, save_history
from checkers.files import check_replaceable, check_writable
from learner.model import Model, load_model
from learner.value.files import MissingFunctionError


def check_exports(plot: Path | None, csv: Path | None = None) -> None:
    """A chart may replace a chart, and a history a history."""
    if plot:
        plot_format(plot)
    if csv and csv.suffix.lower() in (".npz", ".pdn"):
        raise ValueError(f"--csv needs a file of its own, and {csv} is for a model or for games")
    for path, mark, kind in ((plot, b"Matplotlib", "a chart"), (csv, b"seed,games,", "a history")):
        if path:
            check_replaceable(path, mark, kind)
    if plot and csv and plot.resolve() == csv.resolve():
        raise ValueError("--plot and --csv need a file each")


def check_model_path(path: Path) -> None:
    """A model may replace another, but nothing else: not a damaged one, nor a newer version's."""
    check_writable(path)
    if path.exists() and path.stat().st_size:
        try:
            with suppress(MissingFunctionError):
                load_model(path)
        except ValueError as error:
            raise ValueError(f"{error}. It will not be replaced: choose another name") from error


def export(
    models: Sequence[Model], plot: Path | None, csv: Path | None, title: str, *more: Chart
) -> None:
    """Save their history as it was asked for, without the charts that have nothing to show."""
    if csv:
        save_history(models, csv)
    if plot:
        charts = learning_charts(Curve.of(*models))
        save_charts(
            [chart for chart in (*charts, *more) if not chart.is_empty] or charts[:1], plot, title
        )
