"""Small things that several pages draw or wait for."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from checkers.app.jobs import Job, Worker
from checkers.app.text import describe
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.layout import grid
from checkers.app.window.toolkit.readouts import draw_message
from checkers.app.window.toolkit.ui import Ui
from checkers.pieces import Side, side_name
from learner.model import Model


class Measurement[T]:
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


def equal_cells(rect: Rect, count: int, gap: int) -> list[Rect]:
    """Cells of one width to the pixel, so that the boards in them come out the same size."""
    cells = grid(rect, count, gap=gap)
    return [cell.move_to(width=min(each.width for each in cells)) for cell in cells]


def named(side: Side) -> str:
    return side_name(side, theme.look.tournament)
