"""The page of a six-feature model's formula: its weights, what they mean, and their history."""

from pygame import Rect

from checkers.app.learning_charts import WEIGHT_COLOURS, Curve, weights_chart
from checkers.app.notation import FEATURE_SYMBOLS, WEIGHT_SYMBOLS
from checkers.app.weights.words import meaning, summary
from checkers.app.weights.workbench import Workbench
from checkers.app.window import theme
from checkers.app.window.charts import ChartView
from checkers.app.window.layout import Stack, columns, rows
from checkers.app.window.plot_area import shade
from checkers.app.window.readouts import (
    draw_note,
    sign_colour,
)
from checkers.app.window.screens.weights import edits
from checkers.app.window.screens.weights.dials import Dials
from checkers.app.window.shapes import draw_disc
from checkers.app.window.text import draw_text, text_width
from checkers.app.window.theme import px
from checkers.app.window.ui import Ui
from checkers.app.window.widgets import card
from learner.model import WEIGHT_NAMES

FORMULA_SIZE = 21
ABOUT = (
    "V̂(b) is what the model thinks board b is worth to the side to move, where a win is +100. Each "
    "x counts something on the board, and each weight w was learned. One set of weights plays both "
    "colours, so “own” means whoever is to move. The Position page shows them at work."
)
PLATEAU = (
    "Once the weights have settled, more games do not help: six counts say little more than who "
    "is ahead. To play better it then needs richer features."
)


class FormulaPage:
    def __init__(self, bench: Workbench, dials: Dials, edit_card: edits.EditCard) -> None:
        self._bench, self._dials, self._edit_card = bench, dials, edit_card
        self._history = weights_chart(Curve.of(bench.original), brief=True)
        self._chart = ChartView()

    def draw(self, ui: Ui, rect: Rect) -> None:
        formula, table, bottom = rows(rect, 100, 256, 1.0)
        stack = Stack(card(ui, formula), gap=6)
        self._draw_formula(ui, stack.take(32))
        draw_note(ui, stack.rest, ABOUT)
        inside = card(ui, table, "The weights", summary(self._bench.model))
        for index, line in enumerate(rows(inside, *[1.0] * len(WEIGHT_NAMES), gap=0)):
            self._draw_weight(ui, line, index)
        left, chart = columns(bottom, 392, 1.0)
        edit, lesson = rows(left, edits.HEIGHT, 1.0)
        self._edit_card.draw(ui, edit)
        draw_note(ui, card(ui, lesson), PLATEAU)
        self._chart.draw(ui, chart, self._history)

    def _draw_formula(self, ui: Ui, rect: Rect) -> None:
        parts = [("V̂(b) =", theme.TEXT)]
        for index, weight in enumerate(self._bench.model.weights.tolist()):
            sign = "− " if weight <= -0.0005 else "+ " * (index > 0)
            parts.append((f" {sign}{abs(weight):.3f}", sign_colour(weight)))
            parts.append((f" {FEATURE_SYMBOLS[index]}" if index else "", theme.TEXT))
        whole = text_width("".join(text for text, _ in parts), FORMULA_SIZE)
        size = min(FORMULA_SIZE, int(FORMULA_SIZE * 0.98 * rect.width / whole))
        line = rect.copy()
        for text, colour in parts:
            line.left += draw_text(ui.surface, text, line, size=size, colour=colour).width

    def _draw_weight(self, ui: Ui, rect: Rect, index: int) -> None:
        key, symbol, name, dial, words = columns(rect, 10, 24, 218, 1.0, 1.2)
        draw_disc(ui.surface, shade(WEIGHT_COLOURS[index]), key.center, px(4))
        draw_text(ui.surface, WEIGHT_SYMBOLS[index], symbol, colour=theme.MUTED)
        draw_text(ui.surface, WEIGHT_NAMES[index], name)
        self._dials.draw(ui, dial, index)
        text = meaning(index, self._bench.model.weights[index])
        draw_text(ui.surface, text, words, size=theme.SMALL, colour=theme.MUTED)
