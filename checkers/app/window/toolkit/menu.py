"""A list of actions that drops from a control."""

from collections.abc import Sequence

from pygame import Rect

from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.layout import inset
from checkers.app.window.toolkit.shapes import draw_box
from checkers.app.window.toolkit.table import Table, step_selection
from checkers.app.window.toolkit.text import text_width
from checkers.app.window.toolkit.theme import px
from checkers.app.window.toolkit.ui import Action, Overlay, Region, Ui

MOST_ROWS = 13
ROW_HEIGHT = 30
MARGIN = 5


class Menu(Overlay):
    def __init__(
        self, anchor: Rect, items: Sequence[tuple[str, Action]], selected: int | None = None
    ) -> None:
        self.anchor = anchor
        self.items = items
        self.selected = selected
        self._table = Table(row_height=ROW_HEIGHT)
        self._widest = max((label for label, _ in items), key=text_width, default="")

    def show(self, ui: Ui) -> None:
        window = ui.surface.get_rect()
        width = min(max(self.anchor.width, text_width(self._widest) + px(44)), window.width)
        height = px(ROW_HEIGHT) * min(len(self.items), MOST_ROWS) + 2 * px(MARGIN)
        rect = Rect(self.anchor.left, self.anchor.bottom + px(4), width, height)
        if rect.bottom > window.bottom:
            rect.bottom = self.anchor.top - px(4)
        rect.clamp_ip(inset(window, 4))
        ui.region(Region(window, on_press=lambda _: ui.close(self)))
        draw_box(ui.surface, rect, theme.WELL, border=theme.FAINT)
        self._table.draw(
            ui,
            inset(rect, MARGIN),
            [[label] for label, _ in self.items],
            selected=self.selected,
            on_click=lambda index: self._choose(ui, index),
        )

    def on_key(self, ui: Ui, key: str) -> None:
        self.selected = step_selection(self.selected, key, len(self.items))
        if key in ("return", "space") and self.selected is not None:
            self._choose(ui, self.selected)
        elif key == "escape":
            self._close(ui)

    def _choose(self, ui: Ui, index: int) -> None:
        self._close(ui)
        self.items[index][1]()

    def _close(self, ui: Ui) -> None:
        ui.close(self)
        if ui.overlays:  # so that Tab goes on from the same place in a dialog
            ui.focus = tuple(self.anchor)
