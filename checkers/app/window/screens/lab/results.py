"""Draws a lesson's report: its charts, its table and its finding."""

from pygame import Rect

from checkers.app.lab.report import Figures, Report
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.chart_view import ChartView
from checkers.app.window.toolkit.layout import columns, grid, rows
from checkers.app.window.toolkit.readouts import draw_note
from checkers.app.window.toolkit.table import Column, Table
from checkers.app.window.toolkit.text import text_width
from checkers.app.window.toolkit.ui import Ui
from checkers.app.window.toolkit.widgets import card


class Results:
    def __init__(self) -> None:
        self._views = [ChartView() for _ in range(3)]

    def draw(self, ui: Ui, rect: Rect, report: Report) -> None:
        count = len(report.charts)
        if not report.figures:
            top, finding = rows(rect, 1.0, 84)
            places = grid(top, count)
        else:
            top, finding, bottom = rows(rect, 1.0, 84, 236)
            *below, table = columns(bottom, *[1.0] * (count > 1), 1.1)
            places = [*(columns(top, 1.3, 1.0) if count == 3 else [top]), *below]
            _draw_figures(ui, table, report.figures)
        draw_note(ui, card(ui, finding), report.finding, theme.TEXT)
        for view, place, chart in zip(self._views, places, report.charts, strict=False):
            view.draw(ui, place, chart)


def _draw_figures(ui: Ui, rect: Rect, figures: Figures) -> None:
    """Columns share the room by their widest text. An unnamed one holds names, not numbers."""
    layout = [
        Column(
            cells[0],
            float(max(text_width(cell, theme.SMALL) for cell in cells)),
            "right" if cells[0] else "left",
        )
        for cells in zip(figures.header, *figures.rows, strict=True)
    ]
    inside = card(ui, rect, figures.title).inflate(theme.px(16), 0)
    Table(*layout, row_height=25, size=theme.SMALL).draw(ui, inside, figures.rows)
