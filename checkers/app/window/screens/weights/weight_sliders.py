"""The controls that edit the weights: a bar to drag, and a number to type."""

from contextlib import suppress
from functools import partial

from pygame import Rect

from checkers.app.text import signed, symbol
from checkers.app.weights.inspection import Inspection
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.layout import columns, inset
from checkers.app.window.toolkit.readouts import bar_end, draw_bar
from checkers.app.window.toolkit.shapes import draw_disc
from checkers.app.window.toolkit.table import Scroller
from checkers.app.window.toolkit.text_field import TextField
from checkers.app.window.toolkit.theme import px
from checkers.app.window.toolkit.ui import Pixel, Region, Ui

LEAST_REACH = 25.0
KEY_STEPS = {"left": -0.5, "right": 0.5}


class WeightSliders:
    def __init__(self, inspection: Inspection, ui: Ui) -> None:
        self._inspection, self._ui = inspection, ui
        self.scroller = Scroller(row_height=28)
        self._fields = [
            TextField(
                placeholder=symbol("w", index),
                on_change=partial(self._type, index),
                on_submit=partial(self._submit, index),
            )
            for index in range(len(inspection.kind.names))
        ]

    def draw(self, ui: Ui, rect: Rect, index: int) -> None:
        inspection, field = self._inspection, self._fields[index]
        weight = float(inspection.model.weights[index])
        learned = float(inspection.original.weights[index])
        models = inspection.model, inspection.original
        reach = max(LEAST_REACH, *(float(abs(each.weights).max()) for each in models))
        handle, box = columns(rect, 1.0, 94)
        bar = inset(handle, 7, 0).move_to(height=px(10)).move_to(centery=rect.centery)

        def turn(value: float, limit: float = inspection.kind.max_weight) -> None:
            inspection.set_weight(index, min(max(round(value, 1), -limit), limit))

        def drag(pixel: Pixel) -> None:
            turn((pixel[0] - bar.centerx) / (bar.width / 2) * reach, reach)

        def nudge(key: str) -> bool:
            if key in KEY_STEPS:
                turn(weight + KEY_STEPS[key])
            return key in KEY_STEPS

        tip = f"Drag to edit this weight. It was {signed(learned, 3)}."
        label = symbol("w", index, "bar")
        hovered = ui.region(Region(handle, label, tip, on_press=drag, on_drag=drag, on_key=nudge))
        draw_bar(ui, bar, weight, reach)
        if weight != learned:
            draw_disc(ui.surface, theme.TEXT, (bar_end(bar, learned, reach), bar.centery), px(5), 1)
        knob = theme.TEXT if weight == learned else theme.HIGHLIGHT
        draw_disc(ui.surface, knob, (bar_end(bar, weight, reach), bar.centery), px(7 + hovered))
        if ui.focus is not field:
            field.text = signed(weight, 3)
        field.draw(ui, inset(box, 0, 1))

    def _type(self, index: int, text: str) -> None:
        with suppress(ValueError):  # it may be half typed; Enter says what is wrong
            self._inspection.type_weight(index, text)

    def _submit(self, index: int, text: str) -> None:
        # Untouched, it is only rounded.
        if text != signed(self._inspection.model.weights[index], 3):
            self._inspection.type_weight(index, text)
        self._ui.focus = None
