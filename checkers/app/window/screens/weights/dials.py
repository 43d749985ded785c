"""The controls that edit the seven weights: a bar to drag, and a number to type."""

from contextlib import suppress
from functools import partial

from pygame import Rect

from checkers.app.notation import WEIGHT_SYMBOLS, signed
from checkers.app.weights.workbench import Workbench
from checkers.app.window import theme
from checkers.app.window.layout import columns, inset
from checkers.app.window.readouts import (
    bar_end,
    draw_bar,
)
from checkers.app.window.shapes import draw_disc
from checkers.app.window.text_field import TextField
from checkers.app.window.theme import px
from checkers.app.window.ui import Pixel, Region, Ui
from learner.model import MAX_WEIGHT

LEAST_REACH = 25.0
KEY_STEPS = {"left": -0.5, "right": 0.5}


class Dials:
    def __init__(self, bench: Workbench, ui: Ui) -> None:
        self._bench, self._ui = bench, ui
        self._fields = [
            TextField(
                placeholder=symbol,
                on_change=partial(self._type, index),
                on_submit=partial(self._submit, index),
            )
            for index, symbol in enumerate(WEIGHT_SYMBOLS)
        ]

    def draw(self, ui: Ui, rect: Rect, index: int) -> None:
        bench, field = self._bench, self._fields[index]
        weight, learned = float(bench.model.weights[index]), float(bench.original.weights[index])
        reach = max(LEAST_REACH, *abs(bench.model.weights), *abs(bench.original.weights))
        handle, box = columns(rect, 1.0, 94)
        bar = inset(handle, 7, 0).move_to(height=px(10)).move_to(centery=rect.centery)

        def turn(value: float, limit: float = MAX_WEIGHT["six"]) -> None:
            bench.set_weight(index, min(max(round(value, 1), -limit), limit))

        def drag(pixel: Pixel) -> None:
            turn((pixel[0] - bar.centerx) / (bar.width / 2) * reach, reach)

        def nudge(key: str) -> bool:
            if key in KEY_STEPS:
                turn(weight + KEY_STEPS[key])
            return key in KEY_STEPS

        tip = f"Drag to edit this weight. It was {signed(learned, 3)}."
        label = f"{WEIGHT_SYMBOLS[index]} bar"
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
            self._bench.type_weight(index, text)

    def _submit(self, index: int, text: str) -> None:
        if text != signed(self._bench.model.weights[index], 3):  # untouched, it is only rounded
            self._bench.type_weight(index, text)
        self._ui.focus = None
