"""A list of actions that drops from a control."""

from collections.abc import Mapping, Sequence
from itertools import accumulate

from pygame import Rect

from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.layout import inset
from checkers.app.window.toolkit.shapes import draw_box
from checkers.app.window.toolkit.table import Column, Table, step_selection
from checkers.app.window.toolkit.text import text_width
from checkers.app.window.toolkit.theme import px
from checkers.app.window.toolkit.ui import Action, Overlay, Region, Ui

MOST_ROWS = 14
ROW_HEIGHT = 30
MARGIN = 5
KEYS_WIDTH = 96


Item = tuple[str, Action]


class Menu(Overlay):
    """A rule parts the groups. `keys` has the key to show beside an action."""

    def __init__(
        self,
        anchor: Rect,
        *groups: Sequence[Item],
        selected: int | None = None,
        keys: Mapping[Action, str] | None = None,
    ) -> None:
        self.anchor, self.selected = anchor, selected
        self.items = [item for group in groups for item in group]
        self._starts = {*accumulate(map(len, groups))} - {0, len(self.items)}
        self._keys = [(keys or {}).get(action, "") for _, action in self.items]
        self._table = Table(row_height=ROW_HEIGHT)

    def show(self, ui: Ui) -> None:
        window = ui.surface.get_rect()
        widest = max((text_width(label) for label, _ in self.items), default=0)
        keys = KEYS_WIDTH * any(self._keys)
        self._table.layout = (Column(), Column(width=keys, align="right"))[: 1 + bool(keys)]
        width = min(max(self.anchor.width, widest + px(44 + keys)), window.width)
        height = px(ROW_HEIGHT) * min(len(self.items), MOST_ROWS) + 2 * px(MARGIN)
        rect = Rect(self.anchor.left, self.anchor.bottom + px(4), width, height)
        if rect.bottom > window.bottom:
            rect.bottom = self.anchor.top - px(4)
        rect.clamp_ip(inset(window, 4))
        ui.region(Region(window, on_press=lambda _: ui.close(self)))
        draw_box(ui.surface, rect, theme.WELL, border=theme.FAINT)
        self._table.draw(
            ui,
            inside := inset(rect, MARGIN),
            [
                [label, (key, theme.MUTED)]
                for (label, _), key in zip(self.items, self._keys, strict=True)
            ],
            selected=self.selected,
            on_click=lambda index: self._choose(ui, index),
        )
        for row in self._starts:
            ui.surface.fill(theme.BORDER, inside.move(0, px(ROW_HEIGHT) * row).move_to(height=1))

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
