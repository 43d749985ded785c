"""Draws a `Chart` in the window, with its axes, its legend and the values under the pointer."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from pygame import Rect, Surface, transform

from checkers.app.charts.chart import Chart, Ring, Rule, Series
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.layout import Stack, columns, inset
from checkers.app.window.toolkit.plot_area import PlotArea, draw_line, shade
from checkers.app.window.toolkit.shapes import draw_box, draw_disc
from checkers.app.window.toolkit.text import draw_paragraph, draw_text, text_width
from checkers.app.window.toolkit.theme import Colour, px
from checkers.app.window.toolkit.ui import Pixel, Region, Ui

LABEL = 12  # the size of all text but the title
LINE = 17  # the height of a line of it
MOST_READINGS = 10

_label = partial(draw_text, size=LABEL, colour=theme.MUTED)


class Reading(NamedTuple):
    label: str
    value: str
    colour: Colour
    pixel: list[float]


class ChartView:
    """Make one for each place that shows a chart, and call `draw` on every frame.

    It paints anew only when it is given another `Chart` object or another size. It paints its own
    card, unless `framed` is off because it lies on one.
    """

    def __init__(self, framed: bool = True) -> None:
        self._framed = framed
        self._painted: object = None
        self._image = Surface((0, 0))

    def draw(
        self, ui: Ui, rect: Rect, chart: Chart, on_pick: Callable[[float], object] | None = None
    ) -> None:
        """`on_pick` is given the x value at which the user presses or drags."""
        if (wanted := (chart, rect.size, theme.look.scale)) != self._painted:
            if self._image.size != rect.size:
                self._image = Surface(rect.size, 0, ui.surface)
            self._area = self._paint(chart)
            self._painted = wanted
        ui.surface.blit(self._image, rect)
        if chart.is_empty:
            return
        area, plot = self._area, self._area.rect.move(rect.topleft)

        def pick(pixel: Pixel) -> None:
            if on_pick:
                x = min(max(pixel[0], plot.left), plot.right - 1)
                on_pick(float(area.x.values(x - rect.left)))

        if on_pick:
            ui.region(Region(plot, on_press=pick, on_drag=pick))
        if ui.hovered(plot):
            pointer = ui.mouse[0] - rect.left, ui.mouse[1] - rect.top
            heading, readings = read_values(chart, area, pointer)
            _draw_readings(ui, rect, heading, readings)

    def _paint(self, chart: Chart) -> PlotArea:
        image, whole = self._image, self._image.get_rect()
        image.fill(theme.BACKGROUND if self._framed else theme.CARD)
        if self._framed:
            draw_box(image, whole, theme.CARD, radius=10)
        stack = Stack(inset(whole, theme.PADDING, 8) if self._framed else whole, gap=1)
        if chart.title:
            draw_text(image, chart.title, stack.take(22), bold=True, whole=True)
        _draw_legend(image, stack, chart)
        area = _draw_axes(image, stack, chart)
        image.set_clip(area.rect)
        for series in chart.series:
            area.draw_series(image, series)
        for rule in chart.rules:
            area.draw_rule(image, rule)
        image.set_clip(area.rect.inflate(px(20), px(20)))  # a ring at the edge stays whole
        for mark in chart.marks:
            area.draw_mark(image, mark)
        image.set_clip(None)
        if chart.is_empty:
            middle = inset(area.rect, 10, 0).move(0, area.rect.height // 2 - px(LINE))
            draw_paragraph(image, chart.empty, middle, colour=theme.MUTED, align="center")
        return area


def read_values(chart: Chart, area: PlotArea, pointer: Pixel) -> tuple[str, list[Reading]]:
    """The point that the pointer touches, or else each line's value at the pointer's x."""
    at = float(area.x.values(pointer[0]))
    found = []
    for series in chart.series:
        x, y = np.asarray(series.x, dtype=float), np.asarray(series.y, dtype=float)
        if not len(x) or series.kind == "path":
            continue
        if series.kind == "points":
            distances = np.hypot(*(area.locate(x, y) - pointer).T)
            index = int(np.nan_to_num(distances, nan=math.inf).argmin())
            if distances[index] <= px(7):
                found = [(series, x[index], y[index])]
                break
        elif area.x.pixels(x[0]) - px(7) <= pointer[0] <= area.x.pixels(x[-1]) + px(7):
            if len(x) == 2:  # a straight line has a value everywhere
                place = round(at) if chart.x.whole else at
                found.append((series, place, np.interp(place, x, y)))
            else:
                index = int(np.abs(x - at).argmin())
                found.append((series, x[index], y[index]))
    found = [each for each in found if math.isfinite(each[2])]
    found = [each for each in found if each[0].label] or found
    if not found:
        return "", []
    nearest = min((x for _, x, _ in found), key=lambda x: abs(x - at))
    readings = [
        Reading(
            series.label or chart.y.label,
            chart.y.value_text(y),
            shade(series.colour, series.faded),
            area.locate(x, y)[0].tolist(),
        )
        for series, x, y in found[-MOST_READINGS:]
    ]
    return f"{chart.x.label or 'x'}: {chart.x.value_text(nearest)}", readings


def _draw_readings(ui: Ui, rect: Rect, heading: str, readings: list[Reading]) -> None:
    if not readings:
        return
    for reading in readings:
        centre = reading.pixel[0] + rect.left, reading.pixel[1] + rect.top
        if rect.collidepoint(centre):
            draw_disc(ui.surface, theme.WELL, centre, px(5))
            draw_disc(ui.surface, reading.colour, centre, px(3.5))
    widths = [text_width(f"{each.label}    {each.value}", LABEL) + px(14) for each in readings]
    width = min(max(text_width(heading, LABEL), *widths) + px(18), px(340))
    box = Rect(0, 0, width, px(LINE) * (len(readings) + 1) + px(12))
    box.midleft = ui.mouse[0] + px(16), ui.mouse[1]
    if box.right > rect.right:
        box.right = ui.mouse[0] - px(16)
    box.clamp_ip(rect)  # what lies beside the chart may be drawn after it
    draw_box(ui.surface, box, theme.BACKGROUND, border=theme.BORDER)
    lines = Stack(inset(box, 8, 6), gap=0)
    _label(ui.surface, heading, lines.take(LINE))
    for reading in readings:
        line = lines.take(LINE)
        draw_disc(ui.surface, reading.colour, (line.left + px(4), line.centery), px(4))
        value = draw_text(ui.surface, reading.value, line, size=LABEL, align="right")
        line.left += px(14)
        _label(ui.surface, reading.label, line.move_to(width=value.left - line.left))


def _draw_legend(image: Surface, stack: Stack, chart: Chart) -> None:
    """Entries flow in rows above the plot, and take at most a third of the room."""
    items: list[Series | Rule | Ring] = [*chart.series, *chart.rules, *chart.marks]
    spare_rows = max(1, stack.rest.height // px(3 * LINE))
    row = Rect(0, 0, 0, 0)
    for label, item in {item.label: item for item in items if item.label}.items():
        is_line = isinstance(item, Rule) or (isinstance(item, Series) and item.kind != "points")
        key_width = px(21 if is_line else 14)
        width = key_width + text_width(label, LABEL)
        if width > row.width:
            if not spare_rows:
                return
            row, spare_rows = stack.take(LINE), spare_rows - 1
        colour = shade(item.colour, isinstance(item, Series) and item.faded)
        if is_line:
            ends = [row.midleft, (row.left + px(16), row.centery)]
            draw_line(image, colour, ends, px(2), not isinstance(item, Series) or item.dashed)
        else:
            centre, ring = (row.left + px(5), row.centery), px(1.5) * isinstance(item, Ring)
            draw_disc(image, colour, centre, px(5 if ring else 4), ring)
        _label(image, label, row.move(key_width, 0).move_to(width=row.width - key_width))
        row.left += width + px(11)
        row.width -= width + px(11)


def _draw_axes(image: Surface, stack: Stack, chart: Chart) -> PlotArea:
    stack.skip(px(5))
    x_title = stack.take_bottom(LINE - 2) if chart.x.label else Rect(0, 0, 0, 0)
    x_numbers = stack.take_bottom(LINE)
    plot = stack.rest
    if chart.y.label:
        y_title, plot = columns(plot, LINE, 1.0, gap=0)
        _draw_upright(image, chart.y.label, y_title.move(-px(3), 0))
    y_ticks = chart.y.ticks(chart.y_range, plot.height // px(26))
    widest = max((text_width(chart.y.tick_text(tick), LABEL) for tick in y_ticks), default=0)
    margin = max(widest, px(26)) + px(6)  # steady while the numbers change
    plot = Rect(plot.left + margin, plot.top, max(plot.width - margin, 2), max(plot.height, 2))
    area = PlotArea(chart, plot)
    image.fill(theme.WELL, plot)
    _label(image, chart.x.label, x_title.move_to(left=plot.left, width=plot.width), align="center")
    if chart.is_empty:
        return area
    for tick, y in zip(y_ticks, area.y.pixels(y_ticks).round().tolist(), strict=True):
        image.fill(theme.GRID if tick else theme.BORDER, (plot.left, y, plot.width, px(1)))
        place = Rect(plot.left - margin, y - px(8), margin - px(6), px(16))
        _label(image, chart.y.tick_text(tick), place, align="right")
    x_ticks = chart.x.ticks(chart.x_range, plot.width // px(52))
    for tick, x in zip(x_ticks, area.x.pixels(x_ticks).round().tolist(), strict=True):
        image.fill(theme.GRID if tick else theme.BORDER, (x, plot.top, px(1), plot.height))
        text = chart.x.tick_text(tick)
        place = x_numbers.move_to(width=text_width(text, LABEL)).move_to(centerx=x)
        _label(image, text, place.clamp(image.get_rect().inflate(-px(10), 0)))
    return area


def _draw_upright(image: Surface, text: str, rect: Rect) -> None:
    lying = Surface((rect.height, rect.width))
    lying.fill(theme.CARD)
    _label(lying, text, lying.get_rect(), align="center")
    image.blit(transform.rotate(lying, 90), rect)
