"""Small things that several pages draw or wait for."""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from pygame import Rect

from checkers.app.errors import describe
from checkers.app.setup import side_name
from checkers.app.weights.words import signed
from checkers.app.window import theme
from checkers.app.window.layout import grid, inset, rows
from checkers.app.window.shapes import draw_box
from checkers.app.window.text import draw_paragraph, draw_text
from checkers.app.window.theme import Colour, px
from checkers.app.window.ui import Ui
from checkers.app.window.widgets import card
from checkers.app.window.worker import Job, Worker
from checkers.pieces import Side
from learner.model import Model

T = TypeVar("T")


class Measurement(Generic[T]):
    """Something slow to work out about a model. It is done in the background, when first needed."""

    def __init__(self, worker: Worker, measure: Callable[[Model], T], doing: str) -> None:
        self._worker, self._measure, self._doing = worker, measure, doing
        self._model: Model | None = None
        self._job: Job | None = None
        self._result: T | None = None

    def of(self, model: Model, ui: Ui, rect: Rect) -> T | None:
        """The result; or None, and then `rect` says what is being waited for."""
        if model is not self._model:
            if self._job:
                self._job.cancel()
            self._model, self._result, self._status = model, None, self._doing
            self._job = self._worker.start(
                lambda _: self._measure(model),
                partial(setattr, self, "_result"),
                lambda error: setattr(self, "_status", describe(error)),
            )
        if self._result is None:
            draw_message(ui, rect, self._status)
        return self._result


def draw_message(ui: Ui, rect: Rect, text: str) -> None:
    middle = inset(rows(card(ui, rect), 0.9, 1.0)[1], 60, 0)
    draw_paragraph(ui.surface, text, middle, colour=theme.MUTED, align="center")


def draw_note(ui: Ui, rect: Rect, text: str, colour: Colour = theme.MUTED) -> int:
    return draw_paragraph(ui.surface, text, rect, size=theme.SMALL, colour=colour)


def draw_amount(ui: Ui, rect: Rect, value: float, bold: bool = False) -> None:
    colour = sign_colour(value)
    draw_text(ui.surface, signed(value), rect, colour=colour, bold=bold, align="right")


def draw_bar(ui: Ui, rect: Rect, value: float, reach: float) -> None:
    """A bar from the middle: to the right for a gain, and to the left for a loss."""
    draw_box(ui.surface, rect, theme.WELL, radius=3)
    left, right = sorted((rect.centerx, bar_end(rect, value, reach)))
    ui.surface.fill(sign_colour(value), (left, rect.top, right - left, rect.height))
    ui.surface.fill(theme.FAINT, (rect.centerx, rect.top - px(2), px(1), rect.height + 2 * px(2)))


def bar_end(rect: Rect, value: float, reach: float) -> int:
    return rect.centerx + round(rect.width / 2 * value / reach)


def equal_cells(rect: Rect, count: int, gap: int) -> list[Rect]:
    """Cells of one width to the pixel, so that the boards in them come out the same size."""
    cells = grid(rect, count, gap=gap)
    return [cell.move_to(width=min(each.width for each in cells)) for cell in cells]


def sign_colour(value: float) -> Colour:
    return theme.MUTED if abs(value) < 0.005 else theme.POSITIVE if value > 0 else theme.NEGATIVE


def named(side: Side) -> str:
    return side_name(side, theme.look.tournament)
