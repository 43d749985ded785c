"""Dialogs, which lie over the screen until they are answered. Show one with `ui.open`."""

from pygame import Rect

from checkers.app.text import describe
from checkers.app.window.toolkit import theme
from checkers.app.window.toolkit.layout import Stack, columns, inset
from checkers.app.window.toolkit.shapes import draw_box, draw_veil
from checkers.app.window.toolkit.text import draw_paragraph, draw_text, line_height, wrap
from checkers.app.window.toolkit.text_field import TextField
from checkers.app.window.toolkit.theme import px
from checkers.app.window.toolkit.ui import Action, Overlay, Ui
from checkers.app.window.toolkit.widgets import button

MARGIN = 22


class Dialog(Overlay):
    """Give `draw`, and `accept` with an `accept_label`. Enter accepts and Escape cancels."""

    title = ""
    size = (520, 360)  # in units, at most 960 x 720
    accept_label = ""
    error = ""  # shown beside the buttons
    field: TextField | None = None  # what is typed goes here, unless another control has the focus

    def draw(self, ui: Ui, rect: Rect) -> None:
        raise NotImplementedError

    def accept(self, ui: Ui) -> None:
        """Act on the answer. A ValueError or OSError keeps the dialog open, and is shown in it."""

    def submit(self, ui: Ui) -> None:
        try:
            self.accept(ui)
        except (ValueError, OSError) as error:
            self.error = describe(error)
        else:
            ui.close(self)

    def show(self, ui: Ui) -> None:
        if ui.focus is None and self is ui.overlays[-1]:
            ui.focus = self.field
        window = ui.surface.get_rect()
        draw_veil(ui.surface, window, (6, 8, 12), 0.66)
        rect = Rect(0, 0, *map(px, self.size)).move_to(center=window.center)
        draw_box(ui.surface, rect, theme.CARD, radius=12, border=theme.BORDER)
        inside = Stack(inset(rect, MARGIN, 18), gap=12)
        draw_text(ui.surface, self.title, inside.take(28), size=20, bold=True)
        note, cancel, accept = columns(inside.take_bottom(36), 1.0, 100, 130)
        self.draw(ui, inside.rest)
        draw_paragraph(
            ui.surface, self.error, inset(note, 0, -2), size=theme.SMALL, colour=theme.BAD
        )
        if self.accept_label:
            button(ui, cancel, "Cancel", lambda: ui.close(self))
            button(ui, accept, self.accept_label, lambda: self.submit(ui), primary=True)
        else:
            button(ui, accept, "Close", lambda: ui.close(self))

    def on_key(self, ui: Ui, key: str) -> None:
        if key == "escape":
            ui.close(self)
        elif key == "return":
            self.submit(ui)


class Confirm(Dialog):
    """A question; or with no `accept_label`, a message."""

    def __init__(
        self, title: str, text: str, accept_label: str = "", on_accept: Action | None = None
    ) -> None:
        self.title, self.text, self.accept_label = title, text, accept_label
        self._on_accept = on_accept
        lines = len(wrap(text, px(self.size[0] - 2 * MARGIN - 10)))
        self.size = (self.size[0], min(720, 136 + round(lines * line_height() / theme.look.scale)))

    def draw(self, ui: Ui, rect: Rect) -> None:
        draw_paragraph(ui.surface, self.text, rect, colour=theme.MUTED)

    def submit(self, ui: Ui) -> None:
        ui.close(self)
        if self._on_accept:
            self._on_accept()
