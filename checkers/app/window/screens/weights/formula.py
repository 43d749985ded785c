"""The page of a linear model's formula: its weights, what they mean, and their history."""

from pygame import Rect

from checkers.app.charts.learning import Curve, weight_colours, weights_chart
from checkers.app.text import symbol
from checkers.app.weights.inspection import Inspection
from checkers.app.weights.words import meaning, summary
from checkers.app.window.screens.weights import edits
from checkers.app.window.screens.weights.weight_sliders import WeightSliders
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.chart_view import ChartView
from checkers.app.window.toolkit.layout import Stack, columns, rows
from checkers.app.window.toolkit.plot_area import shade
from checkers.app.window.toolkit.readouts import draw_note, sign_colour
from checkers.app.window.toolkit.shapes import draw_disc
from checkers.app.window.toolkit.table import Scroller
from checkers.app.window.toolkit.text import draw_text, text_width
from checkers.app.window.toolkit.theme import px
from checkers.app.window.toolkit.ui import Ui
from checkers.app.window.toolkit.widgets import card

FORMULA_SIZE, MOST_TERMS = 21, 7
ABOUT = (
    "V̂(b) is what the model thinks board b is worth to the side to move, where a win is +100. Each "
    "x counts something on the board, and each weight w was learned. One set of weights plays both "
    "colours, so “own” means whoever is to move. The Position page shows them at work."
)
PLATEAU = (
    "Once the weights have settled, more games do not help: V̂ says all that its features can. "
    "To play better it needs richer ones. Choose them on the Train screen."
)


class FormulaPage:
    def __init__(
        self, inspection: Inspection, sliders: WeightSliders, edit_card: edits.EditCard
    ) -> None:
        self._inspection, self._sliders, self._edit_card = inspection, sliders, edit_card
        self._history = weights_chart(Curve.of(inspection.original), brief=True)
        self._chart, self._scroller = ChartView(), Scroller(row_height=29)
        history = inspection.original.history
        self._colours = weight_colours(history[-1].weights if history else ())

    def draw(self, ui: Ui, rect: Rect) -> None:
        formula, table, bottom = rows(rect, 100, 256, 1.0)
        stack = Stack(card(ui, formula), gap=6)
        self._draw_formula(ui, stack.take(32))
        draw_note(ui, stack.rest, ABOUT)
        inside = card(ui, table, "The weights", summary(self._inspection.model))
        for index, line in self._scroller.place(ui, inside, len(self._inspection.kind.names)):
            self._draw_weight(ui, line, index)
        left, chart = columns(bottom, 392, 1.0)
        edit, lesson = rows(left, edits.HEIGHT, 1.0)
        self._edit_card.draw(ui, edit)
        draw_note(ui, card(ui, lesson), PLATEAU)
        self._chart.draw(ui, chart, self._history)

    def _draw_formula(self, ui: Ui, rect: Rect) -> None:
        parts = [("V̂(b) =", theme.TEXT)]
        for index, weight in enumerate(self._inspection.model.weights.tolist()[:MOST_TERMS]):
            sign = "− " if weight <= -0.0005 else "+ " * (index > 0)
            parts.append((f" {sign}{abs(weight):.3f}", sign_colour(weight)))
            parts.append((f" {symbol('x', index)}" if index else "", theme.TEXT))
        if (count := len(self._inspection.kind.names)) > MOST_TERMS:
            last = count - 1
            parts.append((f" + … + {symbol('w', last)} {symbol('x', last)}", theme.TEXT))
        whole = text_width("".join(text for text, _ in parts), FORMULA_SIZE)
        size = min(FORMULA_SIZE, int(FORMULA_SIZE * 0.98 * rect.width / whole))
        line = rect.copy()
        for text, colour in parts:
            line.left += draw_text(ui.surface, text, line, size=size, colour=colour).width

    def _draw_weight(self, ui: Ui, rect: Rect, index: int) -> None:
        key, letter, name, bar, words = columns(rect, 10, 34, 218, 1.0, 1.2)
        draw_disc(ui.surface, shade(self._colours.get(index, "muted")), key.center, px(4))
        draw_text(ui.surface, symbol("w", index), letter, colour=theme.MUTED)
        draw_text(ui.surface, self._inspection.kind.names[index], name, whole=True)
        self._sliders.draw(ui, bar, index)
        text = meaning(self._inspection.model, index)
        draw_text(ui.surface, text, words, size=theme.SMALL, colour=theme.MUTED)
