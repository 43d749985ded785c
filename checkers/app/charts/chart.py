"""What a chart shows, described once: the window draws it live, and `files` saves it to a file.

Descriptions never change and compare by identity, so keep one for as long as its data holds:
the window redraws only when it is given another.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from checkers.app.text import number_text

Floats = NDArray[np.float64]
Range = tuple[float, float]
# A place in the palette, or one of two neutral tones. Each renderer has its own shades.
Colour = int | Literal["ink", "muted"]
BLUE, ORANGE, GREEN, PINK, YELLOW, PURPLE, GREY, RED = range(8)


@dataclass(frozen=True)
class Axis:
    """An axis. Its ends follow the data unless they are given.

    The "log" scale is linear near 0 and logarithmic in both directions beyond `knee`. It keeps
    the first games of a million in view, and weights that diverge.
    """

    label: str = ""
    low: float | None = None
    high: float | None = None
    scale: Literal["linear", "log"] = "linear"
    percent: bool = False  # show 0.25 as 25%
    whole: bool = False  # a count: no ticks between whole numbers
    knee: float = 1.0

    def forward(self, values: ArrayLike) -> Floats:
        """Values as distances along the axis."""
        values = np.asarray(values, dtype=np.float64)
        if self.scale == "linear":
            return values
        return np.asarray(np.sign(values) * np.log10(1 + np.abs(values) / self.knee))

    def inverse(self, distances: ArrayLike) -> Floats:
        distances = np.asarray(distances, dtype=np.float64)
        if self.scale == "linear":
            return distances
        sizes = self.knee * (10 ** np.minimum(np.abs(distances), 308) - 1)
        return np.asarray(np.sign(distances) * sizes)

    def fit(self, data: Sequence[ArrayLike], padding: float) -> Range:
        """The ends that hold all of `data`, with a share to spare at each end that is free."""
        spans = [span for values in data if (span := _finite_span(values))] or [(0.0, 1.0)]
        low = min(span[0] for span in spans) if self.low is None else self.low
        high = max(span[1] for span in spans) if self.high is None else self.high
        start, end = self.forward([low, high]).tolist()
        if end - start <= 1e-6 * abs(start) + 1e-200:  # flat or out of sight: open the free ends
            room = max(1.0, 0.05 * abs(start), 0.05 * abs(end))
            if self.high is None or self.low is not None:
                start, end = start - room * (self.low is None), start + room
            else:
                start = end - room
        spare = padding * (end - start)
        ends = start - spare * (self.low is None), end + spare * (self.high is None)
        low, high = self.inverse(ends).tolist()
        return low, high

    def ticks(self, ends: Range, most: int) -> list[float]:
        """Round values between the ends, no more than about `most` of them."""
        low, high = ends
        most = max(most, 2)
        if self.scale == "log" and max(-low, high) >= 10 * self.knee:
            start, end = self.forward(ends).tolist()
            stride = math.ceil((end - start) / most)
            room_for_knee = (end - start) / math.log10(2) < 1.5 * most
            decades = range(0 if room_for_knee else stride, int(max(-start, end)) + 2, stride)
            sizes = [self.knee * 10.0**decade for decade in decades]
            ticks = sorted([0.0, *sizes, *(-size for size in sizes)])
            inside = [tick for tick in ticks if low - 1e-9 * abs(low) <= tick <= high * (1 + 1e-9)]
            if len(inside) > 1:
                return inside
        rough = (high - low) / most
        unit = 10.0 ** math.floor(math.log10(rough))
        step = next(unit * size for size in (1, 2, 5, 10) if unit * size >= rough)
        step = max(step, 1.0) if self.whole else step
        first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
        if last <= first and most < 12:  # one tick alone gives no scale
            return self.ticks(ends, most + 1)
        return [index * step for index in range(first, last + 1)]

    def tick_text(self, value: float) -> str:
        """
        >>> [Axis().tick_text(value) for value in (0.30000000000000004, -2500, 20_000, 1e6, 1e70)]
        ['0.3', '−2,500', '20k', '1M', '1e70']
        """
        if self.percent:
            return f"{100 * value:.9g}%".replace("-", "−")
        for least, unit, suffix in ((1e6, 1e6, "M"), (1e4, 1e3, "k")):
            if least <= abs(value) < 1e9:
                return number_text(value / unit, 9) + suffix
        return number_text(value, 9)

    def value_text(self, value: float) -> str:
        """A value as it is shown under the pointer."""
        return f"{value:.1%}" if self.percent else number_text(value)


@dataclass(frozen=True, eq=False)
class Series:
    """Values to draw. A line's x must not decrease, while a path goes anywhere. NaN and infinite
    values are left out."""

    label: str  # empty keeps it out of the legend
    x: ArrayLike
    y: ArrayLike
    colour: Colour = BLUE
    kind: Literal["line", "path", "points"] = "line"
    band: tuple[ArrayLike, ArrayLike] | None = None  # a shaded spread: its low and high edges
    dashed: bool = False
    faded: bool = False  # raw values behind their average, or an earlier run
    size: ArrayLike = 1.0  # a line's width or the points' radii, as multiples of the usual


@dataclass(frozen=True)
class Rule:
    """A reference line across the whole chart, at an x or at a y."""

    label: str = ""
    x: float | None = None
    y: float | None = None
    colour: Colour = "muted"


@dataclass(frozen=True)
class Ring:
    """A ring round one point."""

    label: str
    x: float
    y: float
    colour: Colour = "ink"


@dataclass(frozen=True, eq=False)
class Chart:
    """Series on a pair of axes, drawn in order.

    >>> chart = Chart("Error", Axis("games"), Axis(low=0), [Series("run", [0, 50], [9, 4])])
    >>> chart.x.ticks(chart.x_range, most=5)
    [0.0, 10.0, 20.0, 30.0, 40.0, 50.0]
    """

    title: str
    x: Axis
    y: Axis
    series: Sequence[Series]
    rules: Sequence[Rule] = ()
    marks: Sequence[Ring] = ()
    empty: str = "Nothing to show yet"  # said in place of data

    @cached_property
    def is_empty(self) -> bool:
        return not any(np.size(series.x) for series in self.series)

    @cached_property
    def x_range(self) -> Range:
        rules = [rule.x for rule in self.rules if rule.x is not None]
        data = [*(series.x for series in self.series), rules, [mark.x for mark in self.marks]]
        has_lines = any(series.kind == "line" for series in self.series)
        return self.x.fit(data, padding=0 if has_lines else 0.04)

    @cached_property
    def y_range(self) -> Range:
        rules = [rule.y for rule in self.rules if rule.y is not None]
        bands = [edge for series in self.series for edge in series.band or ()]
        data = [*(series.y for series in self.series), rules, [mark.y for mark in self.marks]]
        return self.y.fit(data + bands, padding=0.06)


def _finite_span(values: ArrayLike) -> Range | None:
    array = np.asarray(values, dtype=np.float64)
    if not array.size:
        return None
    low, high = float(array.min()), float(array.max())
    if not math.isfinite(low + high):
        return _finite_span(np.clip(array[np.isfinite(array)], -1e300, 1e300))
    return max(min(low, 1e300), -1e300), min(max(high, -1e300), 1e300)  # their distance must fit
