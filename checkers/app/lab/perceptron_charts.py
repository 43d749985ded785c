"""The charts of one pass of the perceptron."""

from collections.abc import Sequence

import numpy as np

from checkers.app.charts import chart
from checkers.app.charts.chart import Axis, Chart, Floats, Range, Ring, Rule, Series
from checkers.app.lab.report import log_spaced, point_sizes
from learner.lab.classifying import Pass
from learner.value import SIX

CLASSES = {"material": ("ahead", "behind"), "winner": ("wins", "loses")}
NUDGE = 0.13  # keeps the two labels of one spot from hiding each other
MOST_POINTS = 100  # of a long curve


def boundary(run: Pass, features: Sequence[int], task: str, with_best: bool) -> Chart:
    """The samples in the plane of two features, with the perceptron's line and the best one."""
    samples, bound = run.samples, run.samples.bound
    spots = samples.inputs[:, 1:]
    box = [(float(column.min() - 0.7), float(column.max() + 0.7)) for column in spots.T]
    x = spots[:, 0] + (0 if bound.separable else NUDGE) * samples.labels
    y, sizes = spots[:, 1], point_sizes(samples.counts) * 0.85

    series = []
    left_out = samples.counts == 0
    if left_out.any():
        series.append(Series("left out", x[left_out], y[left_out], "muted", "points", faded=True))
    for name, label, colour in zip(CLASSES[task], (1, -1), (chart.BLUE, chart.ORANGE), strict=True):
        rows = ~left_out & (samples.labels == label)
        series.append(Series(name, x[rows], y[rows], colour, "points", size=sizes[rows]))
    best = "maximum margin" if bound.separable else "soft margin"
    series += [Series(best, *_line(bound.direction, 0, box), chart.GREEN)] * with_best
    for level in (bound.margin, -bound.margin) * with_best:
        edge = _line(bound.direction, level, box)
        series.append(Series("±γ", *edge, chart.GREEN, dashed=True, size=0.6))
    learned = _line(run.weights[-1], 0, box)
    name = "perceptron" if learned[0] or not run.mistakes else "perceptron, out of view"
    series.append(Series(name, *learned, "ink", size=1.3))

    latest = samples.order[: run.seen][-1:]
    marks = [Ring("latest sample", x[row], y[row], chart.YELLOW) for row in latest]
    across, up = (
        Axis(f"x{number}, {SIX.names[number]}", *ends, whole=True)
        for number, ends in zip(features, box, strict=True)
    )
    return Chart("The boundary", across, up, series, marks=marks)


def weights(run: Pass, features: Sequence[int]) -> Chart:
    k = log_spaced(run.mistakes, MOST_POINTS)
    names = ["bias", *(f"x{number}" for number in features)]
    series = [
        Series(name, k, run.weights[k, column], colour, size=0.6)
        for column, (name, colour) in enumerate(zip(names, (0, *features), strict=True))
    ]
    x = Axis("mistakes", 0, max(run.mistakes, 10), "log", whole=True)
    return Chart("The weight of each input", x, Axis("weight"), series)


def mistakes(run: Pass) -> Chart:
    bound, seen = run.samples.bound, log_spaced(run.seen, MOST_POINTS)
    formula = "(D/γ)²" if bound.separable else "((D + L)/γ)²"
    return Chart(
        "Mistakes and their bound",
        Axis("samples", 0, len(run.samples), "log", whole=True),
        Axis("mistakes", 0, scale="log", whole=True),
        [Series("so far", seen, run.mistaken_at.searchsorted(seen), chart.ORANGE)],
        [Rule(formula, y=bound.mistakes, colour=chart.PINK)],
    )


def proof(run: Pass) -> Chart:
    """u·w keeps above a floor and |w| below a ceiling, so mistakes end before those two cross."""
    bound, k = run.samples.bound, log_spaced(run.mistakes, MOST_POINTS)
    w, end = run.weights[k], 2 * bound.mistakes + 2
    ahead = np.geomspace(1, end, MOST_POINTS) - 1
    above_zero = np.geomspace((bound.shortfall / bound.margin) ** 2 + 1, end, MOST_POINTS) - 1
    floor = bound.margin * above_zero - bound.shortfall * np.sqrt(above_zero)
    floor_name = "kγ" if bound.separable else "kγ − L·sqrt(k)"
    return Chart(
        "The two sides of the proof",
        Axis("mistakes k", 0, scale="log", whole=True),
        Axis("length", 0, scale="log"),
        [
            Series("D·sqrt(k)", ahead, bound.radius * np.sqrt(ahead), chart.BLUE, dashed=True),
            Series("|w|", k, np.linalg.norm(w, axis=1), chart.BLUE),
            Series("u·w", k, w @ bound.direction, chart.GREEN),
            Series(floor_name, above_zero, floor, chart.GREEN, dashed=True),
        ],
        [Rule(x=bound.mistakes, colour=chart.PINK)],
    )


def _line(w: Floats, level: float, box: Sequence[Range]) -> tuple[list[float], list[float]]:
    """The two ends of the line w0 + w1·x + w2·y = level inside the box, if it crosses it."""
    (left, right), (bottom, top) = box
    ends = [(x, (level - w[0] - w[1] * x) / w[2]) for x in (left, right) if w[2]]
    ends += [((level - w[0] - w[2] * y) / w[1], y) for y in (bottom, top) if w[1]]
    inside = sorted(
        (x, y) for x, y in ends if left - 1e-9 <= x <= right + 1e-9 and bottom <= y <= top
    )
    ends = inside[:1] + inside[-1:]
    return [x for x, _ in ends], [y for _, y in ends]
