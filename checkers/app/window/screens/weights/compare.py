"""The page that lists the models, and sets two of them side by side."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect

from checkers.app.chart import Chart
from checkers.app.learning_charts import Curve, error_chart
from checkers.app.notation import WEIGHT_SYMBOLS, signed
from checkers.app.weights.shelf import Entry, Shelf
from checkers.app.weights.words import training
from checkers.app.weights.workbench import Workbench
from checkers.app.window import theme
from checkers.app.window.charts import ChartView
from checkers.app.window.layout import Stack, columns, inset, rows
from checkers.app.window.readouts import (
    draw_bar,
    draw_message,
    draw_note,
)
from checkers.app.window.screens.weights.trial import Trial
from checkers.app.window.shapes import draw_box
from checkers.app.window.table import Scroller
from checkers.app.window.text import draw_text
from checkers.app.window.theme import px
from checkers.app.window.ui import Region, Ui
from checkers.app.window.widgets import button, card
from checkers.app.window.worker import Job
from learner.model import WEIGHT_NAMES, Model

if TYPE_CHECKING:
    from checkers.app.window.frame import App

WIDTHS = (214, 1.0, 1.0)


class ComparePage:
    """Model A is the one that the other pages show."""

    def __init__(self, app: "App", shelf: Shelf, inspect: Callable[[Entry], None]) -> None:
        self._worker, self._shelf, self._inspect = app.worker, shelf, inspect
        self.rival: tuple[Entry, Model] | None = None
        self.trial = Trial(app.worker, ("A", "B"), depth=2)
        self._loading: Job | None = None
        self._summaries: dict[Entry, str] = {}
        self._describing: Job | None = None
        self._scroller = Scroller(row_height=48)
        self._errors: tuple[object, Chart] | None = None
        self._chart = ChartView(framed=False)

    def forget_summaries(self) -> None:
        """Files may have changed since they were read."""
        self._summaries.clear()

    def draw(self, ui: Ui, rect: Rect, bench: Workbench) -> None:
        models, right = columns(rect, 350, 1.0)
        self._draw_list(ui, card(ui, models, "Models", "Yours come first, newest on top"), bench)
        if not self._loading:
            self._compare_with(self._shelf.first_rival(bench.entry, bench.model))
        if not self.rival:
            draw_message(ui, right, "Press B beside a model to compare it with model A.")
            return
        (entry, rival), (sides, match) = self.rival, rows(right, 1.0, 122)
        stack = Stack(card(ui, sides), gap=0)
        names = bench.entry.name + ", edited" * bench.edited, entry.name
        headings = columns(stack.take(42), *WIDTHS)[1:]
        for letter, name, cell in zip("AB", names, headings, strict=True):
            title, below, _ = rows(cell, 20, 16, 1.0, gap=0)
            draw_text(ui.surface, f"Model {letter}", title, size=14, bold=True)
            draw_text(ui.surface, name, below, size=12)
            ui.tip(cell, name)
        ours, theirs = _facts(bench.model), _facts(rival)
        for name in ours:
            label, *cells = columns(stack.take(24), *WIDTHS)
            draw_text(ui.surface, name, label, size=14, colour=theme.MUTED)
            ink = theme.MUTED if ours[name] == theirs[name] else theme.TEXT
            for text, cell in zip((ours[name], theirs[name]), cells, strict=True):
                draw_text(ui.surface, text, cell, size=14, colour=ink)
        ui.surface.fill(theme.BORDER, stack.take(16).move(0, px(8)).move_to(height=px(1)))
        if bench.is_six and rival.settings.features == "six":
            _draw_weights(ui, stack.rest, bench.model, rival)
        else:
            self._chart.draw(ui, stack.rest, self._error_chart(bench.original, rival))
        advice = "Settings and errors do not show which model plays better. A match does."
        self.trial.draw(ui, card(ui, match), bench.model, rival, advice)

    def _draw_list(self, ui: Ui, rect: Rect, bench: Workbench) -> None:
        entries = self._shelf.entries
        if len(entries) <= 2:
            rect, hint = rows(rect, 1.0, 36)
            draw_note(
                ui, hint, "Models that you save, here or on the Train screen, join this list."
            )
        for index, line in self._scroller.place(ui, rect, len(entries)):
            entry = entries[index]
            if ui.region(Region(line, tip=entry.name)):
                draw_box(ui.surface, line, theme.GRID)
            words, a, b = columns(inset(line, 6, 5), 1.0, 32, 32, gap=4)
            name, about = rows(words, 1.0, 1.0, gap=0)
            draw_text(ui.surface, entry.name, name, size=14)
            draw_text(ui.surface, self._summary(entry), about, size=12, colour=theme.MUTED)
            is_a, is_b = entry == bench.entry, bool(self.rival and entry == self.rival[0])
            inspect, compare = partial(self._inspect, entry), partial(self._compare_with, entry)
            button(ui, inset(a, 0, 4), "A", inspect, primary=is_a, tip="Inspect this model")
            button(ui, inset(b, 0, 4), "B", compare, primary=is_b, tip="Compare A with this model")

    def _summary(self, entry: Entry) -> str:
        """Files are read one at a time in the background, and only those in view."""
        if entry not in self._summaries and not (self._describing and self._describing.running):
            note = partial(self._summaries.__setitem__, entry)
            self._describing = self._worker.start(lambda _: entry.describe(), note)
        return self._summaries.get(entry, "…")

    def _compare_with(self, entry: Entry) -> None:
        if self._loading:
            self._loading.cancel()
        choose = partial(setattr, self, "rival")
        self._loading = self._worker.start(lambda _: (entry, entry.load()), choose)

    def _error_chart(self, one: Model, other: Model) -> Chart:
        if not self._errors or self._errors[0] != (one, other):
            chart = error_chart(Curve.of(one, label="A"), Curve.of(other, label="B"))
            self._errors = (one, other), chart
        return self._errors[1]


def _facts(model: Model) -> dict[str, str]:
    return {"Features": model.settings.features, "Games": f"{model.games:,}", **training(model)}


def _draw_weights(ui: Ui, rect: Rect, *models: Model) -> None:
    reach = max(1.0, *(float(abs(model.weights).max()) for model in models))
    for index, line in enumerate(rows(rect, *[1.0] * len(WEIGHT_NAMES), gap=0)):
        label, *cells = columns(line, *WIDTHS)
        text = f"{WEIGHT_SYMBOLS[index]} {WEIGHT_NAMES[index]}"
        draw_text(ui.surface, text, label, size=13, colour=theme.MUTED)
        for model, cell in zip(models, cells, strict=True):
            amount, bar, _ = columns(cell, 66, 1.0, 4)
            draw_text(ui.surface, signed(model.weights[index], 3), amount, size=14, align="right")
            bar = bar.move_to(height=px(12)).move_to(centery=cell.centery)
            draw_bar(ui, bar, model.weights[index], reach)
