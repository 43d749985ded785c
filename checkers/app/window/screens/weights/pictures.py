"""The pages that show a patterns model in pictures: its squares, and its patterns."""

from dataclasses import replace
from functools import partial
from statistics import fmean

from pygame import Rect

from checkers.app.charts.learning import Curve, error_chart
from checkers.app.text import signed
from checkers.app.window.board import draw_board
from checkers.app.window.screens.weights.parts import Measurement, equal_cells, named
from checkers.app.window.screens.weights.terms import area_of
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.chart_view import ChartView
from checkers.app.window.toolkit.layout import Stack, columns, rows
from checkers.app.window.toolkit.readouts import draw_note, sign_colour
from checkers.app.window.toolkit.shapes import draw_veil
from checkers.app.window.toolkit.text import draw_text
from checkers.app.window.toolkit.theme import mix
from checkers.app.window.toolkit.ui import Ui
from checkers.app.window.toolkit.widgets import card, dropdown, toggle
from checkers.bitboard import squares_of
from checkers.pieces import SQUARES
from learner.explanation.pictures import EXTREMES, LEAST_SEEN, Insight, Mean, Pattern
from learner.model import Model

HOW_SQUARES = (
    "This model has millions of weights, so it is measured instead. On {boards:,} undecided "
    "boards from its own games, each piece was taken off in turn: a square shows the mean loss in "
    "score, which is V̂ before it is squashed to within ±100.\n"
    "The piece is {side}'s, and {side} is to move, up the board. Blue is above the piece's "
    "average, and orange below. A blank square had the piece fewer than {least} times. Kings and "
    "advanced men are seen late in a game, when every piece counts for more."
)
HOW_PATTERNS = (
    "A pattern is an arrangement of pieces in a 4 × 4 window. Its number is what it adds to the "
    "score on average, in the model's own games. {side} is to move, up the board."
)


class SquaresPage:
    def __init__(self, model: Model, insight: Measurement[Insight]) -> None:
        self._model, self._insight = model, insight
        chart = error_chart(Curve.of(model))
        self._history = replace(chart, title="Error in training", y=replace(chart.y, label="error"))
        self._chart = ChartView()

    def draw(self, ui: Ui, rect: Rect) -> None:
        if not (insight := self._insight.of(self._model, ui, rect)):
            return
        top, bottom = rows(rect, 1.0, 200)
        men, kings = columns(top, 1.0, 1.0)
        _draw_worths(ui, men, "man", insight.men)
        _draw_worths(ui, kings, "king", insight.kings)
        how, history = columns(bottom, 1.0, 1.0)
        text = HOW_SQUARES.format(boards=insight.boards, side=named("black"), least=LEAST_SEEN)
        draw_note(ui, card(ui, how, "How this was measured"), text)
        self._chart.draw(ui, history, self._history)


class PatternsPage:
    def __init__(self, model: Model, insight: Measurement[Insight]) -> None:
        self._model, self._insight = model, insight
        self.window: int | None = None
        self.even = True
        self._chosen: tuple[object, dict[str, list[Pattern]]] = None, {}

    def draw(self, ui: Ui, rect: Rect) -> None:
        if not (insight := self._insight.of(self._model, ui, rect)):
            return
        windows = self._model.kind.windows
        top, *places = rows(rect, 62, 1.0, 1.0)
        about, even, window = columns(card(ui, top), 1.0, 156, 170, gap=14)
        draw_note(ui, about, HOW_PATTERNS.format(side=named("black")))
        tip = "Only patterns in which both sides have the same pieces, so that shape alone counts"
        toggle(ui, even, "Equal material", self.even, partial(setattr, self, "even"), tip=tip)
        names = {None: "All nine windows"} | {n: f"Window {n + 1}" for n in range(len(windows))}
        dropdown(ui, window, names, self.window, partial(setattr, self, "window"))
        if self._chosen[0] != (choice := (self.window, self.even)):
            self._chosen = choice, insight.extremes(*choice)
        each = ", one to a window" if self.window is None else ""
        for (end, patterns), place in zip(self._chosen[1].items(), places, strict=True):
            _draw_patterns(ui, place, f"The {end} patterns{each}", patterns, windows)


def _draw_worths(ui: Ui, rect: Rect, piece: str, worths: dict[int, Mean]) -> None:
    points = [mean.points for mean in worths.values()]
    average = fmean(points or [0])
    spread = max([1.0, *(abs(each - average) for each in points)])
    tints = dict.fromkeys(SQUARES, theme.RAISED)
    for square, mean in worths.items():
        gap = mean.points - average
        tints[square] = mix(theme.RAISED, sign_colour(gap), 0.7 * abs(gap) / spread)
    note = f"{average:.1f} on average" if worths else "Too few were seen"
    inside = card(ui, rect, f"What a {piece} is worth on each square", note)
    board = draw_board(ui.surface, inside, None, numbers=True, tints=tints)
    for square, mean in worths.items():
        board.label(square, signed(mean.points, 0).lstrip("+"))
        tip = f"A {piece} on {square}: {signed(mean.points, 1)}, the mean of {mean.seen:,} boards"
        ui.tip(board.square_rect(square), tip)


def _draw_patterns(
    ui: Ui, rect: Rect, title: str, patterns: list[Pattern], windows: tuple[int, ...]
) -> None:
    inside = card(ui, rect, title, "" if patterns else "Too few were seen often enough")
    for pattern, cell in zip(patterns, equal_cells(inside, EXTREMES, gap=12), strict=False):
        stack = Stack(cell, gap=2)
        detail, amount = stack.take_bottom(18), stack.take_bottom(22)
        board = draw_board(ui.surface, stack.rest, None)
        draw_veil(ui.surface, board.rect, theme.CARD, 0.78)
        ui.surface.set_clip(area_of(board, tuple(squares_of(windows[pattern.window], "black"))))
        draw_board(ui.surface, stack.rest, pattern.position)
        ui.surface.set_clip(None)
        points, seen = pattern.adds
        colour = sign_colour(points)
        draw_text(ui.surface, signed(points, 1), amount, colour=colour, bold=True, align="center")
        text = f"window {pattern.window + 1}, seen {seen:,} times"
        draw_text(ui.surface, text, detail, size=theme.SMALL, colour=theme.MUTED, align="center")
