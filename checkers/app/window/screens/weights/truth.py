"""The page that holds V̂ against the true V of the endgame tables."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import Rect

from checkers.app.charts.chart import Chart
from checkers.app.charts.truth import truth_chart
from checkers.app.jobs import Worker
from checkers.app.text import signed
from checkers.app.weights.inspection import Inspection
from checkers.app.window.board import draw_board
from checkers.app.window.screens.weights.parts import Measurement, equal_cells, named
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.chart_view import ChartView
from checkers.app.window.toolkit.layout import Stack, columns, inset, rows
from checkers.app.window.toolkit.readouts import draw_note
from checkers.app.window.toolkit.shapes import draw_box
from checkers.app.window.toolkit.text import draw_text
from checkers.app.window.toolkit.ui import Region, Ui
from checkers.app.window.toolkit.widgets import card
from checkers.bitboard import to_position
from checkers.fen import format_fen
from checkers.pieces import Position
from learner.model import Model
from learner.truth import Comparison, compare_with_truth

WAITING = "Asking the endgame tables…"
ABOUT = (
    "V is the result with perfect play, and V̂ only estimates it. With {} pieces or fewer the "
    "endgame tables know V, so here V̂ can be marked, on {:,} random boards with no capture pending."
)


class Miss(NamedTuple):
    """The worst estimate among the boards with one number of pieces."""

    title: str
    error: float
    position: Position
    truth: float
    estimate: float


class TruthReport(NamedTuple):
    comparison: Comparison
    chart: Chart
    misses: list[Miss]


class TruthPage:
    def __init__(
        self, inspection: Inspection, worker: Worker, look_at: Callable[[str], None]
    ) -> None:
        self._inspection, self._look_at = inspection, look_at
        self._report = Measurement(worker, _report, WAITING)
        self._chart = ChartView()

    def draw(self, ui: Ui, rect: Rect) -> None:
        if not (report := self._report.of(self._inspection.model, ui, rect)):
            return
        top, bottom = rows(rect, 1.0, 280)
        words, chart = columns(top, 392, 1.0)
        self._draw_figures(ui, card(ui, words, "How far is V̂ from the truth?"), report.comparison)
        self._chart.draw(ui, chart, report.chart)
        note = f"{named('black')} is to move, up the board. Click one to look inside."
        inside = card(ui, bottom, "Its worst estimate for each number of pieces", note)
        for miss, cell in zip(
            report.misses, equal_cells(inside, len(report.misses), gap=2), strict=True
        ):
            self._draw_miss(ui, cell, miss)

    def _draw_figures(self, ui: Ui, rect: Rect, comparison: Comparison) -> None:
        stack = Stack(rect)
        stack.skip(
            draw_note(ui, stack.rest, ABOUT.format(comparison.pieces.max(), len(comparison.truth)))
        )
        figures = {
            "Its error (root mean square)": f"{comparison.error:.1f}",
            "The error of zero weights": f"{comparison.error_of_zero:.1f}",
            "Its sign names the winner": f"{comparison.share_right:.0%}",
        }
        for name, figure in figures.items():
            line = stack.take(38)
            draw_box(ui.surface, line, theme.WELL)
            draw_text(ui.surface, name, inset(line, 10, 0))
            draw_text(ui.surface, figure, inset(line, 10, 0), size=20, bold=True, align="right")
        draw_note(ui, stack.rest, self._inspection.kind.lesson_of_endings)

    def _draw_miss(self, ui: Ui, rect: Rect, miss: Miss) -> None:
        look = partial(self._look_at, format_fen(miss.position))
        if ui.region(Region(rect, miss.title, on_click=look)):
            draw_box(ui.surface, rect, theme.GRID)
        title, board, values, error = rows(inset(rect, 5, 3), 22, 1.0, 20, 18, gap=2)
        draw_text(ui.surface, miss.title, title, size=14, align="center")
        draw_board(ui.surface, board, miss.position)
        text = f"V = {signed(miss.truth, 0)},  V̂ = {signed(miss.estimate, 0)}"
        draw_text(ui.surface, text, values, size=14, align="center")
        text = f"typical error: {miss.error:.0f}"
        draw_text(ui.surface, text, error, size=theme.SMALL, colour=theme.MUTED, align="center")


def _report(model: Model) -> TruthReport:
    comparison, misses = compare_with_truth(model), []
    for pieces in sorted(set(comparison.pieces.tolist())):
        part = comparison.having(pieces)
        board, truth, estimate = (column[part.worst] for column in part)
        position = to_position(board, "black")
        misses.append(Miss(f"{pieces} pieces", part.error, position, truth, estimate))
    return TruthReport(comparison, truth_chart(comparison), misses)
