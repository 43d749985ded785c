"""Saves charts as a PNG or SVG file."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from checkers.app.charts.chart import Axis, Chart, Colour, Range, Series
from checkers.app.text import printable
from checkers.files import atomic_write

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# After Okabe and Ito's palette, which colour-blind readers can tell apart.
PALETTE = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#a89a00", "#7b5bd6", "#56606e", "#d5442a")
NEUTRALS = {"ink": "#1f2430", "muted": "#7d8594"}
STYLE: dict[Any, Any] = {
    "text.parse_math": False,  # a "$" in a file's name is not a formula
    "svg.fonttype": "none",
    "font.size": 9,
    "legend.fontsize": 8,
    "legend.frameon": False,
    "legend.loc": "upper center",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#e7e9ee",
}


def plot_format(path: str | Path) -> str:
    """The format that a file's name asks for. Call it before long work, to fail early."""
    suffix = Path(path).suffix.lower()
    if suffix not in (".png", ".svg"):
        raise ValueError(f"A plot's name must end in .png or .svg, and {path} does not.")
    return suffix[1:]


def save_charts(
    charts: Sequence[Chart], path: str | Path, title: str = "", columns: int = 2
) -> None:
    """Write one picture that holds all the charts."""
    file_format = plot_format(path)
    import matplotlib
    from matplotlib.figure import Figure

    columns = min(columns, len(charts))
    rows = math.ceil(len(charts) / columns)
    width, height = 6.6 * columns, 4.2 * rows + 0.3
    with matplotlib.rc_context(STYLE):
        figure = Figure(figsize=(width, height), dpi=110)
        # Fixed margins: measuring the text for an automatic layout would double the time.
        margins = {"left": 0.85 / width, "right": 1 - 0.3 / width, "wspace": 0.19}
        margins |= {"top": 1 - 0.75 / height, "bottom": 1.15 / height, "hspace": 0.56}
        figure.subplots_adjust(**margins)
        figure.suptitle(printable(title), y=1 - 0.1 / height, fontsize=12, fontweight="bold")
        for index, chart in enumerate(charts, 1):
            _draw(figure.add_subplot(rows, columns, index), chart)
        with atomic_write(path) as file:
            figure.savefig(file, format=file_format)


def _draw(axes: Axes, chart: Chart) -> None:
    """Draw in distances along the axes, so that scales and ticks are those of the window."""
    axes.set_title(printable(chart.title), loc="left", y=1, fontsize=10.5, fontweight="bold")
    axes.set(xlabel=chart.x.label, xlim=chart.x.forward(chart.x_range))
    axes.set(ylabel=chart.y.label, ylim=chart.y.forward(chart.y_range))
    axes.set_xticks(*_ticks(chart.x, chart.x_range))
    axes.set_yticks(*_ticks(chart.y, chart.y_range))
    if chart.is_empty:
        axes.text(0.5, 0.5, chart.empty, ha="center", transform=axes.transAxes)
    handles = [(_draw_series(axes, chart, series), series.label) for series in chart.series]
    for rule in chart.rules:
        style: dict[str, Any] = {"color": _shade(rule.colour), "linestyle": ":", "linewidth": 1.2}
        if rule.x is not None:
            handles.append((axes.axvline(float(chart.x.forward(rule.x)), **style), rule.label))
        if rule.y is not None:
            handles.append((axes.axhline(float(chart.y.forward(rule.y)), **style), rule.label))
    for mark in chart.marks:
        at = chart.x.forward([mark.x]), chart.y.forward([mark.y])
        ring = axes.scatter(*at, s=150, facecolors="none", edgecolors=_shade(mark.colour), zorder=9)
        handles.append((ring, mark.label))
    if legend := {printable(label): handle for handle, label in handles if label}:
        columns = max(2, min(5, 80 // (max(map(len, legend)) + 6)))
        axes.legend(legend.values(), legend.keys(), bbox_to_anchor=(0.5, -0.15), ncols=columns)


def _draw_series(axes: Axes, chart: Chart, series: Series) -> Any:
    x, y = chart.x.forward(series.x), chart.y.forward(series.y)
    colour, alpha = _shade(series.colour), 0.3 if series.faded else 1.0
    if series.band is not None:
        low, high = map(chart.y.forward, series.band)
        axes.fill_between(x, low, high, color=colour, alpha=0.16, linewidth=0)
    if series.kind == "points":
        area = 16 * np.square(series.size)
        crowded = len(x) > 2000  # as shapes they would make an SVG file of megabytes
        return axes.scatter(x, y, area, colour, alpha=0.8 * alpha, linewidths=0, rasterized=crowded)
    style, width = "--" if series.dashed else "-", 1.4 * float(np.mean(np.asarray(series.size)))
    marker = "o" if len(x) == 1 else ""
    return axes.plot(x, y, style + marker, color=colour, alpha=alpha, linewidth=width)[0]


def _ticks(axis: Axis, ends: Range) -> tuple[list[float], list[str]]:
    values = axis.ticks(ends, most=8)
    return axis.forward(values).tolist(), [axis.tick_text(value) for value in values]


def _shade(colour: Colour) -> str:
    return NEUTRALS[colour] if isinstance(colour, str) else PALETTE[colour % len(PALETTE)]
