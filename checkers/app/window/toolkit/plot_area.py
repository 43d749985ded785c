"""The part of a chart between its axes: where values fall, and how a series is drawn there."""

import math
from collections.abc import Iterator

import numpy as np
import pygame
from numpy.typing import ArrayLike
from pygame import Rect, Surface
from pygame.typing import Point

from checkers.app.charts import chart as charts
from checkers.app.charts.chart import Axis, Chart, Floats, Range, Ring, Rule, Series
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.shapes import draw_disc
from checkers.app.window.toolkit.theme import Colour, mix, px

PALETTE = (*theme.SERIES, theme.ALARM)
NEUTRALS = {"ink": theme.TEXT, "muted": theme.MUTED}
LINE_WIDTH, POINT_RADIUS, RING_RADIUS, DASH = 1.8, 3, 9, 6  # in units
FAR = 20_000  # pixels: as good as infinitely far outside
SCRIBBLE = 3  # a line so many times longer than the plot is wide gains nothing from smooth edges
AROUND = np.array([(0, 1.1), (-1, -0.8), (1, -0.8)])  # copies that thicken a line of any slope


def shade(colour: charts.Colour, faded: bool = False) -> Colour:
    full = NEUTRALS[colour] if isinstance(colour, str) else PALETTE[colour % len(PALETTE)]
    return mix(theme.WELL, full, 0.36) if faded else full


class Scale:
    """Turns the values of one axis into pixels and back."""

    def __init__(self, axis: Axis, ends: Range, first: int, last: int) -> None:
        self._axis, self._first = axis, first
        self._start, end = axis.forward(ends)
        self._density = (last - first or 1) / (end - self._start)

    def pixels(self, values: ArrayLike) -> Floats:
        with np.errstate(over="ignore"):
            pixels = self._first + (self._axis.forward(values) - self._start) * self._density
        return np.asarray(pixels.clip(-FAR, FAR))

    def values(self, pixels: ArrayLike) -> Floats:
        return self._axis.inverse(self._start + np.subtract(pixels, self._first) / self._density)


class PlotArea:
    def __init__(self, chart: Chart, rect: Rect) -> None:
        self.rect = rect
        self.x = Scale(chart.x, chart.x_range, rect.left, rect.right - 1)
        self.y = Scale(chart.y, chart.y_range, rect.bottom - 1, rect.top)

    def locate(self, x: ArrayLike, y: ArrayLike) -> Floats:
        """The pixel of each point, a row each."""
        return np.column_stack([self.x.pixels(x), self.y.pixels(y)])

    def draw_series(self, surface: Surface, series: Series) -> None:
        x, y = np.asarray(series.x, dtype=float), np.asarray(series.y, dtype=float)
        colour = shade(series.colour, series.faded)
        if series.band is not None:
            self._draw_band(surface, x, series.band, colour)
        if series.kind == "points" or len(x) == 1:
            self._draw_points(surface, x, y, np.asarray(series.size, dtype=float), colour)
            return
        is_path = series.kind == "path"
        points = self.locate(x, y)[np.isfinite(x + y)] if is_path else self._outline(x, y)
        crowded = 2 * len(points) > self.rect.width
        if crowded and np.abs(np.diff(points[:, 1])).sum() > SCRIBBLE * self.rect.width:
            pygame.draw.lines(surface, colour, False, _pairs(points), px(1))
        else:
            width = LINE_WIDTH * theme.look.scale * float(np.mean(np.asarray(series.size)))
            draw_line(surface, colour, points, width, series.dashed)

    def draw_rule(self, surface: Surface, rule: Rule) -> None:
        rect, colour = self.rect, shade(rule.colour)
        if rule.x is not None:
            x = float(self.x.pixels(rule.x).round())
            draw_line(surface, colour, [(x, rect.top), (x, rect.bottom)], px(1), dashed=True)
        if rule.y is not None:
            y = float(self.y.pixels(rule.y).round())
            draw_line(surface, colour, [(rect.left, y), (rect.right, y)], px(1), dashed=True)

    def draw_mark(self, surface: Surface, mark: Ring) -> None:
        if np.isfinite(centre := self.locate(mark.x, mark.y)[0]).all():
            draw_disc(surface, shade(mark.colour), centre.tolist(), px(RING_RADIUS), px(2))

    def _outline(self, x: Floats, y: Floats) -> Floats:
        """The pixels of a line: at most two in a column, however many values it has."""
        x, low, high = self._thinned(x, y, y)
        if low is high:
            return self.locate(x, y)[np.isfinite(y)]
        ends = np.stack([self.locate(x, low), self.locate(x, high)], axis=1)
        ends[1::2] = ends[1::2, ::-1].copy()  # up and down in turn, to cross each column once
        spans = np.abs(ends[:, 0, 1] - ends[:, 1, 1])
        return ends[np.column_stack([spans >= 0, spans > 1])]

    def _thinned(self, x: Floats, low: Floats, high: Floats) -> tuple[Floats, Floats, Floats]:
        """The lowest and highest value in each column of pixels, so that no spike is lost."""
        if len(x) <= 2 * self.rect.width:
            return x, low, high
        edges = self.x.values(np.arange(self.rect.left - 1, self.rect.right + 1))
        starts = np.searchsorted(x, edges).clip(max=len(x) - 1)
        starts = starts[np.diff(starts, prepend=-1) > 0]
        return x[starts], np.fmin.reduceat(low, starts), np.fmax.reduceat(high, starts)

    def _draw_band(
        self, surface: Surface, x: Floats, band: tuple[ArrayLike, ArrayLike], colour: Colour
    ) -> None:
        x, low, high = self._thinned(x, *(np.asarray(edge, dtype=float) for edge in band))
        outline = np.vstack([self.locate(x, low), self.locate(x, high)[::-1]])
        outline = outline[np.isfinite(outline).all(axis=1)] - self.rect.topleft
        if len(outline) > 2:
            veil = Surface(self.rect.size, pygame.SRCALPHA)
            pygame.draw.polygon(veil, (*colour, 44), _pairs(outline))
            surface.blit(veil, self.rect)

    def _draw_points(
        self, surface: Surface, x: Floats, y: Floats, sizes: Floats, colour: Colour
    ) -> None:
        radius = POINT_RADIUS * theme.look.scale
        discs = np.column_stack([self.locate(x, y), np.broadcast_to(sizes * radius, x.shape)])
        discs = discs[np.isfinite(x) & np.isfinite(y)]
        cells = np.round(discs[:, :2] / radius) @ [4 * FAR, 1]  # of a crowd, one disc shows
        for left, top, size in discs[np.unique(cells, return_index=True)[1]].tolist():
            draw_disc(surface, colour, (left, top), size)


def draw_line(
    surface: Surface, colour: Colour, points: ArrayLike, width: float, dashed: bool = False
) -> None:
    """A smooth line of any width in pixels: thin smooth lines, side by side."""
    path = np.asarray(points, dtype=float)
    if len(path) < 2:
        return
    reach = max(width - 1, 0) / 2
    if dashed:
        for start, end in _dashes(path, reach):
            pygame.draw.aaline(surface, colour, start, end)
        return
    if reach > 0.6:
        pygame.draw.lines(surface, colour, False, _pairs(path.round()), round(2 * reach))
    for offset in reach * (AROUND if reach > 0.15 else AROUND[:1]):
        pygame.draw.aalines(surface, colour, False, _pairs(path + offset))


def _dashes(path: Floats, reach: float) -> Iterator[tuple[Point, Point]]:
    """The two ends of each thin line in each dash."""
    along = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(path, axis=0).T))])
    firsts = np.arange(0, along[-1], px(DASH * 1.8))
    starts, ends = (
        np.column_stack([np.interp(places, along, column) for column in path.T])
        for places in (firsts, firsts + px(DASH))
    )
    across = (ends - starts)[:, ::-1] * (1, -1) / px(DASH)
    for offset in np.linspace(-reach, reach, math.ceil(2 * reach) + 1):
        yield from zip(
            _pairs(starts + offset * across), _pairs(ends + offset * across), strict=True
        )


def _pairs(points: Floats) -> list[Point]:
    """As tuples: thousands of lists a frame would set off long garbage collections."""
    return list(zip(*points.T.tolist(), strict=True))
