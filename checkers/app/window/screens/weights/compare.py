"""The page that lists the models, and sets two of them side by side."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from checkers.app.charts.chart import Chart
from checkers.app.charts.learning import Curve, error_chart
from checkers.app.jobs import Job
from checkers.app.text import signed, symbol
from checkers.app.weights.inspection import Inspection
from checkers.app.weights.model_list import ListedModel, ModelList
from checkers.app.weights.words import training
from checkers.app.window.screen import Frame
from checkers.app.window.screens.weights.quick_match import QuickMatch
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.chart_view import ChartView
from checkers.app.window.toolkit.layout import Stack, columns, inset, rows
from checkers.app.window.toolkit.readouts import draw_bar, draw_message, draw_note
from checkers.app.window.toolkit.shapes import draw_box
from checkers.app.window.toolkit.table import Scroller
from checkers.app.window.toolkit.text import draw_text
from checkers.app.window.toolkit.theme import px
from checkers.app.window.toolkit.ui import Region, Ui
from checkers.app.window.toolkit.widgets import button, card
from learner.model import Model

WIDTHS = (214, 1.0, 1.0)


class ComparePage:
    """Model A is the one that the other pages show."""

    def __init__(
        self, app: Frame, models: ModelList, inspect: Callable[[ListedModel], None]
    ) -> None:
        self._worker, self._models, self._inspect = app.worker, models, inspect
        self.rival: tuple[ListedModel, Model] | None = None
        self.match = QuickMatch(app.worker, ("A", "B"), depth=2)
        self._loading: Job | None = None
        self._summaries: dict[ListedModel, str] = {}
        self._describing: Job | None = None
        self._scroller, self._weights = Scroller(row_height=48), Scroller(row_height=27)
        self._errors: tuple[object, Chart] | None = None
        self._chart = ChartView(framed=False)

    def forget_summaries(self) -> None:
        """Files may have changed since they were read."""
        self._summaries.clear()

    def draw(self, ui: Ui, rect: Rect, inspection: Inspection) -> None:
        models, right = columns(rect, 350, 1.0)
        self._draw_list(
            ui, card(ui, models, "Models", "Yours come first, newest on top"), inspection
        )
        if not self._loading:
            self._compare_with(self._models.first_rival(inspection.entry, inspection.model))
        if not self.rival:
            draw_message(ui, right, "Press B beside a model to compare it with model A.")
            return
        (entry, rival), (sides, match) = self.rival, rows(right, 1.0, 122)
        stack = Stack(card(ui, sides), gap=0)
        names = inspection.entry.name + ", edited" * inspection.edited, entry.name
        headings = columns(stack.take(42), *WIDTHS)[1:]
        for letter, name, cell in zip("AB", names, headings, strict=True):
            title, below, _ = rows(cell, 20, 16, 1.0, gap=0)
            draw_text(ui.surface, f"Model {letter}", title, size=14, bold=True)
            draw_text(ui.surface, name, below, size=12)
            ui.tip(cell, name)
        ours, theirs = _facts(inspection.model), _facts(rival)
        for name in ours:
            label, *cells = columns(stack.take(24), *WIDTHS)
            draw_text(ui.surface, name, label, size=14, colour=theme.MUTED)
            ink = theme.MUTED if ours[name] == theirs[name] else theme.TEXT
            for text, cell in zip((ours[name], theirs[name]), cells, strict=True):
                draw_text(ui.surface, text, cell, size=14, colour=ink)
        ui.surface.fill(theme.BORDER, stack.take(16).move(0, px(8)).move_to(height=px(1)))
        if inspection.kind.names and inspection.kind.names == rival.kind.names:
            _draw_weights(ui, stack.rest, self._weights, inspection.model, rival)
        else:
            self._chart.draw(ui, stack.rest, self._error_chart(inspection.original, rival))
        advice = "Settings and errors do not show which model plays better. A match does."
        self.match.draw(ui, card(ui, match), inspection.model, rival, advice)

    def _draw_list(self, ui: Ui, rect: Rect, inspection: Inspection) -> None:
        entries = self._models.entries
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
            is_a, is_b = entry == inspection.entry, bool(self.rival and entry == self.rival[0])
            inspect, compare = partial(self._inspect, entry), partial(self._compare_with, entry)
            button(ui, inset(a, 0, 4), "A", inspect, primary=is_a, tip="Inspect this model")
            button(ui, inset(b, 0, 4), "B", compare, primary=is_b, tip="Compare A with this model")

    def _summary(self, entry: ListedModel) -> str:
        """Files are read one at a time in the background, and only those in view."""
        if entry not in self._summaries and not (self._describing and self._describing.running):
            note = partial(self._summaries.__setitem__, entry)
            self._describing = self._worker.start(lambda _: entry.describe(), note)
        return self._summaries.get(entry, "…")

    def _compare_with(self, entry: ListedModel) -> None:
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
    return {"Features": model.kind.name, "Games": f"{model.games:,}", **training(model)}


def _draw_weights(ui: Ui, rect: Rect, scroller: Scroller, *models: Model) -> None:
    names = models[0].kind.names
    reach = max(1.0, *(float(abs(model.weights).max()) for model in models))
    for index, line in scroller.place(ui, rect, len(names)):
        label, *cells = columns(line, *WIDTHS)
        text = symbol("w", index, names[index])
        draw_text(ui.surface, text, label, size=13, colour=theme.MUTED)
        for model, cell in zip(models, cells, strict=True):
            amount, bar, _ = columns(cell, 66, 1.0, 4)
            draw_text(ui.surface, signed(model.weights[index], 3), amount, size=14, align="right")
            bar = bar.move_to(height=px(12)).move_to(centery=cell.centery)
            draw_bar(ui, bar, model.weights[index], reach)
